#version 330 core
// From light to the finished picture: smooth outlines, bloom and the film curve.
#include "../custom.glsl"
#include "../interior/color.glsl"
#include "outlines.glsl"

uniform sampler2D bloom;
uniform float exposure, bloom_share;

in vec2 screen;
layout(location = 0) out vec4 result;

void main() {
    vec3 light = mix(smoothed(screen).rgb, textureLod(bloom, screen, 0.0).rgb, bloom_share);
    result = vec4(custom_color(filmic(light * exposure), screen), 1.0);
}
