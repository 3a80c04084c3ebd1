#version 330 core
// What glass mirrors past the buildings, drawn once for each hour, as an octahedral map.
#include "../interior/light.glsl"
#include "sky_source.glsl"

in vec2 screen;
layout(location = 0) out vec4 result;

void main() {
    const float TEXEL = 6.283185 / REFLECTIONS_SIDE; // radians
    vec3 direction = direction_from_octahedral(screen);
    result = vec4(surroundings(scene_lighting(), direction, sky_toward(direction, TEXEL)), 1.0);
}
