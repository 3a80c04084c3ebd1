// The dirt on a wall, as a factor on its colour. One fetch of noise shapes all of it.
#include "locate.glsl"
#include "masonry.glsl"

// How much of a pixel is under a window's sill, and by how many metres. `point` is in the bay.
vec2 under_sill(Bay bay, vec2 point, vec2 blur) {
    float below = bay.sill.y - point.y, inside = min(point.x - bay.sill.x, bay.sill.z - point.x);
    vec2 share = clamp(vec2(inside, below) / (blur + vec2(0.06, 0.0)) + vec2(0.0, 0.5), 0.0, 1.0);
    return vec2(share.x * share.y, max(below, 0.0));
}

// `point` is the masonry's own, and `sill` is from under_sill.
vec3 weathered(sampler2D noise, Lighting lighting, Surface surface, Style style, vec2 point,
               vec2 sill) {
    const vec3 SOOT = vec3(0.9, 0.95, 1.0); // what it takes of each channel
    vec4 stains = noise_at(noise, point, surface.blur, vec2(11.0, 61.0));
    float streaks = clamp(0.5 + 2.5 * stains.w + stains.z, 0.0, 1.0);

    // Rain runs off the wall's top and its sills, and splashes up from the ground.
    float top = surface.face.extent.w - surface.on_wall.y;
    float foot = surface.point.z - lighting.ground_level;
    vec3 reach = vec3(1.0, 0.25, 0.7) + vec3(4.0, 1.0, 0.8) * streaks;
    vec3 near = clamp(1.0 - vec3(top, sill.y, foot) / reach, 0.0, 1.0);
    float dirt = dot(near, vec3(0.45 * streaks, (0.12 + 0.7 * streaks) * sill.x, 0.8 * near.z))
               + dot(stains.xzw, vec3(0.65, 0.45, 0.2));
    float amount = style.finish == FINISH_SPANDREL ? 0.0 : style.weathering;
    return max(1.0 - SOOT * (dirt * amount), 0.2);
}
