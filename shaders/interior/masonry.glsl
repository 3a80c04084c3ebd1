// What walls are made of. A pattern is a factor whose mean is 1, and which fades to 1 as its
// detail shrinks towards a pixel: a far wall has its material's colour.
#include "constants.glsl"
#include "coverage.glsl"
#include "features.glsl"
#include "hash.glsl"
#include "mip.glsl"

// The face of a wall or a roof under one pixel.
struct Cladding {
    vec3 albedo;
    vec3 normal;     // in wall space: the mean over the pixel, so it may be short
    float roughness; // at 1 it has no sheen
    float clean;     // the share of the light that gets through a film of dirt
};

Cladding smooth_cladding(vec3 albedo, float roughness) {
    return Cladding(albedo, vec3(0.0, -1.0, 0.0), roughness, 1.0);
}

// Four smooth noises around 0, from a texture that repeats every `period` metres.
vec4 noise_at(sampler2D noise, vec2 point, vec2 blur, vec2 period) {
    vec2 texels = blur / period * NOISE_SIDE;
    return textureLod(noise, point / period, snapped_mip(log2(max(texels.x, texels.y)))) - 0.5;
}

// Courses of blocks, each of its own tone, with joints between them. With `fine`, each block is
// set a little askew and its edges fall away into the joints.
Cladding blocks(int finish, vec2 point, vec2 blur, vec3 albedo, float fine) {
    bool brick = finish == FINISH_BRICK, ashlar = finish == FINISH_ASHLAR;
    vec2 size = brick ? vec2(0.225, 0.075) : ashlar ? vec2(0.92, 0.375) : vec2(2.0, 1.5);
    float joint_width = brick ? 0.011 : ashlar ? 0.009 : 0.018;
    vec2 place = point / size, wide = blur / size, joint = joint_width / size;
    if (finish != FINISH_PANELS) place.x += 0.5 * mod(floor(place.y), 2.0);

    vec2 block = floor(place);
    vec4 dice = chances(hash(uint(int(block.x) + 7919 * int(block.y) + 16777216)));
    vec2 distinct = clamp(1.6 / wide - 0.9, 0.0, 1.0);
    float own = distinct.x * distinct.y;
    vec3 tone = (dice.x + dice.y - 1.0) * vec3(1.0) + (dice.z - 0.5) * vec3(0.2, 0.0, -0.25);
    tone = 1.0 + tone * ((brick ? 0.42 : 0.17) * own);

    // A pixel meets one joint at most, until it is so wide that they have faded to their mean.
    vec2 off_joint = place - floor(place + 0.5);
    vec2 joints = clamp(0.5 * (joint + wide) - abs(off_joint), vec2(0.0), min(joint, wide)) / wide;
    joints = mix(joints, joint, clamp(3.0 * wide - 1.0, 0.0, 1.0));
    vec3 mortar = brick ? min(vec3(0.36, 0.33, 0.28) / (albedo + 0.02), 3.5) : vec3(0.5);
    vec3 pattern = mix(tone, mortar, either(joints)) / mix(vec3(1.0), mortar, either(joint));
    if (fine == 0.0) return smooth_cladding(pattern, 0.0);

    vec2 reach = 1.2 * joint + wide, edge = clamp(off_joint / reach, -1.0, 1.0);
    vec2 bevel = edge * (abs(edge) - 1.0) * joint / reach * clamp(2.0 - 6.0 * wide, 0.0, 1.0);
    vec2 lean = fine * (5.0 * bevel + (dice.zw - 0.5) * ((brick ? 0.12 : 0.04) * own));
    return Cladding(pattern, vec3(lean.x, -1.0, lean.y), 0.25 * (dice.w - 0.5) * own * fine,
                    1.0);
}

float roughness_of(int finish) {
    return finish == FINISH_SPANDREL ? 1.0 // it mirrors as glass does instead
         : finish == FINISH_BRICK ? 0.68 : finish == FINISH_ASHLAR ? 0.6 : 0.64;
}

// A pattern of blocks as far as `detail` is 1, and their grain and relief as far as `fine` is.
Cladding masonry(sampler2D noise, int finish, vec2 point, vec2 blur, vec3 albedo, float detail,
                 float fine) {
    Cladding wall = smooth_cladding(vec3(1.0), 0.0);
    bool coursed = finish != FINISH_SMOOTH && finish != FINISH_SPANDREL;
    if (detail > 0.0 && coursed && blur.y < (finish == FINISH_BRICK ? 0.2 : 1.0)) {
        wall = blocks(finish, point, blur, albedo, fine);
        wall.albedo = mix(vec3(1.0), wall.albedo, detail);
    }
    if (fine > 0.0 && finish != FINISH_SPANDREL) {
        vec4 grain = fine * noise_at(noise, point, blur, vec2(1.1));
        wall.albedo *= 1.0 + dot(grain.yw, vec2(0.12, 0.2));
        wall.normal.xz += grain.zw * vec2(0.12, 0.4);
    }
    wall.roughness += roughness_of(finish);
    return wall;
}
