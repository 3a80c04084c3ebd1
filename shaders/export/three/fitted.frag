#version 330 core
// Buildings in the fitted layout.
#include "../../fitted/sky_source.glsl"
#include "lighting.glsl"

#define SUN_VISIBLE_AT(point, normal) interiors_sun_visible(y_up(point), y_up(normal))
#include "../../interior/shade.glsl"

uniform float bloom_share;
uniform bool has_ground;

// One opaque draw cannot know what stands beyond a corner room. So that shows the sky, and under
// the horizon the ground that glass mirrors.
vec3 beyond(PixelRay ray) {
    vec3 direction = normalize(ray.direction);
    vec3 ground = textureLod(reflections, octahedral_from_direction(direction), 0.0).rgb;
    float below = has_ground ? smoothstep(0.0, 0.03, -direction.z) : 0.0;
    return mix(sky_toward(direction, max(ray.cone.y, 1e-4)), ground, below);
}

// A material cannot see the pixels around it. But a facade filters itself, so the same ray with a
// footprint as wide as the viewer's bloom gives that glow, within each wall.
vec3 blurred(interiors_Fragment here, PixelRay ray, float visible) {
    const float BLOOM_WIDTH = 0.04; // as a share of the picture's height
    ray.cone *= max(BLOOM_WIDTH * here.rows, 1.0);
    Surface surface = locate(building_table, int(here.face + 0.5), ray);
    Style style = style_of(material_table, surface);
    Lighting lighting = lighting_at(here);
    vec3 mirrored = mirrored_roughly(reflections, light_map, lighting, surface);
    return light_facade(building_table, material_table, noise, light_map, pictures, facade_pictures,
                        far_rooms, lighting, surface, style,
                        room_at(material_table, surface, style), mirrored, visible, TIER_FAR)
        .layer.radiance;
}

vec3 interiors_radiance(interiors_Fragment here) {
    PixelRay ray = ray_to(here);
    float visible = interiors_sun_visible(here.point, here.normal);
    Layer layer = shade(building_table, material_table, furniture_table, noise, reflections,
                        light_map, pictures, wall_lights, furniture_atlas, light_field, far_rooms,
                        facade_pictures, lighting_at(here), int(here.face + 0.5), ray, visible);
    vec3 light = layer.radiance;
    if (layer.transmittance > 0.0) light += layer.transmittance * beyond(ray);
    if (bloom_share == 0.0 || is_plain(face_at(building_table, int(here.face + 0.5)))) return light;
    return mix(light, blurred(here, ray, visible), bloom_share);
}
