#version 330 core
// Trees and lamp posts.
#include "../inspect.glsl"
#include "../interior/light_planted.glsl"
#include "world.glsl"

uniform sampler2D base_color;

in vec3 copy_point;
in vec3 copy_normal;
in vec4 vertex_uvs;
in vec3 vertex_color;
in vec3 vertex_light;

layout(location = 0) out vec4 result;
layout(location = 1) out float outline;

void main() {
    // From a finer level than usual, or the leaves of a far tree would all fall below the cutoff.
    vec4 texel = texture(base_color, vertex_uvs.xy, -1.0);
    if (texel.a < 0.5) discard;
    Ray ray = pixel_ray();
    Material material =
        matte(PART_MODEL, copy_point, normalize(copy_normal), texel.rgb * vertex_color);
#ifdef INSPECT
    Inspection seen;
    seen.albedo = material.albedo;
    seen.t = dot(copy_point - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    seen.normal = material.normal;
    seen.in_room = false;
    result = inspect(seen, -1.0);
#else
    // Towards the sun, as a card of leaves does not face the way that it is lit.
    float visible = sun_visible(copy_point + sky_to_sun * (0.5 * vertex_uvs.w), sky_to_sun);
    Layer layer = light_planted(scene_lighting(), material, vertex_uvs.zw, normalize(ray.direction),
                                distance(copy_point, ray.origin), vertex_light, visible);
    result = vec4(layer.radiance, 0.0);
#endif
    outline = NOT_SHADED - floor(vertex_uvs.w + 0.5); // as in painted.frag
}
