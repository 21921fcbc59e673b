// What drifts in the air nearby: snow in winter, leaves in autumn, fireflies on warm nights.
shader_type canvas_item;
render_mode unshaded;

#include "scene.gdshaderinc"

const vec2 BOX = vec2(3200.0, 2000.0);

varying flat vec4 colour;
varying flat float softness;

void vertex() {
	vec4 start = dice(vec2(float(INSTANCE_ID), 21.0));
	vec4 own = dice(vec2(float(INSTANCE_ID), 22.0));
	vec2 corner = UV - 0.5;
	vec2 laps_a_second = vec2(0.0);
	vec2 wander = vec2(wave(0.21, own.x), wave(0.13, own.y)) * 16.0;
	int kind = INSTANCE_ID % 10;
	if (kind == 0) {
		float turn = TAU * (fract(scene_seconds * 0.3) + own.x);
		corner *= vec2(10.0, 2.0 + 5.0 * abs(wave(0.45, own.z)));
		corner = mat2(vec2(cos(turn), sin(turn)), vec2(-sin(turn), cos(turn))) * corner;
		laps_a_second = vec2(90.0, 130.0) * (0.7 + 0.6 * own.zw);
		colour = vec4(lit(mix(vec3(0.8, 0.36, 0.13), vec3(0.95, 0.72, 0.22), own.w), 0.0, 0.0), autumn * (1.0 - snow));
		softness = 0.25;
	} else if (kind == 1) {
		corner *= 13.0;
		wander *= 2.2;
		colour = vec4(0.92, 1.0, 0.55, night * (1.0 - autumn) * smoothstep(0.0, 0.9, wave(0.27, own.z)));
		softness = 1.0;
	} else {
		corner *= 3.5 + 4.0 * own.z;
		laps_a_second = vec2(50.0, 200.0) * (0.7 + 0.8 * own.z);
		colour = vec4(lit(vec3(1.0), 0.0, 0.4), 0.85 * smoothstep(0.0, 0.1, snow * (0.6 + 0.4 * wave(0.007, 0.0)) - 0.1 - own.w * 0.8));
		softness = 0.6;
	}
	vec2 offset = fract(start.xy + start.zw / 255.0 + fract(scene_seconds * round(laps_a_second) * 0.0001) - view_travel / BOX) - 0.5;
	colour.a *= ease_between(0.5, 0.42, max(abs(offset.x), abs(offset.y))) * smoothstep(0.35, 0.6, view_zoom);
	VERTEX = view_centre + offset * BOX + wander + corner * step(0.004, colour.a);
}

void fragment() {
	COLOR = vec4(colour.rgb, colour.a * ease_between(1.0, 1.0 - softness, length(UV * 2.0 - 1.0)));
}
