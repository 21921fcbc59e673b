// A wash over the land that shows how much grass is left.
shader_type canvas_item;
render_mode unshaded;

#include "scene.gdshaderinc"
#include "globe.gdshaderinc"
#include "maps.gdshaderinc"
#include "relief.gdshaderinc"
#include "layers.gdshaderinc"

uniform sampler2D ramp : filter_linear, repeat_disable;
uniform bool has_layers = false;

varying vec2 point;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	vec2 tile = on_map(to_tiles(level_under(point)));
	vec2 inside = min(tile, map_extent - tile);
	if (globe.z > 0.0) {
		vec2 chart = chart_of(on_planet(normal_at(on_disc(point))));
		tile = tile_of(chart);
		inside = vec2(1.0 - length(on_disc(point)), PI / 2.0 - abs(chart.y));
	}
	vec2 at = in_region(tile);
	vec4 land = texture(land_map, at);
	// Nothing grows in water or on dirt, so neither has been grazed.
	float pasture = smoothstep(0.52, 0.68, land.r) * (1.0 - smoothstep(0.1, 0.5, land.b));
	vec3 colour = texture(ramp, vec2(texture(grass_map, at).r, 0.5)).rgb;
	if (has_layers) {
		pasture *= ease_between(0.5, 0.3, textureLod(cover_map, at, 0.0).a);
		colour *= hill_light(lie_at(tile));
	}
	COLOR = vec4(colour, 0.66 * pasture * step(0.0, min(inside.x, inside.y)));
}
