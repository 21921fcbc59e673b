// Ponds.

// `depth` is in tiles from the shore, and `deep` is how far out the water looks to be. Lilies and ice need `calm`.
vec3 pond_colour(vec2 at, float depth, float deep, float calm, float pixel) {
	vec2 tile = to_tiles(at);
	float detail = ease_between(6.0, 2.0, pixel);
	vec4 swell = drifting(tile, 9.0, vec2(-0.011, -0.004), pixel);
	vec4 chop = drifting(tile, 5.0, vec2(0.006, 0.017), pixel);

	deep += (swell.r - 0.5) * 0.16;
	vec3 colour = mix(vec3(0.56, 0.68, 0.55), vec3(0.32, 0.6, 0.61), smoothstep(0.0, 0.4, deep));
	colour = mix(colour, vec3(0.21, 0.45, 0.56), smoothstep(0.3, 1.5, deep));

	// Sunlight on the bed of the shallows.
	float net = grain(tile + (swell.rg + chop.gb) * 0.22, 4.3, pixel).a;
	colour += ease_between(0.2, 0.0, net) * ease_between(1.1, 0.1, deep) * 0.07 * detail * (1.0 - night);

	// The far bank stands a little above the water and shades it.
	float under_bank = smoothstep(-0.1, 0.06, shore_at(tile - 0.2, pixel));
	colour *= 1.0 - under_bank * vec3(0.3, 0.24, 0.2);

	// Ripples lie along the screen's horizontal, as they do when seen from a bank.
	vec2 flat_on = at / vec2(64.0, 16.0);
	float ripple = drifting(flat_on, 7.0, vec2(-0.009, -0.013), pixel).r * drifting(flat_on, 4.7, vec2(0.014, 0.008), pixel).g;
	colour += (ripple - 0.25) * 0.1;
	colour = mix(colour, vec3(0.86, 0.95, 0.95), smoothstep(0.45, 0.6, ripple) * smoothstep(0.1, 0.5, depth) * 0.45 * calm);

	float lap = 0.1 + 0.07 * wave(0.17, grain(tile, 23.0, pixel).r * 2.0);
	float line = 0.014 + pixel * 0.008;
	float foam = ease_between(line * 2.0, 0.0, abs(depth - lap)) * smoothstep(0.35, 0.65, chop.r) + ease_between(line * 2.5, 0.0, depth);
	colour = mix(colour, vec3(0.92, 0.96, 0.9), min(foam, 1.0) * 0.5 * detail);

	float lying = min(snow_at(tile), 1.0);
	vec4 still = grain(tile, 19.0, pixel);
	float lilies = smoothstep(0.56, 0.7, still.g) * (1.0 - smoothstep(0.0, 0.2, lying));
	vec2 cell = vec2(40.0, 20.0);
	vec2 bobbing = at + vec2(0.0, wave(0.2, at.x / 300.0) * 0.7);
	vec4 roll = dice(floor(bobbing / cell));
	vec2 offset = (fract(bobbing / cell) - 0.35 - 0.3 * roll.xy) / (0.18 + 0.14 * roll.z);
	float notch = abs(atan(offset.y, offset.x) - (roll.x - 0.5) * 5.0) * length(offset) - 0.22 * length(offset);
	float pad = clamp(min(1.0 - length(offset), notch) * 5.0 / pixel + 0.5, 0.0, 1.0);
	float afloat = smoothstep(0.0, 0.04, lilies - roll.w) * smoothstep(0.25, 0.35, depth) * ease_between(1.2, 1.0, depth);
	vec3 leaf = mix(mix(vec3(0.3, 0.55, 0.27), vec3(0.5, 0.68, 0.3), roll.y), vec3(0.66, 0.6, 0.27), autumn * 0.7);
	colour = mix(colour, leaf, pad * afloat * detail * calm);

	// Ice grows from the shore; animals still drink, so it never closes the pond.
	float ice = smoothstep(0.0, 0.04, lying * (0.25 + still.r * 0.7 + grain(tile, 6.0, pixel).g * 0.25) * (0.4 + 0.6 * calm) - 0.12 - depth);
	vec3 frozen = vec3(0.7, 0.82, 0.89) + ease_between(0.08, 0.0, grain(tile, 6.0, pixel).a) * 0.09 * detail;
	colour = mix(colour, colour * vec3(0.9, 0.88, 0.95), lying);
	return mix(colour, frozen, ice * 0.85);
}
