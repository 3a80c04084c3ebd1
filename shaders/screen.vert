#version 330 core
// One triangle over the whole screen, at a depth that a pass may test against.

uniform float screen_depth;

out vec2 screen;

void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(screen * 2.0 - 1.0, screen_depth, 1.0);
}
