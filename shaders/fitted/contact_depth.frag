#version 330 core
// For contact.frag, at half size: t along each ray, which is negative on what casts contact shade.
// Only painted things do, as the light map has the shade of the buildings' faces.
#include "depth.glsl"
#include "world.glsl"

layout(location = 0) out float result;

void main() {
    ivec2 pixel = 2 * ivec2(gl_FragCoord.xy);
    float t = t_at_depth(ray_through(pixel), texelFetch(depth, pixel, 0).r, ground_level);
    result = texelFetch(faces, pixel, 0).r < 0.0 ? -t : t;
}
