// Step 3, material: what a ray meets inside a room, and the light that was baked there.
#include "color.glsl"
#include "field.glsl"
#include "trace_room.glsl"

// Where a ray meets a wall, in the room's pictures.
struct WallPlace {
    vec3 baked; // (u, v, wall) in the baked light
    vec2 uv;    // in the picture, which keeps its proportions
    float mip;  // of the picture
};

WallPlace wall_place(sampler2DArray pictures, Surface surface, Room room, RoomRay ray) {
    vec3 point = clamp(own_point(room.turned, ray.wall.point), 0.0, 1.0);
    vec3 axis = abs(own_direction(room.turned, ray.wall.axis));
    float facing = abs(dot(ray.direction * room.size, ray.wall.axis));
    float texels = float(textureSize(pictures, 0).x) * max(room.excess, 1.0)
                 * 2.0 / dot(room.size, 1.0 - ray.wall.axis);
    // A little under the true level, as blending two levels blurs.
    float mip = log2(0.75 * width_at_wall(surface, ray) * texels * inversesqrt(max(facing, 1e-4)));
    return WallPlace(picture_place(point, axis, ray.own_direction),
                     picture_place(in_proportion(point, room.excess), axis, ray.own_direction).xy,
                     mip);
}

// The inside of a facade has no picture, and takes the back wall's mean colour.
Material wall_material(sampler2DArray pictures, Lighting lighting, Surface surface, Room room,
                       RoomRay ray, WallPlace place, bool lamp_on) {
    const float LAST_MIP = 16.0;
    bool bare = meets_facade(surface, ray);
    float layer = (lamp_on ? room.type.lit_walls_layer : room.type.walls_layer)
                + (bare ? 0.0 : place.baked.z);
    vec3 albedo =
        textureLod(pictures, vec3(place.uv, layer), bare ? LAST_MIP : snapped_mip(place.mip)).rgb;
    return material_at(lighting, PART_ROOM, world_point(surface, room, ray, ray.wall.point),
                       ray.axes * (-ray.wall.axis * sign(ray.direction)),
                       ray.wall.axis.z > 0.0 ? albedo : albedo * room.tint);
}

// The point where a ray meets a triangle that it is known to meet.
struct FurniturePlace {
    float t;
    vec2 uv;
    vec3 flat_normal; // in world space, on the side that the ray comes from
    vec3 normal;      // the same, smoothed
    int screen;       // 0 unless it is on one
};

vec3 world_normal(Room room, RoomRay ray, vec3 own) {
    return ray.axes * normalize(vec3(own.xy * room.turned.own_from_entered, own.z) / room.size);
}

FurniturePlace furniture_place(TABLE furniture, Room room, RoomRay ray, int index) {
    Triangle triangle = triangle_at(furniture, index);
    float t = clamp(t_to_plane(triangle, ray.own_entry, ray.own_direction), 0.0, ray.wall.t);
    vec2 weights =
        clamp(triangle_weights(triangle, ray.own_entry + t * ray.own_direction), 0.0, 1.0);
    float side = dot(triangle.plane.xyz, ray.own_direction) < 0.0 ? 1.0 : -1.0;
    return FurniturePlace(t, furniture_uv(triangle, weights),
                          world_normal(room, ray, side * triangle.plane.xyz),
                          world_normal(room, ray, side * smooth_normal(triangle, weights)),
                          HAS_SCREENS ? triangle.screen : 0);
}

// Layer 0 is sRGB albedo, 1 daylight and 2 lamp light, all as stored.
vec3 atlas_texel(sampler2DArray atlas, Room room, vec2 uv, float layer) {
    return textureLod(atlas, vec3(uv, 3.0 * room.type.piece + layer), 0.0).rgb;
}

Material furniture_material(sampler2DArray atlas, Lighting lighting, Surface surface, Room room,
                            RoomRay ray, FurniturePlace place) {
    return material_at(lighting, PART_FURNITURE, surface.point + place.t * surface.view,
                       place.normal, linear_from_srgb(atlas_texel(atlas, room, place.uv, 0.0)));
}

// A cut-out or a cloth, from its colour times coverage.
Material sheet_material(Lighting lighting, int part, vec3 point, vec3 normal, vec4 color) {
    return material_at(lighting, part, point, normal, color.rgb / max(color.a, 1e-4));
}

// The blind or curtain in a window: colour times coverage, and coverage. `open` is the share of the
// glass that the blind leaves.
vec4 cloth_color(sampler2DArray pictures, Surface surface, Room room, BayPoint here, Blind blind,
                 float open, float fine) {
    vec2 point = here.point + surface.slope * (here.bay.depths.z + BLIND_GAP);
    vec4 cloth = curtain_picture(pictures, room, here.bay, point, surface.blur) * open;
    if (open < 1.0)
        cloth += vec4(blind_albedo(blind, point, surface.blur, room.blind_dice, fine), 1.0)
               * (1.0 - open);
    return cloth;
}
