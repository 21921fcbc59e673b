// The whole of a level ground, its ponds, its rim and what lies beyond, on one quad that covers the view.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "scene.gdshaderinc"
#include "maps.gdshaderinc"
#include "terrain_grain.gdshaderinc"
#include "terrain_land.gdshaderinc"
#include "terrain_water.gdshaderinc"
#include "terrain_rim.gdshaderinc"

varying vec2 point;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	// The size of one pixel of the screen, in the picture.
	float pixel = abs(dFdx(point.x));
	vec2 tile = on_map(to_tiles(point));
	vec2 at = to_picture(tile);
	float past_edge = map_lap > 0.0 ? -1e6 : past_edge_at(point, pixel);
	float solid = clamp(0.5 - past_edge * 0.9 / pixel, 0.0, 1.0);

	vec3 colour = vec3(0.0);
	if (solid > 0.0) {
		float shore = shore_at(tile, pixel);
		float wet = clamp(0.5 - shore * 50.0 / pixel, 0.0, 1.0);
		if (wet < 1.0) {
			colour = land_colour(at, at, shore, pixel);
		}
		if (wet > 0.0) {
			colour = mix(colour, pond_colour(at, -shore, -shore, 1.0, pixel), wet);
		}
		colour *= 1.0 - 0.2 * smoothstep(-12.0, 0.0, past_edge);
		colour = lit(colour, cloud_shadow(tile), 0.0);
	}
	if (solid < 1.0) {
		vec3 beyond = haze_colour(point, SCREEN_UV, pixel);
		if (is_under_rim(point, pixel)) {
			beyond = with_rim(beyond, point, past_edge, vec2(rim_height, 0.0), 0.0, pixel);
		}
		colour = mix(beyond, colour, solid);
	}
	COLOR = vec4(colour, 1.0);
}
