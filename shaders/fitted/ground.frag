#version 330 core
// The ground, in the shadows of the buildings.
#include "world.glsl"
#include "light_ground.glsl"

layout(location = 0) out vec4 result;

void main() {
    PixelRay ray = camera_ray();
    vec3 point = ray.origin + t_of_ground(ray) * ray.direction;
    float sunlit = sun_visible(point, vec3(0, 0, 1));
    result = vec4(light_ground(scene_lighting(), ray, sunlit).radiance, 0.0);
}
