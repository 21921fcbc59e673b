// Which ground a pixel shows where there are hills, and what they hide. The painter's horizon.rs makes the map.

// The least and the most that the ground is lifted, in pixels of the picture. They are equal on level land.
uniform vec2 lifts = vec2(0.0);
// The map's first point, and the step to the next.
uniform vec4 horizon_grid = vec4(0.0, 0.0, 1.0, 1.0);
uniform sampler2D horizon_map : filter_nearest, repeat_disable;

bool has_hills() {
	return lifts.y > lifts.x;
}

float skyline_of_row(float column, float row) {
	ivec2 texel = clamp(ivec2(int(column), int(row)), ivec2(0), textureSize(horizon_map, 0) - 1);
	vec4 bytes = texelFetch(horizon_map, texel, 0);
	vec2 raised = (bytes.rb * 256.0 + bytes.ga) / 257.0;
	return horizon_grid.y + row * horizon_grid.w - mix(lifts.x, lifts.y, mix(raised.x, raised.y, fract(column)));
}

// The least y in the picture of all the ground from a point of level ground to the viewer.
float skyline(vec2 level) {
	vec2 at = (level - horizon_grid.xy) / horizon_grid.zw;
	return mix(skyline_of_row(at.x, floor(at.y)), skyline_of_row(at.x, floor(at.y) + 1.0), fract(at.y));
}

// Where the ground that a point of the picture shows would be if the land were level.
vec2 level_under(vec2 point) {
	if (!has_hills()) {
		return point;
	}
	float column = (point.x - horizon_grid.x) / horizon_grid.z;
	vec2 rows = floor((point.y + lifts - horizon_grid.y) / horizon_grid.w) + vec2(0.0, 1.0);
	vec2 tops = vec2(skyline_of_row(column, rows.x), skyline_of_row(column, rows.y));
	for (int halving = 0; halving < 12 && rows.y - rows.x > 1.5; halving++) {
		float middle = floor((rows.x + rows.y) * 0.5);
		float top = skyline_of_row(column, middle);
		if (top <= point.y) {
			rows.x = middle;
			tops.x = top;
		} else {
			rows.y = middle;
			tops.y = top;
		}
	}
	float row = rows.x + clamp((point.y - tops.x) / max(tops.y - tops.x, 0.001), 0.0, 1.0);
	return vec2(point.x, horizon_grid.y + row * horizon_grid.w);
}
