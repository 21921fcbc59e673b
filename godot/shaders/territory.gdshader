// Fills each rectangle with an ellipse whose edge is equally sharp at every zoom.
shader_type canvas_item;
render_mode unshaded;

#include "scene.gdshaderinc"

uniform float map_size = 1.0;
// In pixels of the screen.
uniform float edge_width = 3.0;

varying vec2 tile;

void vertex() {
	tile = to_tiles((MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy);
}

void fragment() {
	float radius = length(UV * 2.0 - 1.0);
	float pixels_inside = (1.0 - radius) / length(vec2(dFdx(radius), dFdy(radius)));
	float edge = clamp(edge_width + 0.5 - pixels_inside, 0.0, 1.0);
	float wash = 0.1 + 0.22 * smoothstep(0.75, 1.0, radius);
	vec2 inside = map_lap > 0.0 ? vec2(1.0) : min(tile, map_size - tile);
	COLOR.a = max(edge, wash) * clamp(pixels_inside, 0.0, 1.0) * step(0.0, min(inside.x, inside.y));
}
