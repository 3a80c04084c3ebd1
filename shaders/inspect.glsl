// The passes other than `color`. Each is three numbers per pixel, in room space.
#include "interior/trace.glsl"

uniform int inspected; // one of the INSPECT_ constants, which viewer/render/outputs.py defines

struct Inspection {
    vec3 albedo;
    float t;      // along the pixel's ray, to what is seen
    vec3 normal;  // in scene axes
    bool in_room; // false on masonry, where the rest means nothing
    vec3 room;    // which room, in a form that the CPU turns into one number
    vec3 entry;
    vec3 direction;
    WallHit hit;
    vec2 uv;
    float mip;
    float cost;   // boxes and triangles tested
};

// The fourth number says which building this is, and is 0 where there is nothing to say.
vec4 inspect(Inspection seen, float building) {
    if (inspected == INSPECT_ALBEDO) return vec4(seen.albedo, building);
    if (inspected == INSPECT_DEPTH) return vec4(seen.t, 0.0, 0.0, building);
    if (inspected == INSPECT_NORMAL) return vec4(seen.normal, building);
    if (!seen.in_room) return vec4(0.0);

    vec3 value = inspected == INSPECT_ROOM        ? seen.room
               : inspected == INSPECT_COORDINATES ? seen.entry
               : inspected == INSPECT_DIRECTION   ? seen.direction
               : inspected == INSPECT_FLOOR       ? seen.hit.room
               : inspected == INSPECT_STEP        ? seen.hit.walls_ahead
               : inspected == INSPECT_DISTANCES   ? seen.hit.distances
               : inspected == INSPECT_WALL        ? seen.hit.axis * sign(seen.direction)
               : inspected == INSPECT_HIT         ? seen.hit.point
               : inspected == INSPECT_UV          ? vec3(seen.uv, 0.0)
               : inspected == INSPECT_MIP         ? vec3(seen.mip)
                                                  : vec3(seen.cost);
    return vec4(value, building);
}
