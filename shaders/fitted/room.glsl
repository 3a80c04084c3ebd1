// Which room is in a cell. All of it comes from a hash of the room's number.
#include "tables.glsl"
#include "../interior/blinds.glsl"

uniform vec3 lit_shares; // homes, offices, shops

struct Room {
    uint hash;
    int type_index;
    RoomType type;
    vec3 size;    // metres, in the cell's axes
    float excess; // see excess_width
    Orientation turned;
    vec3 tint;
    int blind;
    vec2 blind_dice;
};

uint room_hash(Face face, int number) {
    return hash(uint(number), face.seed);
}

bool is_shop(Face face, int storey) {
    return face.shops && storey == 0;
}

float lit_share(Face face, int storey) {
    return is_shop(face, storey) ? lit_shares.z : face.offices ? lit_shares.y : lit_shares.x;
}

Room room_in(Face face, Cell cell, int storey, Look look) {
    Room room;
    room.hash = room_hash(face, cell.room);
    uint second = hash(room.hash + 1u);
    vec4 dice = chances(hash(room.hash + 2u)), more = chances(second);
    bool shop = is_shop(face, storey);
    ivec2 types = shop ? face.street_rooms : face.rooms;
    room.type_index = types.x + choice(second, types.y);
    room.type = room_type_at(room.type_index);

    float depth = room.type.depth + room.type.depth_in_widths * cell.size.x;
    depth = cell.open != 0 ? cell.size.y : min(depth, cell.size.y);
    room.size = vec3(cell.size.x, depth, face.room_size.y);
    room.excess = excess_width(((cell.turn & 1) == 0 ? room.size.x : room.size.y) / room.size.z,
                               room.type.aspect);
    room.turned = orientation(cell.turn, cell.open, look.varied && (second & 1u) == 1u);
    room.blind_dice = dice.zw;

    vec3 hue = cos(6.2832 * (dice.z + vec3(0.0, 0.33, 0.67)));
    room.tint = look.varied ? 0.94 + 0.11 * hue * fract(dice.w * 16.0) : vec3(1.0);
    int blind = more.y < 0.3 ? ROLLER : more.y < (face.offices ? 1.0 : 0.42) ? SLATS : CURTAINS;
    room.blind = look.varied && !shop && more.x < look.blinds ? blind : NO_BLIND;
    return room;
}

// Window `index` from the left, on one of the cell's sides.
uint window_hash(Room room, Cell cell, int side, float index) {
    return hash(room.hash + uint(8 + 4 * int(index) + ((side + cell.turn) & 3)));
}

// From a cell's axes to the scene's.
mat3 cell_axes(Face face, Cell cell) {
    return face.axes * mat3(axes_along(cell.plan.zw * axes_along(face.plan.zw)));
}
