// The site as a height map, and lines traced across it. viewer/world/outdoors/ builds it.
// Heights are in metres above the ground.
#include "records.glsl"

// One of the words of a section of the building table that begins on `row`.
uint word_at(TABLE buildings, float row, int index) {
    uvec4 words = table_texel(buildings, table_place((int(row) << TABLE_SHIFT) + (index >> 2)));
    uvec2 pair = (index & 2) == 0 ? words.xy : words.zw;
    return (index & 1) == 0 ? pair.x : pair.y;
}

// In texels of the finest level.
vec2 in_skyline(Lighting lighting, vec2 point) {
    return (point - lighting.skyline_place.xy) / lighting.skyline_place.z;
}

// The highest point under a texel of one level. Each level has a quarter of the last one's texels.
float highest_in(TABLE buildings, Lighting lighting, ivec2 texel, int level) {
    int finest = int(lighting.skyline_side), side = finest >> level;
    int before = ((finest * finest - side * side) & 0x55555555) << 2; // 4/3 of that difference
    int index = before + texel.y * side + texel.x;
    uint word = word_at(buildings, lighting.outdoors_rows.x, index >> 1);
    return float((index & 1) == 0 ? word & 65535u : word >> 16u) * lighting.skyline_place.w;
}

bool on_skyline(Lighting lighting, vec2 texels) {
    return min(texels.x, texels.y) >= 0.0 && max(texels.x, texels.y) < lighting.skyline_side;
}

float height_at(TABLE buildings, Lighting lighting, vec2 point) {
    vec2 at = in_skyline(lighting, point);
    return on_skyline(lighting, at) ? highest_in(buildings, lighting, ivec2(at), 0) : 0.0;
}

// Off the map there is nothing.
Nearby nearby_of(TABLE buildings, Lighting lighting, vec2 point) {
    vec2 at = in_skyline(lighting, point);
    ivec2 texel = ivec2(clamp(at, 0.0, lighting.skyline_side - 1.0)) >> NEARBY_SHIFT;
    int index = texel.y * (int(lighting.skyline_side) >> NEARBY_SHIFT) + texel.x;
    return nearby_at(buildings, (int(lighting.outdoors_rows.y) << TABLE_SHIFT) + index);
}

// A line over the plan: `metres` along `heading`, which is a unit vector, it is at
// `height + slope * metres`.
struct Sight {
    vec2 start;
    vec2 heading;
    float height;
    float slope;
};

// What a line does at a building that is in its way.
const int STOPS = 0, TILTS = 1, RISES = 2;

struct Obstacle {
    float metres; // to the last one met, or negative for none
    float top;
    Sight sight;  // once it has tilted or risen to clear them all
};

// Skips the largest texel that lies under the line (Tevs and others, 2008), between two distances.
// With `steps` 0 the loop has no turns, which also spares a software renderer.
Obstacle first_in_way(TABLE buildings, Lighting lighting, Sight sight, vec2 between, int reaction,
                      int steps) {
    const float NUDGE = 0.01; // of a texel, to land in the next one
    float texel = lighting.skyline_place.z, t = between.x / texel, last = between.y / texel;
    vec2 from = in_skyline(lighting, sight.start), ahead = step(0.0, sight.heading);
    vec2 per_texel = (2.0 * ahead - 1.0) / max(abs(sight.heading), 1e-6);
    Obstacle met = Obstacle(-1.0, 0.0, sight);
    int level = 0;
    for (int i = 0; i < steps; i++) {
        vec2 at = from + t * sight.heading;
        if (t > last || !on_skyline(lighting, at)) break;
        ivec2 cell = ivec2(at) >> level;
        vec2 exits = ((vec2(cell) + ahead) * float(1 << level) - from) * per_texel;
        float exit = max(min(exits.x, exits.y), t), slope = met.sight.slope * texel;
        float top = highest_in(buildings, lighting, cell, level);
        bool in_way = top > max(met.sight.height + min(slope * t, slope * exit), 0.0);
        if (in_way && level > 0) {
            level--;
            continue;
        }
        if (in_way) {
            met.metres = t * texel;
            met.top = top;
            if (reaction == STOPS) break;
            if (reaction == TILTS) met.sight.slope = (top - sight.height) / met.metres;
            else met.sight.height = top - slope * t;
        }
        // Go up a level only where that is a new texel, or it would come straight down again.
        t = exit + NUDGE;
        ivec2 next = ivec2(from + t * sight.heading) >> (level + 1);
        if (next != (cell >> 1) && (2 << level) < int(lighting.skyline_side)) level++;
    }
    return met;
}
