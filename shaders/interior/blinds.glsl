// Blinds and curtains, just behind the glass.
#include "facade.glsl"
#include "hash.glsl"

const float BLIND_GAP = 0.05; // metres behind the glass

const int NO_BLIND = 0, ROLLER = 1, SLATS = 2, CURTAINS = 3;

struct Blind {
    int kind;
    vec4 clear; // what it leaves open
};

// A room has one kind of blind, but each of its windows is drawn to a length of its own,
// unless `share` says how much of it is covered.
Blind blind_of(Bay bay, int kind, uint window_hash, float share) {
    vec4 dice = chances(window_hash);
    vec2 size = bay.glass.zw - bay.glass.xy;
    vec4 clear = vec4(-1e3, -1e3, 1e3, 1e3);
    if (kind == CURTAINS) {
        vec2 drawn = (0.1 + 0.26 * dice.x * dice.x + 0.08 * dice.yz) * min(size.x, 1.8);
        if (share >= 0.0) drawn = vec2(0.5 * share * size.x);
        clear.xz = bay.glass.xz + vec2(1.0, -1.0) * drawn;
    } else if (kind != NO_BLIND) {
        float drawn = 0.1 + 0.75 * dice.x * dice.x * dice.y + 0.15 * dice.z;
        clear.w = bay.glass.w - size.y * (share < 0.0 ? drawn : share);
        clear.y = share < 1.0 ? clear.y : clear.w; // no view slips under a closed one
    }
    return Blind(kind, clear);
}

// The rays that get past the glass and the blind.
vec4 past_blind(Bay bay, vec4 to_glass, Blind blind, vec2 slope) {
    return overlap(to_glass, reaching(blind.clear, slope, bay.depths.z + BLIND_GAP));
}

// The cloth. Its pleats or slats fade as they shrink towards a pixel, and as `detail` falls to 0.
vec3 blind_albedo(Blind blind, vec2 point, vec2 blur, vec2 dice, float detail) {
    if (blind.kind == CURTAINS) {
        vec3 dye = 0.5 + 0.5 * cos(6.2832 * (dice.x + vec3(0.0, 0.14, 0.3)));
        vec3 dyed = mix(vec3(0.66, 0.61, 0.52), 0.05 + 0.3 * dye, smoothstep(0.35, 0.9, dice.y));
        if (detail == 0.0) return 0.8 * dyed;
        float along =
            point.x < 0.5 * (blind.clear.x + blind.clear.z) ? blind.clear.x : blind.clear.z;
        float phase = 58.0 * (point.x - along);
        float pleats = sin(phase + 1.3 * sin(0.37 * phase + 0.5 * point.y));
        return dyed * (0.8 + 0.24 * pleats * detail * clamp(1.3 - 22.0 * blur.x, 0.0, 1.0));
    }
    vec3 cloth = mix(vec3(0.7, 0.69, 0.66), vec3(0.56, 0.47, 0.34), dice.x * dice.y);
    if (blind.kind == SLATS) cloth *= 0.8;
    if (detail == 0.0) return cloth;
    float above_hem = point.y - blind.clear.w;
    float hem = clamp((0.03 - above_hem) / blur.y + 0.5, 0.0, min(0.03 / blur.y, 1.0));
    float slat = (fract(above_hem / 0.055) - 0.5) * clamp(1.2 - 45.0 * blur.y, 0.0, 1.0);
    return cloth
         * mix(1.0, (blind.kind == SLATS ? 1.0 - 0.69 * slat : 1.0) * (1.0 - 0.4 * hem), detail);
}
