// A board with a name on it, flush with the building's surface: a shop's fascia, or a rule's sign.
#include "hash.glsl"
#include "lettering.glsl"
#include "locate.glsl"

// What a pixel shows of one.
struct Board {
    float share; // of the pixel
    float ink;   // the part of that which is letters
    vec3 paint;
    vec3 ink_color;
};

// Of a shop's fascia, frames and door. Rooms that a rule gives a sign are one business, so those
// of a building are painted alike.
vec3 shop_paint(Surface surface, uint room_seed) {
    vec4 dice = chances(hash((surface.direction.sign > 0 ? surface.face.seed : room_seed) + 3u));
    vec3 hue = 0.5 + 0.5 * cos(6.2832 * (dice.x + vec3(0.0, 0.3, 0.55)));
    return 0.012 + hue * hue * 0.13 * dice.y;
}

// The most that a board may cover of a room's front, which is `width` metres wide.
vec4 place_for_board(Surface surface, Style style, Bay bay, float width, bool fascia) {
    const float HEIGHT = 0.42;
    if (fascia) return vec4(bay.lintel.xy, width - bay.lintel.x, bay.lintel.w);
    float top = (style.sill_height + style.window_height) * bay.size.y + HEIGHT + 0.04;
    // Only the glass of a model is ours to draw on, so there the board hangs in the window.
    top = surface.face.kind == FACE_PANE ? 0.72 * bay.size.y : min(top, bay.recess.w - 0.02);
    return vec4(0.05 * width, top - min(HEIGHT, 0.2 * bay.size.y), 0.95 * width, top);
}

// Metres to a cell of the lettering. A long name is narrowed a little, and then made smaller.
vec2 fitted_scale(Sign text, vec2 board) {
    float tall = 0.47 * board.y / CAP_HEIGHT;
    float wide = min(tall, max(board.x - 0.8 * board.y, 0.5 * board.x) / (text_width(text) + 1.0));
    return vec2(wide, min(tall, wide / 0.75));
}

// It stands once on a room that spans bays.
Board board_at(TABLE materials, Surface surface, Style style, Bay bay, RoomType type,
               uint room_seed, float detail) {
    int directed = surface.direction.sign;
    bool fascia = storey_kind(surface, style) == SHOP_FRONT && bay.lintel.z > bay.lintel.x;
    if (!HAS_SIGNS || !(fascia || directed > 0)) return Board(0.0, 0.0, vec3(0.0), vec3(0.0));
    uint bits = hash(room_seed + 4u);
    int index = directed > 0 ? directed - 1 : type.words.x + choice(bits, type.words.y);
    Sign text = sign_at(materials, type.first_sign + index);

    vec2 shown = shown_bay(surface) * surface.room_size.x;
    float width = shown.y;
    vec4 place = place_for_board(surface, style, bay, width, fascia);
    vec2 size = max(place.zw - place.xy, 1e-3), scale = fitted_scale(text, size);
    vec2 lettered = scale * vec2(text_width(text), CAP_HEIGHT);
    if (!fascia) size.x = text.columns > 0 ? min(size.x, lettered.x + size.y) : 0.0;
    vec2 point = point_in_cell(surface) + vec2(shown.x, 0.0) - 0.5 * (place.xy + place.zw);

    float share = within(0.5 * vec4(-size, size), point, surface.blur);
    float ink = lettering(materials, type.first_sign, text, (point + 0.5 * lettered) / scale,
                          surface.blur / scale, detail);
    vec2 panel = 0.5 * size - 0.06 * size.y; // inside a moulding, which catches the light
    float moulding = 1.0 - within(vec4(-panel, panel), point, surface.blur) / max(share, 1e-4);
    vec3 paint = shop_paint(surface, room_seed);
    vec3 ink_color = mix(vec3(0.78, 0.76, 0.7), vec3(0.78, 0.6, 0.28), chances(bits).x);
    return Board(share, min(ink, share), mix(paint, 1.5 * paint + 0.02, moulding * detail),
                 ink_color);
}

// Colour times coverage, and coverage.
vec4 board_color(Board board) {
    return vec4(board.paint * (board.share - board.ink) + board.ink_color * board.ink, board.share);
}
