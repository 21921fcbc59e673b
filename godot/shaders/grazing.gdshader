// A wash over the land that shows how much grass is left.
shader_type canvas_item;
render_mode unshaded;

#include "scene.gdshaderinc"

uniform float map_size = 1.0;
uniform vec4 region = vec4(0.0, 0.0, 1.0, 1.0);
uniform sampler2D land_map : filter_linear, repeat_disable;
uniform sampler2D grass_map : filter_linear, repeat_disable;
uniform sampler2D ramp : filter_linear, repeat_disable;

varying vec2 tile;

void vertex() {
	tile = to_tiles((MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy);
}

void fragment() {
	vec2 at = (tile - region.xy) / region.zw;
	vec2 inside = min(tile, map_size - tile);
	vec4 land = texture(land_map, at);
	// Nothing grows in water or on dirt, so neither has been grazed.
	float pasture = smoothstep(0.52, 0.68, land.r) * (1.0 - smoothstep(0.1, 0.5, land.b));
	vec3 colour = texture(ramp, vec2(texture(grass_map, at).r, 0.5)).rgb;
	COLOR = vec4(colour, 0.66 * pasture * step(0.0, min(inside.x, inside.y)));
}
