// Solid furniture. Near rooms trace their triangles; far rooms look them up in a light field.
// Both work in a room's own unit cube. viewer/render/furniture.py packs the textures.
#include "room.glsl"

// Baked light is stored as its cube root, over a range of 8.
vec3 stored_light(vec3 stored) {
    return 8.0 * stored * stored * stored;
}

struct Furniture {
    int first_row;      // of its tree in the node texture
    int rows_per_tree;  // there are eight trees, one for each octant of directions
    int first_triangle;
};

struct FurnitureHit {
    int triangle; // -1 if there is none
    float t;
    vec2 weights; // of the triangle's second and third corners
    int cost;
};

// Each triangle has six texels. The first three take room space to a space where it is the unit
// triangle (Woop, 2004), so the third is also its plane.
uvec4 triangle_words(usampler2D triangles, int triangle, int row) {
    return texelFetch(triangles, ivec2((triangle & 1023) * 6 + row, triangle >> 10), 0);
}

vec4 triangle_row(usampler2D triangles, int triangle, int row) {
    return uintBitsToFloat(triangle_words(triangles, triangle, row));
}

vec2 triangle_weights(usampler2D triangles, int triangle, vec3 point) {
    return vec2(dot(triangle_row(triangles, triangle, 0), vec4(point, 1.0)),
                dot(triangle_row(triangles, triangle, 1), vec4(point, 1.0)));
}

void meet_triangle(usampler2D triangles, int triangle, vec3 origin, vec3 direction, int open,
                   inout FurnitureHit hit) {
    vec4 plane = triangle_row(triangles, triangle, 2);
    float t = -dot(plane, vec4(origin, 1.0)) / dot(plane.xyz, direction);
    vec2 weights = triangle_weights(triangles, triangle, origin + t * direction);
    // The margin is float32's error here: without it, rays slip between neighbouring triangles.
    float inside = min(min(weights.x, weights.y), 1.0 - weights.x - weights.y);
    if (!(t > 0.0 && t < hit.t && inside > -1e-4)) return;
    // What hangs on a wall is gone where that wall is a facade.
    if (open > 1 && (int(triangle_row(triangles, triangle, 4).z) & open) != 0) return;
    hit = FurnitureHit(triangle, t, weights, hit.cost);
}

// A bounding volume hierarchy, walked with no stack: each node names the next one for a hit and for
// a miss. The ray's octant has a tree of its own, with near children first and each box stored as
// its near and far corners, so a step is one fetch and six multiply-adds.
//
// A node's xyz are floats from 1 to 2. Their top 11 bits of mantissa are the near corner, and
// their low 12 the far one. Its w is the two links; a leaf has triangles in place of the first.
FurnitureHit trace_furniture(usampler2D nodes, usampler2D triangles, Furniture furniture,
                             vec3 origin, vec3 direction, float t_max, int open, bool any_hit) {
    const uint END = 0xffffu, LEAF = 0x80000000u;
    const float BOX_SCALE = 0.98, BOX_OFFSET = 1.01; // room space, kept clear of 1 and 2
    bvec3 backward = lessThan(direction, vec3(0.0));
    int octant = int(backward.x) + 2 * int(backward.y) + 4 * int(backward.z);
    int row = furniture.first_row + octant * furniture.rows_per_tree;
    vec3 per_unit = mix(vec3(1.0), vec3(-1.0), backward) / max(abs(direction) * BOX_SCALE, 1e-7);
    vec3 at_zero = -(origin * BOX_SCALE + BOX_OFFSET) * per_unit;

    FurnitureHit hit = FurnitureHit(-1, t_max, vec2(0.0), 0);
    uint next = 0u;
    while (next != END) {
        uvec4 node = texelFetch(nodes, ivec2(next & 1023u, row + int(next >> 10)), 0);
        vec3 t_near = uintBitsToFloat(node.xyz) * per_unit + at_zero;
        vec3 t_far = uintBitsToFloat((node.xyz << 11 & 0x7fffffu) | 0x3f800000u) * per_unit + at_zero;
        bool met = max(max(t_near.x, t_near.y), max(t_near.z, 0.0))
                <= min(min(t_far.x, t_far.y), min(t_far.z, hit.t));
        next = met && node.w < LEAF ? node.w >> 16 : node.w & END;
        hit.cost++;
        if (met && node.w >= LEAF) {
            int first = furniture.first_triangle + int(node.w >> 17 & 0x3fffu);
            meet_triangle(triangles, first, origin, direction, open, hit);
            if ((node.w & 0x10000u) != 0u)
                meet_triangle(triangles, first + 1, origin, direction, open, hit);
            hit.cost += 1 + int(node.w >> 16 & 1u);
            if (any_hit && hit.triangle >= 0) next = END;
        }
    }
    return hit;
}

// The rest of a hit, when its triangle is already known.
FurnitureHit hit_on(usampler2D triangles, int triangle, vec3 origin, vec3 direction, float t_max) {
    vec4 plane = triangle_row(triangles, triangle, 2);
    float t = clamp(-dot(plane, vec4(origin, 1.0)) / dot(plane.xyz, direction), 0.0, t_max);
    vec2 weights = triangle_weights(triangles, triangle, origin + t * direction);
    return FurnitureHit(triangle, t, clamp(weights, 0.0, 1.0), 0);
}

// Where a hit is in the room's atlas.
vec2 furniture_uv(usampler2D triangles, FurnitureHit hit) {
    vec4 edges = triangle_row(triangles, hit.triangle, 3);
    vec2 corner = triangle_row(triangles, hit.triangle, 4).xy;
    return corner + edges.xy * hit.weights.x + edges.zw * hit.weights.y;
}

// The normal for shading, of any length. Each corner's is three numbers of ten bits.
vec3 smooth_normal(usampler2D triangles, FurnitureHit hit) {
    uvec3 corners = triangle_words(triangles, hit.triangle, 5).xyz;
    vec3 weights = vec3(1.0 - hit.weights.x - hit.weights.y, hit.weights);
    return weights * mat3(vec3(corners & 1023u), vec3(corners >> 10 & 1023u), vec3(corners >> 20))
         - 511.5;
}

const vec2 FIELD_VIEWS = vec2(11, 7), FIELD_TILE = vec2(48, 32);
const vec2 FIELD_ANGLES = vec2(1.22173, 1.047198); // 70 and 60 degrees

struct FieldPlace {
    vec4 low_views;  // two texture coordinates, for the views to the left and right of the ray
    vec4 high_views;
    vec2 between;
    float side;      // front, right or left
    float mip;
};

// The four stored views nearest a ray. They are brought into focus at `focus`, a point on the ray
// where furniture is likely. `blur` is the pixel's size there, in rooms.
FieldPlace field_place(int entered_by, vec3 focus, vec3 direction, float blur) {
    int side = entered_by == 2 ? 0 : entered_by; // from the back, the same rays run the other way
    mat2 axes = axes_along(along_side(side));
    vec2 level = (focus.xy - 0.5) * axes + 0.5, heading = direction.xy * axes;
    vec2 angle = atan(vec2(heading.x, -direction.z) / (abs(heading.y) < 1e-6 ? 1e-6 : heading.y));
    vec2 view = (clamp(angle / FIELD_ANGLES, -1.0, 0.999) * 0.5 + 0.5) * (FIELD_VIEWS - 1.0);

    vec4 views = floor(view).xyxy + vec4(0, 0, 1, 1);
    vec4 slopes = tan((views / (FIELD_VIEWS - 1.0).xyxy * 2.0 - 1.0) * FIELD_ANGLES.xyxy);
    float mip = clamp(log2(blur * 40.0), 0.0, 4.0);
    vec4 margin = (0.5 * exp2(mip) / FIELD_TILE).xyxy; // keeps the next tile out of the filter
    vec4 in_tile = vec2(level.x, 1.0 - focus.z).xyxy - slopes * level.y;
    vec4 uv = (views + clamp(in_tile, margin, 1.0 - margin)) / FIELD_VIEWS.xyxy;
    return FieldPlace(uv.xyzy, uv.xwzw, fract(view), side == 3 ? 2.0 : float(side), mip);
}

// The furniture's colour under one light, and its coverage.
vec4 field_color(sampler2DArray field, FieldPlace place, float layer) {
    vec4 low = mix(textureLod(field, vec3(place.low_views.xy, layer), place.mip),
                   textureLod(field, vec3(place.low_views.zw, layer), place.mip), place.between.x);
    vec4 high = mix(textureLod(field, vec3(place.high_views.xy, layer), place.mip),
                    textureLod(field, vec3(place.high_views.zw, layer), place.mip), place.between.x);
    vec4 stored = mix(low, high, place.between.y);
    return vec4(stored_light(stored.rgb / max(stored.a, 1e-3)), stored.a);
}
