#version 330 core
// Finds the furniture in near rooms, and whether it hides the sun, for room.frag to light.
// This is a pass of its own because a loop of dependent fetches needs many pixels in flight, and a
// GPU has room for few of a shader as large as that one.
#include "../interior/light_room.glsl"
#include "../real/rasterised.glsl"
#include "sightings.glsl"
#include "windows.glsl"
#include "world.glsl"

uniform sampler2D light; // of the facade

layout(location = 0) out uint result; // twice the triangle, counted from 1, plus 1 in shadow
layout(location = 1) out uint sighting;

bool is_all_glass(Lighting lighting, Surface surface, Style style) {
    float clear = clear_of_haze(lighting, pixel_ray().origin.z, surface.t * surface.stretch);
    return texelFetch(light, ivec2(gl_FragCoord.xy), 0).a
         > 0.9 * clear * (1.0 - reflectance_of(surface, style));
}

// One number for each wall and each triangle, and another for its part in the furniture's shadow.
int patch_number(RoomRay ray, FurnitureHit hit, bool shadowed) {
    int wall = int(dot(ray.wall.axis, vec3(1.0, 2.0, 3.0)));
    return 2 * (hit.triangle >= 0 ? 4 + hit.triangle : wall) + int(shadowed);
}

void main() {
    // A GPU shades pixels in fours, also those that failed the depth test. Their window may be
    // left from an earlier frame, and give a ray that is not a number and walks the whole tree.
    StoredWindow stored = window_here();
    result = sighting = 0u;
    if (stored.face < 0 || stored.face != face_here() || stored.traced == 0.0) return;

    Lighting lighting = scene_lighting();
    Surface surface = locate(building_table, stored.face, camera_ray());
    Style style = style_of(material_table, surface);
    Room room = room_at(material_table, surface, style);
    RoomRay ray = trace_room(surface, room, stored.window.offset * surface.blur);

    FurnitureHit hit = furniture_along(furniture_table, room, ray);
#ifdef REAL_TRIANGLES
    vec4 seen = rasterised_here();
    if (seen.w != 0.0)
        hit = FurnitureHit(max(int(seen.w), 0) - 1,
                           distance(seen.xyz, ray.own_entry) / length(ray.own_direction), 0);
#endif
    bool shadowed = shadow_strength(lighting, surface, sample_width) > 0.0
        && in_furniture_shadow(furniture_table, surface, style, room, ray, hit, sky_to_sun);
    result = uint(2 * (hit.triangle + 1) + int(shadowed));
    if (is_all_glass(lighting, surface, style))
        sighting = packed_sighting(hit.t, patch_number(ray, hit, shadowed));
}
