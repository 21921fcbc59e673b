// The clouds whose shadows cross the land. They only show from far enough away to be above them.
shader_type canvas_item;
render_mode unshaded;

#include "scene.gdshaderinc"

const float ALTITUDE = 620.0;

uniform float opacity = 0.0;

varying vec2 point;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	vec2 tile = to_tiles(point + vec2(0.0, ALTITUDE));
	float mass = cloud(tile);
	float sunlit = smoothstep(-0.06, 0.04, mass - cloud(tile - vec2(1.2, 0.8)));
	vec3 colour = mix(vec3(0.82, 0.87, 0.96), vec3(1.0), sunlit);
	float body = 0.55 * smoothstep(0.68, 0.72, mass) + 0.45 * smoothstep(0.66, 0.82, mass);
	COLOR = vec4(lit(colour, 0.0, 0.25 * (1.0 - night)), body * opacity * (1.0 - 0.6 * night));
}
