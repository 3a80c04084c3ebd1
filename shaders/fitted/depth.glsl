// From the depth buffer back to the scene.
#include "../camera.glsl"

uniform sampler2D depth;
uniform mat4 clip_from_world;
uniform bool has_ground;

const float T_OF_SKY = 1e9;

Ray ray_through(ivec2 pixel) {
    vec3 centre = vec3(vec2(pixel) + 0.5, 1.0);
    return Ray(origin_from_pixel * centre, direction_from_pixel * centre);
}

// How far along a pixel's ray a value of the buffer lies. The ground is not rasterised, so where
// the buffer is empty that is looked for, at its `level`.
float t_at_depth(Ray ray, float stored, float level) {
    if (stored == 1.0) {
        float height = ray.origin.z - level;
        bool meets = has_ground && height > 0.0 && ray.direction.z < -1e-5;
        return meets ? -height / ray.direction.z : T_OF_SKY;
    }
    vec2 origin = (clip_from_world * vec4(ray.origin, 1.0)).zw;
    vec2 direction = (clip_from_world * vec4(ray.direction, 0.0)).zw;
    float z = 2.0 * stored - 1.0;
    return max((origin.x - z * origin.y) / (z * direction.y - direction.x), 1e-3);
}
