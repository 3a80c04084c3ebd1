#version 330 core
// Finds the furniture in near rooms, and whether it hides the sun, for color.frag to shade.
// This is a pass of its own because a loop of dependent fetches needs many pixels in flight, and a
// GPU has room for few of a shader as large as that one.
#include "interior.glsl"
#include "outdoors.glsl"

out float result; // twice the triangle, counted from 1, plus 1 if furniture shadows the point

void main() {
    result = 0.0;
    int face_index = face_here();
    if (face_index < 0) return;
    Surface it = surface_at(face_index);
    if (it.cell.size.y == 0.0 || nearness(it) == 0.0) return;
    Room room = room_in(it.face, it.cell, it.place.y, it.look);
    vec4 clear = past_blind(it.bay, passage(it.bay, it.slope).to_glass,
                            blind_at(it, room, it.bay, 0, it.window), it.slope);
    if (room.type.furnished < 0 || within(clear, it.in_bay, it.blur) == 0.0) return;

    Sight sight = sight_into(it, room, middle_of_open_part(it, clear));
    vec3 to_sun = own_direction(room.turned, sky.to_sun * sight.axes / room.size);
    bool sunny = sun_color.r > 0.0 && (it.cell.open != 0 || dot(sky.to_sun, it.face.normal) > 0.0);
    vec2 window_heights = it.bay.window.yw / room.size.z + vec2(-0.05, 0.05);

    FurnitureHit seen = furniture_along(room, sight.own_entry, sight.own_direction, sight.wall.t, false);
    result = float(2 * (seen.triangle + 1));
    if (!sunny) return;

    // Most points cannot see the sun through any window, and need no shadow ray.
    vec3 point = clamp(sight.own_entry + (seen.t - 0.004) * sight.own_direction, 0.0, 1.0);
    WallHit exit = first_wall_of(vec3(0.0), point, to_sun);
    int side = side_of(exit.axis, to_sun);
    if (side < 0 || (room.turned.open >> side & 1) == 0) return;
    if (exit.point.z < window_heights.x || exit.point.z > window_heights.y) return;
    vec3 normal = triangle_row(furniture_triangles, max(seen.triangle, 0), 2).xyz;
    bool turned_away = dot(normal, to_sun) * dot(normal, sight.own_direction) > 0.0;
    bool shadowed = seen.triangle >= 0 && turned_away;
    if (!shadowed) shadowed = furniture_along(room, point, to_sun, exit.t, true).triangle >= 0;
    result += float(shadowed);
}
