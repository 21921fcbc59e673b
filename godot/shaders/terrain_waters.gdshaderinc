// Lakes, rivers, fords and the sea.

// Noise that a current carries. Two copies take turns, so that neither is ever dragged far out of shape.
vec4 carried(vec2 tile, vec2 current, float span, float pixel) {
	float turn = fract(scene_seconds * 0.45 + grain(tile, 13.0, pixel).b);
	vec4 first = grain(tile - current * (turn - 0.5), span, pixel);
	vec4 second = grain(tile - current * (fract(turn + 0.5) - 0.5) + span * 0.37, span, pixel);
	float share = abs(2.0 * turn - 1.0);
	return 0.5 + (mix(first, second, share) - 0.5) / length(vec2(share, 1.0 - share));
}

vec3 river_colour(vec3 colour, vec2 tile, vec2 current, float rough, float pixel) {
	vec2 way = normalize(current);
	vec2 pace = way * (1.1 + 1.2 * length(current));
	// Three readings in a row draw the noise out along the stream.
	vec4 streak = (carried(tile - way * 0.22, pace, 3.4, pixel) + carried(tile, pace, 3.4, pixel) + carried(tile + way * 0.22, pace, 3.4, pixel)) / 3.0;
	colour += (streak.g - 0.5) * vec3(0.2, 0.22, 0.18);
	colour = mix(colour, vec3(0.8, 0.93, 0.93), ease_between(0.035, 0.0, abs(streak.r - 0.6)) * smoothstep(0.42, 0.62, streak.b) * 0.55);
	return mix(colour, vec3(0.93, 0.97, 0.96), smoothstep(0.0, 0.12, streak.b - 0.74 + rough * 0.36) * 0.75);
}

vec3 sea_colour(vec2 at, float from_shore, float depth, float pixel) {
	vec2 tile = to_tiles(at);
	vec4 swell = drifting(tile, 21.0, vec2(-0.005, -0.003), pixel);
	vec4 chop = drifting(tile, 5.0, vec2(0.006, 0.017), pixel);
	vec3 colour = mix(vec3(0.6, 0.77, 0.68), vec3(0.25, 0.62, 0.66), smoothstep(0.0, 0.9, from_shore));
	colour = mix(colour, vec3(0.18, 0.46, 0.6), smoothstep(0.6, 3.4, depth + (swell.r - 0.5) * 0.8));
	colour = mix(colour, vec3(0.15, 0.37, 0.54), smoothstep(2.5, 4.5, depth + (grain(tile, 97.0, pixel).g - 0.6) * 2.0));

	vec2 flat_on = at / vec2(90.0, 20.0) + grain(tile, 131.0, pixel).rg * 3.0;
	float crest = drifting(flat_on, 9.0, vec2(-0.007, -0.011), pixel).r * drifting(flat_on, 5.3, vec2(0.012, 0.007), pixel).g;
	colour += (crest - 0.25) * vec3(0.1, 0.14, 0.14);
	colour = mix(colour, vec3(0.84, 0.93, 0.96), smoothstep(0.5, 0.66, crest + (grain(tile, 61.0, pixel).b - 0.5) * 0.2) * 0.5);

	// Breakers roll in with a sharp front and a lace of foam behind.
	float roll = fract(from_shore * 1.15 + fract(scene_seconds * 0.14) + grain(tile, 29.0, pixel).r + chop.r * 0.1);
	float lace = grain(tile + chop.gb * 0.3, 3.3, pixel).a;
	float breaker = ease_between(0.0, 0.02 + 0.015 * pixel, roll) * ease_between(0.4, 0.0, roll + lace * 0.35 - 0.12);
	float foam = breaker * ease_between(1.4, 0.5, from_shore) + ease_between(0.12 + 0.01 * pixel, 0.02, from_shore + lace * 0.1);
	return mix(colour, vec3(0.95, 0.98, 0.96), min(foam, 1.0) * 0.85);
}

// `from_shore` is in tiles.
vec3 waters_colour(vec2 at, float from_shore, float pixel) {
	vec2 tile = to_tiles(at);
	vec4 water = textureLod(water_map, in_region(tile + (grain(tile, 6.0, pixel).rg - 0.5) * 0.5), 0.0);
	float depth = water.r * water.r * 4.0;
	float sea = smoothstep(0.1, 0.7, textureLod(cover_map, in_region(tile), 0.0).b);
	vec2 current = with_sign(water).gb;
	float flowing = smoothstep(0.02, 0.14, length(current));
	float shallow = smoothstep(0.05, 0.95, water.a);

	vec3 colour = vec3(0.0);
	if (sea < 1.0) {
		colour = pond_colour(at, from_shore, mix(from_shore * 0.5 + depth * 0.4, min(from_shore, 0.2), shallow), 1.0 - flowing, pixel);
		colour = mix(colour, colour * vec3(0.78, 0.84, 0.92), smoothstep(1.0, 3.0, depth));
		vec2 wobble = (drifting(tile, 4.0, vec2(0.02, 0.013), pixel).rg - 0.5) * 5.0;
		vec3 pebble = specks(at + wobble, vec2(24.0, 13.0), 0.3 + 0.6 * flowing, pixel);
		vec3 bed = vec3(0.5, 0.55, 0.45) * (0.8 + 0.45 * pebble.y + 0.14 * pebble.z);
		colour = mix(colour, bed, pebble.x * shallow * 0.65 * ease_between(3.6, 1.6, pixel));
		if (flowing > 0.0) {
			float fall = smoothstep(0.08, 0.5, -dot(lie_at(tile).xy, normalize(current)));
			colour = mix(colour, river_colour(colour, tile, current, max(fall, shallow * 0.25), pixel), flowing);
		}
	}
	if (sea > 0.0) {
		colour = mix(colour, sea_colour(at, from_shore, depth, pixel), sea);
	}
	return colour;
}
