#version 330 core
// The sky and the ground, behind everything else.
#include "../camera.glsl"
#include "../interior/street.glsl"
#include "sky_source.glsl"

uniform sampler2D buildings_plan; // 1 where a building stands
uniform vec4 plan_from_scene;     // scale, then offset
uniform sampler2D see_through;    // 0 where a building is known to hide all of this
uniform bool has_ground;
uniform vec3 ground_color, grass_color;
uniform vec3 streets;             // block size, and street width or 0
uniform vec4 town;                // the rectangle that has streets
uniform vec2 ground_origin;       // keeps the patterns on the scene's own origin
uniform float sample_width;

out vec4 result;

// The share of the ground within about `reach` metres that is built on.
float built_on(vec2 point, float reach) {
    vec2 uv = point * plan_from_scene.xy + plan_from_scene.zw, tap = 0.45 * reach * plan_from_scene.xy;
    float mip = log2(reach * plan_from_scene.x * float(textureSize(buildings_plan, 0).x));
    return 0.25 * (textureLod(buildings_plan, uv + tap * vec2(1.0, 0.4), mip).r
                 + textureLod(buildings_plan, uv - tap * vec2(1.0, 0.4), mip).r
                 + textureLod(buildings_plan, uv + tap * vec2(-0.4, 1.0), mip).r
                 + textureLod(buildings_plan, uv - tap * vec2(-0.4, 1.0), mip).r);
}

vec3 ground(Ray ray, float t) {
    const vec3 UP = vec3(0, 0, 1);
    vec3 point = ray.origin + t * ray.direction;
    vec2 across = pixel_step(ray, t, UP, 0).xy, up = pixel_step(ray, t, UP, 1).xy;
    vec2 blur = sqrt(across * across + up * up) * sample_width + 1e-3;
    vec2 on_ground = point.xy + ground_origin;

    Paving paving = paving_at(noise, on_ground, blur, ground_color);
    // Buildings stand on paving. With streets, a block is all paved or all park.
    bool has_streets = streets.z > 0.0;
    vec2 to_middle = (0.5 - fract(on_ground / streets.xy)) * streets.xy;
    float settled = has_streets ? built_on(point.xy + to_middle, 0.2 * min(streets.x, streets.y))
                                : built_on(point.xy, 16.0);
    float paved = smoothstep(0.01, 0.05, settled);
    vec3 grass = grass_at(noise, on_ground, blur, grass_color);
    Street road = Street(mix(grass, paving.albedo, paved), 0.0);
    if (has_streets) {
        road = street(on_ground, blur, streets.xy, streets.z, paving, road.albedo);
        float inside = within(town + (0.5 * streets.z + PAVEMENT) * vec4(-1, -1, 1, 1), point.xy, blur);
        road = Street(mix(grass, road.albedo, inside), road.lamps * inside);
    }

    float near = built_on(point.xy, 5.0);
    vec3 sun = sun_color * max(sky.to_sun.z, 0.0) * sun_visible(point, UP);
    vec3 light = sun + ambient_light(ambient, UP) * (1.0 - 0.9 * min(near, 0.6))
               + street_glow * (0.12 + 8.0 * near + 6.0 * road.lamps);
    return road.albedo * light;
}

void main() {
    if (texelFetch(see_through, ivec2(gl_FragCoord.xy), 0).r == 0.0) discard;
    Ray ray = pixel_ray();
    vec3 direction = normalize(ray.direction);
    float height = ray.origin.z - ground_level;
    vec3 color;
    if (has_ground && direction.z < -1e-5 && height > 0.0) {
        float t = -height / ray.direction.z;
        // Past the buildings the ground melts into the horizon, however thin the haze.
        float past = length((ray.origin + t * ray.direction).xy) - 0.7 / plan_from_scene.x;
        float seen = clear_of_haze(t * length(ray.direction))
                   * exp(-max(past, 0.0) / (700.0 + 22.0 * height));
        color = mix(horizon_color(sky, direction), ground(ray, t), seen);
    } else {
        float pixel = max(pixel_cone.y, 1e-4), off_sun = distance(direction, sky.to_sun);
        color = sky_toward(direction, pixel);
#ifndef SKY_PICTURE
        color += 12.0 * sun_color * clamp((0.007 - off_sun) / pixel + 0.5, 0.0, 1.0);
#endif
    }
    result = vec4(color, 0.0);
}
