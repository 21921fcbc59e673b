// The cloud that the camera passes through between the globe and the ground.
shader_type canvas_item;
render_mode unshaded;

#include "scene.gdshaderinc"

// 0 on the ground and 1 over the globe. The veil is whole half way.
uniform float altitude = 0.0;

void fragment() {
	vec2 at = (SCREEN_UV - 0.5) * vec2(SCREEN_PIXEL_SIZE.y / SCREEN_PIXEL_SIZE.x, 1.0) * 0.06 * exp(altitude * 2.2);
	float mass = textureLod(scene_noise, at, 0.0).r * 0.75 + textureLod(scene_noise, at * 3.7, 0.0).g * 0.25;
	float depth = 1.0 - abs(2.0 * altitude - 1.0);
	vec3 colour = mix(vec3(0.66, 0.76, 0.88), vec3(0.93, 0.95, 0.97), mass) * (1.0 - 0.55 * night);
	COLOR = vec4(lit(colour, 0.0, 0.0), smoothstep(0.0, 0.6, depth * 1.6 + mass - 1.0));
}
