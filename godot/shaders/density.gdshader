// A tiered world from above: its land, and over that specks of every species or contours of one.
shader_type canvas_item;
render_mode unshaded;

#include "scene.gdshaderinc"

// On screen, a species has at most one speck in a square from this wide to twice as wide.
const float PITCH = 6.0;
const float CONTOURS = 6.0;

// One texel a patch: forest, fertility and standing grass.
uniform sampler2D land : filter_linear, repeat_disable;
uniform sampler2DArray heads : filter_linear_mipmap, repeat_disable;
uniform sampler2D species_colours : filter_nearest;
// The species to show alone, or -1.
uniform int only = -1;
// Its darkest and its brightest shades, in the mipmap that its contours are drawn from.
uniform vec2 contour_range;
uniform float contour_level;
uniform float map_size;
// The tiles that the textures span. The last patch may overhang the map.
uniform float span;
uniform float opacity;

varying vec2 point;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

vec4 noise(vec2 tile, float repeat) {
	return texture(scene_noise, tile / repeat);
}

// The four taps of a cubic B-spline, so that no texel's edge shows: two corners, and the first one's share.
mat3 spline(vec2 tile, float side) {
	vec2 texel = tile / span * side - 0.5;
	vec2 t = fract(texel);
	vec2 s = 1.0 - t;
	vec2 second = (4.0 - 6.0 * t * t + 3.0 * t * t * t) / 6.0;
	vec2 share = s * s * s / 6.0 + second;
	vec2 low = (floor(texel) - 0.5 + second / share) / side;
	vec2 high = (floor(texel) + 1.5 + t * t * t / 6.0 / (1.0 - share)) / side;
	return mat3(vec3(low, 0.0), vec3(high, 0.0), vec3(share, 0.0));
}

vec3 land_at(vec2 tile) {
	mat3 taps = spline(tile, float(textureSize(land, 0).x));
	vec3 upper = mix(texture(land, vec2(taps[1].x, taps[0].y)).rgb, texture(land, taps[0].xy).rgb, taps[2].x);
	vec3 lower = mix(texture(land, taps[1].xy).rgb, texture(land, vec2(taps[0].x, taps[1].y)).rgb, taps[2].x);
	return mix(lower, upper, taps[2].y);
}

float heads_at(vec2 tile, float species, float level) {
	mat3 taps = spline(tile, float(textureSize(heads, int(level)).x));
	vec4 read = vec4(
		textureLod(heads, vec3(taps[0].xy, species), level).r,
		textureLod(heads, vec3(taps[1].x, taps[0].y, species), level).r,
		textureLod(heads, vec3(taps[0].x, taps[1].y, species), level).r,
		textureLod(heads, vec3(taps[1].xy, species), level).r
	);
	vec2 rows = mix(read.yw, read.xz, taps[2].x);
	return mix(rows.y, rows.x, taps[2].y);
}

// Darker than the ground itself, to leave the bright colours to the animals.
vec3 land_colour(vec2 tile) {
	vec3 here = land_at(tile);
	float mottle = noise(tile, 260.0).r * 0.45 + noise(tile, 1300.0).g * 0.55 - 0.5;
	vec3 meadow = mix(vec3(0.35, 0.38, 0.21), vec3(0.24, 0.4, 0.22), here.b);
	float wooded = here.r + mottle * 0.4;
	float woods = 0.5 * smoothstep(0.08, 0.5, wooded) + 0.5 * smoothstep(0.3, 0.35, wooded);
	vec3 colour = mix(meadow, vec3(0.08, 0.21, 0.16), woods);
	// What meadow and forest together fall short of is bare.
	float green = here.g + 0.4 * here.r + mottle * 0.16;
	float bare = 0.55 * ease_between(0.88, 0.62, green) + 0.45 * ease_between(0.75, 0.72, green);
	colour = mix(colour, vec3(0.45, 0.4, 0.28), bare);
	// The land is flat. Woods are shaded as if they stood above it.
	float slope = here.r - land_at(tile - vec2(40.0, 10.0)).r;
	return colour * (1.0 + slope * 1.1 + mottle * 0.14);
}

// The mipmap whose texels are about this many pixels of the screen high.
float level_for(float pixels) {
	return max(log2(pixels / view_zoom / 64.0 / span * float(textureSize(land, 0).x)), 0.0);
}

// How brightly a species' speck lights this pixel, on a lattice of 2^octave pixels of the picture.
float speck(int species, float octave) {
	float pitch = exp2(octave);
	vec2 cell = floor(point / pitch + float(species) * 0.41);
	vec4 roll = dice(cell + vec2(octave * 4099.0, float(species) * 7919.0));
	vec2 middle = (cell - float(species) * 0.41 + 0.25 + 0.5 * roll.xy) * pitch;
	vec3 where = vec3(on_map(to_tiles(middle)) / span, float(species));
	float density = textureLod(heads, where, level_for(PITCH)).r;
	float radius = (0.2 + 1.1 * density) * pitch * view_zoom / PITCH * 0.75;
	float cover = clamp(radius - distance(point, middle) * view_zoom + 0.5, 0.0, 1.0);
	return cover * step(roll.z + 0.002, density) * (0.55 + 0.45 * density);
}

vec3 with_specks(vec3 colour) {
	// As the camera rises, the specks of one lattice fade while those of the next appear.
	float octave = log2(2.0 * PITCH / view_zoom);
	float coarse = smoothstep(0.5, 1.0, fract(octave));
	for (int species = 0; species < textureSize(heads, 0).z; species++) {
		float light = mix(speck(species, floor(octave)), speck(species, floor(octave) + 1.0), coarse);
		colour = mix(colour, texelFetch(species_colours, ivec2(species, 0), 0).rgb * 0.85 + 0.15, light);
	}
	return colour;
}

vec3 with_contours(vec3 colour, vec2 tile) {
	float heads_here = heads_at(tile, float(only), contour_level);
	float steps = CONTOURS * (heads_here - contour_range.x) / (contour_range.y - contour_range.x);
	float slope = max(fwidth(steps), 1e-4);
	float line = clamp(1.0 - abs(steps - round(steps)) / slope, 0.0, 1.0) * smoothstep(0.004, 0.02, slope);
	float shade = mix(steps, floor(steps) + 0.5, 0.6) / CONTOURS;
	vec3 ink = texelFetch(species_colours, ivec2(only, 0), 0).rgb;
	shade = clamp(shade, 0.0, 1.0);
	// From dusk, in which the land still shows, through a deep tone of the species' colour to cream.
	colour = vec3(0.08, 0.09, 0.17) * (0.4 + 3.0 * colour.g);
	colour = mix(colour, ink * ink * 0.6 + vec3(0.06, 0.02, 0.14), smoothstep(0.05, 0.55, shade));
	colour = mix(colour, ink, smoothstep(0.45, 0.82, shade));
	colour = mix(colour, vec3(1.0, 0.97, 0.86), smoothstep(0.75, 1.05, shade) * 0.8);
	return mix(colour, ink * 0.6 + 0.4, line * 0.25 * shade);
}

void fragment() {
	vec2 tile = on_map(to_tiles(point));
	vec3 colour = land_colour(tile);
	if (only < 0) {
		colour = with_specks(colour);
	} else {
		colour = with_contours(colour, tile);
	}

	// In pixels of the screen.
	vec2 inside = min(tile, map_size - tile);
	float past_edge = map_lap > 0.0 ? -1e6 : -min(inside.x, inside.y) * 57.2 * view_zoom;
	vec3 beyond = mix(vec3(0.1, 0.14, 0.16), vec3(0.04, 0.06, 0.08), length(SCREEN_UV - 0.5) * 1.4);
	beyond += vec3(0.05, 0.08, 0.06) * exp(-max(past_edge, 0.0) / 26.0);
	colour = mix(colour, beyond, clamp(past_edge + 0.5, 0.0, 1.0));
	colour = mix(colour, vec3(0.93, 0.75, 0.41), 0.5 * clamp(1.0 - abs(past_edge - 4.0), 0.0, 1.0));
	COLOR = vec4(colour, opacity);
}
