#version 330 core
// The parts of a model that are not glass, in their own colours.
#include "../camera.glsl"
#include "../inspect.glsl"
#include "outdoors.glsl"

uniform sampler2D base_color;

in vec3 point;
flat in vec3 face_normal;
in vec2 texture_uv;
in vec3 vertex_color;

out vec4 result;

void main() {
    Ray ray = pixel_ray();
    vec3 albedo = texture(base_color, texture_uv).rgb * vertex_color;
    vec3 normal = faceforward(face_normal, ray.direction, face_normal);
#ifdef INSPECT
    Inspection seen;
    seen.albedo = albedo;
    seen.t = dot(point - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    seen.normal = normal;
    seen.in_room = false;
    result = inspect(seen, -1.0);
#else
    vec3 sun = sun_color * max(dot(normal, sky.to_sun), 0.0) * sun_visible(point, normal);
    vec3 color = albedo * (sun + open_air_light(point, normal));
    float seen = clear_of_haze(distance(point, ray.origin));
    result = vec4(mix(horizon_color(sky, normalize(ray.direction)), color, seen), 0.0);
#endif
}
