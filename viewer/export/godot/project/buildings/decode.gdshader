// Puts a picture's colour and alpha together again, and turns its bytes into what they stand for.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D color_bytes : filter_nearest;
uniform sampler2D alpha_bytes : filter_nearest, hint_default_white;
uniform sampler2D levels : filter_nearest; // 256 x 1: what each byte stands for
uniform bool premultiplied; // then no colour is above alpha, and a JPEG's ringing can be cut

float level_of(float stored) {
	return texelFetch(levels, ivec2(int(stored * 255.0 + 0.5), 0), 0).r;
}

void fragment() {
	vec3 stored = texture(color_bytes, UV).rgb;
	vec3 color = vec3(level_of(stored.r), level_of(stored.g), level_of(stored.b));
	float alpha = texture(alpha_bytes, UV).r;
	COLOR = vec4(premultiplied ? min(color, vec3(alpha)) : color, alpha);
}
