#version 330 core
// What glass mirrors, drawn once for each hour: the sky, a far skyline, and the ground.
#include "sky_source.glsl"

uniform vec3 ground_light; // what the ground sends back
uniform float texel_angle;

in vec2 screen;
out vec4 result;

void main() {
    vec3 direction = direction_from_octahedral(screen);
    vec3 horizon = horizon_color(sky, direction);
    float block = floor(atan(direction.y, direction.x) * 9.0 + 32.0);
    vec4 dice = chances(hash(uint(block)));
    float roofline = 0.015 + 0.13 * dice.x * dice.y;
    vec3 town = mix(ground_light * (0.4 + 0.8 * dice.z), horizon, 0.12 + 0.2 * dice.w);
    town = mix(town, 0.7 * ground_light, smoothstep(0.0, 0.25, -direction.z));
    float above = smoothstep(-1.0, 1.0, (direction.z - roofline) / texel_angle);
    result = vec4(mix(town, min(sky_toward(direction, texel_angle), 24.0), above), 1.0);
}
