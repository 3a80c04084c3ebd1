#version 330 core
// For shadow maps and the plan of the buildings, where only the outline matters.

out vec4 result;

void main() {
    result = vec4(1.0);
}
