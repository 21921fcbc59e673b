// The cut face of the land along its two near edges, and the haze that it floats in.

// The face's height, in pixels of the picture.
uniform float rim_height = 200.0;
global uniform vec3 sky_high;
global uniform vec3 sky_low;

vec3 haze_colour(vec2 at, vec2 screen, float pixel) {
	vec3 colour = mix(sky_high, sky_low, screen.y);
	// Banks of cloud far below, which hardly move with the camera.
	vec2 far = screen * vec2(0.5, 0.75) + view_centre / (map_size * 4000.0) + fract(scene_seconds * vec2(0.0005, 0.0));
	float bank = textureLod(scene_noise, far, 0.0).b * 0.8 + textureLod(scene_noise, far * 3.0, 0.0).g * 0.2;
	colour = mix(colour, sky_low * 1.08 + 0.03, smoothstep(0.42, 0.8, bank) * (0.2 + 0.5 * screen.y));
	// A little grain hides the steps of so gentle a gradient.
	return colour + (dice(floor(at / pixel)).x - 0.5) * 0.008;
}

// The y of the map's far edge and of its near one, in a column of the picture.
vec2 edges_at(float x) {
	vec2 near = map_extent * HALF_TILE.x + vec2(-x, x) * 0.5;
	return vec2(abs(x) * 0.5, min(near.x, near.y));
}

bool is_under_rim(vec2 at, float pixel) {
	vec2 edges = edges_at(at.x);
	return edges.y - edges.x > -pixel && at.y > (edges.x + edges.y) * 0.5;
}

// Pixels up or down from the land's edge; negative on it. The edge bulges a little beyond the map's.
float past_edge_at(vec2 at, float pixel) {
	vec2 edges = edges_at(at.x);
	float from_middle = at.y - (edges.x + edges.y) * 0.5;
	float room = edges.y - edges.x;
	float past = abs(from_middle) - room * 0.5;
	if (past < -20.0) {
		return past;
	}
	vec2 along = vec2(at.x / 64.0, sign(from_middle) * 3.0);
	float bulge = grain(along, 37.0, pixel).r * 34.0 + grain(along, 5.0, pixel).g * 7.0;
	return past - bulge * clamp(room / 90.0, 0.0, 1.0);
}

// Lays the face over `colour`, `drop` pixels below its top. `heights` are those of its strata and of the hill
// that they carry. The first `flooded` pixels are water.
vec3 with_rim(vec3 colour, vec2 at, float drop, vec2 heights, float flooded, float pixel) {
	if (drop < heights.x * 1.2 + heights.y) {
		float inside = map_lap > 0.0 ? 1e6 : edges_at(at.x).y - edges_at(at.x).x;
		vec2 face = vec2(at.x, drop) / 64.0;
		vec4 rough = grain(face, 4.0, pixel);
		vec4 fold = grain(face * vec2(0.5, 1.0), 26.0, pixel);
		float down = drop / heights.x;
		float stratum = down + (fold.r - 0.5) * 0.26 + (rough.g - 0.5) * 0.03;
		float soft = 0.006 + pixel / heights.x;

		vec3 soil = mix(vec3(0.33, 0.23, 0.16), vec3(0.51, 0.38, 0.26), ease_between(-soft, soft, stratum - 0.2));
		soil = mix(soil, vec3(0.63, 0.52, 0.37), ease_between(-soft, soft, stratum - 0.42));
		soil *= 0.93 + 0.14 * grain(face * vec2(0.25, 2.0), 9.0, pixel).b;
		vec3 stone = specks(vec2(at.x, drop), vec2(74.0, 50.0), 0.35, pixel);
		soil = mix(soil, vec3(0.56, 0.53, 0.48) * (0.85 + 0.2 * stone.y + 0.16 * stone.z), stone.x);
		vec4 blocks = grain(face * vec2(0.6, 1.0), 11.0, pixel);
		vec3 rock = vec3(0.44, 0.43, 0.43) * (0.72 + 0.22 * smoothstep(0.0, 0.2, blocks.a) + 0.2 * blocks.g);
		// Under a hill there is room for beds of rock to show.
		float bed = grain(vec2(face.x * 0.04, face.y * 0.5 + fold.g), 13.0, pixel).r;
		rock *= 1.0 + (bed - 0.45) * vec3(0.7, 0.55, 0.35) * min(heights.y / 200.0, 1.0);
		soil = mix(soil, rock, ease_between(-soft, soft, stratum - 0.6));

		float turf = 7.0 + 16.0 * grain(vec2(face.x, 0.0), 3.0, pixel).r;
		soil *= 0.65 + 0.35 * ease_between(turf, turf + 22.0, drop);
		vec3 lip = mix(mix(vec3(0.33, 0.49, 0.22), vec3(0.52, 0.49, 0.22), autumn), vec3(0.8, 0.85, 0.93), smoothstep(0.5, 0.8, snow_at(to_tiles(at - vec2(0.0, drop)))));
		soil = mix(lip, soil, clamp((drop - turf) / pixel + 0.5, 0.0, 1.0));
		// Buttresses: the face is lit where its edge turns toward the sun.
		float turn = grain(vec2(face.x + 0.2, 3.0), 37.0, pixel).r - grain(vec2(face.x - 0.2, 3.0), 37.0, pixel).r;
		soil *= (1.0 + turn * 1.1) * mix(vec3(1.0), vec3(0.7, 0.72, 0.8), smoothstep(-12.0, 12.0, at.x - (map_extent.x - map_extent.y) * HALF_TILE.x));
		vec3 water = mix(vec3(0.3, 0.58, 0.64), vec3(0.11, 0.28, 0.43), smoothstep(0.0, 110.0, drop));
		soil = mix(soil, water, clamp((flooded - max(drop, 0.0)) / pixel, 0.0, 1.0));

		float foot = heights.y + heights.x * (0.8 + 0.3 * grain(vec2(face.x, 0.0), 31.0, pixel).g);
		float solid = clamp(min(foot - drop, inside) / pixel + 0.5, 0.0, 1.0);
		colour = mix(colour, lit(soil, 0.0, 0.0), solid * (1.0 - 0.45 * smoothstep(0.55, 1.1, down - heights.y / heights.x)));
	}
	return colour;
}
