#version 330 core
// Stretches a finished picture over the window.

uniform sampler2D picture;

in vec2 uv;
out vec4 color;

void main() {
    vec3 light = texture(picture, uv).rgb;
    vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055; // sRGB
    color = vec4(mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308))), 1.0);
}
