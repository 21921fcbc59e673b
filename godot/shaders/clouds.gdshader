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
	float sunlit = smoothstep(-0.05, 0.06, mass - cloud(tile - vec2(1.3, 0.7)));
	vec3 colour = mix(vec3(0.84, 0.88, 0.95), vec3(1.0, 0.99, 0.96), sunlit);
	COLOR = vec4(lit(colour, 0.0, 0.0), smoothstep(0.63, 0.8, mass) * opacity);
}
