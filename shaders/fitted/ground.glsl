// The ground: paving near buildings, grass away from them, and with STREETS a grid of roads.
// It reads `noise` and the uniforms of lighting.glsl, so include it after them.
#include "../interior/layer.glsl"
#include "../interior/spill.glsl"
#include "../interior/sky.glsl"
#include "../interior/street.glsl"

uniform sampler2D buildings_plan; // 1 where a building stands
uniform float plan_scale;         // from metres to its texture coordinates, about the middle
uniform vec3 grass_color;
uniform vec3 streets;             // block size, and street width
uniform vec4 town;                // the rectangle that has streets
uniform vec2 ground_origin;       // keeps the patterns on the scene's own origin

// The share of the ground within about `reach` metres that is built on.
float built_on(vec2 point, float reach) {
    vec2 uv = point * plan_scale + 0.5, tap = vec2(0.45 * reach * plan_scale);
    float mip = log2(reach * plan_scale * float(textureSize(buildings_plan, 0).x));
    return 0.25 * (textureLod(buildings_plan, uv + tap * vec2(1.0, 0.4), mip).r
                 + textureLod(buildings_plan, uv - tap * vec2(1.0, 0.4), mip).r
                 + textureLod(buildings_plan, uv + tap * vec2(-0.4, 1.0), mip).r
                 + textureLod(buildings_plan, uv - tap * vec2(-0.4, 1.0), mip).r);
}

Street ground_at(vec2 point, vec2 blur) {
    vec2 on_ground = point + ground_origin;
    Paving paving = paving_at(noise, on_ground, blur, ground_color);
    vec3 grass = grass_at(noise, on_ground, blur, grass_color);
#ifdef STREETS
    // A block is all paved or all park.
    vec2 middle = point + (0.5 - fract(on_ground / streets.xy)) * streets.xy;
    float paved = smoothstep(0.01, 0.05, built_on(middle, 0.2 * min(streets.x, streets.y)));
    Street road =
        street(on_ground, blur, streets.xy, streets.z, paving, mix(grass, paving.albedo, paved));
    float inside = within(town + (0.5 * streets.z + PAVEMENT) * vec4(-1, -1, 1, 1), point, blur);
    return Street(mix(grass, road.albedo, inside), road.lamps * inside);
#else
    return Street(mix(grass, paving.albedo, smoothstep(0.01, 0.05, built_on(point, 16.0))), 0.0);
#endif
}

float t_of_ground(PixelRay ray) {
    return (ground_level - ray.origin.z) / ray.direction.z;
}

// `sunlit` is 0 in the shadow of a building.
Layer light_ground(PixelRay ray, float sunlit) {
    const vec3 UP = vec3(0, 0, 1);
    const mat3 LEVEL = mat3(vec3(1, 0, 0), -UP, vec3(0, 1, 0));
    Lighting lighting = scene_lighting();
    float height = ray.origin.z - ground_level, t = t_of_ground(ray);
    vec3 point = ray.origin + t * ray.direction;
    Street ground = ground_at(point.xy, blur_on_plane(ray, t, LEVEL, UP, ray.direction.z) + 1e-3);

    vec3 sun = sun_color * max(sky_to_sun.z, 0.0) * sunlit;
    vec3 shade = light_at_ground(building_table, material_table, light_map, lighting, point);

    // Past the buildings the ground melts into the horizon, however thin the haze.
    float past = max(length(point.xy) - 0.7 / plan_scale, 0.0);
    float clear = clear_of_haze(lighting, ray.origin.z, t * length(ray.direction))
                * exp(-past / (700.0 + 22.0 * height));
    Layer horizon = Layer(horizon_color(lighting.sky, normalize(ray.direction)), vec3(0.0), 0.0);
    return mix_layers(horizon, lit_layer(matte(PART_MODEL, point, UP, ground.albedo), shade, sun),
                      clear);
}
