#version 330 core
// The fitted layout's passes other than `color`: one ray per pixel, and furniture at any distance.
// Alpha is SEES_THROUGH where the ray leaves by a corner room's other window.
#include "../inspect.glsl"
#include "../interior/color.glsl"
#include "../interior/light.glsl"
#include "interior.glsl"

uniform sampler2D noise;

out vec4 result;

const float FITTED = -1.0;

// Fills in what lies behind the glass. Returns false if that is the open air.
bool look_inside(Surface it, inout Inspection seen) {
    Room room = room_in(it.face, it.cell, it.place.y, it.look);
    Sight sight = sight_into(it, room, it.in_bay);
    int number = it.face.first_room + it.cell.room;
    vec3 cell = vec3(it.place.x, 0.0, it.place.y);
    seen.in_room = true;
    seen.room = vec3(number & 0xffff, number >> 16, room.type_index);
    seen.entry = sight.entry + cell;
    seen.direction = sight.direction;
    seen.hit = sight.wall;
    seen.hit.room += cell;
    seen.hit.walls_ahead += cell;
    seen.hit.point += cell;
    seen.uv = sight.uv;
    seen.mip = sight.mip;

    bool lamp_on = lamp_is_on(room.hash, lit_share(it.face, it.place.y)) > 0.0;
    vec3 albedo = wall_albedo(it, room, sight, lamp_on);
    vec3 normal = -sight.wall.axis * sign(sight.direction);
    float t = sight.wall.t;
#ifdef FURNITURE
    if (room.type.furnished >= 0) {
        FurnitureHit hit = furniture_along(room, sight.own_entry, sight.own_direction, t, false);
        seen.cost = float(hit.cost);
        if (hit.triangle >= 0) {
            albedo = linear_from_srgb(furniture_texel(room, furniture_uv(furniture_triangles, hit), 0));
            normal = furniture_normal(room, sight, hit, false);
            t = hit.t;
        }
    }
#endif
    Cards cards = cards_along(room, sight);
    albedo = cards.color.rgb + albedo * (1.0 - cards.color.a);
    if (cards.t < t) {
        t = cards.t;
        normal = vec3(vec2(0.0, -sign(sight.own_direction.y)) * room.turned.own_from_entered, 0.0);
    }

    Blind blind = blind_at(it, room, it.bay, 0, it.window);
    float depth = it.bay.depths.z + BLIND_GAP;
    vec2 on_blind = it.in_bay + it.slope * depth;
    vec4 cloth = blind.kind == NO_BLIND || contains(blind.clear, on_blind)
               ? curtain_picture(room, it.bay, on_blind, it.blur)
               : vec4(blind_albedo(blind, on_blind, it.blur, room.blind_dice), 1.0);
    if (cloth.a > 0.5) {
        t = depth * length(vec3(it.slope, 1.0));
        normal = vec3(0, -1, 0);
    }

    seen.albedo = cloth.rgb + albedo * (1.0 - cloth.a);
    seen.normal = sight.axes * normal;
    seen.t = it.t + t / it.stretch;
    return t != sight.wall.t || !is_facade(it.cell, sight.side)
        || outlook(it, room, sight.side, sight.wall.point, sight.direction, 0.0).clear < 0.5;
}

void main() {
    int face_index = face_here();
    if (face_index < 0) discard;
    Surface it = surface_at(face_index);
    FacadeHit hit = facade_hit(it.bay, passage(it.bay, it.slope), it.in_bay, it.slope);
    vec4 picture = facade_picture(it, it.on_wall / it.face.room_size, it.blur / it.face.room_size);

    Inspection seen;
    vec3 paint = hit.part == TRIM ? it.look.trim : it.look.wall;
    if (it.face.kind >= FACE_ROOF) paint = roof_albedo(it);
    seen.albedo = hit.part == FRAME ? it.look.frame : paint * surface_pattern(it, noise, hit);
    seen.t = it.t + hit.depth * length(vec3(it.slope, 1.0)) / it.stretch;
    seen.normal = hit.normal.y < 0.0 ? it.face.normal : it.face.axes * hit.normal;
    seen.in_room = false;
    seen.cost = 0.0;

    bool solid = hit.part != GLASS || picture.a > 0.5 || look_inside(it, seen);
    seen.albedo = picture.rgb + seen.albedo * (1.0 - picture.a);
    result = solid ? inspect(seen, FITTED) : vec4(0.0, 0.0, 0.0, SEES_THROUGH);
}
