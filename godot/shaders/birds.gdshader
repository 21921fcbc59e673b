// Small flocks that cross the sky. They fly in a box that wraps round the view, so any map has them.
shader_type canvas_item;
render_mode unshaded;

#include "scene.gdshaderinc"

const vec2 BOX = vec2(9000.0, 6000.0);
const int FLOCK = 5;

varying flat vec3 flap_side_alpha;

void vertex() {
	vec4 flock = dice(vec2(float(INSTANCE_ID / FLOCK), 11.0));
	vec4 own = dice(vec2(float(INSTANCE_ID), 12.0));
	float side = flock.z < 0.5 ? -1.0 : 1.0;
	vec2 laps_a_second = round(vec2(side * (110.0 + 50.0 * flock.w), (flock.x - 0.5) * 130.0)) * 0.0001;
	vec2 offset = (fract(flock.xy + fract(scene_seconds * laps_a_second) - view_travel / BOX) - 0.5);

	float scale = max(1.0, sqrt(0.5 / view_zoom));
	float rank = float(INSTANCE_ID % FLOCK - FLOCK / 2);
	vec2 place = vec2(-side * abs(rank) * 52.0, rank * 27.0) + (own.xy - 0.5) * 34.0;
	place.y += wave(0.19, own.z) * 9.0;
	VERTEX = view_centre + offset * BOX + (place + (UV - 0.5) * 38.0) * scale;

	float gliding = smoothstep(0.0, 0.5, wave(0.13, own.w * 0.3 + flock.y));
	float alpha = ease_between(0.5, 0.42, max(abs(offset.x), abs(offset.y))) * (1.0 - night);
	// A wide view would hold every flock, so most of them drop out of it.
	alpha *= INSTANCE_ID < 4 * FLOCK ? 1.0 : smoothstep(0.2, 0.4, view_zoom);
	flap_side_alpha = vec3(mix(wave(2.6, own.x), 0.3, gliding), side, alpha);
}

// Distance to a stroke from `from` to `to` whose radius tapers between `radii`.
float stroke(vec2 at, vec2 from, vec2 to, vec2 radii) {
	float along = clamp(dot(at - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
	return distance(at, mix(from, to, along)) - mix(radii.x, radii.y, along);
}

float wing(vec2 at, float toward_viewer, float flap) {
	vec2 wrist = vec2(0.12, toward_viewer * 0.26 - flap * 0.2);
	vec2 tip = vec2(-0.28, toward_viewer * 0.55 - flap * 0.38);
	return min(stroke(at, vec2(0.02, 0.0), wrist, vec2(0.13, 0.11)), stroke(at, wrist, tip, vec2(0.11, 0.015)));
}

void fragment() {
	vec2 at = (UV * 2.0 - 1.0) * vec2(flap_side_alpha.y, 1.0);
	float body = min(stroke(at, vec2(0.2, 0.0), vec2(-0.55, 0.02), vec2(0.1, 0.04)), stroke(at, vec2(0.3, -0.01), vec2(0.52, 0.0), vec2(0.075, 0.01)));
	float shape = min(body, min(wing(at, 1.0, flap_side_alpha.x), wing(at, -1.0, flap_side_alpha.x)));
	vec3 colour = mix(vec3(0.97, 0.96, 0.92), vec3(0.25, 0.27, 0.32), smoothstep(0.3, 0.55, abs(at.y + flap_side_alpha.x * 0.3)));
	colour = mix(colour, vec3(0.16, 0.17, 0.22), smoothstep(0.3, 0.7, snow));
	COLOR = vec4(lit(colour, 0.0, 0.0), clamp(0.5 - shape / fwidth(at.x), 0.0, 1.0) * flap_side_alpha.z);
}
