// Mixes a moving picture with those before it, after Karis's temporal anti-aliasing (2014), but
// only on the edges of triangles. All else is filtered already, and history would only blur it or
// leave ghosts: a window's bars, its room and what it mirrors share pixels, and all move apart.
// There is no jitter, as the camera's own movement puts each frame's samples in new places.
#include "../fitted/depth.glsl"
#include "outlines.glsl"

uniform sampler2D history; // light, and as alpha its nearness: 1 / t along the pixel's ray
uniform mat4 last_clip_from_world;
uniform bool has_history;
uniform float ground_level;

const float MOST_TRUST = 0.85;    // history's share of a pixel, at best
const float MIRRORED_FROM = 30.0; // metres behind the glass: a guess, across a street

// Of what lies at a value of the depth buffer, or so many metres behind it.
float nearness_of(Ray ray, float stored, float metres_behind) {
    return 1.0 / (t_at_depth(ray, stored, ground_level) + metres_behind / length(ray.direction));
}

// Where a point of the ray was on the screen, in pixels. Behind the camera is far off it.
vec2 last_place(Ray ray, float nearness, vec2 size) {
    vec4 clip = last_clip_from_world * vec4(ray.origin * nearness + ray.direction, nearness);
    return clip.w > 0.0 ? (0.5 * clip.xy / clip.w + 0.5) * size : -size;
}

// Catmull-Rom from five bilinear taps (Jimenez, 2016). One would blur it more with every frame.
vec4 history_at(vec2 place, vec2 size) {
    vec2 middle = floor(place - 0.5) + 0.5, f = place - middle;
    vec2 before = -0.5 * f * (1.0 - f) * (1.0 - f), after = -0.5 * f * f * (1.0 - f);
    vec2 inner = 1.0 - before - after;
    vec2 at = (middle + f * (0.5 + f * (2.0 - 1.5 * f)) / inner) / size;
    vec2 low = (middle - 1.0) / size, high = (middle + 2.0) / size;
    vec4 weights = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
    vec4 centre = textureLod(history, at, 0.0);
    vec3 sum = centre.rgb * inner.x * inner.y
             + textureLod(history, vec2(low.x, at.y), 0.0).rgb * weights.x
             + textureLod(history, vec2(high.x, at.y), 0.0).rgb * weights.y
             + textureLod(history, vec2(at.x, low.y), 0.0).rgb * weights.z
             + textureLod(history, vec2(at.x, high.y), 0.0).rgb * weights.w;
    return vec4(sum / (inner.x * inner.y + dot(weights, vec4(1.0))), centre.a);
}

// The pixel's light with its history, and its nearness.
vec4 gathered(vec3 light, int edge) {
    ivec2 pixel = ivec2(gl_FragCoord.xy), size = textureSize(picture, 0);
    Ray ray = pixel_ray();
    float stored = texelFetch(depth, pixel, 0).r, metres = metres_behind_glass(sighting_at(pixel));
    float own = nearness_of(ray, stored, metres);
    if (edge == NO_EDGE || !has_history) return vec4(light, own);

    // An edge moves with the nearer of its sides, and its light lies between theirs.
    vec3 raw = texelFetch(picture, pixel, 0).rgb, low = raw, high = raw;
    ivec2 away = ivec2(1, 0);
    for (int i = 0; i < 4; i++) {
        ivec2 beside = clamp(pixel + away, ivec2(0), size - 1);
        vec3 other = texelFetch(picture, beside, 0).rgb;
        low = min(low, other);
        high = max(high, other);
        if (edge == DRAWN_EDGE) {
            stored = min(stored, texelFetch(depth, beside, 0).r);
            metres = 0.0;
        } else {
            uint sighting = sighting_at(beside);
            if (sighting == 0u) return vec4(light, own);
            metres = min(metres, metres_behind_glass(sighting));
        }
        away = ivec2(-away.y, away.x);
    }
    float nearness = nearness_of(ray, stored, metres);
    vec2 place = last_place(ray, nearness, vec2(size));
    if (place != clamp(place, vec2(0.5), vec2(size) - 0.5)) return vec4(light, own);

    vec4 last = history_at(place, vec2(size));
    vec3 held = clamp(last.rgb, low, high);

    // Trust it less where something nearer hid this, where the light has changed, and by how many
    // pixels a room has slipped past what its glass mirrors.
    float trust = MOST_TRUST * (1.0 - smoothstep(1.05, 1.15, last.a / max(nearness, 1e-4)));
    trust /= 1.0 + 2.0 * distance(held, last.rgb) / (distance(low, high) + 1e-3);
    if (edge == TRACED_EDGE) {
        vec2 mirrored = last_place(ray, nearness / (1.0 + nearness * MIRRORED_FROM), vec2(size));
        trust /= 1.0 + 0.5 * distance(place, mirrored);
    }
    vec3 sharper = mix_as_seen(light, raw, 0.7 * trust); // history does some of the smoothing
    return vec4(mix_as_seen(sharper, held, trust), own);
}
