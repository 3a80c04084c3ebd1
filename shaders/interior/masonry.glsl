// What walls are made of. Each function gives a factor whose mean is 1, and which fades to 1 as its
// detail shrinks towards a pixel: a far wall has exactly its material's colour.
#include "constants.glsl"
#include "coverage.glsl"
#include "features.glsl"
#include "hash.glsl"
#include "mip.glsl"

// Four smooth noises around 0, from a texture that repeats every `period` metres.
vec4 noise_at(sampler2D noise, vec2 point, vec2 blur, vec2 period) {
    vec2 texels = blur / period * NOISE_SIDE;
    return textureLod(noise, point / period, snapped_mip(log2(max(texels.x, texels.y)))) - 0.5;
}

// Courses of blocks, each of its own tone, with joints between them.
vec3 blocks(int finish, vec2 point, vec2 blur, vec3 albedo) {
    vec2 size = finish == FINISH_BRICK ? vec2(0.225, 0.075)
              : finish == FINISH_ASHLAR ? vec2(0.92, 0.375) : vec2(2.0, 1.5);
    float joint_width = finish == FINISH_BRICK ? 0.011 : finish == FINISH_ASHLAR ? 0.009 : 0.018;
    float course = floor(point.y / size.y);
    if (finish != FINISH_PANELS) point.x += 0.5 * size.x * mod(course, 2.0);

    vec4 dice = chances(hash(uint(int(floor(point.x / size.x)) + 7919 * int(course) + 16777216)));
    vec2 distinct = clamp(1.6 * size / blur - 0.9, 0.0, 1.0);
    vec3 tone = (dice.x + dice.y - 1.0) * vec3(1.0) + (dice.z - 0.5) * vec3(0.2, 0.0, -0.25);
    tone = 1.0 + tone * (finish == FINISH_BRICK ? 0.42 : 0.15) * distinct.x * distinct.y;

    vec2 joints = lines(point, blur, size, vec2(joint_width)), mean = joint_width / size;
    vec3 lime = min(vec3(0.36, 0.33, 0.28) / (albedo + 0.02), 3.5);
    vec3 mortar = finish == FINISH_BRICK ? lime : vec3(0.45);
    return mix(tone, mortar, either(joints)) / mix(vec3(1.0), mortar, either(mean));
}

// Stains that run down the wall and, as far as `detail` is 1, grain and blocks.
vec3 masonry(sampler2D noise, int finish, vec2 point, vec2 blur, vec3 albedo, float detail) {
    if (finish == FINISH_SPANDREL) return vec3(1.0);
    vec4 stains = noise_at(noise, point, blur, vec2(11.0, 47.0));
    vec3 broad = 1.0 + stains.x * vec3(0.3, 0.32, 0.35) + 0.2 * stains.z, fine = broad;
    if (detail == 0.0) return broad;
    if (HIGH_QUALITY && blur.y < 0.4)
        fine += dot(noise_at(noise, point, blur, vec2(1.7)).yw, vec2(0.1, 0.17));
    if (finish != FINISH_SMOOTH && blur.y < (finish == FINISH_BRICK ? 0.2 : 1.0))
        fine *= blocks(finish, point, blur, albedo);
    return mix(broad, fine, detail);
}
