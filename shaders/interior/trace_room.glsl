// Step 2, trace: follow the view ray through the room behind the glass.
#include "facade_material.glsl"
#include "furniture.glsl"
#include "occupant.glsl"

// A ray through a room. Its t is in metres.
struct RoomRay {
    mat3 axes;      // world from the cell's axes
    vec3 entry;     // room space, as entered
    vec3 direction;
    vec3 own_entry; // the room's own space, in which it was furnished
    vec3 own_direction;
    WallHit wall;
};

// `offset` moves the ray from the pixel's centre, in metres along and up the wall.
RoomRay trace_room(Surface surface, Room room, vec2 offset) {
    Face face = surface.face;
    mat2 cell_axes = axes_along(surface.cell.right);
    vec2 right = surface.cell.right * axes_along(face.plan_right);
    RoomRay ray;
    ray.axes = surface.axes
             * mat3(vec3(right, 0.0), vec3(-right.y, right.x, 0.0), vec3(0.0, 0.0, 1.0));

    float along = surface.on_wall.x + offset.x, height = point_in_cell(surface).y + offset.y;
    vec2 plan = (face.plan_origin - surface.cell.start + along * face.plan_right) * cell_axes;
    vec3 normal = face.normal * surface.axes;
    plan.y -= normal.z / normal.y * height; // a wall that leans
    ray.entry = vec3(plan, height) / room.size;
    ray.direction = surface.view * ray.axes / room.size;
    ray.own_entry = own_point(room.turned, ray.entry);
    ray.own_direction = own_direction(room.turned, ray.direction);

    // Floor, step, divide, min. `locate` took the floor, so this room is the unit cube.
    ray.wall = first_wall_of(vec3(0.0), ray.entry, ray.direction);
    return ray;
}

vec3 world_point(Surface surface, Room room, RoomRay ray, vec3 in_room) {
    return surface.point + ray.axes * ((in_room - ray.entry) * room.size);
}

// A sample's width at the wall that the ray meets, in metres.
float width_at_wall(Surface surface, RoomRay ray) {
    return surface.width + surface.spread * ray.wall.t;
}

bool is_facade(Cell cell, int side) {
    return side >= 0 && (((cell.open | 1) >> side) & 1) == 1;
}

// True in a corner room, where the ray meets the inside of its other outer wall.
bool meets_facade(Surface surface, RoomRay ray) {
    return is_facade(surface.cell, side_of(ray.wall.axis, ray.direction));
}

FurnitureHit furniture_along(TABLE furniture, Room room, RoomRay ray) {
    return trace_furniture(furniture, room.type, ray.own_entry, ray.own_direction, ray.wall.t,
                           room.turned.open, false);
}

Cards cards_along(sampler2DArray pictures, Room room, RoomRay ray, float mip) {
    if (!HAS_CARDS) return Cards(vec4(0.0), ray.wall.t);
    return look_at_cards(pictures, room.type.cards.x, room.type.cards.y, room.type.card_depths,
                         ray.own_entry, ray.own_direction, ray.wall.t, room.excess, mip - 0.5);
}

// Whether furniture shadows what the ray has met. `to_sun` is in world space.
bool in_furniture_shadow(TABLE furniture, Surface surface, Style style, Room room, RoomRay ray,
                         FurnitureHit seen, vec3 to_sun) {
    const float CLEAR_OF_SURFACE = 0.004; // metres
    vec3 own_to_sun = own_direction(room.turned, to_sun * ray.axes / room.size);
    vec3 point = clamp(ray.own_entry + (seen.t - CLEAR_OF_SURFACE) * ray.own_direction, 0.0, 1.0);

    // Most points cannot see the sun through any window, and need no shadow ray.
    WallHit exit = first_wall_of(vec3(0.0), point, own_to_sun);
    int side = side_of(exit.axis, own_to_sun);
    vec2 heights = locate_bay(surface, style).bay.window.yw / room.size.z;
    if (side < 0 || ((room.turned.open >> side) & 1) == 0) return false;
    if (exit.point.z < heights.x - 0.05 || exit.point.z > heights.y + 0.05) return false;

    vec3 normal = triangle_at(furniture, max(seen.triangle, 0)).plane.xyz;
    if (seen.triangle >= 0 && dot(normal, own_to_sun) * dot(normal, ray.own_direction) > 0.0)
        return true;
    return trace_furniture(furniture, room.type, point, own_to_sun, exit.t, room.turned.open, true)
        .triangle >= 0;
}

// How much of a beam passes a facade from the inside.
struct Opening {
    float window; // the share that is not wall
    float clear;  // the share that is open air
};

// The beam is `width` metres wide, and leaves the room as `exit` says.
Opening opening_at(sampler2DArray pictures, sampler2DArray facade_pictures, Surface surface,
                   Style style, Room room, WallHit exit, vec3 direction, float width) {
    int side = side_of(exit.axis, direction);
    mat2 axes = axes_along(along_side(side));
    vec2 size = vec2((side & 1) == 0 ? room.size.x : room.size.y, room.size.z);
    vec2 on_side = vec2(((exit.point.xy - 0.5) * axes).x + 0.5, exit.point.z) * size;
    vec2 slope = slope_of(vec3((direction * room.size).xy * axes, direction.z * room.size.z));
    vec2 blur = width * sqrt(1.0 + slope * slope) + 2e-4;

    vec2 bay_size = size / vec2(bays_along(surface, side), 1.0);
    Bay bay = bay_of(style, bay_size, storey_kind(surface, style), true);
    BayPoint window = bay_point(bay, on_side, size.x);
    Footprint beam = footprint(window.point, blur, bay.size);
    Blind blind = blind_at(room, surface.cell, window, side);
    vec4 hole = overlap(vec4(0.0, 0.0, bay.size), reaching(bay.window, slope, bay.depths.z));
    float clear = covered(beam, past_blind(bay, passage(bay, slope).to_glass, blind, slope));
    if (clear > 0.0) clear *= between_bars(bay, window.point, slope, blur);
    clear *=
        1.0 - curtain_picture(pictures, room, bay, window.point + slope * bay.depths.z, blur).a;

    float column = side == 0 ? float(surface.place.x) - bay_in_room(surface) : 0.0;
    vec2 rooms = vec2(column, float(surface.place.y)) + on_side / bay_size;
    float open =
        1.0 - facade_picture(facade_pictures, surface.face, style, rooms, blur / bay_size).a;
    return Opening(covered(beam, hole) * open, clear * open);
}
