#version 330 core
// From light to the finished picture: smooth outlines, bloom and the film curve.
#include "../custom.glsl"
#include "../interior/color.glsl"
#include "history.glsl"
#include "outlines.glsl"

uniform sampler2D bloom;
uniform float exposure, bloom_share;

in vec2 screen;
layout(location = 0) out vec4 result;
#ifdef MOVING
layout(location = 1) out vec4 kept; // the next frame's history
#endif

void main() {
    int edge = edge_here();
    vec3 light = smoothed(screen, edge).rgb;
#ifdef MOVING
    kept = gathered(light, edge);
    light = kept.rgb;
#endif
    light = mix(light, textureLod(bloom, screen, 0.0).rgb, bloom_share);
    result = vec4(custom_color(filmic(light * exposure), screen), 1.0);
}
