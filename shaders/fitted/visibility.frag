#version 330 core
// Which face each pixel shows. With BEYOND, the next one, where a corner room is seen through.

flat in float face_number;

uniform sampler2D first_layer, first_depth;
uniform float least_alpha; // of the first layer, where it is seen through

layout(location = 0) out float result;
layout(location = 1) out vec4 light; // wipes what a model or a grid has drawn behind this face

void main() {
#ifdef BEYOND
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (texelFetch(first_layer, pixel, 0).a < least_alpha) discard;
    // A few steps of a 24-bit depth buffer: the first face must not be found again.
    if (gl_FragCoord.z <= texelFetch(first_depth, pixel, 0).r + 3e-7) discard;
#endif
    result = face_number;
    light = vec4(0.0, 0.0, 0.0, 1.0);
}
