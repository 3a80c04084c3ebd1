#version 330 core
// Several samples per pixel: each finished picture is added up in linear light, then encoded.
#include "../interior/color.glsl"

uniform sampler2D picture;
uniform float weight;

out vec4 result;

void main() {
    vec3 color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
#ifdef ENCODE
    result = vec4(srgb_from_linear(color), 1.0);
#else
    result = vec4(linear_from_srgb(color) * weight, 1.0);
#endif
}
