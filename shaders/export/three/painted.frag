#version 330 core
// Props, and the parts of a building's model that have no rooms. With CLEAR, what is seen through.
#include "../../interior/light_paint.glsl"
#include "../../interior/light_trim.glsl"
#include "../../fitted/paint.glsl"
#include "lighting.glsl"
#include "../planted.glsl"

in vec3 interiors_normal;

vec3 interiors_radiance(interiors_Fragment fragment) {
    PaintPoint here = paint_point(z_up(fragment.point), z_up(interiors_normal), fragment.uvs,
                                  fragment.color, gl_FrontFacing);
    if (is_left_out(here)) discard;
    Lighting lighting = lighting_at(fragment);
    PixelRay ray = ray_to(fragment);
#ifdef PLANTED
    vec3 sunward = fragment.point + fragment.to_sun * (0.5 * here.uvs.w); // as in planted.frag
    return planted_layer(lighting, ray, here, interiors_sun_visible(sunward, fragment.to_sun))
        .radiance;
#else
    Coat coat;
    Material material = paint_material(lighting, here, coat);
    vec3 view = normalize(ray.direction);
    float visible = interiors_sun_visible(fragment.point, y_up(facet_normal(here, view)));
    vec3 ambient = light_at_paint(building_table, material_table, light_map, lighting, here.point,
                                  material.normal);
    float metres = distance(here.point, ray.origin);
#ifdef MATTE
    Layer layer = light_trim(lighting, material, here.point, view, metres, ambient, visible);
#else
    Layer layer = light_paint(reflections, lighting, material, coat, here.point, view, metres,
                              ambient, visible);
#endif
    interiors_coverage = 1.0 - layer.transmittance;
    return layer.radiance / max(interiors_coverage, 1e-4);
#endif
}
