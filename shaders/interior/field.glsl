// A light field: pictures of a room's furniture from many directions, for rooms too small on screen
// to be worth tracing. viewer/rooms/room.py describes it.
#include "constants.glsl"
#include "mip.glsl"
#include "room.glsl"

// Baked light is stored as its cube root.
vec3 decode_light(vec3 stored) {
    return LIGHT_RANGE * stored * stored * stored;
}

struct FieldPlace {
    vec4 diagonal; // texture coordinates in two opposite views of the four around the ray
    vec2 corner;   // and in the nearer of the other two
    vec3 weights;
    float side;    // front, right or left
    float mip;
};

// The three stored views nearest a ray. They are brought into focus at `focus`, a point on the ray
// where furniture is likely. `blur` is the pixel's size there, in rooms.
FieldPlace field_place(int entered_by, vec3 focus, vec3 direction, float blur) {
    int side = entered_by == 2 ? 0 : entered_by; // from the back, the same rays run the other way
    mat2 axes = axes_along(along_side(side));
    vec2 level = (focus.xy - 0.5) * axes + 0.5, heading = direction.xy * axes;
    vec2 angle = atan(vec2(heading.x, -direction.z) / (abs(heading.y) < 1e-6 ? 1e-6 : heading.y));
    vec2 last = FIELD_VIEWS - 1.0;
    vec2 view = (clamp(angle / FIELD_ANGLES, -1.0, 0.999) * 0.5 + 0.5) * last;

    vec4 views = floor(view).xyxy + vec4(0.0, 0.0, 1.0, 1.0);
    vec4 slopes = tan((views / last.xyxy * 2.0 - 1.0) * FIELD_ANGLES.xyxy);
    float mip = clamp(snapped_mip(log2(blur * 40.0)), 0.0, FIELD_MIPMAPS);
    vec4 margin = (0.5 * exp2(mip) / FIELD_TILE).xyxy; // keeps the next tile out of the filter
    vec4 in_tile = vec2(level.x, 1.0 - focus.z).xyxy - slopes * level.y;
    vec4 uv = (views + clamp(in_tile, margin, 1.0 - margin)) / FIELD_VIEWS.xyxy;
    vec2 between = view - views.xy;
    float most = max(between.x, between.y), least = min(between.x, between.y);
    return FieldPlace(uv, between.x > between.y ? uv.zy : uv.xw,
                      vec3(1.0 - most, least, most - least), side == 3 ? 2.0 : float(side), mip);
}

// The furniture's colour under one light, and its coverage.
vec4 field_color(sampler2DArray field, FieldPlace place, float layer) {
    vec4 stored = textureLod(field, vec3(place.diagonal.xy, layer), place.mip) * place.weights.x
                + textureLod(field, vec3(place.diagonal.zw, layer), place.mip) * place.weights.y
                + textureLod(field, vec3(place.corner, layer), place.mip) * place.weights.z;
    return vec4(decode_light(stored.rgb / max(stored.a, 1e-3)), stored.a);
}
