#version 330 core
// Cornices, balconies and the like.
#include "../interior/light_trim.glsl"
#include "outline.glsl"
#include "world.glsl"

uniform sampler2D base_color;

in vec3 copy_point;
in vec3 copy_normal;
in vec4 vertex_uvs;
in vec4 vertex_color;

layout(location = 0) out vec4 result;
layout(location = 1) out float outline;

void main() {
    vec3 albedo = texture(base_color, vertex_uvs.xy).rgb * vertex_color.rgb;
    // From a finer level than usual, as in `alpha_to_cut`.
    if (texture(base_color, vertex_uvs.xy, -2.0).a < 0.5) discard;

    Lighting lighting = scene_lighting();
    vec3 normal = normalize(gl_FrontFacing ? copy_normal : -copy_normal);
    vec3 shade =
        light_at_paint(building_table, material_table, light_map, lighting, copy_point, normal);
    Material material = material_at(lighting, PART_MODEL, copy_point, normal, albedo);

    Ray ray = pixel_ray();
    Layer layer = light_trim(lighting, material, copy_point, normalize(ray.direction),
                             distance(copy_point, ray.origin), shade,
                             sun_visible(copy_point, normal));
    result = vec4(layer.radiance, 0.0);
    outline = -1.0 - crease_number(copy_normal);
}
