#version 330 core
// The light on every face and on the ground, drawn once for each hour in two passes.
#include "world.glsl"
#include "ground.glsl"
#include "light_map.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = light_map_texel(gl_FragCoord.xy);
}
