// What lies over the globe and all that stands on it: clouds, haze, and the glow round its rim.
shader_type canvas_item;
render_mode unshaded, blend_premul_alpha;

#include "scene.gdshaderinc"
#include "globe.gdshaderinc"

// In radii.
const float CLOUD_TOPS = 1.03;

varying vec2 point;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	vec2 disc = on_disc(point);
	float reach = length(disc);
	vec3 normal = normal_at(disc);
	vec4 air = vec4(0.0);
	if (reach < CLOUD_TOPS) {
		vec3 aloft = normal_at(disc / CLOUD_TOPS);
		// Thin where the watcher looks, and thinner on coming close, so that no herd is lost under it.
		float opacity = mix(0.92, 0.6, smoothstep(0.45, 0.9, aloft.z)) * smoothstep(0.0, 0.22, aloft.z);
		opacity *= 1.0 - 0.7 * smoothstep(0.6, 1.3, globe.z * view_zoom * SCREEN_PIXEL_SIZE.y);
		air = vec4(sunlit(vec3(1.0), aloft, 0.04), 1.0) * globe_cloud(on_planet(aloft)) * opacity;
	}

	float sun = dot(normal, globe_sun);
	float above = max(reach - 1.0, 0.0);
	float thickness = reach < 1.0 ? pow(max(1.0 - normal.z, 0.0), 2.6) : 0.78 * exp(-above * 30.0) + 0.22 * exp(-above * 7.0);
	vec3 tint = mix(vec3(0.08, 0.15, 0.4), vec3(0.42, 0.7, 1.0), smoothstep(-0.45, 0.3, sun));
	// With the sun behind the globe, its light comes round the rim, red near the ground.
	float behind = ease_between(0.3, -0.8, globe_sun.z) * smoothstep(-0.25, 0.5, sun);
	float dusk = max(0.5 * exp(-sun * sun * 30.0), behind) * exp(-above * 26.0);
	tint = mix(tint, vec3(1.25, 0.68, 0.4), dusk);
	vec4 haze = vec4(tint, 0.8 * exp(-above * 14.0)) * thickness * 0.9;
	COLOR = haze + air * (1.0 - haze.a);
}
