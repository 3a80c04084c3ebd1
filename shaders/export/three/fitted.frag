#version 330 core
// Buildings in the fitted layout.
#include "lighting.glsl"

#define SUN_VISIBLE_AT(point, normal) interiors_sun_visible(y_up(point), y_up(normal))
#include "../../interior/shade.glsl"

vec3 interiors_radiance(interiors_Fragment here) {
    PixelRay ray = ray_to(here);
    Layer layer = shade(building_table, material_table, furniture_table, noise, reflections, pictures,
                        wall_lights, furniture_atlas, light_field, far_rooms, facade_pictures,
                        lighting_at(here), int(here.face + 0.5), ray,
                        interiors_sun_visible(here.point, here.normal));

    // One opaque draw cannot know what stands beyond a corner room, so that shows what glass mirrors.
    vec3 beyond = textureLod(reflections, octahedral_from_direction(ray.direction), 0.0).rgb;
    return layer.radiance + layer.transmittance * beyond;
}
