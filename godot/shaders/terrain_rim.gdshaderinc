// The cut face of the land along its two near edges, and the haze that it floats in.

// The face's height, in pixels of the picture.
uniform float rim_height = 200.0;

vec3 haze_colour(vec2 at, vec2 screen, float pixel) {
	vec3 colour = mix(vec3(0.5, 0.66, 0.71), vec3(0.24, 0.38, 0.46), screen.y);
	vec2 far = screen * vec2(0.3, 0.45) + fract(scene_seconds * vec2(0.0005, 0.0));
	colour += (textureLod(scene_noise, far, 0.0).b - 0.5) * 0.07;
	// A little grain hides the steps of so gentle a gradient.
	return colour + (dice(floor(at / pixel)).x - 0.5) * 0.008;
}

vec3 beyond_colour(vec2 at, vec2 screen, float pixel) {
	vec3 colour = haze_colour(at, screen, pixel);
	float inside = map_size * HALF_TILE.x - abs(at.x);
	float drop = at.y - (map_size * HALF_TILE.x - abs(at.x) * 0.5);
	if (inside > -pixel && drop > -2.0 * pixel) {
		vec2 face = vec2(at.x, drop) / 64.0;
		vec4 rough = grain(face, 4.0, pixel);
		vec4 fold = grain(face * vec2(0.5, 1.0), 26.0, pixel);
		float down = drop / rim_height;
		float stratum = down + (fold.r - 0.5) * 0.26 + (rough.g - 0.5) * 0.03;
		float soft = 0.006 + pixel / rim_height;

		vec3 soil = mix(vec3(0.33, 0.23, 0.16), vec3(0.55, 0.39, 0.24), smoothstep(-soft, soft, stratum - 0.2));
		soil = mix(soil, vec3(0.66, 0.52, 0.34), smoothstep(-soft, soft, stratum - 0.42));
		soil *= 0.93 + 0.14 * grain(face * vec2(0.25, 2.0), 9.0, pixel).b;
		vec3 stone = specks(vec2(at.x, drop), vec2(74.0, 50.0), 0.35, pixel);
		soil = mix(soil, vec3(0.56, 0.53, 0.48) * (0.85 + 0.2 * stone.y + 0.16 * stone.z), stone.x);
		vec4 blocks = grain(face * vec2(0.6, 1.0), 11.0, pixel);
		vec3 rock = vec3(0.44, 0.43, 0.43) * (0.72 + 0.22 * smoothstep(0.0, 0.2, blocks.a) + 0.2 * blocks.g);
		soil = mix(soil, rock, smoothstep(-soft, soft, stratum - 0.6));

		float turf = 7.0 + 16.0 * grain(vec2(face.x, 0.0), 3.0, pixel).r;
		soil *= 0.65 + 0.35 * smoothstep(turf, turf + 22.0, drop);
		vec3 lip = mix(mix(vec3(0.33, 0.49, 0.22), vec3(0.52, 0.49, 0.22), autumn), vec3(0.8, 0.85, 0.93), smoothstep(0.5, 0.8, snow));
		soil = mix(lip, soil, clamp((drop - turf) / pixel + 0.5, 0.0, 1.0));
		soil *= mix(vec3(1.0), vec3(0.68, 0.7, 0.78), clamp(at.x / pixel + 0.5, 0.0, 1.0));

		float foot = rim_height * (0.8 + 0.3 * grain(vec2(face.x, 0.0), 31.0, pixel).g);
		float solid = clamp(min(foot - drop, inside) / pixel + 0.5, 0.0, 1.0);
		colour = mix(colour, soil, solid * (1.0 - 0.45 * smoothstep(0.55, 1.1, down)));
	}
	return lit(colour, 0.0, 0.0);
}
