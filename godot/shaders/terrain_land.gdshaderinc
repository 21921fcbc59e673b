// Meadow, forest floor, dirt, shore and snow.

// Tiles to the water's edge; negative in the water.
float shore_at(vec2 tile, float pixel) {
	float measured = textureLod(land_map, in_region(tile), 0.0).r * 4.0 - 2.0;
	if (abs(measured) < 0.8 && pixel < 3.0) {
		// Some renderers filter in eight bits, which makes a close shoreline ragged.
		ivec2 size = textureSize(land_map, 0);
		vec2 texel = in_region(tile) * vec2(size) - 0.5;
		ivec2 first = (ivec2(floor(texel)) + size) % size;
		ivec2 last = (first + 1) % size;
		vec2 t = fract(texel);
		float upper = mix(texelFetch(land_map, first, 0).r, texelFetch(land_map, ivec2(last.x, first.y), 0).r, t.x);
		float lower = mix(texelFetch(land_map, ivec2(first.x, last.y), 0).r, texelFetch(land_map, last, 0).r, t.x);
		measured = mix(upper, lower, t.y) * 4.0 - 2.0;
	}
	return measured + (grain(tile, 7.0, pixel).b - 0.5) * 0.2;
}

// One sheet of grass blades. Returns how much of this pixel a blade covers, the pixel's height above
// that blade's root, and the blade's tone.
vec3 blades(vec2 at, float sheet, float height, float lean, float pixel) {
	const vec2 CELL = vec2(11.0, 19.0);
	at += vec2(sheet * 3.7, 0.0);
	float column = floor(at.x / CELL.x);
	at.y += dice(vec2(column, sheet)).x * CELL.y;
	float row = floor(at.y / CELL.y);
	vec4 roll = dice(vec2(column + sheet * 977.0, row));
	float up = (row + 1.0) * CELL.y - at.y;
	float along = up / (CELL.y * height * (0.5 + 0.5 * roll.x));
	float spine = (column + 0.35 + 0.3 * roll.y) * CELL.x + (roll.z - 0.5 + lean) * 4.5 * along * along;
	float half_width = 1.7 * (1.0 - along * along);
	float covered = clamp((half_width - abs(at.x - spine)) / pixel + 0.5, 0.0, 1.0) * step(along, 1.0);
	return vec3(covered * smoothstep(0.0, 0.45, along), up, roll.w);
}

// `at` is where the ground would be in the picture if it were level, and `drawn` is where it is.
vec3 land_colour(vec2 at, vec2 drawn, float shore, float pixel) {
	vec2 tile = to_tiles(at);
	vec4 broad = grain(tile, 83.0, pixel);
	vec4 patch = grain(tile, 17.0, pixel);
	vec4 fine = grain(tile, 3.1, pixel);
	float detail = ease_between(3.6, 1.6, pixel);

	vec2 warp = (patch.rg - 0.5) * 1.1 + (fine.rg - 0.5) * 0.45;
	vec2 cover = textureLod(land_map, in_region(tile + warp), 0.0).gb;
	float grass = textureLod(grass_map, in_region(tile + (fine.gb - 0.5) * 0.7), 0.0).r;
	float wooded = smoothstep(0.2, 0.85, cover.x);

	// A blade takes the ground at its root, so that grass overhangs whatever lies behind it.
	float blade = 0.0;
	float blade_light = 0.0;
	float gust = smoothstep(0.5, 0.8, drifting(tile, 37.0, vec2(0.02, -0.012), pixel).b);
	if (detail > 0.0) {
		for (float sheet = 0.0; sheet < 3.0; sheet += 1.0) {
			vec3 found = blades(drawn, sheet, 0.22 + 0.75 * grass * grass, gust * 0.5, pixel);
			blade_light = mix(blade_light, found.z - 0.42, found.x);
			blade = max(blade, found.x);
		}
		blade *= detail;
		blade_light *= detail;
	}

	float sunny = smoothstep(0.2, 0.8, broad.r * 0.6 + patch.b * 0.3 + fine.b * 0.1);
	vec3 lush = mix(vec3(0.39, 0.57, 0.28), vec3(0.56, 0.67, 0.31), sunny);
	lush = mix(lush, mix(vec3(0.49, 0.56, 0.29), vec3(0.7, 0.67, 0.34), sunny), autumn);
	// Swards of darker and paler grass, with edges like brush strokes.
	float stroke = (fine.r - 0.5) * 0.3 + blade_light * 0.25;
	lush *= 1.0 - smoothstep(0.57, 0.63, patch.g + stroke) * vec3(0.12, 0.07, 0.03);
	lush *= 1.0 + smoothstep(0.62, 0.68, patch.r - stroke) * vec3(0.09, 0.05, 0.05);
	vec3 cropped = mix(vec3(0.67, 0.64, 0.37), vec3(0.75, 0.69, 0.44), fine.r);
	vec3 colour = mix(cropped, lush, clamp(grass * 1.08 - 0.04 + (fine.r - 0.5) * 0.15, 0.0, 1.0));

	vec3 floor_colour = mix(vec3(0.28, 0.45, 0.25), vec3(0.39, 0.49, 0.25), smoothstep(0.35, 0.7, patch.r));
	floor_colour = mix(floor_colour, mix(vec3(0.42, 0.46, 0.25), vec3(0.6, 0.47, 0.25), patch.r), autumn);
	colour = mix(colour, floor_colour, wooded * (0.55 + 0.3 * grass));
	colour *= 1.0 + blade_light * vec3(0.36, 0.28, 0.2) + (fine.g - 0.5) * 0.09 + gust * grass * 0.035;

	if (has_mantle) {
		// Lichen grows in pale cushions, which shrink as it is eaten.
		float lichen = textureLod(mantle_map, in_region(tile + (fine.gb - 0.5) * 0.9), 0.0).g;
		float cushion = grain(tile, 2.3, pixel).a * 0.5 + fine.g * 0.5;
		vec3 pale = mix(vec3(0.62, 0.69, 0.56), vec3(0.8, 0.83, 0.7), smoothstep(0.25, 0.7, cushion));
		colour = mix(colour, pale, smoothstep(0.0, 0.25, lichen * 0.85 + cushion - 0.85 - blade * 0.2) * min(lichen * 4.0, 0.85));
	}

	float soft = 0.035 + pixel * 0.012;
	float worn = cover.y + (fine.b - 0.5) * 0.22;
	float dirt = ease_between(-soft, soft, worn - 0.46 - blade * 0.2);
	float beach = ease_between(-soft, soft, 0.6 * smoothstep(0.25, 0.8, patch.g) + 0.06 + (fine.r - 0.5) * 0.16 - shore - blade * 0.12);
	vec3 earth = mix(vec3(0.63, 0.53, 0.35), vec3(0.75, 0.64, 0.44), smoothstep(0.4, 1.1, worn) * 0.6 + patch.b * 0.4);
	vec3 sand = mix(vec3(0.54, 0.48, 0.34), vec3(0.78, 0.7, 0.5), smoothstep(-0.02, 0.2, shore));
	colour = mix(colour, cropped, 0.45 * smoothstep(0.1, 0.5, worn));
	vec3 bare = mix(earth, sand, beach) * (0.93 + 0.1 * fine.r + 0.05 * smoothstep(0.5, 0.56, fine.g * 0.4 + patch.g * 0.6));
	float stony = ease_between(0.9, 0.1, textureLod(land_map, in_region(tile + warp * 0.3), 0.0).a * 4.0 - 2.0);
	bare = mix(bare, vec3(0.47, 0.46, 0.42) * (0.85 + 0.3 * fine.g), stony * 0.85);
	dirt = max(dirt, smoothstep(0.55, 0.8, stony - blade * 0.2));
	if (detail > 0.0) {
		vec3 pebble = specks(drawn, vec2(26.0, 15.0), 0.6 * patch.r + 0.5 * stony, pixel);
		bare = mix(bare, bare * (0.82 + 0.3 * pebble.y + 0.16 * pebble.z), pebble.x * detail);
		vec3 leaf = specks(drawn, vec2(19.0, 11.0), wooded * (0.08 + 0.7 * autumn), pixel);
		colour = mix(colour, mix(vec3(0.62, 0.32, 0.14), vec3(0.82, 0.63, 0.22), leaf.y), leaf.x * detail * (0.4 + 0.5 * autumn));
	}
	float weeds = blade * smoothstep(0.6, 0.72, fine.g);
	colour = mix(colour, bare, max(dirt, beach) * (1.0 - weeds));

	float snowless = 0.0;
#ifdef HAS_LAYERS
	vec4 covered = with_covers(colour, at, drawn, shore, patch, fine, blade, pixel);
	colour = covered.rgb;
	snowless = covered.a;
#endif

	// Even where the land is level, light and shade suggest that it rolls.
	float slope = broad.g - grain(tile + vec2(-1.6, 0.4), 83.0, pixel).g;
	colour *= 1.0 + slope * vec3(0.3, 0.25, 0.12);

	float lying = snow_at(tile);
	if (lying > 0.0) {
		float shelter = 0.2 * wooded + 0.3 * ease_between(0.3, 0.0, shore) + 0.22 * ease_between(0.35, 0.0, grass) * (1.0 - dirt);
		float depth = lying * 1.15 - 0.15 - broad.b * 0.3 - patch.r * 0.4 - fine.g * 0.2 - shelter - blade * 0.13;
		float drift = smoothstep(0.2, 0.8, patch.b * 0.5 + 0.25 + slope * 1.2 + (fine.b - 0.5) * 0.12 - wooded * 0.25);
		vec3 white = mix(vec3(0.78, 0.84, 0.93), vec3(0.95, 0.96, 0.97), drift);
		colour = mix(colour, vec3(0.62, 0.61, 0.5) * (0.6 + colour.g * 0.7), min(lying, 1.0) * 0.55 * (1.0 - snowless));
		colour = mix(colour, white, smoothstep(-0.04, 0.09, depth) * (1.0 - snowless));
	}
	return colour;
}
