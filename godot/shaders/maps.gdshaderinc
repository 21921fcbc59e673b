// The maps of the tiles in view, from WealdPainter.paint.

// The map's longer side, and both its sides, in tiles.
uniform float map_size = 1.0;
uniform vec2 map_extent = vec2(1.0);
// The tiles that the maps cover: x, y, width, height.
uniform vec4 region = vec4(0.0, 0.0, 1.0, 1.0);
// They repeat for the sake of a region that goes right round a torus.
uniform sampler2D land_map : filter_linear, repeat_enable;
uniform sampler2D grass_map : filter_linear, repeat_enable;
// Snow and lichen, in a world whose rules have either.
uniform sampler2D mantle_map : filter_linear, repeat_enable;
uniform bool has_mantle = false;
uniform bool has_snowpack = false;

vec2 in_region(vec2 tile) {
	vec2 offset = tile - region.xy;
	return (map_lap > 0.0 ? mod(offset, map_lap) : clamp(offset, vec2(0.5), region.zw - 0.5)) / region.zw;
}

// From 0 to 1. Where the rules have no snow, it comes with the season.
float snow_at(vec2 tile) {
	return has_snowpack ? min(textureLod(mantle_map, in_region(tile), 0.0).r * 1.3, 1.2) : snow;
}
