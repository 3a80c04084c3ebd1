// Tiles, slates, sheet metal and roof lights. Like masonry, each is a factor whose mean is 1, and
// which fades to 1 as it shrinks to a pixel. `point` is in metres along the eaves and up the slope.
#include "locate.glsl"
#include "masonry.glsl"

struct Covering {
    vec3 tone;
    vec2 lean; // of the normal, along and up
    float roughness;
};

// 1 while a pattern of this period spans several pixels, and 0 before it can alias.
vec2 sharpness_of(vec2 blur, vec2 period) {
    return clamp(0.5 * period / blur - 0.75, 0.0, 1.0);
}

// Lines, less their mean.
vec2 seam_lines(vec2 point, vec2 blur, vec2 period, vec2 thickness) {
    return lines(point, blur, period, thickness) - thickness / period;
}

// Each of a grid of sheets has a number from -0.5 to 0.5, which fades as they shrink to a pixel.
vec4 sheet_dice(vec2 point, vec2 blur, vec2 size) {
    vec2 place = point / size, sheet = floor(place);
    vec2 inside = clamp((0.5 - abs(place - sheet - 0.5)) * size / blur, 0.0, 1.0);
    vec2 distinct = inside * clamp(0.5 * size / blur - 0.5, 0.0, 1.0);
    vec4 dice = chances(hash(uint(int(sheet.x) + 7919 * int(sheet.y) + 16777216)));
    return (dice - 0.5) * (distinct.x * distinct.y);
}

// Pantiles: a roll and a trough to each, and the shadow of the course above.
Covering pantiles(vec2 point, vec2 blur) {
    const vec2 TILE = vec2(0.26, 0.34);
    vec2 shown = sharpness_of(blur, TILE);
    float across = 6.2832 * point.x / TILE.x;
    vec4 dice = sheet_dice(point, blur, TILE);
    point.y -= 0.022 * cos(across) * shown.x;
    float lap = seam_lines(point, blur, TILE, vec2(0.06)).y;
    vec3 tone = 1.0 + 0.5 * dice.x + dice.y * vec3(0.15, 0.0, -0.1);
    tone *= (1.0 + 0.24 * cos(across) * shown.x) * (1.0 - 0.75 * lap);
    return Covering(tone, vec2(0.4 * sin(across) * shown.x, 0.0), 0.75);
}

Covering slate_courses(vec2 point, vec2 blur) {
    const vec2 SLATE = vec2(0.32, 0.22);
    float lap = seam_lines(point, blur, SLATE, vec2(0.028)).y;
    point.x += 0.5 * SLATE.x * mod(floor(point.y / SLATE.y), 2.0);
    float gap = seam_lines(point, blur, SLATE, vec2(0.014)).x * sharpness_of(blur, SLATE).y;
    vec4 dice = sheet_dice(point, blur, SLATE);
    vec3 tone = 1.0 + 0.55 * dice.x + dice.y * vec3(-0.06, 0.0, 0.1);
    return Covering(tone * (1.0 - 0.65 * (lap + gap)), 0.07 * dice.zw, 0.62);
}

// Standing seams run down the slope, each with its shadow. The sheets between are never quite flat.
Covering sheet_metal(vec2 point, vec2 blur) {
    const vec2 SHEET = vec2(0.62, 2.4);
    float seam = seam_lines(point, blur, SHEET, vec2(0.035)).x;
    float shadow = seam_lines(point - 0.05, blur, SHEET, vec2(0.07)).x;
    point.y += 0.5 * SHEET.y * mod(floor(point.x / SHEET.x), 2.0);
    float lap = seam_lines(point, blur, SHEET, vec2(0.025)).y * sharpness_of(blur, SHEET).x;
    vec4 dice = sheet_dice(point, blur, SHEET);
    return Covering(vec3(1.0 + 0.2 * dice.x + 0.8 * seam - 0.7 * shadow - 0.35 * lap),
                    0.05 * dice.zw, 0.55);
}

Covering roof_lights(vec2 point, vec2 blur) {
    const vec2 PANE = vec2(1.1, 2.2);
    vec2 bars = seam_lines(point, blur, PANE, vec2(0.08));
    vec2 lean = 0.04 * sheet_dice(point, blur, PANE).zw;
    return Covering(vec3(1.0 + 2.2 * (bars.x + bars.y)), lean, 0.25);
}

// ROOFING_USUAL only for a flat roof that has no other.
int roofing_of(Face face, Style style) {
    if (style.roofing != ROOFING_USUAL || face.normal.z >= PITCHED) return style.roofing;
    return style.tile_color.r > 1.5 * style.tile_color.b ? ROOFING_TILES : ROOFING_SLATES;
}

Covering covering_at(sampler2D noise, Surface surface, int roofing, float weathering) {
    vec2 point = surface.on_wall, blur = surface.blur;
    Covering covering = Covering(vec3(1.0), vec2(0.0), 0.9);
    if (roofing == ROOFING_TILES) covering = pantiles(point, blur);
    if (roofing == ROOFING_SLATES) covering = slate_courses(point, blur);
    if (roofing == ROOFING_METAL) covering = sheet_metal(point, blur);
    if (roofing == ROOFING_GLASS) covering = roof_lights(point, blur);

    // What shows from the air: streaks where rain runs, and patches of newer or mossier work.
    point += float(surface.face.seed & 255u);
    vec4 streaks = noise_at(noise, point, blur, vec2(19.0, 140.0));
    vec4 patches = noise_at(noise, point, blur, vec2(31.0));
    float laid = roofing == ROOFING_TILES || roofing == ROOFING_SLATES ? 1.0 : 0.3;
    float dirt = dot(streaks.yw, vec2(0.4, 0.6)) + dot(patches.xzw, vec3(0.5, 0.5, laid));
    covering.tone *= 1.0 - weathering * dirt * vec3(1.0, 0.92, 0.9);
    return covering;
}
