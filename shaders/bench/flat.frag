#version 330 core
// The baseline for the grid layout: a wall with one texture on it.
#include "../interior/color.glsl"

uniform sampler2DArray walls;

in vec2 uv;
out vec4 result;

void main() {
    result = vec4(srgb_from_linear(texture(walls, vec3(uv, 1.0)).rgb), 1.0);
}
