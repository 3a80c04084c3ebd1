#version 330 core
// Dear ImGui's vertices, which are in points from the top left of the window.

uniform vec2 window_points;

in vec2 point;
in vec2 atlas_uv;
in vec4 vertex_color;
out vec2 uv;
out vec4 tint;

void main() {
    uv = atlas_uv;
    tint = vertex_color;
    gl_Position = vec4((point / window_points * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
