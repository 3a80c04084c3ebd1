#version 330 core
// The light before the film, for the linear pass and for a clear background. Alpha becomes the
// share of the pixel that is covered, and the colour is that of the covered part alone.
#include "outlines.glsl"

uniform vec4 backdrop; // where no sky was drawn; all 0 to leave it clear

in vec2 screen;
layout(location = 0) out vec4 result;

void main() {
    vec4 light = smoothed(screen, edge_here());
    vec4 seen = vec4(light.rgb, 1.0 - light.a) + light.a * backdrop;
    result = seen.a > 1e-3 ? vec4(seen.rgb / seen.a, seen.a) : vec4(0.0);
}
