#version 330 core
// The scene's sky, for a host that has asked for the viewer's light.
#include "../../fitted/sky_source.glsl"
#include "host.glsl"

vec3 interiors_radiance(interiors_Fragment here) {
    PixelRay ray = ray_to(here);
    return sky_toward(normalize(ray.direction), max(ray.cone.y, 1e-4));
}
