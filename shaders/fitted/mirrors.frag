#version 330 core
// What glass mirrors. Tracing it is dear, so a large picture has one of these for four pixels.
// Alpha is 0 where there is no glass, so that a filtered fetch can leave those out.
#include "flatten.glsl"
#include "../interior/mirror.glsl"
#include "world.glsl"

uniform vec2 target_size;

layout(location = 0) out vec4 result;

void main() {
    vec2 pixels = vec2(textureSize(faces, 0)) / target_size;
    vec3 pixel = vec3(gl_FragCoord.xy * pixels, 1.0);
    int face = int(texelFetch(faces, ivec2(pixel.xy), 0).r) - 1;
    result = vec4(0.0);
    if (face < 0) return;

    PixelRay ray = PixelRay(origin_from_pixel * pixel, direction_from_pixel * pixel, screen_right,
                            screen_up, pixel_cone * pixels.y);
    Surface surface = locate(building_table, face, ray);
    Style style = style_of(material_table, surface);
    bool wanted = is_near_glass(surface, style);
    for (int i = 0; i < int(wanted); i++) // a branch that a software renderer can skip
        result = vec4(mirrored_scene(building_table, material_table, reflections, light_map,
                                     far_rooms, scene_lighting(), surface, style, true),
                      1.0);
}
