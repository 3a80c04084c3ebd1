#version godot
// The main scene's bloom. Godot's screen holds the picture after the film curve, so this undoes the
// curve, spreads some of the light, and finishes the picture again.
shader_type canvas_item;
render_mode unshaded, blend_disabled;
#include "../../custom.glsl"
#include "../../interior/color.glsl"

uniform sampler2D screen_picture;
uniform float bloom_share;
uniform float bloom_texel; // of the viewer's bloom, as a share of the picture's height

vec3 shown_at(vec2 uv, float mip) {
    return linear_from_srgb(textureLod(screen_picture, uv, mip).rgb);
}

// The inverse of `filmic`: the root of its quadratic, less the grey that was mixed in.
vec3 before_film(vec3 shown) {
    vec3 a = 2.51 - 2.43 * shown, b = 0.18 - 0.59 * shown;
    vec3 greyed = (sqrt(b * b + 0.56 * a * shown) - b) / (2.0 * 0.62 * a);
    return max(greyed - 0.1 * relative_luminance(greyed), 0.0) / 0.9;
}

// Taps along a sunflower's spiral, spread so that their density falls off as the viewer's blur does.
vec3 glow_at(vec2 uv, vec2 pixel) {
    const int TAPS = 32;
    const float GOLDEN_ANGLE = 2.399963, FALL_OFF = 2.6; // the last, in texels
    vec2 texel = bloom_texel * pixel / pixel.y;
    float mip = max(log2(bloom_texel / pixel.y) - 1.0, 0.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAPS; i++) {
        float radius = FALL_OFF * pow(-log(1.0 - (float(i) + 0.5) / float(TAPS)), 0.65);
        float angle = GOLDEN_ANGLE * float(i);
        sum += before_film(shown_at(uv + radius * vec2(cos(angle), sin(angle)) * texel, mip));
    }
    return sum / float(TAPS);
}

void fragment() {
    vec3 shown = shown_at(SCREEN_UV, 0.0), seen = before_film(shown);
    vec3 bloomed = mix(seen, glow_at(SCREEN_UV, SCREEN_PIXEL_SIZE), bloom_share);
    // Only the change is added, as the host's objects can have colours that the film never gives.
    shown = clamp(shown + filmic(bloomed) - filmic(seen), 0.0, 1.0);
    COLOR = vec4(srgb_from_linear(custom_color(shown, vec2(UV.x, 1.0 - UV.y))), 1.0);
}
