// A tree or a lamp post, as one of an engine's painted meshes. Include it after fitted/paint.glsl
// and the samplers.
#include "../interior/light_planted.glsl"

Layer planted_layer(Lighting lighting, PixelRay ray, PaintPoint here, float sun_visible) {
    vec2 traits = here.uvs.zw;
    vec3 albedo = texture(base_color, here.uvs.xy, -1.0).rgb
                * here.color.rgb * planted_tint(noise, here.point, traits);
    Material material = matte(PART_MODEL, here.point, normalize(here.normal), albedo);
    vec3 ambient =
        light_at_planted(building_table, light_map, lighting, here.point, material.normal, traits);
    return light_planted(lighting, material, traits, normalize(ray.direction),
                         distance(here.point, ray.origin), ambient, sun_visible);
}
