#version 330 core
// The parts of a model that are not glass, in their own colours.
#include "../../interior/light_facade.glsl"
#include "lighting.glsl"

uniform sampler2D base_color;

vec3 interiors_radiance(interiors_Fragment here) {
    Lighting lighting = lighting_at(here);
    PixelRay ray = ray_to(here);
    vec3 point = z_up(here.point), normal = faceforward(z_up(here.normal), ray.direction, z_up(here.normal));
    Material material = material_at(lighting, PART_MODEL, point, normal,
                                    texture(base_color, here.uv).rgb * here.color);
    return light_plain(lighting, material, point, normalize(ray.direction), distance(point, ray.origin),
                       interiors_sun_visible(here.point, y_up(normal))).radiance;
}
