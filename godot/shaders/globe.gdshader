// The globe's surface and the sky behind it, on the quad that otherwise shows the ground.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "scene.gdshaderinc"
#include "globe.gdshaderinc"
#include "maps.gdshaderinc"
#include "layers.gdshaderinc"
#include "terrain_grain.gdshaderinc"
#include "terrain_land.gdshaderinc"
#include "terrain_water.gdshaderinc"

// Blades and pebbles are drawn for the isometric view, and are left out from this size of pixel up.
const float COARSE = 6.0;

uniform bool has_layers = false;

varying vec2 point;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

// At most one star in each square of `cell` pixels.
vec3 stars(vec2 at, float cell, float share, float radius) {
	vec4 roll = dice(floor(at / cell) + cell * 100.0);
	float gap = length(fract(at / cell) - 0.2 - 0.6 * roll.xy) * cell / (radius * (0.6 + 0.6 * roll.z));
	float shine = (exp(-gap * gap) + 0.06 * exp(-gap * 0.9)) * (0.3 + 0.7 * roll.z) * (0.85 + 0.15 * wave(0.31, roll.x * 9.0));
	return mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.86, 0.7), fract(roll.y * 13.0)) * shine * step(roll.w, share);
}

// `at` is in pixels from the middle of the screen.
vec3 sky_colour(vec2 at) {
	vec4 dust = textureLod(scene_noise, at / 2600.0 + 0.2, 0.0) * 0.7 + textureLod(scene_noise, at / 700.0, 0.0) * 0.3;
	float off_band = dot(at, vec2(0.5, 0.87)) / 260.0 + (dust.b - 0.5) * 1.3;
	float band = exp(-off_band * off_band);
	vec3 colour = vec3(0.016, 0.022, 0.052) + band * dust.r * dust.r * mix(vec3(0.1, 0.15, 0.32), vec3(0.25, 0.14, 0.27), smoothstep(0.3, 0.7, dust.g));
	colour += stars(at, 9.0, 0.04 + 0.4 * band * dust.r, 0.6) * 0.5 + stars(at, 31.0, 0.25, 0.8) * 0.85 + stars(at, 113.0, 0.3, 1.35) * 1.3;
	// A little grain hides the steps of so gentle a gradient.
	return colour + (dice(floor(at)).x - 0.5) * 0.006;
}

vec3 ice_colour(vec3 place, float height) {
	vec4 floes = textureLod(scene_noise, place.xz * 1.1, 0.0);
	float cracks = ease_between(0.14, 0.0, floes.a) * ease_between(2.6, 1.6, height);
	return mix(vec3(0.8, 0.88, 0.96), vec3(0.97, 0.98, 1.0), smoothstep(0.3, 0.7, floes.g)) - cracks * vec3(0.2, 0.12, 0.05);
}

vec3 surface_colour(vec3 normal, float pixel) {
	vec3 place = on_planet(normal);
	vec2 chart = chart_of(place);
	vec2 tile = tile_of(chart);
	pixel /= max(length(place.xz), 0.1) * max(normal.z, 0.3);
	vec2 at = to_picture(tile);
	float shore = shore_at(tile, max(pixel, COARSE));
	float wet = clamp(0.5 - shore * 70.0 / pixel, 0.0, 1.0);
	vec3 colour = land_colour(at, at, shore, max(pixel, COARSE));
	if (has_layers) {
		colour *= mix(vec3(1.0), hill_light(lie_at(tile)), 0.7);
	}
	// From so far up, thick air deepens the greens.
	colour = mix(colour * colour * 1.45, colour, 0.68 + 0.32 * snow);
	if (wet > 0.0) {
		float glint = pow(max(dot(normal, normalize(globe_sun + vec3(0.0, 0.0, 1.0))), 0.0), 40.0);
		colour = mix(colour, pond_colour(at, -shore, -shore, 1.0, max(pixel, COARSE)) * vec3(0.7, 0.95, 1.25) + glint * 0.3, wet);
	}

	float height = abs(chart.y);
	if (height > 1.0) {
		float past_edge = height - 1.42 - 0.36 * textureLod(scene_noise, place.xz * 0.8, 0.0).r;
		colour = mix(colour, vec3(0.66, 0.72, 0.68), 0.6 * smoothstep(-0.4, 0.05, past_edge));
		colour = mix(colour, ice_colour(place, height), smoothstep(-0.015, 0.015, past_edge));
	}
	float shade = globe_cloud(on_planet(normalize(normal + globe_sun * 0.035)));
	return sunlit(colour * (1.0 - shade * vec3(0.34, 0.3, 0.2)), normal, 0.0);
}

void fragment() {
	float pixel = abs(dFdx(point.x));
	vec2 disc = on_disc(point);
	float solid = clamp(0.5 + (1.0 - length(disc)) * globe.z / pixel, 0.0, 1.0);
	vec3 colour = vec3(0.0);
	if (solid < 1.0) {
		colour = sky_colour(FRAGCOORD.xy - 0.5 / SCREEN_PIXEL_SIZE);
	}
	if (solid > 0.0) {
		colour = mix(colour, surface_colour(normal_at(disc), pixel), solid);
	}
	COLOR = vec4(colour, 1.0);
}
