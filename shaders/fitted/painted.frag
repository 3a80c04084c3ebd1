#version 330 core
// The parts of a model that are not glass, in their own colours.
#include "../inspect.glsl"
#include "../interior/light_facade.glsl"
#include "world.glsl"

uniform sampler2D base_color;

in vec3 point;
flat in vec3 face_normal;
in vec2 texture_uv;
in vec3 vertex_color;

layout(location = 0) out vec4 result;

void main() {
    Lighting lighting = scene_lighting();
    Ray ray = pixel_ray();
    vec3 normal = faceforward(face_normal, ray.direction, face_normal);
    Material material = material_at(lighting, PART_MODEL, point, normal,
                                    texture(base_color, texture_uv).rgb * vertex_color);
#ifdef INSPECT
    Inspection seen;
    seen.albedo = material.albedo;
    seen.t = dot(point - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    seen.normal = material.normal;
    seen.in_room = false;
    result = inspect(seen, -1.0);
#else
    Layer layer = light_plain(lighting, material, point, normalize(ray.direction),
                              distance(point, ray.origin), sun_visible(point, normal));
    result = vec4(layer.radiance, 0.0);
#endif
}
