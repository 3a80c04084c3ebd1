// What a ray finds behind the glass.
#include "../real/rasterised.glsl"
#include "surface.glsl"

uniform sampler2DArray pictures;
#ifdef FURNITURE
uniform usampler2D furniture_triangles;
uniform sampler2DArray furniture_atlas;
uniform usampler2D furniture_nodes;
uniform vec2 furniture_switch; // a room's width in pixels: light field below x, triangles above y
#endif

// A ray through a room. Its t is in metres.
struct Sight {
    mat3 axes;      // the cell's, in the scene
    vec3 entry;     // room space, as entered
    vec3 direction;
    WallHit wall;
    int side;       // of the wall, or -1
    vec3 own_entry; // the room's own space
    vec3 own_direction;
    vec3 place;     // (u, v, wall) of the wall's baked light
    vec2 uv;        // and in its picture
    float blur;     // the pixel's width at the wall, in metres
    float mip;
};

// Look through the middle of the part of the pixel that is open, which need not hold its centre.
vec2 middle_of_open_part(Surface it, vec4 clear) {
    return 0.5 * (clamp(it.in_bay - 0.5 * it.blur, clear.xy, clear.zw)
                + clamp(it.in_bay + 0.5 * it.blur, clear.xy, clear.zw));
}

// `in_bay` is where the ray crosses the building's surface.
Sight sight_into(Surface it, Room room, vec2 in_bay) {
    Sight sight;
    sight.axes = cell_axes(it.face, it.cell);
    float along = float(it.place.x) * it.face.room_size.x + it.window * it.bay.size.x + in_bay.x;
    vec2 plan = (it.face.plan.xy - it.cell.plan.xy + along * it.face.plan.zw)
              * axes_along(it.cell.plan.zw);
    vec3 normal = it.face.normal * it.face.axes;
    plan.y -= normal.z / normal.y * in_bay.y; // a wall that leans
    sight.entry = vec3(plan, in_bay.y) / room.size;
    sight.direction = it.view * sight.axes / room.size;

    // Floor, step, divide, min. The floor was taken when the cell was found.
    sight.wall = first_wall_of(vec3(0.0), sight.entry, sight.direction);
#ifdef REAL_TRIANGLES
    sight.wall = rasterised_wall(sight.wall, sight.entry, sight.direction,
                                 transpose(room.turned.own_from_entered));
#endif
    sight.side = side_of(sight.wall.axis, sight.direction);

    sight.own_entry = own_point(room.turned, sight.entry);
    sight.own_direction = own_direction(room.turned, sight.direction);
    vec3 point = clamp(own_point(room.turned, sight.wall.point), 0.0, 1.0);
    vec3 axis = abs(own_direction(room.turned, sight.wall.axis));
    sight.place = picture_place(point, axis, sight.own_direction);
    sight.uv = picture_place(in_proportion(point, room.excess), axis, sight.own_direction).xy;

    float facing = abs(dot(sight.direction * room.size, sight.wall.axis));
    float texels = float(textureSize(pictures, 0).x) * max(room.excess, 1.0)
                 * 2.0 / dot(room.size, 1.0 - sight.wall.axis);
    sight.blur = pixel_width(it.t + sight.wall.t / it.stretch);
    // A little under the true level, as blending two levels blurs.
    sight.mip = log2(0.75 * sight.blur * texels * inversesqrt(max(facing, 1e-4)));
    return sight;
}

bool is_facade(Cell cell, int side) {
    return side >= 0 && ((cell.open | 1) >> side & 1) == 1;
}

// The wall's picture. The inside of a facade has none, and takes the back wall's mean colour.
vec3 wall_albedo(Surface it, Room room, Sight sight, bool lamp_on) {
    bool plain = is_facade(it.cell, sight.side);
    float layer = (lamp_on ? room.type.layers.y : room.type.layers.x) + (plain ? 0.0 : sight.place.z);
    vec3 albedo = textureLod(pictures, vec3(sight.uv, layer), plain ? 16.0 : sight.mip).rgb;
    return sight.wall.axis.z > 0.0 ? albedo : albedo * room.tint;
}

// Blinds give way to the room's own curtain pictures, if it has any.
Blind blind_at(Surface it, Room room, Bay bay, int side, float window) {
    int kind = room.type.curtains.y > 0 ? NO_BLIND : room.blind;
    return blind_of(bay, kind, window_hash(room, it.cell, side, window));
}

// A curtain picture, over the whole window: colour times coverage, and coverage.
vec4 curtain_picture(Room room, Bay bay, vec2 point, vec2 blur) {
#ifdef CARDS
    if (room.blind != NO_BLIND && room.type.curtains.y > 0) {
        vec2 size = bay.window.zw - bay.window.xy, uv = (point - bay.window.xy) / size;
        vec2 texels = blur / size * float(textureSize(pictures, 0).x);
        int layer = room.type.curtains.x + int(room.blind_dice.x * float(room.type.curtains.y));
        return textureLod(pictures, vec3(uv.x, 1.0 - uv.y, layer), log2(max(texels.x, texels.y)));
    }
#endif
    return vec4(0.0);
}

Cards cards_along(Room room, Sight sight) {
#ifdef CARDS
    return look_at_cards(pictures, room.type.cards.x, room.type.cards.y, room.type.card_depths,
                         sight.own_entry, sight.own_direction, sight.wall.t, room.excess,
                         sight.mip - 0.5);
#else
    return Cards(vec4(0.0), sight.wall.t);
#endif
}

// A facade from inside, along a line that crosses it at `point` (in room space).
struct Outlook {
    float window; // the share of the pixel that is not wall
    float clear;  // the share that is open air
};

Outlook outlook(Surface it, Room room, int side, vec3 point, vec3 direction, float blur) {
    mat2 axes = axes_along(along_side(side));
    vec2 size = vec2((side & 1) == 0 ? room.size.x : room.size.y, room.size.z);
    vec2 at = vec2(((point.xy - 0.5) * axes).x + 0.5, point.z) * size;
    vec2 slope = slope_of(vec3((direction * room.size).xy * axes, direction.z * room.size.z));
    vec2 width = blur * sqrt(1.0 + slope * slope) + 2e-4;

    Bay bay = it.bay;
    if (side != 0) bay = bay_of(it.look.style, size, it.storey_kind, true);
    float window = floor(clamp(at.x, 0.0, size.x * 0.99999) / bay.size.x);
    vec2 in_bay = at - vec2(window * bay.size.x, 0.0);
    Footprint pixel = footprint(in_bay, width, bay.size);
    Blind blind = blind_at(it, room, bay, side, window);
    vec4 clear = past_blind(bay, passage(bay, slope).to_glass, blind, slope);
    vec4 opening = overlap(vec4(0.0, 0.0, bay.size), reaching(bay.window, slope, bay.depths.z));

    vec2 rooms = vec2(side == 0 ? it.place.x : 0, it.place.y) + at / size;
    float solid = facade_picture(it, rooms, width / size).a;
    float curtain = curtain_picture(room, bay, in_bay + slope * bay.depths.z, width).a;
    float open = covered(pixel, clear) * (1.0 - curtain);
    if (open > 0.0) open *= between_bars(bay, in_bay, slope, width);
    return Outlook(covered(pixel, opening) * (1.0 - solid), open * (1.0 - solid));
}

#ifdef FURNITURE
// 1 where furniture is triangles, 0 where it is the light field, and a fade between.
float nearness(Surface it) {
#ifdef REAL_TRIANGLES
    if (rasterised_here().w != 0.0) return 1.0;
#endif
    float pixels = beyond ? 0.0 : it.cell.size.x * sample_width / pixel_width(it.t);
    return smoothstep(furniture_switch.x, furniture_switch.y, pixels);
}

FurnitureHit furniture_along(Room room, vec3 origin, vec3 direction, float t_max, bool any_hit) {
#ifdef REAL_TRIANGLES
    vec4 seen = rasterised_here();
    int triangle = int(seen.w) - 1;
    if (!any_hit && seen.w < 0.0) return FurnitureHit(-1, t_max, vec2(0.0), 0);
    if (!any_hit && seen.w > 0.0)
        return FurnitureHit(triangle, distance(seen.xyz, origin) / length(direction),
                            triangle_weights(furniture_triangles, triangle, seen.xyz), 0);
#endif
    return trace_furniture(furniture_nodes, furniture_triangles, room.type.furniture, origin,
                           direction, t_max, room.turned.open, any_hit);
}

// In the cell's axes, on the side that the ray comes from.
vec3 furniture_normal(Room room, Sight sight, FurnitureHit hit, bool smoothed) {
    vec3 plane = triangle_row(furniture_triangles, hit.triangle, 2).xyz;
    vec3 own = smoothed ? smooth_normal(furniture_triangles, hit) : plane;
    own = faceforward(own, sight.own_direction, plane);
    return normalize(vec3(own.xy * room.turned.own_from_entered, own.z) / room.size);
}

// Layer 0 is sRGB albedo, 1 daylight and 2 lamp light, all as stored.
vec3 furniture_texel(Room room, vec2 uv, int layer) {
    return textureLod(furniture_atlas, vec3(uv, 3 * room.type.furnished + layer), 0.0).rgb;
}
#endif
