// What every shader of the scene shares. Atmosphere sets the globals.

// Wraps at 10,000, so every rate below is a multiple of 0.0001 and the wrap cannot be seen.
global uniform float scene_seconds;
global uniform vec2 view_centre;
// Moves as the centre does, but does not jump when the camera is carried back across a torus.
global uniform vec2 view_travel;
global uniform float view_zoom;
// The side of a torus in tiles, or 0 for a bounded map.
global uniform float map_lap;
// Colours are multiplied by the first, and the second is added.
global uniform vec3 daylight;
global uniform vec3 glow;
// Each from 0 to 1.
global uniform float night;
global uniform float autumn;
global uniform float snow;
// Seamless, about eight blobs across. R, G and B are smooth; A is a net of cell borders.
global uniform sampler2D scene_noise : filter_linear_mipmap, repeat_enable;

const vec2 HALF_TILE = vec2(64.0, 32.0);

// Eases from 0 at `from` to 1 at `to`, whichever is the greater. GLSL leaves smoothstep undefined when it is `from`.
float ease_between(float from, float to, float value) {
	return smoothstep(0.0, 1.0, (value - from) / (to - from));
}

vec2 to_tiles(vec2 point) {
	vec2 diamonds = point / HALF_TILE;
	return vec2(diamonds.y + diamonds.x, diamonds.y - diamonds.x) * 0.5;
}

vec2 to_picture(vec2 tile) {
	return vec2(tile.x - tile.y, tile.x + tile.y) * HALF_TILE;
}

vec2 on_map(vec2 tile) {
	return map_lap > 0.0 ? mod(tile, map_lap) : tile;
}

// A length near `span` that goes into a torus a whole number of times, so that patterns meet at the seam.
float fitted(float span) {
	return map_lap > 0.0 ? map_lap / max(round(map_lap / span), 1.0) : span;
}

// Four unrelated numbers from 0 to 1 for each pair of whole numbers.
vec4 dice(vec2 cell) {
	uvec2 whole = uvec2(ivec2(cell));
	uint bits = whole.x * 0x9e3779b1u + whole.y * 0x85ebca77u + 0x27d4eb2fu;
	bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
	bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
	bits ^= bits >> 16u;
	return vec4(uvec4(bits, bits >> 8u, bits >> 16u, bits >> 24u) & uvec4(255u)) / 255.0;
}

float wave(float hertz, float phase) {
	return sin(TAU * (fract(scene_seconds * hertz) + phase));
}

// Above about 0.6 there is cloud over this tile.
float cloud(vec2 tile) {
	vec2 drift = fract(scene_seconds * vec2(-0.0011, 0.0007));
	float mass = textureLod(scene_noise, tile / fitted(190.0) + drift, 2.5).r;
	return mass * 0.87 + textureLod(scene_noise, tile / fitted(43.0) + drift * 4.0, 0.0).g * 0.13;
}

float cloud_shadow(vec2 tile) {
	return smoothstep(0.645, 0.71, cloud(tile)) * (1.0 - 0.6 * night);
}

// `lift` keeps back some of the dark, for what must stay easy to see.
vec3 lit(vec3 colour, float shadow, float lift) {
	float grey = dot(colour, vec3(0.3, 0.55, 0.15));
	colour = mix(colour, vec3(grey), 0.35 * night * (1.0 - lift));
	colour *= mix(daylight * mix(vec3(1.0), vec3(0.83, 0.87, 0.94), shadow), vec3(1.0), lift);
	return colour + glow * (1.0 - colour) * (1.0 - lift);
}
