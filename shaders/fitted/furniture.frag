#version 330 core
// Finds the furniture in near rooms, and whether it hides the sun, for room.frag to light.
// This is a pass of its own because a loop of dependent fetches needs many pixels in flight, and a
// GPU has room for few of a shader as large as that one.
#include "../interior/light_room.glsl"
#include "../real/rasterised.glsl"
#include "windows.glsl"
#include "world.glsl"

layout(location = 0) out uint result; // twice the triangle, counted from 1, plus 1 in shadow

void main() {
    // A GPU shades pixels in fours, also those that failed the depth test. Their window may be
    // left from an earlier frame, and give a ray that is not a number and walks the whole tree.
    StoredWindow stored = window_here();
    result = 0u;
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
}
