#version godot
// Props, and the parts of a building's model that have no rooms. With CLEAR, what is seen through.
shader_type spatial;
render_mode ambient_light_disabled, cull_disabled;
#define PAINTED
#include "fragment.gdshaderinc"
#include "../../interior/light_paint.glsl"
#include "../../interior/light_planted.glsl"
#include "../../interior/light_trim.glsl"
#include "../../fitted/lighting.glsl"
#include "../../fitted/paint.glsl"

uniform sampler2D building_table;
uniform sampler2D material_table;
uniform sampler2D reflections;
uniform sampler2D light_map;
uniform sampler2D noise;
uniform bool two_sided;

#include "../planted.glsl"

// Both sides cast shadows, as a leaf has no back.
bool is_hidden(PaintPoint here, bool in_shadow_map) {
    if (in_shadow_map) return is_cut_out(here, counted_from);
    return is_left_out(here) || !(two_sided || here.front);
}

Layer layer_here(PixelRay ray, PaintPoint here) {
    Lighting lighting = scene_lighting();
#ifdef PLANTED
    return planted_layer(lighting, ray, here, 1.0);
#else
    Coat coat;
    Material material = paint_material(lighting, here, coat);
    vec3 ambient = light_at_paint(building_table, material_table, light_map, lighting, here.point,
                                  material.normal);
    vec3 view = normalize(ray.direction);
    float metres = distance(here.point, ray.origin);
#ifdef MATTE
    return light_trim(lighting, material, here.point, view, metres, ambient, 1.0);
#else
    return light_paint(reflections, lighting, material, coat, here.point, view, metres, ambient,
                       1.0);
#endif
#endif
}

#include "surface.gdshaderinc"
