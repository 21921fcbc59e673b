// Pulses that run along the bands of the food web while the world plays. UV.x counts them.
shader_type canvas_item;

global uniform float scene_seconds;

void fragment() {
	float pulse = fract(UV.x - fract(scene_seconds * 0.5));
	COLOR.a *= 0.78 + 0.4 * smoothstep(0.0, 0.8, pulse) * (1.0 - smoothstep(0.8, 1.0, pulse));
}
