// One material of a model: its uniforms and pictures, which viewer/world/paint.py fills.
// With CLEAR, this is for what can be seen through, and otherwise for what is solid.
#include "../interior/paint.glsl"

uniform sampler2D base_color, normal_map, finish_map, occlusion_map, emission_map;
uniform mat3 base_color_mapping, normal_map_mapping, finish_map_mapping, occlusion_map_mapping;
uniform mat3 emission_map_mapping;
uniform vec4 paint_color;
uniform vec3 paint_emission;
uniform float paint_roughness, paint_metalness, paint_transmission;
uniform float paint_bumps, paint_occlusion; // how strongly those two maps count
uniform bool paint_unlit;
uniform float paint_cutoff; // below 0, alpha blends
uniform float solid_from, counted_from; // the alpha from which it hides, and casts a shadow

// Call it before any branch: it takes differences between neighbouring pixels.
PaintPoint paint_point(vec3 point, vec3 normal, vec4 uvs, vec4 color, bool front) {
    vec3 across = dFdx(normal), up = dFdy(normal);
    return PaintPoint(point, dFdx(point), dFdy(point), uvs, dFdx(uvs), dFdy(uvs), normal,
                      dot(across, across) + dot(up, up), color, front);
}

bool is_cut_out(PaintPoint here, float cutoff) {
    MapPixel pixel = pixel_in(base_color_mapping, here);
    pixel.mapped = pixel.mapped && cutoff > 0.0;
    return paint_color.a * here.color.a * alpha_to_cut(base_color, pixel) < cutoff;
}

// Whether the pixel is not this pass's to draw.
bool is_left_out(PaintPoint here) {
#ifdef CLEAR
    return !is_cut_out(here, solid_from);
#else
    return is_cut_out(here, solid_from);
#endif
}

vec4 map_here(sampler2D map, mat3 mapping, PaintPoint here) {
    return filtered_map(map, pixel_in(mapping, here), HIGH_QUALITY ? 4.0 : 1.0);
}

Material paint_material(Lighting lighting, PaintPoint here, out Coat coat) {
    vec4 color = paint_color * here.color * map_here(base_color, base_color_mapping, here);
    vec4 finish = map_here(finish_map, finish_map_mapping, here);
    float open = map_here(occlusion_map, occlusion_map_mapping, here).r;
    coat = Coat(filtered_roughness(paint_roughness * finish.g, here.bend),
                paint_metalness * finish.b, mix(1.0, open, paint_occlusion), 1.0, 0.0, paint_unlit);
#ifdef CLEAR
    coat.coverage = paint_cutoff < 0.0 ? color.a : step(paint_cutoff, color.a);
    coat.transmission = paint_transmission;
#endif
    vec3 normal = normalize(here.normal);
    vec3 tilt = 2.0 * map_here(normal_map, normal_map_mapping, here).rgb - 1.0;
    normal = bumped(normal, vec3(tilt.xy * paint_bumps, tilt.z), here,
                    pixel_in(normal_map_mapping, here));
    Material material = matte(PART_MODEL, here.point + lighting.scene_origin,
                              here.front ? normal : -normal, color.rgb);
    material.emission = paint_emission * map_here(emission_map, emission_map_mapping, here).rgb;
    custom_material(material);
    return material;
}
