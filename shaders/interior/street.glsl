// The roads, paths and areas at one point: the list of edges of its cell, painted in turn.
// viewer/world/streets/ makes the lists.
#include "paving.glsl"
#include "skyline.glsl"

const float NOWHERE = 1e4; // metres

// The nearest point of an outline.
struct Border {
    float away;   // negative inside
    vec2 outward;
};

// The road that a point is deepest in.
struct Road {
    Border kerb;
    vec3 color;
    Paving paving;
    float half_width;
    int lanes;
    vec2 marked; // metres since its markings began, and until they end
};

struct Street {
    vec3 color; // of all but the road, which is painted last
    Paving paving;
    float water;
    Border shore;
    Road road;
    float crossing; // the share of the pixel on one, and on its stripes
    float stripes;
    float rails;
    float grooves;
};

Street bare_street(vec3 color, Paving paving) {
    Border none = Border(NOWHERE, vec2(1.0, 0.0));
    return Street(color, paving, 0.0, none, Road(none, ASPHALT_COLOR, paving, 0.0, 0, vec2(0.0)),
                  0.0, 0.0, 0.0, 0.0);
}

void paint(inout Street street, vec3 color, Paving paving, Border border, float share) {
    bool wet = paving.cover == COVER_WATER;
    street.color = mix(street.color, color, share);
    street.water = mix(street.water, wet ? 1.0 : 0.0, share);
    if (share > 0.5) street.paving = paving;
    // The shore is the edge of the water, or of a bridge or pier that lies over it.
    float side = wet ? 1.0 : -1.0; // WebGL has no ?: between structs
    if (wet ? border.away < street.shore.away : -border.away > street.shore.away)
        street.shore = Border(side * border.away, side * border.outward);
}

// Where two roads meet at an angle, the corner between them is a circle's arc. Each `side` is the
// road's heading, but shrinks to nothing past its end, where it has no kerb to round.
Border filleted(Border one, vec2 one_side, Border other, vec2 other_side) {
    float radius = KERB_RADIUS * abs(dot(turned_left(one_side), other_side));
    vec2 inside = max(radius - vec2(one.away, other.away), 0.0);
    if (min(inside.x, inside.y) > 0.0 && max(one.away, other.away) > -radius)
        return Border(radius - length(inside),
                      normalize(one.outward * inside.x + other.outward * inside.y + 1e-6));
    if (other.away < one.away) return other;
    return one;
}

// Between blocks of buildings: `one` is the nearest, and `other` the next.
Road road_between(Border one, Border other, vec2 point) {
    bool facing = dot(one.outward, other.outward) < -0.97 && other.away < BLOCK_REACH;
    vec2 across = facing ? normalize(one.outward - other.outward) : one.outward;
    float side = across.x + 0.618 * across.y > 0.0 ? 1.0 : -1.0; // the same from both sides
    float half_width = 0.5 * (one.away + other.away), outer = one.away - BLOCK_REACH;
    Paving paving = paving_along(COVER_ASPHALT, -side * turned_left(across), point);
    paving.place.y = 0.5 * side * (one.away - other.away);
    return Road(Border(max(-one.away, outer), outer > -one.away ? one.outward : -one.outward),
                ASPHALT_COLOR, paving, half_width, facing && half_width > 3.0 ? 2 : 0,
                vec2(paving.place.x + 9.0 * NOWHERE, NOWHERE));
}

// `cells` has the grid's low corner, the side of a cell and its columns. No pixel is taken to be
// wider than `widest`, as a list knows nothing further from its cell.
Street painted_street(TABLE table, vec4 cells, vec2 rows, float widest, GroundPixel pixel,
                      Street street, vec3 pavement, bool wanted) {
    vec2 cell = floor((pixel.point - cells.xy) / cells.z);
    vec2 middle = cells.xy + (cell + 0.5) * cells.z, point = pixel.point - middle;
    uint list = word_at(table, rows.x, wanted ? int(cell.y * cells.w + cell.x) : 0);

    Border none = Border(NOWHERE, vec2(1.0, 0.0));
    Border outline = none, kerb = none, block = none, next_block = none;
    vec2 kerb_side = vec2(0.0);
    bool crossed = false;
    float longest = min(length(abs(pixel.across) + abs(pixel.up)), widest);
    for (int i = 0; i < (wanted ? int(list & 255u) : 0); i++) {
        uint entry = word_at(table, rows.y, int(list >> 8u) + i);
        GroundEdge edge = ground_edge_at(table, int(entry >> 2u));
        vec2 start = edge.start - middle, end = edge.end - middle;
        float run = distance(start, end);
        vec2 heading = (end - start) / run, left = turned_left(heading);
        vec2 place = vec2(dot(point - start, heading), dot(point - start, left));
        float past = place.x - clamp(place.x, 0.0, run), away = length(vec2(past, place.y)) + 1e-6;
        float half_width = 0.01 * float(edge.half_width), reach = 0.1 * float(edge.pavement);
        bool is_area = edge.shape >= SHAPE_AREA;
        float felt = edge.shape == SHAPE_ROAD ? max(reach, KERB_RADIUS) : 0.7;
        if (!is_area && away > half_width + felt + longest) continue;

        Border border = Border(away - half_width, (heading * past + left * place.y) / away);
        Paving paving = Paving(edge.cover, heading, vec2(edge.since + place.x, place.y));
        vec3 color = vec3(edge.color * edge.color) / 65025.0;

        if (is_area) {
            // Each edge between the cell's middle and the point leads in or out.
            vec2 sight = turned_left(point);
            if ((dot(sight, start) > 0.0) != (dot(sight, end) > 0.0)
                && (dot(left, start) < 0.0) != (place.y > 0.0))
                crossed = !crossed;
            if (away < outline.away) outline = border;
            if ((entry & 1u) == 0u) continue;
            border = outline;
            if (crossed != ((entry & 2u) != 0u)) border = Border(-outline.away, -outline.outward);
            paving = paving_along(edge.cover, vec2(cos(edge.since), sin(edge.since)), pixel.point);
            outline = none;
            crossed = false;
        }

        if (edge.shape == SHAPE_ROAD || edge.shape == SHAPE_ROADWAY) {
            vec2 side = is_area ? vec2(0.0) : heading * clamp(1.0 - abs(past), 0.0, 1.0);
            kerb = filleted(kerb, kerb_side, border, side);
            if (border.away < street.road.kerb.away) {
                kerb_side = side;
                street.road = Road(border, color, paving, half_width, edge.lanes,
                                   vec2(paving.place.x, 0.1 * float(edge.until - 32768) - place.x));
            }
            if (reach == 0.0) continue;
            color = pavement;
            paving = Paving(COVER_SLABS, heading, vec2(dot(pixel.point, heading), abs(place.y)));
            paving.place.y -= half_width + KERB_WIDTH;
        }
        border.away -= reach;
        if (edge.shape == SHAPE_BLOCK) {
            if (border.away < next_block.away) next_block = border;
            if (border.away < block.away) {
                next_block = block;
                block = border;
            }
        }

        float width = min(width_along(pixel, border.outward), widest);
        // Areas reach half a pixel further, so that no seam shows between two that touch.
        float share = is_area ? clamp(1.0 - border.away / width, 0.0, 1.0)
                              : band(away, half_width + reach, width);
        if (edge.shape <= SHAPE_CROSSING && edge.shape >= SHAPE_RAILWAY) {
            vec2 blur = vec2(width_along(pixel, heading), width_along(pixel, left));
            bool is_crossing = edge.shape == SHAPE_CROSSING;
            float bars = lines(vec2(is_crossing ? place.x - 0.5 * run : paving.place.x), blur.xx,
                               vec2(is_crossing ? 1.0 : 0.6), vec2(is_crossing ? 0.5 : 0.24)).x;
            if (is_crossing) {
                share = band(abs(place.y), half_width, min(blur.y, widest)) * step(abs(past), 1.0);
                street.stripes = max(street.stripes, share * bars);
                street.crossing = max(street.crossing, step(abs(place.y), half_width + 0.7));
                continue;
            }
            const float GAUGE = 0.72; // from the middle to each rail
            float on_it = step(abs(past), 0.05), off_rail = abs(abs(place.y) - GAUGE);
            street.rails = max(street.rails, on_it * band(off_rail, 0.035, blur.y));
            street.grooves = max(street.grooves, on_it * band(off_rail, 0.09, blur.y));
            if (edge.shape == SHAPE_TRAM) continue;
            color = mix(color, vec3(0.15, 0.135, 0.12), bars * band(abs(place.y), 1.25, blur.y));
        }
        paint(street, color, paving, border, share);
    }
    street.road.kerb = kerb;
    if (block.away < NOWHERE) street.road = road_between(block, next_block, pixel.point);
    return street;
}

float lane_width(Road road) {
    return max(2.0 * road.half_width, 1.0) / max(float(road.lanes), 1.0);
}

// The share of a pixel that is on the lines between a road's lanes, or along its sides.
float lane_lines(Road road, vec2 blur) {
    float lane = lane_width(road);
    float aside = road.paving.place.y, from_kerb = road.half_width - abs(aside);
    float between = abs(nearest_repeat(vec2(aside + road.half_width), vec2(lane)).x);
    bool solid = road.lanes >= 4 && abs(aside) < 0.5;
    float dashes = solid ? 1.0 : lines(road.marked - 0.5 * DASH.x, blur.xx, DASH.yy, DASH.xx).x;
    float drawn = clamp(min(road.marked.x, road.marked.y) / blur.x + 0.5, 0.0, 1.0);
    if (solid) between = abs(between - 0.13);
    return from_kerb > 0.5 * lane ? band(between, 0.065, blur.y) * dashes * drawn : 0.0;
}

// Tyres polish two tracks in each lane, dirt gathers by the kerb, and trenches are filled afresh.
float traffic_wear(Road road, Wear wear, vec2 blur) {
    float lane = lane_width(road), aside = road.paving.place.y;
    float flowing = road.lanes > 0 ? smoothstep(-6.0, 4.0, min(road.marked.x, road.marked.y)) : 0.0;
    float tracks = -cos(12.566 * (aside + road.half_width) / lane) * clamp(1.0 - blur.y, 0.0, 1.0);
    float gutter = smoothstep(-0.9, 0.0, road.kerb.away + wear.stains.y);
    float dirty = 1.0 - 0.22 * gutter * clamp(1.0 - blur.y, 0.0, 1.0);
    if (!HIGH_QUALITY || flowing == 0.0) return dirty;

    vec2 size = vec2(23.0, lane), place = road.paving.place + vec2(0.0, road.half_width);
    vec4 dice = chances(hash(uint(int(floor(place.x / size.x)) + 16777216
                                  + 7919 * int(floor(place.y / lane)))));
    vec2 within_it = mod(place, size) - 0.5 * size;
    float mended = within(vec4(-1.0 - 9.0 * dice.y, -0.45 * lane * dice.z, 2.0, 0.4 * lane),
                          within_it, blur) * step(dice.x, 0.22);
    return (1.0 + flowing * (0.09 * tracks * (1.0 + 2.0 * wear.patches.w) - 0.2 * mended))
         * dirty;
}

// With its road, kerb, markings and rails, and the pattern of whatever most of the pixel is on.
vec3 street_albedo(Street street, Wear wear, GroundPixel pixel, float widest, vec3 pavement) {
    Road road = street.road;
    float width = min(width_along(pixel, road.kerb.outward), widest);
    float on_road = clamp(0.5 - road.kerb.away / width, 0.0, 1.0);
    float on_kerb = band(abs(road.kerb.away - 0.5 * KERB_WIDTH), 0.5 * KERB_WIDTH, width);
    vec2 blur = vec2(width_along(pixel, road.paving.heading),
                     width_along(pixel, turned_left(road.paving.heading)));

    Paving paving = street.paving;
    if (on_road > 0.5) paving = road.paving;
    vec3 pattern = pattern_of(paving, wear, pixel);
    vec3 albedo = street.color * pattern * (1.0 - on_road - on_kerb);
    for (int i = 0; i < (on_road > 0.0 ? 1 : 0); i++) { // a branch that software can skip
        float flaking = 0.7 * wear.stains.z + 0.5 * wear.stains.w + 0.8 * wear.grain.w;
        float painted = max(lane_lines(road, blur) * (1.0 - street.crossing), street.stripes)
                      * clamp(0.8 + flaking, 0.0, 1.0)
                      * clamp(-road.kerb.away * 4.0 - 0.6, 0.0, 1.0);
        vec3 worn = road.color * traffic_wear(road, wear, blur) * pattern;
        albedo += mix(worn, vec3(PAINT_ALBEDO), painted) * on_road;
    }
    if (on_kerb > 0.0) {
        float joints = lines(road.paving.place, blur, vec2(1.2), vec2(0.015)).x;
        albedo += pavement * (1.45 + 0.5 * wear.stains.y + 0.7 * wear.grain.w)
                * ((1.0 - 0.6 * joints) * on_kerb);
    }
    return mix(albedo * (1.0 - 0.6 * street.grooves), vec3(0.34, 0.34, 0.36), street.rails);
}
