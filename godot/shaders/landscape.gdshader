// What terrain.gdshader draws, for land in layers, which may have hills, rivers, sea, marsh, roads or gaps in its data.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#define HAS_LAYERS

#include "scene.gdshaderinc"
#include "maps.gdshaderinc"
#include "relief.gdshaderinc"
#include "layers.gdshaderinc"
#include "terrain_grain.gdshaderinc"
#include "terrain_covers.gdshaderinc"
#include "terrain_land.gdshaderinc"
#include "terrain_water.gdshaderinc"
#include "terrain_waters.gdshaderinc"
#include "terrain_rim.gdshaderinc"

// The height of the cut face where the data ends, in pixels of the picture.
const float GAP_RIM = 150.0;

varying vec2 point;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

// Above 0 where there is no data.
float gap_at(vec2 level, float pixel) {
	vec2 tile = on_map(to_tiles(level));
	return textureLod(cover_map, in_region(tile), 0.0).a - 0.5 + (grain(tile, 9.0, pixel).r - 0.5) * 0.3;
}

// Pixels from a point in a gap up to the land behind it, if that is near.
float drop_in_gap(vec2 level, float gap, float pixel) {
	const float STRIDE = 15.0;
	for (float drop = STRIDE; drop < GAP_RIM * 1.2; drop += STRIDE) {
		float next = gap_at(level - vec2(0.0, drop), pixel);
		if (next < 0.0) {
			return drop + STRIDE * next / max(gap - next, 0.001);
		}
		gap = next;
	}
	return 1e4;
}

// `at` is where the ground would be if it were level, and `drawn` is where it is.
vec3 ground_colour(vec2 at, vec2 drawn, float pixel) {
	vec2 tile = to_tiles(at);
	float shore = shore_at(tile, pixel);
	vec4 lie = lie_at(tile);
	float steepness = length(lie.xy);
	if (steepness > 0.15 && abs(shore) < 0.8) {
		// Heights run smoothly from a lake's last tile up its bank, and the water must not follow them.
		float is_wide = smoothstep(0.3, 0.7, -shore_at(tile - lie.xy / steepness, pixel));
		shore += 0.5 * smoothstep(0.15, 0.6, steepness) * is_wide * ease_between(0.8, 0.5, abs(shore));
	}
	float wet = clamp(0.5 - shore * 50.0 / pixel, 0.0, 1.0);
	vec3 colour = vec3(0.0);
	if (wet < 1.0) {
		colour = land_colour(at, drawn, shore, pixel);
		// Snow is white already, so it is lit a little less, and the sun has something to add.
		colour *= hill_light(lie) * (1.0 - (has_hills() ? 0.1 : 0.0) * smoothstep(0.6, 0.9, colour.b));
	}
	if (wet > 0.0) {
		colour = mix(colour, waters_colour(at, -shore, pixel) * hill_light(vec4(0.0, 0.0, lie.z * 0.6, 0.0)), wet);
	}
	return colour;
}

void fragment() {
	float pixel = abs(dFdx(point.x));
	vec2 level = level_under(point);
	float raised = level.y - point.y;
	vec2 tile = on_map(to_tiles(level));
	float past_edge = map_lap > 0.0 ? -1e6 : past_edge_at(level, pixel);
	float gap = gap_at(level - vec2(0.0, max(past_edge, 0.0)), pixel);
	float solid = clamp(0.5 - max(past_edge * 0.9, gap * 60.0) / pixel, 0.0, 1.0);

	vec3 colour = vec3(0.0);
	if (solid > 0.0) {
		colour = ground_colour(to_picture(tile), to_picture(tile) - vec2(0.0, raised), pixel);
		if (has_hills()) {
			// Ground that has just come out from behind a crest is darker, which sets the crest off.
			float clear = skyline(level + vec2(0.0, 110.0)) - point.y;
			colour *= 1.0 - vec3(0.2, 0.16, 0.08) * ease_between(44.0, 0.0, clear);
		}
		colour *= 1.0 - 0.2 * smoothstep(-12.0, 0.0, past_edge);
		colour = lit(colour, cloud_shadow(tile), 0.0);
	}
	if (solid < 1.0) {
		vec3 beyond = haze_colour(point, SCREEN_UV, pixel);
		bool is_gap = gap > -0.05 && (gap > 0.0 || past_edge < 0.0);
		float drop = is_gap ? (past_edge > 0.0 ? 1e4 : drop_in_gap(level, gap, pixel)) : past_edge;
		if (is_gap || is_under_rim(level, pixel)) {
			vec2 edge = on_map(to_tiles(level - vec2(0.0, drop + 20.0)));
			float root = textureLod(water_map, in_region(edge), 0.0).r;
			float flooded = smoothstep(0.0, 0.5, -shore_at(edge, pixel)) * max(root * root * 4.0 * 78.0, 30.0);
			vec2 heights = is_gap ? vec2(GAP_RIM, 0.0) : vec2(rim_height, raised - lifts.x);
			beyond = with_rim(beyond, level, drop, heights, min(flooded, heights.x * 0.5), pixel);
		}
		colour = mix(beyond, colour, solid);
	}
	COLOR = vec4(colour, 1.0);
}
