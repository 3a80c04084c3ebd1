#version 330 core
// The sky and the sun's disc, behind everything else.
#include "sky_source.glsl"

layout(location = 0) out vec4 result;

void main() {
    vec3 direction = normalize(pixel_ray().direction);
    float pixel = max(pixel_cone.y, 1e-4);
    vec3 color = sky_toward(direction, pixel);
#ifndef SKY_PICTURE
    color +=
        12.0 * sun_color * clamp((0.007 - distance(direction, sky_to_sun)) / pixel + 0.5, 0.0, 1.0);
#endif
    result = vec4(color, 0.0);
}
