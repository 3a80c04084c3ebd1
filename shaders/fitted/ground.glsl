// What the ground looks like. With STREETS something is drawn on it. This reads `noise`,
// `ground_table` and the uniforms of lighting.glsl, so include it after them.
#include "../interior/street.glsl"

uniform sampler2D ground_land;    // how paved, how far into the outskirts, and how wet
uniform sampler2D ground_picture; // its colours, for pixels too wide for the table
uniform vec3 grass_color;
uniform vec4 ground_box;          // past which there are only water and outskirts
uniform vec4 ground_cells;        // as `painted_street` takes them
uniform vec2 ground_rows;         // of the table: its cells, and their entries
uniform vec3 ground_sizes;        // metres: the pictures' side, a texel, and the lists' margin
uniform vec4 outskirts;
uniform vec2 outskirts_start;
uniform float outskirts_lit;

const float KERB_HEIGHT = 0.13, QUAY_HEIGHT = 0.9; // metres

struct Ground {
    vec3 albedo;
    float water;  // the share of the pixel
    Border below; // of a road or water, which looks sunk by `depth`
    float depth;
    float lamps;  // in the outskirts, which have none of their own
};

float metres_past_town(vec2 point) {
    return distance(point, clamp(point, ground_box.xy, ground_box.zw));
}

// Coordinates and a mip level in a picture with so many texels along its side. The pictures repeat,
// so this keeps a texel of that level away from their edges.
vec3 in_ground_picture(int side, vec2 point, float width) {
    float texel = ground_sizes.x / float(side);
    vec2 rim = vec2(min(max(2.0 * width, texel), 0.2 * ground_sizes.x));
    vec2 at = clamp(point, ground_box.xy + rim, ground_box.zw - rim) - ground_box.xy;
    return vec3(at / ground_sizes.x, log2(width / texel));
}

// Past the town's edge, the point of it that the land and water there follow. Shores go on
// outwards, and wander.
vec2 source_of(vec2 point, float past, float width) {
    if (past == 0.0) return point;
    vec2 middle = 0.5 * (ground_box.xy + ground_box.zw), halves = ground_box.zw - middle;
    vec2 from_middle = point - middle
                     + min(past, 900.0) * noise_at(noise, point, vec2(width), vec2(7100.0)).xy;
    vec2 shares = abs(from_middle) / halves;
    return middle + from_middle / max(max(shares.x, shares.y), 1.0);
}

// Unless `sharp`, only the pictures are read.
Ground ground_at(GroundPixel pixel, bool sharp) {
    float width = mean_width(pixel), past = metres_past_town(pixel.point);
    float longest = max(length(pixel.across), length(pixel.up));
    float smeared = sqrt(width * longest);
    vec2 source = source_of(pixel.point, past, smeared);
    float scale = past > 0.0 ? ground_sizes.x / (ground_sizes.x + 2.0 * past) : 1.0;
    vec3 at = in_ground_picture(textureSize(ground_land, 0).x, source, smeared * scale);
    vec3 land = textureLod(ground_land, at.xy, at.z).rgb;
    if (past > 0.0) land = vec3(0.0, land.g, smoothstep(0.35, 0.65, land.b));
    Wear wear = wear_at(noise, pixel);
    float meadows = noise_at(noise, pixel.point, vec2(smeared), vec2(1310.0)).x;
    vec3 open = grass_color * (1.0 + meadows * vec3(0.8, 0.4, 0.4));
    float lamps = 0.0;
#ifdef STREETS
    // A branch that a software renderer can skip. A page stores `land` with some loss.
    for (int i = 0; i < (land.g > 0.02 ? 1 : 0); i++) {
        vec4 beyond = outskirts_at(noise, pixel, outskirts, outskirts_start, ground_color,
                                   grass_color, exp(-past / 1100.0));
        open = mix(open, beyond.rgb, land.g);
        lamps = beyond.a * land.g * (1.0 - land.b) * outskirts_lit;
    }
#endif
    float paved = clamp((land.r - 0.5) / (0.01 + 0.05 * smeared) + 0.5, 0.0, 1.0);
    int cover = paved > 0.5 ? COVER_SLABS : land.g > 0.5 ? COVER_ASPHALT : COVER_GRASS;
    Street street =
        bare_street(mix(open, ground_color, paved),
                    paving_along(cover, vec2(cos(outskirts.w), sin(outskirts.w)), pixel.point));
#ifdef STREETS
    float widest = 2.0 * ground_sizes.z;
    float far = sharp && past == 0.0 ? smoothstep(widest, 2.0 * widest, smeared) : 1.0;
    street = painted_street(ground_table, ground_cells, ground_rows, widest, pixel, street,
                            ground_color, far < 1.0);
    vec3 albedo = street_albedo(street, wear, pixel, widest, ground_color);
    float unmapped = past > 0.0 ? 1.0 - land.b : land.g * (1.0 - land.b);
    if (far > 0.0) {
        at = in_ground_picture(textureSize(ground_picture, 0).x, source, smeared * scale);
        albedo = mix(albedo, textureLod(ground_picture, at.xy, at.z).rgb, far * (1.0 - unmapped));
    }

    float dry = clamp(0.5 - street.road.kerb.away / width, 0.0, 1.0);
    float water = mix(street.water * (1.0 - dry), land.b, far);
    if (street.water > 0.5 && dry < 0.5)
        return Ground(albedo, water, street.shore, QUAY_HEIGHT, lamps);
    return Ground(albedo, water, street.road.kerb, KERB_HEIGHT * (1.0 - far), lamps);
#else
    vec3 albedo = street.color * pattern_of(street.paving, wear, pixel);
    return Ground(albedo, 0.0, street.shore, 0.0, lamps);
#endif
}

// For the light that it sends back, over a square.
vec3 ground_albedo(vec2 point, float side) {
    return ground_at(GroundPixel(point, vec2(side, 0.0), vec2(0.0, side)), false).albedo;
}
