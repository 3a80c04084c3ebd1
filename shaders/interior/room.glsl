// A fitted room's sides and pictures. Room space is a unit cube: x right, y inward, z up.
// Sides are numbered anticlockwise from above: 0 front, 1 right, 2 back, 3 left.
#include "trace.glsl"

// The direction that runs right along a side, as seen from outside. Inward is to the left of it.
vec2 along_side(int side) {
    return ((side & 1) == 0 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * (side < 2 ? 1.0 : -1.0);
}

// Columns: right and inward.
mat2 axes_along(vec2 right) {
    return mat2(right, vec2(-right.y, right.x));
}

// The side that a ray has met, or -1 for the floor and ceiling.
int side_of(vec3 axis, vec3 direction) {
    return axis.x > 0.0 ? (direction.x > 0.0 ? 1 : 3)
         : axis.y > 0.0 ? (direction.y > 0.0 ? 2 : 0)
                        : -1;
}

// A room is furnished as seen from its front, but may be mirrored, or entered by another side.
struct Orientation {
    mat2 own_from_entered;
    int entered_by; // its own side
    int open;       // bit n is set if its own side n is a facade
};

Orientation orientation(int turn, int open, bool mirrored) {
    mat2 axes = axes_along(along_side(turn));
    open = ((open | 1) * 17 << turn >> 4) & 15; // rotate four bits
    if (!mirrored) return Orientation(axes, turn, open);
    return Orientation(mat2(vec2(-1.0, 0.0), vec2(0.0, 1.0)) * axes, (4 - turn) & 3,
                       (open & 5) | (open & 2) << 2 | (open & 8) >> 2);
}

vec3 own_direction(Orientation room, vec3 direction) {
    return vec3(room.own_from_entered * direction.xy, direction.z);
}

vec3 own_point(Orientation room, vec3 point) {
    return own_direction(room, point - 0.5) + 0.5;
}

// (u, v, wall) in a room's five pictures: back, left, right, floor, ceiling, as in a window box.
vec3 picture_place(vec3 point, vec3 axis, vec3 direction) {
    if (axis.y > 0.0) return vec3(point.x, 1.0 - point.z, 0.0);
    if (axis.x > 0.0)
        return direction.x < 0.0 ? vec3(point.y, 1.0 - point.z, 1.0) : vec3(1.0 - point.yz, 2.0);
    return direction.z < 0.0 ? vec3(point.x, 1.0 - point.y, 3.0) : vec3(point.xy, 4.0);
}

// How many times wider a room is than its pictures. A little stretching goes unnoticed.
float excess_width(float room_aspect, float picture_aspect) {
    float excess = picture_aspect > 0.0 ? room_aspect / picture_aspect : 1.0;
    return excess > 1.501 || excess < 0.666 ? excess : 1.0;
}

// In a room too wide to stretch them, pictures keep their shape: they stand in the middle of the
// back wall, and are mirrored outward from there.
vec3 in_proportion(vec3 point, float excess) {
    if (excess == 1.0) return point;
    vec2 spread = vec2(0.5, 1.0) + (point.xy - vec2(0.5, 1.0)) * excess;
    return vec3(1.0 - abs(mod(spread, 2.0) - 1.0), point.z);
}

struct Cards {
    vec4 color; // times coverage
    float t;    // of the first that is more than half solid
};

// Up to four cut-outs parallel to the window, from layer `first` on, nearest first.
Cards look_at_cards(sampler2DArray pictures, int first, int count, vec4 depths, vec3 entry,
                    vec3 direction, float t_wall, float excess, float mip) {
    Cards seen = Cards(vec4(0.0), t_wall);
    for (int i = 0; i < count; i++) {
        int card = direction.y > 0.0 ? i : count - 1 - i;
        float t = (depths[card] - entry.y) / direction.y;
        if (!(t > -0.02 && t < t_wall)) continue;
        vec3 point = in_proportion(entry + t * direction, excess);
        vec4 color = textureLod(pictures, vec3(point.x, 1.0 - point.z, float(first + card)), mip);
        seen.color += color * (1.0 - seen.color.a);
        if (color.a > 0.5) seen.t = min(seen.t, max(t, 0.0));
    }
    return seen;
}
