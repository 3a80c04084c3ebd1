// Real text, from the part of a table that viewer/world/signs.py and glyphs.py make.
//
// Lengths are in cells of a glyph's distance field, from the left end of the text's baseline.
#include "coverage.glsl"
#include "records.glsl"

const float CAP_HEIGHT = 0.66 * GLYPH_EM;
const float STROKE = 0.13 * GLYPH_EM;
const vec2 LETTER_FADE = vec2(0.14, 0.32) * GLYPH_EM; // cells a sample, over which letters merge

float text_width(Sign text) {
    return 3.0 * float(text.columns);
}

// The distance into the nearest stroke, and its gradient. `first` is where the signs start.
vec3 distance_into_text(TABLE table, int first, Sign text, vec2 point) {
    vec2 last = vec2(text_width(text), 3.0 * float(GLYPH_ROWS)) - 0.001;
    vec2 at = clamp(point + vec2(0.0, GLYPH_BASELINE), vec2(0.0), max(last, vec2(0.0)));
    ivec2 block = ivec2(at / 3.0);
    int word = text.first_word + block.x;
    uvec4 columns = table_texel(table, table_place(first + (word >> 2)));
    uvec2 pair = (word & 2) == 0 ? columns.xy : columns.zw;
    int column = int((word & 1) == 0 ? pair.x : pair.y);
    uvec4 rows = table_texel(table, table_place(first + column + block.y));

    vec2 in_block = at - 3.0 * vec2(block), cell = min(floor(in_block), vec2(2.0));
    pair = cell.y < 1.0 ? rows.xy : cell.y < 2.0 ? rows.yz : rows.zw;
    uvec4 shifts = uvec4(uint(8.0 * cell.x)) + uvec4(0u, 8u, 0u, 8u);
    vec4 corners = vec4((pair.xxyy >> shifts) & uvec4(255u)) / GLYPH_LEVELS - GLYPH_REACH;
    vec2 share = in_block - cell;
    vec2 across = mix(corners.xz, corners.yw, share.x), up = mix(corners.xy, corners.zw, share.y);
    return vec3(mix(up.x, up.y, share.x), up.y - up.x, across.y - across.x);
}

// The share of a pixel that is ink. Letters too small for it merge into a band with as much ink,
// as they do when `detail` falls to 0.
float lettering(TABLE table, int first, Sign text, vec2 point, vec2 blur, float detail) {
    float width = max(text_width(text), 1.0);
    float band = within(vec4(0.0, 0.0, width, CAP_HEIGHT), point, blur) * text.ink
               / (width * CAP_HEIGHT);
    float distinct = detail * (1.0 - smoothstep(LETTER_FADE.x, LETTER_FADE.y, max(blur.x, blur.y)));
    if (distinct == 0.0 || text.columns == 0) return band;

    vec3 into = distance_into_text(table, first, text, point);
    vec2 slant = abs(into.yz) + 0.05;
    float across = length(slant * blur) / length(slant); // the pixel, across the stroke's edge
    vec2 edges = clamp(0.5 + vec2(into.x, min(into.x, 0.5 * STROKE) - STROKE) / across, 0.0, 1.0);
    float between_ends = clamp(min(point.x, width - point.x) / blur.x + 1.0, 0.0, 1.0);
    return mix(band, (edges.x - edges.y) * between_ends, distinct);
}
