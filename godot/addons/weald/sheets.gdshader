// Draws one frame of the sprite sheets. The whole part of UV.y is its layer.
shader_type canvas_item;
render_mode blend_premul_alpha;

// Premultiplied, so that mipmaps have no dark fringe.
uniform sampler2DArray layers : filter_linear_mipmap, repeat_disable;

void fragment() {
	vec4 colour = texture(layers, vec3(UV.x, fract(UV.y), floor(UV.y)), -0.45);
	COLOR = colour * vec4(COLOR.rgb * COLOR.a, COLOR.a);
}
