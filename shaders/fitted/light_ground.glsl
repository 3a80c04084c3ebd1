// The ground, lit. With WATER, some of it is wet. Include it after the samplers of world.glsl.
#include "../interior/layer.glsl"
#include "../interior/mirror.glsl"
#include "ground.glsl"

float t_of_ground(PixelRay ray) {
    return (ground_level - ray.origin.z) / ray.direction.z;
}

GroundPixel pixel_on_ground(PixelRay ray, float t) {
    vec2 along = ray.direction.xy / ray.direction.z;
    float width = ray.cone.x + ray.cone.y * t;
    return GroundPixel((ray.origin + t * ray.direction).xy,
                       (ray.right.xy - along * ray.right.z) * width,
                       (ray.up.xy - along * ray.up.z) * width);
}

// The ground is flat, but a step down to a road or to water is drawn as it would look. This is the
// share of the pixel in which a line that goes down at `slope` would have met the step's face.
float on_step(Ground ground, GroundPixel pixel, vec2 slope) {
    float reach = 0.5 * ground.depth * clamp(dot(slope, ground.below.outward), 0.0, 9.0);
    return band(abs(ground.below.away + reach), reach, width_along(pixel, ground.below.outward));
}

#ifdef WATER
// Ripples tilt it where they are larger than a pixel, and elsewhere widen the sun's glitter.
Layer mirrored_in_water(Lighting lighting, PixelRay ray, GroundPixel pixel, vec3 sun, bool wanted) {
    vec2 blur = vec2(2.0 * mean_width(pixel));
    vec2 tilt = 0.16 * noise_at(noise, pixel.point, blur, vec2(17.0, 9.0)).yz
              + 0.05 * noise_at(noise, pixel.point, blur, vec2(83.0, 131.0)).zw;
    vec3 view = normalize(ray.direction), normal = normalize(vec3(tilt, 1.0));
    vec3 direction = reflect(view, normal);
    direction.z = max(abs(direction.z), 0.01);
    vec3 around = textureLod(reflections, octahedral_from_direction(direction), 0.0).rgb;
    Surface surface;
    surface.point = vec3(pixel.point, ground_level);
    surface.face.kind = FACE_GROUND;
    surface.face.normal = direction;
    surface.width = mean_width(pixel);
    surface.spread = ray.cone.y + 0.01;
    if (HIGH_QUALITY)
        around = mirrored_along(building_table, material_table, light_map, far_rooms, lighting,
                                surface, direction, around, wanted);
    float sharpness = 900.0 / (1.0 + 12.0 * min(blur.x, 1.0));
    float off_sun = 1.0 - dot(direction, lighting.sky.to_sun);
    vec3 glitter = sun * (0.04 * sharpness * exp(-off_sun * sharpness));
    // A flat sheet mirrors 0.02 from above. Ripples too small to see add to that.
    float share = fresnel(0.07, clamp(-dot(view, normal), 0.04, 1.0));
    return Layer((around + glitter) * share, glitter * share, 1.0 - share);
}
#endif

// `sunlit` is 0 in the shadow of a building.
Layer light_ground(Lighting lighting, PixelRay ray, float sunlit) {
    const vec3 UP = vec3(0, 0, 1);
    float height = ray.origin.z - ground_level, t = t_of_ground(ray);
    vec3 point = ray.origin + t * ray.direction, to_sun = lighting.sky.to_sun;
    GroundPixel pixel = pixel_on_ground(ray, t);
    Ground ground = ground_at(pixel, true);

    vec3 sun = lighting.sun_color * sunlit;
    vec3 shade = light_at_ground(building_table, material_table, light_map, lighting, point)
               + lighting.street_lamp * ground.lamps;
    float shadowed = on_step(ground, pixel, to_sun.xy / max(to_sun.z, 0.01));
    Layer layer = lit_layer(matte(PART_MODEL, point, UP, ground.albedo), shade,
                            sun * (max(to_sun.z, 0.0) * (1.0 - shadowed)));
#ifdef WATER
    layer = mix_layers(
        layer, in_front_of(mirrored_in_water(lighting, ray, pixel, sun, ground.water > 0.0), layer),
        ground.water);
#endif
    vec3 facing = vec3(-ground.below.outward, 0.0);
    Layer riser = lit_layer(matte(PART_MODEL, point, facing, 0.8 * ground_color), 0.55 * shade,
                            sun * max(dot(facing, to_sun), 0.0));
    layer = mix_layers(layer, riser, on_step(ground, pixel, ray.direction.xy / -ray.direction.z));

    // Past the town the ground melts into the horizon, however thin the haze.
    float clear = clear_of_haze(lighting, ray.origin.z, t * length(ray.direction))
                * exp(-metres_past_town(point.xy) / (700.0 + 12.0 * height));
    Layer horizon = Layer(horizon_color(lighting.sky, normalize(ray.direction)), vec3(0.0), 0.0);
    return mix_layers(horizon, layer, clear);
}
