#version 330 core

uniform mat4 clip_from_mesh;
uniform vec3 frequency;

in vec3 position;

out vec2 uv;

void main() {
    gl_Position = clip_from_mesh * vec4(position, 1.0);
    uv = (position * frequency).xz * vec2(1, -1);
}
