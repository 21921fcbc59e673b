// Lays a disc on the ground, with an edge that is equally sharp at every zoom. Each is drawn under a transform
// that takes the unit circle to its outline on level ground.
shader_type canvas_item;
render_mode unshaded;

#include "scene.gdshaderinc"
#include "relief.gdshaderinc"

uniform vec2 map_extent = vec2(1.0);
// In pixels of the screen.
uniform float edge_width = 3.0;

varying vec2 point;
varying vec2 on_circle;
varying flat float half_height;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
	on_circle = VERTEX;
	half_height = MODEL_MATRIX[1].y;
}

void fragment() {
	vec2 level = level_under(point);
	vec2 tile = to_tiles(level);
	float radius = length(on_circle + vec2(0.0, (level.y - point.y) / half_height));
	// The radius jumps at a crest, which is no edge of the disc.
	float per_pixel = min(length(vec2(dFdx(radius), dFdy(radius))), 3.0 * abs(dFdx(point.x)) / half_height);
	float pixels_inside = (1.0 - radius) / per_pixel;
	float edge = clamp(edge_width + 0.5 - pixels_inside, 0.0, 1.0);
	float wash = 0.1 + 0.22 * smoothstep(0.75, 1.0, radius);
	vec2 inside = map_lap > 0.0 ? vec2(1.0) : min(tile, map_extent - tile);
	COLOR.a = max(edge, wash) * clamp(pixels_inside, 0.0, 1.0) * step(0.0, min(inside.x, inside.y));
}
