// Entrances. A door's bay is a window's, opened to the floor, with joinery where the glass was.
#include "hash.glsl"
#include "locate.glsl"

const float JAMB = 0.055, TRANSOM = 0.07, KICK_RAIL = 0.22, DOOR_HEIGHT = 2.1; // metres

struct Door {
    bool present;
    bool panelled; // a home's, of painted wood under a fanlight. The others are glazed
    bool paired;   // of two leaves
    bool framed;   // by a surround of trim
    vec4 leaves;   // in the bay
    float glazed_from; // the height at which their glass starts
    float riser;   // the same for the glass beside them
    vec4 dice;
    float clear; // how much of the bay's glass the joinery leaves, under the pixel
    float metal; // how much of the joinery there is handles and plates
};

// A bay, and the door that it may have.
struct Entrance {
    BayPoint here;
    Door door;
};

// In version 2 each shop has a door in one bay of its front.
bool is_shop_door(Surface surface, uint bits) {
    ivec2 shown = ivec2(shown_bay(surface));
    return surface.face.modern && !surface.direction.door_ruled && surface.cell.turn == 0
        && shown.x == choice(bits, shown.y);
}

// A door in a wall of masonry: up a step, set well back, and with a surround.
Bay with_doorway(Bay bay, float width) {
    const float STEP = 0.14, SURROUND = 0.17;
    float half_width = min(0.5 * width, 0.5 * (bay.recess.z - bay.recess.x) - 0.08);
    float head = min(STEP + DOOR_HEIGHT + 0.5, bay.recess.w - SURROUND);
    bay.window = vec4(0.5 * bay.size.x - half_width, STEP, 0.5 * bay.size.x + half_width, head);
    bay.glass = bay.window + JAMB * vec4(1.0, 0.0, -1.0, -1.0);
    bay.lintel = overlap(bay.recess, bay.window + SURROUND * vec4(-1.0, 0.0, 1.0, 1.0));
    bay.sill = overlap(bay.recess, vec4(bay.lintel.x - 0.06, 0.0, bay.lintel.z + 0.06, STEP));
    bay.depths.y = max(bay.depths.y, bay.depths.x + 0.24);
    bay.depths.z = bay.depths.y + 0.025;
    return bay;
}

// A door in a wall of glass: the window comes down to the floor.
Bay opened_to_floor(Bay bay, float riser) {
    float frame = bay.glass.x - bay.window.x;
    bay.window.yw = vec2(0.0, max(bay.window.w, min(DOOR_HEIGHT + 0.05, bay.recess.w)));
    bay.glass.yw = vec2(min(riser, KICK_RAIL), bay.window.w - frame);
    bay.sill = vec4(0.0);
    return bay;
}

// The share of a pixel in each of four intervals.
vec4 in_intervals(vec4 from, vec4 to, vec4 point, vec4 blur) {
    return clamp((min(to, point + 0.5 * blur) - max(from, point - 0.5 * blur)) / blur, 0.0, 1.0);
}

// The share that is glass in an arched fanlight with three spokes, which fills `frame`.
float in_fan(vec4 frame, vec2 point, vec2 blur) {
    vec2 radii = max(vec2(0.5 * (frame.z - frame.x), frame.w - frame.y), 1e-3);
    vec2 at = vec2(abs(point.x - frame.x - radii.x), point.y - frame.y), unit = at / radii;
    float soft = max(blur.x, blur.y), radius = length(unit);
    float off_arch = min(0.97 - radius, radius - 0.24) * radius / length(unit / radii + 1e-6);
    float off_spoke = min(at.x, abs(dot(at, normalize(vec2(radii.y, -radii.x))))) - 0.011;
    return mix(clamp(0.5 + min(off_arch, off_spoke) / soft, 0.0, 1.0), 0.6,
               smoothstep(0.02, 0.12, soft));
}

// The share of a pixel on a door's handles and plates. `point` is on the leaves.
float on_metal(Door door, vec2 point, vec2 slope, vec2 blur) {
    vec4 leaves = door.leaves;
    float middle = 0.5 * (leaves.x + leaves.z), sill = leaves.y;
    float latch = door.paired ? middle + 0.045 : leaves.z - (door.panelled ? 0.075 : 0.045);
    vec2 reach = door.panelled ? vec2(0.016, 0.07) : vec2(0.016, 0.42);
    vec2 grip = point - slope * (door.panelled ? 0.02 : 0.07) - vec2(middle, sill + 1.08);
    vec4 handle = vec4(-reach, reach) + vec4(latch - middle, 0.0, latch - middle, 0.0);
    vec4 plate = door.panelled ? vec4(middle - 0.13, sill + 0.92, middle + 0.13, sill + 0.985)
                               : vec4(leaves.x + 0.02, sill + 0.02, leaves.z - 0.02, sill + 0.17);
    return within(handle, door.paired ? vec2(abs(grip.x), grip.y) : grip, blur)
         + within(plate, point, blur);
}

// Fills in `clear` and `metal`.
Door with_joinery(Door door, BayPoint here, vec2 slope, vec2 blur) {
    Bay bay = here.bay;
    vec4 leaves = door.leaves;
    float deep = bay.depths.z - bay.depths.y, middle = 0.5 * (leaves.x + leaves.z);
    vec2 point = here.point + slope * (bay.depths.y + 0.5 * deep);
    vec2 thick = 0.5 * deep * abs(slope); // what their depth adds to each side of all bars
    vec2 stile = (door.panelled ? 0.15 : 0.07) + thick;
    float meeting = door.panelled ? 0.05 + thick.x : door.paired ? stile.x : 0.0;

    // Across: the jambs and all between, the fanlight, and the two lights of the leaves.
    vec4 across = in_intervals(
        vec4(leaves.x - JAMB - thick.x, leaves.x, leaves.x + stile.x, middle + meeting),
        vec4(leaves.z + JAMB + thick.x, leaves.z, middle - meeting, leaves.z - stile.x),
        vec4(point.x), vec4(blur.x));
    // Up: the glass beside the door, the fanlight, and the lights.
    vec3 up = in_intervals(
        vec4(door.riser, leaves.w + TRANSOM, door.glazed_from, 0.0) + thick.y,
        vec4(1e3, 1e3, leaves.w - stile.y, 0.0), vec4(point.y), vec4(blur.y)).xyz;
    if (door.panelled)
        up.y *= in_fan(vec4(leaves.x, leaves.w + TRANSOM, bay.glass.zw), point, blur);
    float metal = on_metal(door, here.point + slope * bay.depths.y, slope, blur);
    door.clear = dot(vec3(1.0 - across.x, across.y, across.z + across.w), up) * (1.0 - metal);
    door.metal = min(metal / max(1.0 - door.clear, 1e-3), 1.0);
    return door;
}

// The leaves in a bay that has been opened for them. A `single` one is at an end, or in the middle.
Door hung_in(Bay bay, Door door, bool single) {
    float space = bay.glass.z - bay.glass.x;
    float width = door.framed ? space : min(single ? 0.98 : 1.8, space - 2.0 * JAMB);
    float place = single ? 0.5 * floor(3.0 * door.dice.x) : 0.5;
    float left = bay.glass.x + (space - width) * place, top = bay.window.y + DOOR_HEIGHT;
    if (top > bay.glass.w - 0.2) top = bay.glass.w; // no room for a fanlight
    door.leaves = vec4(left, bay.window.y, left + width, top);
    door.paired = width > 1.2;
    door.glazed_from = bay.window.y + (!door.panelled ? KICK_RAIL : door.dice.x < 0.5 ? 1.08 : 9.0);
    return door;
}

// `detail` is Detail.rooms: a door too far away to show is left a window. `blur` is the pixel's.
Entrance locate_entrance(Surface surface, Style style, uint room_seed, float detail, vec2 blur) {
    Door door = Door(false, false, false, false, vec4(0.0), 0.0, 0.0, vec4(0.0), 1.0, 0.0);
    if (!HAS_DOORS || detail == 0.0) return Entrance(locate_bay(surface, style), door);

    uint bits = hash(room_seed + 5u);
    bool shop = storey_kind(surface, style) == SHOP_FRONT && style.window_width > 0.0;
    bool wanted = surface.direction.door || (shop && is_shop_door(surface, bits));
    door.framed = !shop && style.window_width <= 0.9;
    if (wanted && !door.framed) style.windows = 1.0;
    BayPoint here = locate_bay(surface, style);
    float window = here.index - bay_in_room(surface) * style.windows;
    door.present = wanted && window == floor(0.5 * style.windows);
    if (!door.present) return Entrance(here, door);

    door.dice = chances(bits);
    door.panelled = door.framed && surface.direction.use == USE_HOME;
    door.riser = shop ? here.bay.glass.y : 2.0 * style.frame_width;
    if (door.framed) here.bay = with_doorway(here.bay, door.panelled ? 1.1 : 1.8);
    else here.bay = opened_to_floor(here.bay, door.riser);
    here.bay.panes = vec2(1.0);
    door = hung_in(here.bay, door, shop && shown_bay(surface).y == 1.0);
    return Entrance(here, with_joinery(door, here, surface.slope, blur));
}

// The share of a pixel that is on the leaves or their frame.
float in_doorway(Entrance entrance, vec2 blur) {
    if (!entrance.door.present) return 0.0;
    vec4 doorway = entrance.door.leaves + JAMB * vec4(-1.0, 0.0, 1.0, 1.0);
    return within(doorway, entrance.here.point, blur);
}

// 1 on a door's four panels, each made smaller by `inset`.
float on_panels(vec4 leaves, vec2 point, vec2 blur, float inset) {
    float middle = 0.5 * (leaves.x + leaves.z);
    vec4 share = in_intervals(
        vec4(leaves.x + 0.13, middle + 0.04, leaves.y + 0.2, leaves.y + 1.06) + inset,
        vec4(middle - 0.04, leaves.z - 0.13, leaves.y + 0.85, leaves.w - 0.13) - inset, point.xxyy,
        blur.xxyy);
    return (share.x + share.y) * (share.z + share.w);
}

// Oxblood, bottle green, navy, oak, slate or black.
vec3 door_paint(float die) {
    return die < 0.18 ? vec3(0.13, 0.016, 0.014) : die < 0.38 ? vec3(0.018, 0.06, 0.034)
         : die < 0.54 ? vec3(0.018, 0.036, 0.08) : die < 0.74 ? vec3(0.15, 0.07, 0.03)
         : die < 0.88 ? vec3(0.12, 0.16, 0.17) : vec3(0.022);
}

// Of all the joinery. `frame` is the colour of the bay's frames.
vec3 door_albedo(Door door, BayPoint here, vec2 slope, vec2 blur, vec3 frame) {
    const float GAP = 0.007; // around a leaf
    const vec2 BEVEL = vec2(0.004, 0.008); // a moulding is light towards the sky, and dark away
    vec2 point = here.point + slope * here.bay.depths.y;
    vec4 leaves = door.leaves;
    vec3 leaf = frame;
    if (door.panelled) {
        float sunk = on_panels(leaves, point + BEVEL, blur, 0.0);
        float raised = on_panels(leaves, point - slope * 0.004 - BEVEL, blur, 0.045);
        float lit = sunk - on_panels(leaves, point - BEVEL, blur, 0.0) + raised
                  - on_panels(leaves, point - slope * 0.004 + BEVEL, blur, 0.045);
        leaf = door_paint(door.dice.y) * (0.75 + 0.5 * door.dice.z);
        leaf = leaf * (1.0 + 0.7 * lit - 0.3 * (sunk - raised)) + 0.04 * max(lit, 0.0);
    }
    float middle = 0.5 * (leaves.x + leaves.z);
    float in_frame = within(leaves, point, blur);
    float on_leaves = within(leaves + GAP * vec4(1.0, 2.0, -1.0, -1.0), point, blur);
    if (door.paired)
        on_leaves *= 1.0 - within(vec4(middle, 0.0, middle + GAP, 1e3), point, blur);
    vec3 wood = frame * (1.0 - in_frame) + max(leaf, 0.0) * on_leaves;
    return mix(wood, door.panelled ? vec3(0.62, 0.43, 0.14) : vec3(0.55), door.metal);
}

// A factor on the colour of a door's surround: it has a groove, and a shadow under its cornice.
float surround_pattern(BayPoint here, vec2 slope, vec2 blur) {
    const vec4 OUTWARD = vec4(-1.0, 0.0, 1.0, 1.0);
    vec2 point = here.point + slope * here.bay.depths.x;
    vec4 opening = here.bay.window;
    float groove = within(opening + 0.06 * OUTWARD, point, blur)
                 - within(opening + 0.045 * OUTWARD, point, blur);
    float shadow = within(vec4(0.0, opening.w + 0.1, 1e3, opening.w + 0.122), point, blur);
    return 1.0 - 0.4 * groove - 0.55 * shadow;
}

// What one ray meets of a bay and its door.
FacadeHit entrance_hit(Entrance entrance, vec2 slope) {
    BayPoint here = entrance.here;
    FacadeHit hit = facade_hit(here.bay, passage(here.bay, slope), here.point, slope);
    bool solid = hit.part == PART_GLASS && entrance.door.clear < 0.5;
    if (solid) return FacadeHit(PART_FRAME, here.bay.depths.y, hit.normal);
    return hit;
}
