// Godot has no textures of 32-bit integers. A table's bytes are an RGBA8 picture instead, with a
// word in each texel, and so four times the rows. Include this before the library.
#include "../../interior/constants.glsl"

#define TABLE sampler2D

uint table_word(sampler2D table, ivec2 place) {
    uvec4 bytes = uvec4(texelFetch(table, place, 0) * 255.0 + 0.5);
    return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

uvec4 table_texel(sampler2D table, ivec2 place) {
    int word = 4 * place.x;
    ivec2 first = ivec2(word & (TABLE_WIDTH - 1), 4 * place.y + (word >> TABLE_SHIFT));
    return uvec4(table_word(table, first), table_word(table, first + ivec2(1, 0)),
                 table_word(table, first + ivec2(2, 0)), table_word(table, first + ivec2(3, 0)));
}
