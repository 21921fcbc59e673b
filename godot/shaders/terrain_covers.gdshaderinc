// Roads, marsh, beaches and cliffs, which land_colour lays over its ground.

// In pixels of the picture.
const vec2 BLOCK = vec2(54.0, 80.0);

// Stone broken into blocks. Returns a block's tone, the distance to its edge, and the offset from its middle.
vec4 blocks_at(vec2 at) {
	vec2 cell = floor(at);
	vec2 nearest = vec2(9.0);
	vec3 found = vec3(0.0);
	for (int index = 0; index < 9; index++) {
		vec2 other = cell + vec2(float(index % 3 - 1), float(index / 3 - 1));
		vec4 roll = dice(other);
		vec2 offset = at - other - roll.xy;
		float gap = mix(length(offset), max(abs(offset.x), abs(offset.y)), 0.6);
		if (gap < nearest.x) {
			found = vec3(roll.z, offset);
		}
		nearest = vec2(min(gap, nearest.x), min(max(gap, nearest.x), nearest.y));
	}
	return vec4(found.x, nearest.y - nearest.x, found.yz);
}

// Above 0 where the ground is a face of bare rock.
float bareness(vec2 tile) {
	float steepness = length(lie_at(tile).xy);
	float into_rock = 2.0 - textureLod(land_map, in_region(tile), 0.0).a * 4.0;
	return max(min(into_rock + 0.12, steepness - 0.3), steepness - 1.1);
}

// A face stands upright, so its pattern is laid out in the picture. Its beds follow the contours.
vec3 cliff_colour(vec2 drawn, float raised, vec4 block, vec4 rough, vec4 patch, float pixel) {
	float bed = raised / 46.0 + patch.r * 2.0 + rough.b * 0.25;
	vec3 colour = mix(vec3(0.46, 0.47, 0.48), vec3(0.64, 0.62, 0.56), 0.6 * grain(vec2(bed, 0.0), 9.0, pixel).g + 0.4 * patch.b);
	float relief = ease_between(30.0, 10.0, pixel);
	// Each block has a face toward the sun, one away from it, and a ledge on top.
	float turned = ease_between(-0.02 * pixel, 0.02 * pixel, block.z + block.w * (block.x - 0.5) - 0.1);
	float ledge = ease_between(0.015 * pixel, -0.015 * pixel, block.w + 0.3 - abs(block.z) * 0.35);
	float facet = mix(mix(0.05, -0.17, turned) - 0.24 * block.w, 0.2, ledge);
	colour *= 1.0 + relief * (facet + (block.x - 0.5) * 0.2);
	colour *= 1.0 - relief * vec3(0.36, 0.34, 0.28) * ease_between(0.05 + 0.008 * pixel, 0.0, block.y) * (0.4 + rough.g);
	colour *= 0.93 + 0.14 * grain(vec2(drawn.x / 40.0, bed * 2.0), 4.0, pixel).r;
	vec3 moss = mix(vec3(0.42, 0.53, 0.27), vec3(0.55, 0.52, 0.27), autumn);
	colour = mix(colour, moss, ledge * relief * smoothstep(0.45, 0.6, rough.r) * 0.8);
	return mix(colour, vec3(0.92, 0.94, 0.97), ledge * relief * smoothstep(0.4, 0.8, snow_at(to_tiles(drawn + vec2(0.0, raised)))));
}

vec3 marsh_colour(vec3 colour, vec2 tile, float marsh, vec4 fine, float blade, float pixel) {
	colour = mix(colour, colour * vec3(0.8, 0.83, 0.78) + vec3(0.0, 0.0, 0.02), marsh);
	float wet = grain(tile, 8.0, pixel).g * 0.8 + fine.b * 0.2 - (1.0 - marsh) * 0.4 - 0.53;
	colour = mix(colour, vec3(0.33, 0.32, 0.2), smoothstep(-0.07, 0.0, wet) * 0.65 * (1.0 - blade));
	float far_side = smoothstep(0.03, 0.12, grain(tile, 8.0, pixel).g - grain(tile - 0.14, 8.0, pixel).g);
	vec3 pool = mix(vec3(0.34, 0.48, 0.38), vec3(0.42, 0.62, 0.6), smoothstep(0.0, 0.14, wet)) * (1.0 - 0.1 * far_side);
	pool += smoothstep(0.6, 0.75, drifting(to_picture(tile) / vec2(64.0, 16.0), 7.0, vec2(-0.009, -0.013), pixel).r) * 0.08;
	return mix(colour, pool, ease_between(0.0, 0.006 + 0.005 * pixel, wet - blade * 0.05));
}

// Returns the colour, and how much of it is too steep or too trodden to hold snow.
vec4 with_covers(vec3 colour, vec2 at, vec2 drawn, float shore, vec4 patch, vec4 fine, float blade, float pixel) {
	vec2 tile = to_tiles(at);
	vec4 cover = textureLod(cover_map, in_region(tile + (fine.rg - 0.5) * 0.14), 0.0);
	vec4 lie = lie_at(tile);
	float steepness = length(lie.xy);
	float soft = 0.02 + pixel * 0.012;
	float detail = ease_between(3.6, 1.6, pixel);

	// Knolls dry out, and hollows stay green.
	colour *= 1.0 + lie.w * vec3(0.08, 0.0, 0.08) * smoothstep(0.0, 0.08, colour.g - colour.r + 0.04);
	// Hooves wear little terraces along a hillside, which show its shape.
	float terrace = fract((at.y - drawn.y) / 30.0 + fine.r * 0.12 + grain(tile, 41.0, pixel).b);
	float worn = smoothstep(0.16, 0.5, steepness) * smoothstep(0.3, 0.6, grain(tile, 6.3, pixel).b) * ease_between(9.0, 3.0, pixel);
	float step_light = smoothstep(0.3, 0.9, terrace) * ease_between(1.0, 0.92, terrace) - smoothstep(0.0, 0.08, terrace) * ease_between(0.4, 0.1, terrace);
	colour *= 1.0 - step_light * worn * (1.0 - 0.6 * blade) * vec3(0.1, 0.08, 0.05);
	if (cover.g > 0.0) {
		colour = marsh_colour(colour, tile, smoothstep(0.15, 0.75, cover.g + (patch.g - 0.5) * 0.3 * cover.g), fine, blade, pixel);
	}
	if (cover.b > 0.0) {
		float inland = shore + (fine.r - 0.5) * 0.3 + blade * 0.2 + steepness * 0.6;
		float beach = ease_between(soft * 3.0, -soft * 3.0, inland - cover.b * (0.95 + 0.35 * patch.g));
		float wash = 0.2 + 0.1 * wave(0.14, grain(tile, 29.0, pixel).r);
		vec3 sand = mix(vec3(0.68, 0.62, 0.47), vec3(0.88, 0.81, 0.61), ease_between(wash - 0.12, wash + 0.1, shore));
		sand *= 0.96 + 0.06 * fine.g + 0.02 * sin(shore * 26.0 + fine.b * 9.0) * detail;
		colour = mix(colour, sand, beach);
	}
	float road = ease_between(-soft, soft, cover.r - 0.4 - blade * 0.1);
	if (road > 0.0) {
		vec3 gravel = mix(vec3(0.69, 0.64, 0.5), vec3(0.8, 0.75, 0.6), patch.b * 0.5 + fine.g * 0.5);
		float rut = ease_between(0.1, 0.02, abs(cover.r - 0.66)) * (0.5 + fine.r);
		gravel *= (1.0 - 0.09 * rut) * (0.86 + 0.14 * smoothstep(0.4, 0.5, cover.r));
		vec3 stone = specks(drawn, vec2(13.0, 8.0), 0.7, pixel);
		colour = mix(colour, gravel * (1.0 + (stone.y - 0.5 + 0.25 * stone.z) * 0.3 * stone.x * detail), road);
	}
	float bare = bareness(tile);
	float cliff = 0.0;
	colour *= 1.0 - vec3(0.17, 0.15, 0.11) * smoothstep(-0.3, 0.1, bare);
	if (steepness > 0.1 && bare > -0.5) {
		vec4 rough = grain(drawn / 64.0, 5.0, pixel);
		vec2 warped = drawn + (rough.rg - 0.5) * 14.0;
		vec4 block = blocks_at(vec2(warped.x + warped.y * 0.12, warped.y) / BLOCK);
		// A block is rock or turf as a whole, by the ground at its middle.
		vec2 from_middle = block.zw * BLOCK;
		from_middle.y = (from_middle.y + 0.61 * (lie.x - lie.y) * from_middle.x) / max(1.0 - 1.22 * (lie.x + lie.y), 1.0);
		float is_rock = ease_between(-0.005, 0.005, bareness(tile - to_tiles(from_middle)) + (block.x - 0.5) * 0.2);
		cliff = is_rock * smoothstep(-0.5, -0.49, bare);
		cliff *= max(clamp(block.y * BLOCK.x / pixel, 0.0, 1.0), smoothstep(0.2, 0.3, bare));
		colour = mix(colour, cliff_colour(drawn, at.y - drawn.y, block, rough, patch, pixel), cliff);
	}
	return vec4(colour, max(cliff, road * 0.35));
}
