#version 330 core
// The classes of pixels that each tile has, one bit for each.
#include "../../interior/constants.glsl"

uniform sampler2D classes;

layout(location = 0) out uint result;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * TILE, last = textureSize(classes, 0) - 1;
    uint found = 0u;
    for (int i = 0; i < TILE * TILE; i++) {
        float depth = texelFetch(classes, min(corner + ivec2(i % TILE, i / TILE), last), 0).r;
        found |= 1u << uint(depth / CLASS_DEPTH + 0.5);
    }
    result = found;
}
