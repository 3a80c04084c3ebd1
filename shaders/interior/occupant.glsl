// Which room is in a cell, with its lamps and blinds. What its direction leaves open comes from a
// hash of its number.
#include "blinds.glsl"
#include "light.glsl"
#include "locate.glsl"
#include "room.glsl"

struct Room {
    uint seed;
    int type_index;
    RoomType type;
    vec3 size;    // metres, in the cell's axes
    float excess; // see excess_width
    Orientation turned;
    vec3 tint;
    int blind;
    vec2 blind_dice;
    float blind_drawn; // or negative, for a length of each window's own
    uint lamp_seed;
    vec3 lamp_tone; // of its lamps, when they are on
};

uint room_seed(Face face, int number) {
    return hash(uint(number), face.seed);
}

// Most offices are lit with their whole storey.
uint lamp_seed(Face face, uint seed, int storey, int use) {
    bool with_storey = face.modern && use == USE_OFFICE && chances(seed).x >= OWN_LAMP_SHARE;
    return with_storey ? hash(uint(storey), ~face.seed) : seed;
}

int room_type_index(Surface surface, uint bits) {
    ivec2 types = surface.direction.rooms;
    uint steps = uint(surface.direction.pick) + uint(surface.place.y) * uint(STOREY_STEP);
    return types.x + (surface.face.modern ? int(steps % uint(types.y)) : choice(bits, types.y));
}

Room room_at(TABLE materials, Surface surface, Style style) {
    Face face = surface.face;
    Cell cell = surface.cell;
    Direction direction = surface.direction;
    bool shop = is_shop(surface), office = direction.use == USE_OFFICE;
    Room room;
    room.seed = room_seed(face, cell.room);
    uint second = hash(room.seed + 1u);
    vec4 dice = chances(hash(room.seed + 2u)), more = chances(second);

    room.type_index = room_type_index(surface, second);
    room.type = room_type_at(materials, room.type_index);

    float depth = room.type.depth + room.type.depth_in_widths * cell.width;
    room.size =
        vec3(cell.width, cell.open != 0 ? cell.depth : min(depth, cell.depth), face.storey_height);
    room.excess = excess_width(((cell.turn & 1) == 0 ? room.size.x : room.size.y) / room.size.z,
                               room.type.aspect);
    room.turned = orientation(cell.turn, cell.open, style.variation && (second & 1u) == 1u);

    vec3 hue = cos(6.2832 * (dice.z + vec3(0.0, 0.33, 0.67)));
    room.tint = style.variation ? 0.94 + 0.11 * hue * fract(dice.w * 16.0) : vec3(1.0);
    int blind = more.y < 0.3 ? ROLLER : more.y < (office ? 1.0 : 0.42) ? SLATS : CURTAINS;
    bool hung = (style.variation && !shop && more.x < style.blinds) || direction.blind_drawn > 1;
    room.blind =
        direction.blind != BLIND_AUTO ? direction.blind - BLIND_NONE : hung ? blind : NO_BLIND;
    room.blind_drawn = float(direction.blind_drawn - 1) / 1000.0;
    room.blind_dice = dice.zw;

    room.lamp_seed = lamp_seed(face, room.seed, surface.place.y, direction.use);
    vec2 tone = chances(hash(room.lamp_seed + 2u)).xy;
    tone.y = shop || direction.lamp == LAMP_ON ? 0.6 + 0.4 * tone.y : tone.y;
    room.lamp_tone = direction.lamp_color.r > 0.0
                   ? direction.lamp_color : lamp_color(tone, shop ? 0.25 : office ? 0.5 : 0.12);
    return room;
}

// The blind in one window, on one of the cell's sides. A room's own curtain pictures replace it.
Blind blind_at(Room room, Cell cell, BayPoint window, int side) {
    int kind = HAS_CARDS && room.type.curtains.y > 0 ? NO_BLIND : room.blind;
    uint which = uint(8 + 4 * int(window.index) + ((side + cell.turn) & 3));
    return blind_of(window.bay, kind, hash(room.seed + which), room.blind_drawn);
}

// A curtain picture, over the whole window: colour times coverage, and coverage.
vec4 curtain_picture(sampler2DArray pictures, Room room, Bay bay, vec2 point, vec2 blur) {
    if (!HAS_CARDS || room.blind == NO_BLIND || room.type.curtains.y == 0) return vec4(0.0);
    vec2 size = bay.window.zw - bay.window.xy, uv = (point - bay.window.xy) / size;
    vec2 texels = blur / size * float(textureSize(pictures, 0).x);
    int layer = room.type.curtains.x + int(room.blind_dice.x * float(room.type.curtains.y));
    return textureLod(pictures, vec3(uv.x, 1.0 - uv.y, float(layer)),
                      log2(max(texels.x, texels.y)));
}

float lit_share(Lighting lighting, int use) {
    vec3 of_uses = lighting.lit_shares;
    return use == USE_SHOP ? of_uses.z : use == USE_OFFICE ? of_uses.y : of_uses.x;
}

// 1 if the room's lamps are on.
float own_lamp(Lighting lighting, Surface surface, Room room) {
    Direction direction = surface.direction;
    if (direction.lamp != LAMP_AUTO) return direction.lamp == LAMP_ON ? 1.0 : 0.0;
    return lamp_is_on(room.lamp_seed, lit_share(lighting, direction.use));
}

int usual_use(Face face, int storey) {
    return face.shops && storey == 0 ? USE_SHOP : face.offices ? USE_OFFICE : USE_HOME;
}

// The same for a neighbour, taken to have no rule: its direction would cost two more fetches.
float lamp_of(Lighting lighting, Face face, int number, int storey) {
    int use = usual_use(face, storey);
    return lamp_is_on(lamp_seed(face, room_seed(face, number), storey, use),
                      lit_share(lighting, use));
}

// The power of a light that looks as it does on this share of a pixel: see tone_weight.
float share_as_seen(float share) {
    return share / (2.6 - 1.6 * share);
}

// 1 if the room's lamps are on. Far away, a pixel's glass belongs to several rooms: blend theirs.
// `glass` is the part of the bay that shows glass, and `glass_share` its share of each axis.
float blended_lamps(TABLE buildings, Lighting lighting, Surface surface, vec2 bay_size, vec4 glass,
                    vec2 glass_share, float own) {
    Face face = surface.face;
    vec2 in_cell = point_in_cell(surface), rooms = surface.blur / surface.room_size;
    vec2 forward = step(0.5 * surface.room_size, in_cell);
    vec2 gap = mix(in_cell + bay_size - glass.zw, surface.room_size - in_cell + glass.xy, forward);
    vec2 other = clamp((0.5 * surface.blur - gap) / (glass_share * surface.blur + 1e-6), 0.0, 1.0);
    other = min(other, max(1.0 - 0.5 * rooms, 0.5));
    float merged = smoothstep(1.0, 3.0, max(rooms.x, rooms.y));
    if (other.x + other.y + merged == 0.0 || surface.direction.lamp != LAMP_AUTO) return own;

    ivec2 last = ivec2(face.columns, face.storeys) - ivec2(1);
    ivec2 next = clamp(surface.place + ivec2(2.0 * forward - 1.0), ivec2(0), last);
    int storey = surface.place.y, rise = next.y - storey;
    int beside = cell_of(buildings, face, ivec2(next.x, storey)).room;
    float level = mix(own, lamp_of(lighting, face, beside, storey), other.x);
    float stacked = mix(lamp_of(lighting, face, surface.cell.room + rise, next.y),
                        lamp_of(lighting, face, beside + rise, next.y), other.x);
    return share_as_seen(
        mix(mix(level, stacked, other.y), lit_share(lighting, surface.direction.use), merged));
}
