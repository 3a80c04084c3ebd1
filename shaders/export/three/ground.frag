#version 330 core
// The scene's ground, for a host that has asked for it.
#include "lighting.glsl"
#include "../../fitted/light_ground.glsl"

vec3 interiors_radiance(interiors_Fragment here) {
    float sunlit = interiors_sun_visible(here.point, vec3(0.0, 1.0, 0.0));
    return light_ground(lighting_at(here), ray_to(here), sunlit).radiance;
}
