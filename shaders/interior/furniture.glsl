// Solid furniture, traced triangle by triangle in a room's own unit cube.
// viewer/world/furniture.py packs the table.
#include "records.glsl"

// Pixels that are shaded together all wait while any of them tests triangles, so those that have
// reached a leaf first wait for the rest, for up to this many boxes. A software renderer pays for
// the triangles even when no pixel tests any, and does best to wait for all.
#ifdef SOFTWARE_RENDERER
const int BOXES_IN_A_ROW = 1000;
#else
const int BOXES_IN_A_ROW = 3;
#endif

struct FurnitureHit {
    int triangle; // -1 if there is none
    float t;
    int cost;     // boxes and triangles tested
};

// The weights of a triangle's second and third corners at a point in its plane.
vec2 triangle_weights(Triangle triangle, vec3 point) {
    return vec2(dot(triangle.to_u, vec4(point, 1.0)), dot(triangle.to_v, vec4(point, 1.0)));
}

float t_to_plane(Triangle triangle, vec3 origin, vec3 direction) {
    return -dot(triangle.plane, vec4(origin, 1.0)) / dot(triangle.plane.xyz, direction);
}

void meet_triangle(TABLE furniture, int index, vec3 origin, vec3 direction, int open,
                   inout FurnitureHit hit) {
    Triangle triangle = triangle_at(furniture, index);
    float t = t_to_plane(triangle, origin, direction);
    vec2 weights = triangle_weights(triangle, origin + t * direction);
    // The margin is float32's error here: without it, rays slip between neighbouring triangles.
    float inside = min(min(weights.x, weights.y), 1.0 - weights.x - weights.y);
    if (!(t > 0.0 && t < hit.t && inside > -1e-4)) return;
    // What hangs on a wall is gone where that wall is a facade.
    if (open > 1 && (triangle_at(furniture, index).hung_on & open) != 0) return;
    hit.triangle = index;
    hit.t = t;
}

// A bounding volume hierarchy, walked with no stack: each node names the next one for a hit and for
// a miss. The ray's octant has a tree of its own, with near children first and each box stored as
// its near and far corners, so a step is one fetch and six multiply-adds.
//
// A node's xyz are floats from 1 to 2. Their top 11 bits of mantissa are the near corner, and
// their low 12 the far one. Its w is the two links; a leaf has triangles in place of the first.
FurnitureHit trace_furniture(TABLE furniture, RoomType type, vec3 origin, vec3 direction,
                             float t_max, int open, bool any_hit) {
    vec3 backward = 1.0 - step(0.0, direction);
    int root = type.first_node + type.nodes * int(dot(backward, vec3(1.0, 2.0, 4.0)));
    vec3 per_unit = (1.0 - 2.0 * backward) / max(abs(direction) * BOX_SCALE, 1e-7);
    vec3 at_zero = -(origin * BOX_SCALE + (1.0 + BOX_OFFSET)) * per_unit;

    FurnitureHit hit = FurnitureHit(-1, t_max, 0);
    uint next = 0u;
    while (next != NODE_END) {
        uint leaf = 0u;
        for (int box = 0; box < BOXES_IN_A_ROW; box++) {
            uvec4 node = table_texel(furniture, table_place(root + int(next)));
            uvec3 far_corner = ((node.xyz << uvec3(11u)) & uvec3(0x7fffffu)) | uvec3(0x3f800000u);
            vec3 t_near = uintBitsToFloat(node.xyz) * per_unit + at_zero;
            vec3 t_far = uintBitsToFloat(far_corner) * per_unit + at_zero;
            bool met = max(max(t_near.x, t_near.y), max(t_near.z, 0.0))
                    <= min(min(t_far.x, t_far.y), min(t_far.z, hit.t));
            next = met && node.w < NODE_LEAF ? node.w >> 16u : node.w & NODE_END;
            leaf = met && node.w >= NODE_LEAF ? node.w : 0u;
            hit.cost++;
            if (leaf != 0u || next == NODE_END) break;
        }
        if (leaf == 0u) continue;
        int first = type.first_triangle + int((leaf >> 17u) & 0x3fffu),
            more = int((leaf >> 16u) & 1u);
        meet_triangle(furniture, first, origin, direction, open, hit);
        if (more == 1) meet_triangle(furniture, first + 1, origin, direction, open, hit);
        hit.cost += 1 + more;
        if (any_hit && hit.triangle >= 0) break;
    }
    return hit;
}

// Where a point of a triangle is in the room's atlas.
vec2 furniture_uv(Triangle triangle, vec2 weights) {
    return triangle.uv + triangle.uv_edges.xy * weights.x + triangle.uv_edges.zw * weights.y;
}

// The normal for shading, of any length.
vec3 smooth_normal(Triangle triangle, vec2 weights) {
    uvec3 corners = triangle.normals, ten_bits = uvec3(1023u);
    mat3 components = mat3(vec3(corners & ten_bits), vec3((corners >> uvec3(10u)) & ten_bits),
                           vec3(corners >> uvec3(20u)));
    return vec3(1.0 - weights.x - weights.y, weights) * components - 511.5;
}
