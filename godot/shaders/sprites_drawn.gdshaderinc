// The sprites that have no picture. Each returns a colour and its alpha, for a point `uv` of a band of `size` pixels.

// How much of a pixel is inside the band, with its corners rounded.
float band(vec2 uv, vec2 size, float soft) {
	float radius = min(size.x, size.y) * 0.35;
	vec2 out_by = abs(uv - 0.5) * size - size * 0.5 + radius;
	return clamp((radius - length(max(out_by, 0.0)) - min(max(out_by.x, out_by.y), 0.0)) / soft, 0.0, 1.0);
}

// A round of weathered wood. `lit_side` is 1 if the side at uv.y = 0 faces the sun, and -1 if the other does.
vec4 timber(vec2 uv, vec2 size, float lit_side, float luck, float pixel) {
	float round_it = (uv.y - 0.5) * lit_side + 0.5;
	vec3 colour = mix(vec3(0.74, 0.6, 0.42), vec3(0.33, 0.24, 0.17), smoothstep(0.1, 0.95, round_it));
	colour *= 0.82 + 0.36 * textureLod(scene_noise, uv * size / vec2(260.0, 16.0) + luck * 37.0, 0.0).r;
	colour = mix(colour, vec3(0.92, 0.94, 0.97), smoothstep(0.4, 0.8, snow) * ease_between(0.45, 0.25, round_it) * 0.8);
	return vec4(colour, band(uv, size, min(pixel, size.y * 0.35)));
}

vec4 ripples(vec2 uv, float phase) {
	float radius = length(uv * 2.0 - 1.0);
	float rings = smoothstep(0.55, 1.0, wave(0.7, phase - radius * 2.6));
	float fade = smoothstep(0.3, 0.45, radius) * ease_between(1.0, 0.45, radius);
	return vec4(0.9, 0.97, 0.96, rings * fade * 0.55);
}

// Dug earth, trodden bare, with a burrow toward the back.
vec4 den(vec2 uv, float luck) {
	vec2 at = uv * 2.0 - 1.0;
	float lumps = textureLod(scene_noise, uv * 0.4 + luck * 17.0, 0.0).r - 0.5;
	float grit = textureLod(scene_noise, uv * vec2(3.4, 2.4) + luck * 5.0, 0.0).g - 0.5;
	vec3 earth = vec3(0.56, 0.43, 0.29) * (1.0 + 0.3 * lumps + 0.4 * grit);
	vec2 from_mouth = (at - vec2(0.0, -0.26)) / vec2(0.2, 0.24);
	float mouth = length(from_mouth) + 0.3 * grit;
	// The spoil makes a lip, which is lit in front of the hole and shaded behind it.
	earth *= 1.0 + 0.22 * ease_between(2.0, 1.15, mouth) * clamp(from_mouth.y, -1.0, 1.0);
	vec3 hollow = mix(vec3(0.05, 0.035, 0.03), earth * 0.5, smoothstep(0.1, 1.1, from_mouth.y));
	return vec4(mix(earth, hollow, ease_between(1.08, 0.9, mouth)), ease_between(0.85, 0.5, length(at) + 0.4 * lumps + 0.3 * grit));
}

vec4 meat(vec2 uv) {
	vec2 at = uv * 2.0 - 1.0;
	float lumps = textureLod(scene_noise, uv * 0.35, 0.0).r - 0.5;
	vec3 colour = mix(vec3(0.74, 0.27, 0.23), vec3(0.4, 0.08, 0.08), smoothstep(-0.7, 0.8, at.x * 0.4 + at.y + lumps));
	return vec4(colour, ease_between(0.85, 0.65, length(at) + 0.5 * lumps));
}

vec4 blood(vec2 uv, float luck) {
	float blots = textureLod(scene_noise, uv * 0.45 + luck * 23.0, 0.0).g - 0.5;
	float flecks = textureLod(scene_noise, uv * vec2(2.2, 1.5) + luck * 7.0, 0.0).b - 0.5;
	float radius = length(uv * 2.0 - 1.0);
	float soaked = ease_between(0.72, 0.25, radius + 0.6 * blots + 0.55 * flecks) * ease_between(1.0, 0.8, radius);
	return vec4(0.42, 0.07, 0.06, 0.6 * soaked);
}
