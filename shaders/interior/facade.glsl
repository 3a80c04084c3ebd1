// A facade's relief: three rectangular holes, each sunk into the one before.
//
//   piers, ledges and sills | wall | frame | glass          depth 0 is the building's surface
//
// Wall space: x runs right, y into the building and z up, in metres. Points on the surface are
// (x, z). A ray is the point where it crosses the surface and a slope: at depth y it has reached
// point + slope * y. So the rays that get through a hole are again a rectangle on the surface.
#include "constants.glsl"
#include "coverage.glsl"
#include "features.glsl"
#include "material.glsl"
#include "records.glsl"

// The slope of a line in wall space. One that runs along the wall is given a very steep one.
vec2 slope_of(vec3 direction) {
    return direction.xz / (direction.y < 0.0 ? min(direction.y, -1e-3) : max(direction.y, 1e-3));
}

// One window and the wall around it. It repeats along a storey.
struct Bay {
    vec2 size;
    vec4 recess; // between piers and ledges
    vec2 walled; // 0 on an axis with no pier or ledge, where the recess has no sides
    vec4 window;
    vec4 glass;
    vec4 sill;
    vec4 lintel; // flush with the wall: over a window, behind a shop's fascia, or round a door
    vec3 depths; // of the wall, the frame and the glass
    vec2 panes;
    float bar;
};

const int STOREY = 0, SHOP_FRONT = 1, TOP_STOREY = 2;

Bay bay_of(Style style, vec2 room_size, int storey_kind, bool has_window) {
    bool shop = storey_kind == SHOP_FRONT;
    Bay bay;
    bay.size = vec2(room_size.x / (shop ? 1.0 : style.windows), room_size.y);
    float pier = min(0.5 * style.pier_width, 0.3 * bay.size.x);
    float ledge = style.ledge_height + (storey_kind == TOP_STOREY ? style.cornice : 0.0);
    ledge = min(ledge, 0.3 * bay.size.y);
    bay.recess = vec4(pier, 0.0, bay.size.x - pier, bay.size.y - ledge);
    bay.walled = sign(vec2(pier, ledge));

    float half_width = 0.5 * style.window_width * bay.size.x;
    vec2 heights = vec2(style.sill_height, style.sill_height + style.window_height);
    if (shop) {
        half_width = 0.5 * bay.size.x - pier - 0.2;
        heights = vec2(0.08, SHOP_HEAD);
    }
    heights *= bay.size.y;
    float present = has_window && style.window_width * style.window_height > 0.0 ? 1.0 : 0.0;
    vec2 sides = 0.5 * bay.size.x + vec2(-half_width, half_width) * present;
    bay.window = overlap(bay.recess, vec4(sides.x, heights.x, sides.y, heights.y));
    bay.glass = bay.window + style.frame_width * vec4(1.0, 1.0, -1.0, -1.0);

    float sill = style.sill * present, lintel = shop ? 0.14 * bay.size.y * present : 2.0 * sill;
    vec2 ends = sides + vec2(-0.7, 0.7) * sill;
    bay.sill = overlap(bay.recess, vec4(ends.x, heights.x - sill, ends.y, heights.x));
    bay.lintel = overlap(bay.recess, vec4(ends.x, heights.y, ends.y, heights.y + lintel));
    bay.depths = style.relief + vec3(0.0, style.setback, style.setback + 0.6 * style.frame_width);
    bay.panes = shop ? vec2(max(floor(half_width + 0.25), 1.0), 1.0) : style.panes;
    bay.bar = 0.6 * style.frame_width;
    return bay;
}

// The rays that are inside a rectangle when they reach a depth.
vec4 reaching(vec4 rectangle, vec2 slope, float depth) {
    return rectangle - slope.xyxy * depth;
}

// The rays that get past each step, from the outside in.
struct Passage {
    vec4 to_wall;
    vec4 into_window;
    vec4 to_frame;
    vec4 to_glass;
};

Passage passage(Bay bay, vec2 slope) {
    Passage past;
    past.to_wall = overlap(bay.recess, reaching(bay.recess, slope * bay.walled, bay.depths.x));
    past.into_window = overlap(past.to_wall, reaching(bay.window, slope, bay.depths.x));
    if (bay.sill.w > bay.sill.y) past.into_window.y = max(past.into_window.y, bay.sill.w);
    past.to_frame = overlap(past.into_window, reaching(bay.window, slope, bay.depths.y));
    past.to_glass = overlap(past.to_frame, overlap(reaching(bay.glass, slope, bay.depths.y),
                                                   reaching(bay.glass, slope, bay.depths.z)));
    return past;
}

// The rays that the sill stops, or the light that it keeps from the wall.
vec4 sill_sweep(Bay bay, vec2 slope) {
    float shift = bay.sill.w > bay.sill.y ? -slope.y * bay.depths.x : 0.0;
    return bay.sill + vec4(0.0, min(shift, 0.0), 0.0, max(shift, 0.0));
}

// The share of the glass in a pixel that glazing bars leave clear.
float between_bars(Bay bay, vec2 point, vec2 slope, vec2 width) {
    if (bay.bar == 0.0 || bay.panes == vec2(1.0)) return 1.0;
    vec2 size = max(bay.glass.zw - bay.glass.xy, 1e-3), pane = size / bay.panes;
    float deep = bay.depths.z - bay.depths.y;
    vec2 thickness = min(bay.bar + abs(slope) * deep, pane);
    vec2 on_glass = point + slope * (bay.depths.y + 0.5 * deep) - bay.glass.xy;
    vec2 nearest = clamp(floor(on_glass / pane + 0.5), vec2(1.0), max(bay.panes - 1.0, 1.0)) * pane;
    vec2 near = min(0.5 * thickness, on_glass - nearest + 0.5 * width)
              - max(-0.5 * thickness, on_glass - nearest - 0.5 * width);
    vec2 mean = thickness * (bay.panes - 1.0) / size;
    vec2 bars = mix(clamp(near / width, 0.0, 1.0) * step(1.5, bay.panes), mean,
                    clamp(2.0 * width / pane - 1.0, 0.0, 1.0));
    return (1.0 - bars.x) * (1.0 - bars.y);
}

// How much of a pixel each surface covers. Sides are a pair: those that face along x, along z.
struct Shares {
    float trim;
    vec2 trim_sides;
    float wall;
    float lintel; // part of the wall
    vec2 reveals;
    float frame;
    float glass;
};

// What stops between two steps does so on their sides. `corner` is 1 if the x side is met first.
vec2 on_sides(vec2 before, vec2 after, float corner) {
    vec2 lost = before - after;
    return lost * after.yx + lost.x * lost.y * vec2(corner, 1.0 - corner);
}

Shares shares(Bay bay, Passage past, Footprint pixel, vec2 slope, float corner, float clear) {
    vec2 recess = spans(pixel, bay.recess), to_wall = spans(pixel, past.to_wall);
    vec2 into_window = spans(pixel, past.into_window), to_frame = spans(pixel, past.to_frame);
    float sill = covered(pixel, overlap(past.to_wall, bay.sill));
    float sill_and_side = covered(pixel, overlap(past.to_wall, sill_sweep(bay, slope)));

    Shares share;
    share.trim = 1.0 - recess.x * recess.y + sill;
    share.trim_sides = on_sides(recess, to_wall, corner) + vec2(0.0, sill_and_side - sill);
    share.wall = max(to_wall.x * to_wall.y - into_window.x * into_window.y - sill_and_side, 0.0);
    vec4 lintel = overlap(past.to_wall, reaching(bay.lintel, slope, bay.depths.x));
    share.lintel = covered(pixel, lintel);
    if (HAS_DOORS) share.lintel -= covered(pixel, overlap(lintel, past.into_window));
    share.reveals = on_sides(into_window, to_frame, corner);
    share.glass = covered(pixel, past.to_glass) * clear;
    share.frame = max(to_frame.x * to_frame.y - share.glass, 0.0);
    return share;
}

// The share of a pixel that is sunlit wall. `sun` is the slope of the sun's rays.
float sunlit_wall(Bay bay, Passage past, Footprint pixel, vec2 slope, vec2 sun) {
    vec4 lit =
        overlap(past.to_wall, reaching(bay.recess, (slope - sun) * bay.walled, bay.depths.x));
    vec4 seen = sill_sweep(bay, slope);
    vec4 shadow = reaching(sill_sweep(bay, -sun), slope - sun * vec2(0.5, 0.0), bay.depths.x);
    vec4 under_sill = vec4(shadow.x, min(shadow.y, seen.y), shadow.z, seen.w);
    float dark = bay.sill.w > bay.sill.y ? covered(pixel, overlap(lit, under_sill)) : 0.0;
    return max(covered(pixel, lit) - covered(pixel, overlap(lit, past.into_window)) - dark, 0.0);
}

// Whether the sun gets past the piers and reveals to a point at some depth.
float sun_reaches(Bay bay, vec2 point, float depth, vec2 sun, vec2 blur) {
    vec2 open = (1.0 - bay.walled) * 1e3;
    float lit = within(bay.recess + vec4(-open, open), point - sun * depth, blur);
    float in_window = depth - bay.depths.x;
    return in_window > 0.0 ? min(lit, within(bay.window, point - sun * in_window, blur)) : lit;
}

// How much the sun reaches of what is seen of a hole's back, `deep` metres behind its front. It is
// all of it when the sun is behind the eye.
float mean_sunlit(vec4 hole, float deep, vec2 slope, vec2 sun) {
    vec2 scale = deep / max(hole.zw - hole.xy, 1e-3), seen = slope * scale, lit = sun * scale;
    vec2 both = 1.0 + min(min(seen, lit), 0.0) - max(max(seen, lit), 0.0);
    vec2 share = clamp(both / max(1.0 - abs(seen), 1e-3), 0.0, 1.0);
    return share.x * share.y;
}

// How far down the sides of a hole parallel rays get, past its own edge and the piers and ledges.
// The hole runs between two `depths`.
vec2 depth_reached(Bay bay, vec4 hole, vec2 depths, vec2 slope) {
    vec2 margin = mix(bay.recess.zw - hole.zw, hole.xy - bay.recess.xy, step(0.0, slope));
    vec2 per_metre = 1.0 / max(abs(slope), 1e-6);
    vec2 lost = bay.walled * max(depths.x - margin * per_metre, 0.0);
    return clamp((hole.zw - hole.xy) * per_metre - lost, 0.0, depths.y - depths.x);
}

// How much the sun reaches of what is seen of a hole's sides, where they face it: those that face
// along x, and along z.
vec2 mean_sunlit_sides(Bay bay, vec4 hole, vec2 depths, vec2 slope, vec2 sun) {
    vec2 seen = max(depth_reached(bay, hole, depths, slope), 1e-4);
    vec2 lit = min(depth_reached(bay, hole, depths, sun), seen);
    vec2 along = 0.5 * lit.yx * min(abs(sun), abs(sun - slope)) / max(hole.zw - hole.xy, 1e-3);
    return lit / seen * max(1.0 - along.yx, 0.0);
}

// The depths at which a ray leaves a hole by an x side and by a z side.
vec2 leaving(vec4 hole, vec2 point, vec2 slope) {
    vec2 ahead = mix(hole.xy, hole.zw, step(0.0, slope)) - point;
    return abs(ahead) / (abs(slope) + 1e-20);
}

struct FacadeHit {
    int part;
    float depth;
    vec3 normal;
};

FacadeHit side_hit(int part, vec2 depths, vec2 slope) {
    vec2 axis = depths.x < depths.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0), facing = -sign(slope) * axis;
    return FacadeHit(part, min(depths.x, depths.y), vec3(facing.x, 0.0, facing.y));
}

// What one ray meets.
FacadeHit facade_hit(Bay bay, Passage past, vec2 point, vec2 slope) {
    const vec3 OUTWARD = vec3(0.0, -1.0, 0.0);
    if (!contains(bay.recess, point) || contains(bay.sill, point))
        return FacadeHit(PART_TRIM, 0.0, OUTWARD);
    if (!contains(past.to_wall, point))
        return side_hit(PART_TRIM, leaving(bay.recess, point, slope * bay.walled), slope);
    if (contains(sill_sweep(bay, slope), point))
        return side_hit(PART_TRIM, vec2(1e9, leaving(bay.sill.zwxy, point, slope).y), slope);
    if (!contains(past.into_window, point) || bay.window.z <= bay.window.x)
        return FacadeHit(PART_WALL, bay.depths.x, OUTWARD);
    if (!contains(past.to_frame, point))
        return side_hit(PART_REVEAL, leaving(bay.window, point, slope), slope);
    if (!contains(past.to_glass, point) || between_bars(bay, point, slope, vec2(1e-4)) < 0.5)
        return FacadeHit(PART_FRAME, bay.depths.y, OUTWARD);
    return FacadeHit(PART_GLASS, bay.depths.z, OUTWARD);
}
