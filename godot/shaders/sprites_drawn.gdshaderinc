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
