#version 330 core
// The fitted layout's passes other than `color`. They locate, trace and find materials by the same
// functions, but with one ray a pixel, and with furniture traced at any distance.
// Alpha is SEES_THROUGH where the ray leaves by a corner room's other window.
#include "../inspect.glsl"
#include "../interior/room_material.glsl"
#include "world.glsl"

layout(location = 0) out vec4 result;

const float FITTED = -1.0;

// `metres` is from the building's surface.
void show(inout Inspection seen, Surface surface, Material material, float metres) {
    seen.albedo = material.albedo;
    seen.normal = material.normal;
    seen.t = surface.t + metres / surface.stretch;
}

// A sheet in front of what has been found. It counts as met where it is more than half solid.
void show_in_front(inout Inspection seen, Surface surface, Material sheet, float coverage,
                   bool met, float metres) {
    vec3 albedo = mix(seen.albedo, sheet.albedo, coverage);
    if (met) show(seen, surface, sheet, metres);
    seen.albedo = albedo;
}

// Fills in what lies behind the glass. Returns false if that is the open air.
bool look_inside(Lighting lighting, Surface surface, Style style, Room room, BayPoint here,
                 inout Inspection seen) {
    RoomRay ray = trace_room(surface, room, vec2(0.0));
    WallPlace place = wall_place(pictures, surface, room, ray);
    int number = surface.face.first_room + surface.cell.room;
    vec3 cell = vec3(float(surface.place.x) - bay_in_room(surface), 0.0, surface.place.y);
    seen.in_room = true;
    seen.room = vec3(number & 0xffff, number >> 16, room.type_index);
    seen.entry = ray.entry + cell;
    seen.direction = ray.direction;
    seen.hit = ray.wall;
    seen.hit.room += cell;
    seen.hit.walls_ahead += cell;
    seen.hit.point += cell;
    seen.uv = place.uv;
    seen.mip = place.mip;

    bool lamp_on = own_lamp(lighting, surface, room) > 0.0;
    float t = ray.wall.t;
    show(seen, surface, wall_material(pictures, lighting, surface, room, ray, place, lamp_on), t);
    if (HAS_FURNITURE && room.type.furnished) {
        FurnitureHit hit = furniture_along(furniture_table, room, ray);
        seen.cost = float(hit.cost);
        if (hit.triangle >= 0) {
            FurniturePlace on = furniture_place(furniture_table, room, ray, hit.triangle);
            on.normal = on.flat_normal;
            t = on.t;
            show(seen, surface,
                 furniture_material(furniture_atlas, lighting, surface, room, ray, on), t);
        }
    }

    Cards cards = cards_along(pictures, room, ray, place.mip);
    vec3 card_normal = world_normal(room, ray, vec3(0.0, -sign(ray.own_direction.y), 0.0));
    Material card = sheet_material(lighting, PART_FURNITURE, surface.point + cards.t * surface.view,
                                   card_normal, cards.color);
    show_in_front(seen, surface, card, cards.color.a, cards.t < t, cards.t);

    Blind blind = blind_at(room, surface.cell, here, 0);
    float depth = here.bay.depths.z + BLIND_GAP;
    bool open = blind.kind == NO_BLIND || contains(blind.clear, here.point + surface.slope * depth);
    vec4 cloth = cloth_color(pictures, surface, room, here, blind, float(open), 1.0);
    show_in_front(seen, surface,
                  sheet_material(lighting, PART_BLIND, surface.point, -ray.axes[1], cloth), cloth.a,
                  cloth.a > 0.5, depth * length(vec3(surface.slope, 1.0)));

    if (min(t, cards.t) < ray.wall.t || cloth.a > 0.5 || !meets_facade(surface, ray)) return true;
    Opening opening =
        opening_at(pictures, facade_pictures, surface, style, room, ray.wall, ray.direction, 0.0);
    return opening.clear < 0.5;
}

// Returns false if the ray goes right through the building.
bool look_at_facade(Lighting lighting, Surface surface, Style style, inout Inspection seen) {
    Room room = room_at(material_table, surface, style);
    Entrance entrance = locate_entrance(surface, style, room.seed, 1.0, vec2(1e-4));
    BayPoint here = entrance.here;
    FacadeHit hit = entrance_hit(entrance, surface.slope);
    Palette palette = palette_at(noise, facade_pictures, lighting, surface, style, entrance,
                                 hit.depth, hit.normal.xz, room.seed, Detail(1.0, 1.0));
    Material material = relief_material(lighting, surface, here, hit, palette);
    show(seen, surface, material, hit.depth * length(vec3(surface.slope, 1.0)));

    vec4 picture = facade_picture_here(facade_pictures, surface, style, entrance);
    Board board = board_at(material_table, surface, style, here.bay, room.type, room.seed, 1.0);
    bool solid = hit.part != PART_GLASS || picture.a > 0.5 || board.share > 0.5
              || look_inside(lighting, surface, style, room, here, seen);
    Material painted =
        sheet_material(lighting, PART_WALL, surface.point, surface.face.normal, picture);
    show_in_front(seen, surface, painted, picture.a, false, 0.0);
    Material lettered =
        sheet_material(lighting, PART_TRIM, surface.point, surface.face.normal, board_color(board));
    show_in_front(seen, surface, lettered, board.share, false, 0.0);
    return solid;
}

void main() {
    int face = face_here();
    if (face < 0) discard;
    Lighting lighting = scene_lighting();
    Surface surface = locate(building_table, face, camera_ray());
    Style style = style_of(material_table, surface);

    Inspection seen;
    seen.in_room = false;
    seen.cost = 0.0;
    bool solid = true;
    if (is_plain(surface.face)) {
        Cladding cladding = plain_cladding(noise, facade_pictures, lighting, surface, style);
        show(seen, surface, plain_material(lighting, surface, cladding), 0.0);
    } else {
        solid = look_at_facade(lighting, surface, style, seen);
    }
    result = solid ? inspect(seen, FITTED) : vec4(0.0, 0.0, 0.0, SEES_THROUGH);
}
