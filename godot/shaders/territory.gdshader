// Fills each rectangle with an ellipse whose edge is equally sharp at every zoom.
shader_type canvas_item;
render_mode unshaded;

void fragment() {
	float radius = length(UV * 2.0 - 1.0);
	float pixels_inside = (1.0 - radius) / length(vec2(dFdx(radius), dFdy(radius)));
	float edge = clamp(3.5 - pixels_inside, 0.0, 1.0);
	float wash = 0.14 + 0.26 * smoothstep(0.7, 1.0, radius);
	COLOR.a = max(edge, wash) * clamp(pixels_inside, 0.0, 1.0);
}
