// Your own changes. Both hooks apply at every distance and quality, in both layouts.
//
// Declare uniforms here, and give them values under [uniforms] in the scene. For seconds, add:
//     uniform float time;
#include "interior/material.glsl"

// Called for each surface that a pixel shows, before it is lit. interior/material.glsl lists the
// fields. For example:
//     if (material.part == PART_FRAME) material.albedo = vec3(0.6, 0.05, 0.02);
void custom_material(inout Material material) {
}

// Called for each pixel of the finished picture. `color` is linear, from 0 to 1, and `screen` runs
// from (0, 0) at the bottom left to (1, 1).
vec3 custom_color(vec3 color, vec2 screen) {
    return color;
}
