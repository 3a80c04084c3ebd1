#version 330 core
// Dear ImGui's shapes and letters. Its colours are meant to be blended in sRGB.

uniform sampler2D atlas;

in vec2 uv;
in vec4 tint;
out vec4 color;

void main() {
    color = tint * texture(atlas, uv);
}
