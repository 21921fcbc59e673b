// Every animal, carcass and plant, from the buffer of WealdPainter.paint.
shader_type canvas_item;
render_mode unshaded, blend_premul_alpha;

#include "scene.gdshaderinc"
#include "globe.gdshaderinc"
#include "maps.gdshaderinc"
#include "relief.gdshaderinc"
#include "layers.gdshaderinc"
#include "sprites_drawn.gdshaderinc"

const float MOST_LAYERS = 64.0;
const float CARCASS = 0.0;
const float ANIMAL = 2.0;
const float ECHO = 3.0;
const float TREE = 4.0;
const float HERB = 5.0;
const float MARK = 6.0;
const float TIMBER = 7.0;
const float SHADOW = 8.0;
const float RIPPLES = 9.0;
const float OUTLINE = 10.0;
const float DEN = 11.0;
const float MEAT = 12.0;
const float BLOOD = 13.0;
// Ground that is less than this much nearer than a sprite is what it stands on, as in horizon.rs.
const float FOOTING = 52.0;

// Premultiplied, so that mipmaps have no dark fringe.
uniform sampler2DArray layers : filter_linear_mipmap, repeat_disable;
uniform vec2 layer_size = vec2(1.0);
// A row with a texel for each species.
uniform sampler2D species_colours : filter_nearest, repeat_disable;

varying vec2 texel;
varying flat vec2 role_and_layer;
varying vec4 tint;
varying float shadow;
varying flat vec3 normal;
varying vec2 point;
// From the spare numbers of its transform: its depth among hills, and the share of it that is under water.
varying flat vec2 depth_and_wet;
// For a sprite with no picture: its size, its lit side and its phase.
varying flat vec4 stroke;

void vertex() {
	float role = floor(COLOR.r / MOST_LAYERS);
	role_and_layer = vec2(role, COLOR.r - role * MOST_LAYERS);
	texel = (INSTANCE_CUSTOM.xy + UV * INSTANCE_CUSTOM.zw) / layer_size;
	// From ripples on, a sprite has colours of its own, and its warmth is only its luck.
	tint = vec4(role >= RIPPLES ? vec3(1.0) : COLOR.g * (1.0 + COLOR.b * vec3(1.0, 0.1, -1.2)), COLOR.a);

	vec2 foot = (MODEL_MATRIX * vec4(0.5, 0.9, 0.0, 1.0)).xy;
	shadow = cloud_shadow(to_tiles(foot));
	normal = globe.z > 0.0 ? normal_at(on_disc(foot)) : vec3(0.0);
	depth_and_wet = MODEL_MATRIX[2].xy;
	stroke = vec4(INSTANCE_CUSTOM.zw, dot(MODEL_MATRIX[1].xy, vec2(0.5, 1.0)) > 0.0 ? 1.0 : -1.0, COLOR.b);
	if (has_hills() && globe.z == 0.0) {
		vec4 lie = lie_at(on_map(to_tiles(vec2(foot.x, depth_and_wet.x))));
		tint.rgb *= mix(vec3(1.0), hill_light(lie), role == ANIMAL || role == ECHO ? 0.35 : (role == TREE ? 0.7 : 0.95));
	}
	if (role == MARK) {
		tint.rgb = texelFetch(species_colours, ivec2(int(COLOR.g), 0), 0).rgb;
	} else if (role == RIPPLES || role == OUTLINE) {
		tint.rgb = vec3(1.0);
	} else if ((role == TREE || role == HERB) && globe.z == 0.0) {
		foot = to_picture(on_map(to_tiles(foot)));
		float breeze = wave(0.23, foot.x / 900.0 + foot.y / 370.0) + 0.4 * wave(0.61, foot.x / 130.0);
		VERTEX.x += (0.9 - UV.y) * breeze * (role == HERB ? 0.045 : 0.009);
	}
	point = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

// How much of a body is at a point of its frame. Its baked shadow is the only part that is not opaque.
float body_at(vec2 uv, vec2 shift, vec2 frame, vec2 grain) {
	float alpha = textureGrad(layers, vec3(texel + shift * frame, role_and_layer.y), vec2(grain.x, 0.0), vec2(0.0, grain.y)).a;
	return smoothstep(0.5, 0.9, alpha) * float(uv + shift == clamp(uv + shift, 0.0, 1.0));
}

// A line just inside the edge of a body. `pixel` is a pixel of the screen, as a share of the frame.
float outline(vec2 uv, vec2 pixel) {
	vec2 frame = stroke.xy / layer_size;
	vec2 grain = pixel * frame * 0.7;
	vec2 reach = pixel * 1.1;
	float inner = min(body_at(uv, reach, frame, grain), body_at(uv, -reach, frame, grain));
	reach.x = -reach.x;
	inner = min(inner, min(body_at(uv, reach, frame, grain), body_at(uv, -reach, frame, grain)));
	return body_at(uv, vec2(0.0), frame, grain) * (1.0 - inner);
}

void fragment() {
	float role = role_and_layer.x;
	vec4 colour = texture(layers, vec3(texel, role_and_layer.y), -0.45);
	float pixel = abs(dFdx(point.x));
	float uv_pixel = abs(dFdy(UV.y));
	float uv_across = abs(dFdx(UV.x));
	if (role >= TIMBER) {
		if (role == OUTLINE) {
			colour = vec4(1.0, 0.96, 0.82, mix(0.5, 0.85, smoothstep(0.4, 1.0, view_zoom)) * outline(UV, vec2(uv_across, uv_pixel)));
		} else if (role > OUTLINE) {
			colour = role == DEN ? den(UV, stroke.w) : (role == MEAT ? meat(UV) : blood(UV, stroke.w));
		} else if (role == TIMBER) {
			colour = timber(UV, stroke.xy, stroke.z, tint.g, pixel);
		} else {
			colour = role == SHADOW ? vec4(0.05, 0.1, 0.12, 0.26 * band(UV, stroke.xy, 3.0)) : ripples(UV, stroke.w);
		}
		colour.rgb *= colour.a;
	}
	if (depth_and_wet.y > 0.0) {
		// What is under water shows faintly through it, and casts no shadow on it.
		float under = clamp((UV.y - 1.0 + depth_and_wet.y) / (uv_pixel * 2.0) + 0.5, 0.0, 1.0);
		colour *= smoothstep(0.5, 0.9, colour.a) * mix(vec4(1.0), vec4(0.1, 0.19, 0.2, 0.24), under);
	}
	if (has_hills() && globe.z == 0.0 && role != ECHO && role != OUTLINE) {
		colour *= clamp((skyline(vec2(point.x, depth_and_wet.x + FOOTING)) - point.y) / pixel + 0.5, 0.0, 1.0);
	}
	if (role == ECHO) {
		// The baked shadow is the only part that is not opaque, and the first copy has drawn it.
		colour *= smoothstep(0.7, 1.0, colour.a);
	}
	bool is_body = role == ANIMAL || role == ECHO || role == OUTLINE || role == MEAT || role == CARCASS;
	float lift = is_body ? 0.45 + 0.15 * night : 0.0;
	vec3 own = colour.rgb / max(colour.a, 0.001) * tint.rgb;
	COLOR = vec4(globe.z > 0.0 ? sunlit(own, normal, min(lift, 0.5)) : lit(own, shadow, lift), 1.0) * colour.a * tint.a;
	if (role == MARK) {
		// A spot on the ground by day. At night it is a light, and adds more than it hides.
		vec2 offset = UV * 2.0 - 1.0;
		float dark = ease_between(0.15, -0.2, dot(normal, globe_sun));
		float spot = ease_between(0.46, 0.3, length(offset * vec2(1.0, 1.7)));
		float halo = exp(-dot(offset, offset) * 5.0) - exp(-5.0);
		COLOR = (vec4(tint.rgb, 1.0) * spot * 0.6 + vec4(tint.rgb, 0.0) * max(halo, 0.0) * 0.3 * dark) * tint.a;
		COLOR *= smoothstep(0.15, 0.55, normal.z);
	}
}
