// What roofs are covered with. Like masonry, each fades to its mean colour from far away.
#include "roofing.glsl"

// Each building's roof has weathered in its own way.
vec3 roof_tone(vec4 dice) {
    return 0.55 + 1.3 * dice.x * dice.x + (dice.y - 0.5) * vec3(0.16, 0.03, -0.12);
}

// Rolls of felt with lapped seams, and a patch here and there.
float membrane(vec2 point, vec2 blur) {
    const vec2 ROLL = vec2(9.0, 1.5);
    float across = lines(point, blur, ROLL, vec2(0.09)).y;
    point.x += 3.7 * floor(point.y / ROLL.y);
    float seams = across + lines(point, blur, ROLL, vec2(0.09)).x - 0.07;
    float repair = smoothstep(0.44, 0.47, sheet_dice(point, blur, vec2(2.25, ROLL.y)).y);
    return 1.0 + 0.17 * sheet_dice(point, blur, ROLL).x - 0.36 * seams - 0.25 * repair;
}

// Membrane or gravel, stained where water has stood.
Cladding flat_roof(sampler2D noise, Surface surface, Style style, vec4 dice) {
    vec2 point = surface.on_wall + 64.0 * dice.zw, blur = surface.blur;
    vec4 broad = noise_at(noise, point, blur, vec2(53.0));
    vec4 grain = noise_at(noise, point, blur, vec2(4.7));
    bool gravel = style.variation && dice.z < 0.35;
    vec3 pattern = gravel ? vec3(1.06, 1.0, 0.9) * (1.0 + 1.3 * grain.w + 0.3 * broad.w)
                          : vec3(membrane(point, blur) + 0.2 * grain.w);

    float depth = broad.y + 0.3 * broad.w + 0.08 * grain.y, soft = 0.03 + 0.08 * max(blur.x, blur.y);
    float pond = smoothstep(0.15 - soft, 0.15 + soft, depth) * (gravel ? 0.5 : 1.0);
    float dirt = 0.5 * (pond - 0.15) + dot(broad.xz, vec2(0.8, 0.5));
    pattern *= 1.0 - vec3(0.9, 0.95, 1.0) * (dirt * style.weathering);
    return smooth_cladding(style.roof_color * pattern, gravel ? 1.0 : 0.68 - 0.15 * pond);
}

Cladding roof_cladding(sampler2D noise, Surface surface, Style style) {
    vec4 dice = chances(surface.face.seed);
    vec3 tone = style.variation ? roof_tone(dice) : vec3(1.0);
    int roofing = roofing_of(surface.face, style);
    style.roof_color *= tone;
    if (roofing == ROOFING_USUAL) return flat_roof(noise, surface, style, dice);
    Covering covering = covering_at(noise, surface, roofing, style.weathering);
    vec2 lean = covering.lean;
    return Cladding(style.tile_color * (0.5 + 0.5 * tone) * covering.tone,
                    vec3(lean.x, -sqrt(1.0 - dot(lean, lean)), lean.y), covering.roughness, 1.0);
}
