#version 330 core
// Which face each pixel shows. With BEYOND, the next one, where a corner room is seen through.
#include "beyond.glsl"

flat in float face_number;

layout(location = 0) out float result;
layout(location = 1) out vec4 light; // wipes what a model or a grid has drawn behind this face

void main() {
#ifdef BEYOND
    if (!is_beyond()) discard;
#endif
    result = face_number;
    light = vec4(0.0, 0.0, 0.0, 1.0);
}
