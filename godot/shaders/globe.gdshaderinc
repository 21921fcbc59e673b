// The sphere and its light. Directions are the viewer's: x to the right, y up, z out of the screen.

// The longitude and latitude at the middle of the view, and the radius in the picture: 0 on the ground.
global uniform vec3 globe;
global uniform vec3 globe_sun;

// In radii from the middle of the disc, y up.
vec2 on_disc(vec2 point) {
	return (point - view_centre) / globe.z * vec2(1.0, -1.0);
}

// Beyond the disc, that of the nearest point of its rim.
vec3 normal_at(vec2 disc) {
	return normalize(vec3(disc, sqrt(max(1.0 - dot(disc, disc), 0.0))));
}

// A direction in the planet's own frame, whose y points to the north pole.
vec3 on_planet(vec3 normal) {
	float north = normal.y * cos(globe.y) + normal.z * sin(globe.y);
	float forward = normal.z * cos(globe.y) - normal.y * sin(globe.y);
	return vec3(normal.x * cos(globe.x) + forward * sin(globe.x), north, forward * cos(globe.x) - normal.x * sin(globe.x));
}

// Longitude, and height on Mercator's chart. The map reaches a height of PI / 2, north and south.
vec2 chart_of(vec3 place) {
	return vec2(atan(place.x, place.z), atanh(clamp(place.y, -0.9999, 0.9999)));
}

// The inverse of `paint/globe.rs`.
vec2 tile_of(vec2 chart) {
	return on_map(to_tiles(chart * vec2(1.0, -0.5) * globe.z) + map_lap * 0.5);
}

// `lift` keeps back some of the night, for what must stay easy to see.
vec3 sunlit(vec3 colour, vec3 normal, float lift) {
	float sun = dot(normal, globe_sun);
	float day = smoothstep(-0.16, 0.22, sun);
	vec3 daytime = mix(vec3(1.0, 0.62, 0.42), vec3(1.1, 1.07, 1.0), smoothstep(-0.05, 0.42, sun)) * (0.62 + 0.45 * max(sun, 0.0));
	vec3 moonlight = vec3(0.27, 0.42, 0.74) * (0.45 + 0.8 * max(dot(normal, vec3(-0.3, 0.35, 0.89)), 0.0));
	colour = mix(colour, vec3(dot(colour, vec3(0.3, 0.55, 0.15))), 0.45 * (1.0 - day) * (1.0 - lift));
	return colour * mix(mix(moonlight, daytime, day), vec3(1.1), lift);
}

// Noise over the sphere, with no seam and no pinch at the poles.
vec4 solid_grain(vec3 place, float scale, float level) {
	vec3 share = place * place * place * place;
	share /= share.x + share.y + share.z;
	vec4 sum = textureLod(scene_noise, place.zy * scale, level) * share.x
			+ textureLod(scene_noise, place.xz * scale + 0.3, level) * share.y
			+ textureLod(scene_noise, place.xy * scale + 0.6, level) * share.z;
	return (sum - 0.5) / length(share) + 0.5;
}

// How thick the cloud is, from 0 to 1. It drifts east, in swirls drawn out along the parallels.
float globe_cloud(vec3 place) {
	float drift = TAU * fract(scene_seconds * 0.0015);
	place.xz = mat2(vec2(cos(drift), sin(drift)), vec2(-sin(drift), cos(drift))) * place.xz;
	vec3 swirl = solid_grain(place, 0.13, 2.0).rgb - 0.5;
	vec3 bent = normalize(place * vec3(1.0, 1.7, 1.0) + swirl * 0.55);
	float mass = solid_grain(bent, 0.19, 0.0).r * 0.76 + solid_grain(bent, 0.8, 0.0).g * 0.24;
	return smoothstep(0.53, 0.76, mass + 0.1 * smoothstep(0.7, 0.95, abs(place.y)));
}
