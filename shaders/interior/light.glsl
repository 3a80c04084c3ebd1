// Lamps and glass.
#include "hash.glsl"

// Each room has its own threshold, so as the share rises lamps come on one by one, and stay on.
float lamp_is_on(uint room_hash, float lit_share) {
    return chance(room_hash) < lit_share ? 1.0 : 0.0;
}

// From tungsten to daylight tubes, and from dim to bright. `cool_share` of them are cool.
vec3 lamp_color(vec2 dice, float cool_share) {
    vec3 warm = mix(vec3(1.0, 0.62, 0.34), vec3(1.0, 0.79, 0.58), fract(dice.x * 8.0));
    vec3 cool = mix(vec3(0.95, 0.88, 0.8), vec3(0.8, 0.87, 1.0), fract(dice.x * 8.0));
    return (dice.x < cool_share ? cool : warm) * (0.55 + 0.75 * dice.y);
}

// Schlick's approximation (1994).
float fresnel(float head_on, float cos_incidence) {
    float grazing = 1.0 - cos_incidence, squared = grazing * grazing;
    return head_on + (1.0 - head_on) * squared * squared * grazing;
}

// No pane is set quite true, and each bulges a little. `on_pane` runs from 0 to 1.
vec2 pane_tilt(uint pane_hash, vec2 on_pane) {
    vec4 dice = chances(pane_hash) - 0.5;
    return 0.022 * dice.xy + 0.03 * (dice.z + 0.2) * (on_pane - 0.5);
}

// Between a direction and a square, with no trigonometry (Meyer and others, 2010). Up is the
// middle.
vec2 octahedral_from_direction(vec3 direction) {
    vec2 point = direction.xy / dot(abs(direction), vec3(1.0));
    if (direction.z < 0.0) point = (1.0 - abs(point.yx)) * (2.0 * step(0.0, point) - 1.0);
    return 0.5 * point + 0.5;
}

vec3 direction_from_octahedral(vec2 uv) {
    vec2 point = 2.0 * uv - 1.0;
    float up = 1.0 - abs(point.x) - abs(point.y);
    if (up < 0.0) point = (1.0 - abs(point.yx)) * (2.0 * step(0.0, point) - 1.0);
    return normalize(vec3(point, up));
}
