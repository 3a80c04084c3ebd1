#version 330 core

uniform mat4 clip_from_world;

in vec3 position;
in float face;

flat out float face_number;

void main() {
    gl_Position = clip_from_world * vec4(position, 1.0);
    face_number = face + 1.0;
}
