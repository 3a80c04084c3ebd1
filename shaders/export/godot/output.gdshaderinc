// From our light to the colours that Godot is given.
#include "../../custom.glsl"
#include "../../interior/color.glsl"

uniform bool film;
uniform bool finishes; // false where a later pass calls custom_color
uniform float exposure;

// `screen_uv` is Godot's, which starts at the top.
vec3 developed(vec3 seen, vec2 screen_uv) {
    screen_uv.y = 1.0 - screen_uv.y;
    vec3 color = film ? filmic(seen * exposure) : seen * exposure;
    return max(finishes ? custom_color(color, screen_uv) : color, vec3(0.0));
}

// Unlike `srgb_from_linear`, this goes past white.
vec3 screen_level(vec3 color) {
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
               lessThan(color, vec3(0.0031308)));
}

// The light that the Compatibility renderer shows at a level. Its sRGB curve has no straight toe.
vec3 light_for_level(vec3 level) {
    return pow((level + 0.055) / 1.055, vec3(2.4));
}

// The Compatibility renderer takes colours as sRGB, and decodes them with a cubic that is several
// levels off in the dark. Newton's method finds what that cubic turns into the light we want.
vec3 for_renderer(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    const vec3 CUBIC = vec3(0.305306011, 0.682171111, 0.012522878);
    vec3 wanted = light_for_level(screen_level(color));
    color = pow(wanted, vec3(1.0 / 2.2));
    for (int i = 0; i < 2; i++) {
        color -= (((CUBIC.x * color + CUBIC.y) * color + CUBIC.z) * color - wanted)
               / ((3.0 * CUBIC.x * color + 2.0 * CUBIC.y) * color + CUBIC.z);
    }
#endif
    return color;
}
