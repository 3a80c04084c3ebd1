#version 330 core
// For shadow maps, where only the outline matters.

out vec4 result;

void main() {
    result = vec4(1.0);
}
