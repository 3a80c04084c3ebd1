// Tables of records, stored as textures of 32-bit words.
#include "constants.glsl"

// An engine with no integer textures defines TABLE as another sampler, and its own table_texel.
#ifndef TABLE
#define TABLE usampler2D
uvec4 table_texel(TABLE table, ivec2 place) {
    return texelFetch(table, place, 0);
}
#endif

ivec2 table_place(int texel) {
    return ivec2(texel & (TABLE_WIDTH - 1), texel >> TABLE_SHIFT);
}
