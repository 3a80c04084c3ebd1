#version 330 core
// The baseline for the grid layout: a wall with one texture on it.

uniform sampler2DArray walls;

in vec2 uv;
out vec4 result;

void main() {
    result = vec4(texture(walls, vec3(uv, 1.0)).rgb, 1.0);
}
