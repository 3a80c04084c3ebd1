#version 330 core
// What is behind a scene whose buildings are all in the grid layout.
#include "../custom.glsl"

uniform vec3 backdrop;

in vec2 screen;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(custom_color(backdrop, screen), 1.0);
}
