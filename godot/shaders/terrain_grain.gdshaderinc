// The patterns that all kinds of ground are made from.

// Noise that repeats every `span` tiles. Its level of detail is explicit, because it is read in branches.
vec4 grain(vec2 tile, float span, float pixel) {
	return textureLod(scene_noise, tile / fitted(span), log2(pixel * 4.0 / span));
}

// The same, moving at `rate` repeats a second.
vec4 drifting(vec2 tile, float span, vec2 rate, float pixel) {
	return grain(tile - fract(scene_seconds * rate) * fitted(span), span, pixel);
}

// Scattered ovals: pebbles or fallen leaves. Returns cover, tone, and height in the oval from -1 to 1.
vec3 specks(vec2 at, vec2 cell, float share, float pixel) {
	at.x += floor(at.y / cell.y) * cell.x * 0.37;
	vec4 roll = dice(floor(at / cell));
	float radius = 0.08 + 0.12 * roll.z;
	vec2 offset = (fract(at / cell) - 0.22 - 0.56 * roll.xy) / radius;
	float covered = clamp((1.0 - length(offset)) * radius * cell.y / pixel + 0.5, 0.0, 1.0);
	return vec3(covered * step(roll.w, share), fract(roll.x * 7.0 + roll.y * 3.0), -offset.y);
}
