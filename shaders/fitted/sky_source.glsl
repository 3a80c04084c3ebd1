// The sky in any direction: the user's picture, or the painted one.
#include "outdoors.glsl"

#ifdef SKY_PICTURE
uniform sampler2D sky_picture;
uniform float sky_turn; // in whole turns
uniform float sky_gain;
#endif

vec3 sky_toward(vec3 direction, float blur) {
#ifdef SKY_PICTURE
    // The picture's middle is north.
    vec2 uv = vec2(atan(direction.x, direction.y) / 6.283185 + 0.5 - sky_turn,
                   acos(clamp(direction.z, -1.0, 1.0)) / 3.141593);
    float texels = blur / 3.141593 * float(textureSize(sky_picture, 0).y);
    return sky_gain * textureLod(sky_picture, uv, log2(texels)).rgb;
#else
    return sky_color(sky, noise, direction, blur);
#endif
}
