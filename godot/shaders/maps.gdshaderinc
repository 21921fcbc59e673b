// The two maps of the tiles in view, from WealdPainter.paint.

// The map's longer side, and both its sides, in tiles.
uniform float map_size = 1.0;
uniform vec2 map_extent = vec2(1.0);
// The tiles that the two cover: x, y, width, height.
uniform vec4 region = vec4(0.0, 0.0, 1.0, 1.0);
// They repeat for the sake of a region that goes right round a torus.
uniform sampler2D land_map : filter_linear, repeat_enable;
uniform sampler2D grass_map : filter_linear, repeat_enable;

vec2 in_region(vec2 tile) {
	vec2 offset = tile - region.xy;
	return (map_lap > 0.0 ? mod(offset, map_lap) : clamp(offset, vec2(0.5), region.zw - 0.5)) / region.zw;
}
