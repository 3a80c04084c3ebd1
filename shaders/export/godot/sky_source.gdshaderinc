// The sky in any direction: the user's picture, or the painted one.
#include "../../fitted/lighting.glsl"

uniform sampler2D noise;
uniform sampler2D sky_picture;
uniform float sky_turn, sky_gain;

vec3 sky_toward(vec3 direction, float blur) {
#ifdef SKY_PICTURE
    return sky_gain * sky_in_picture(sky_picture, sky_turn, direction, blur);
#else
    return sky_color(scene_lighting().sky, noise, direction, blur);
#endif
}
