#version 330 core

uniform mat4 clip_from_world;

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec3 color;

out vec3 point;
flat out vec3 face_normal;
out vec2 texture_uv;
out vec3 vertex_color;

void main() {
    gl_Position = clip_from_world * vec4(position, 1.0);
    point = position;
    face_normal = normal;
    texture_uv = uv;
    vertex_color = color;
}
