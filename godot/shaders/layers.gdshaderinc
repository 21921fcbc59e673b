// The maps that only land in layers has, and the light that falls on hills. See WealdPicture.layers.

uniform sampler2D cover_map : filter_linear, repeat_enable;
uniform sampler2D water_map : filter_linear, repeat_enable;
uniform sampler2D light_map : filter_linear, repeat_enable;

// Along x, along y and up.
const vec3 TO_SUN = vec3(-0.56, 0.6, 0.571);

vec4 with_sign(vec4 texel) {
	return (texel * 255.0 - 128.0) / 127.0;
}

// The ground's rise along x and y, the shadow on it, and its height over its surroundings.
vec4 lie_at(vec2 tile) {
	vec4 texel = textureLod(light_map, in_region(tile), 0.0);
	vec4 lie = with_sign(texel);
	return vec4(lie.xy * abs(lie.xy) * 4.0, texel.b, lie.w);
}

// What a colour is multiplied by. It is white on level ground, warm in the sun and blue in the shade.
vec3 hill_light(vec4 lie) {
	float facing = dot(normalize(vec3(-lie.xy * 1.35, 1.0)), TO_SUN) / TO_SUN.z;
	float sun = max(facing, 0.0) * (1.0 - 0.7 * lie.z);
	vec3 light = sun < 1.0 ? mix(vec3(0.62, 0.69, 0.81), vec3(1.0), sun) : 1.0 + (sun - 1.0) * vec3(0.27, 0.23, 0.2);
	return mix(light * (1.0 + lie.w * vec3(0.06, 0.055, 0.05)), vec3(1.0), 0.3 * night);
}
