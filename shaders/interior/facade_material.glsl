// Step 3, material: what the outside of a building is made of.
#include "blinds.glsl"
#include "detail.glsl"
#include "door.glsl"
#include "roof.glsl"
#include "sign.glsl"
#include "wall_texture.glsl"
#include "weather.glsl"
#include "../custom.glsl"

// Every surface's material comes through here. `point` is in world space.
Material material_at(Lighting lighting, int part, vec3 point, vec3 normal, vec3 albedo) {
    Material material = matte(part, point + lighting.scene_origin, normal, albedo);
    custom_material(material);
    return material;
}

// The user's facade at a place on a wall, counted in rooms: colour times coverage, and coverage.
vec4 facade_picture(sampler2DArray facade_pictures, Face face, Style style, vec2 rooms, vec2 blur) {
    if (!HAS_FACADE_PICTURES || style.facade_layer < 0.0 || face.kind != FACE_WALL)
        return vec4(0.0);
    return filtered_layer(facade_pictures, style.facade_layer, rooms / style.facade_grid,
                          blur / style.facade_grid);
}

// The same under the pixel. A flat stretch of wall with no room behind it stays masonry, and a door
// is cut out.
vec4 facade_picture_here(sampler2DArray facade_pictures, Surface surface, Style style,
                         Entrance entrance) {
    if (!has_room(surface) && style.relief == 0.0) return vec4(0.0);
    return facade_picture(facade_pictures, surface.face, style, surface.on_wall / surface.room_size,
                          surface.blur / surface.room_size)
         * (1.0 - in_doorway(entrance, surface.blur));
}

// Where the ray meets the masonry, having gone `depth` into the relief. `facing` is the x and z of
// the normal there, which keeps a side within one course of blocks.
vec2 on_masonry(Surface surface, float depth, vec2 facing) {
    return surface.on_wall + surface.slope * depth - 0.02 * facing
         + vec2(depth + float(surface.face.seed & 255u), 0.0);
}

// The style's `pattern` of masonry in the wall's colour, or the user's own. That keeps its
// colours, and takes only a film of our dirt.
Cladding wall_cladding(sampler2D noise, sampler2DArray facade_pictures, Lighting lighting,
                       Surface surface, Style style, Cladding pattern, vec3 dirt, float depth,
                       vec2 facing) {
    Cladding wall = pattern;
    wall.albedo *= style.wall_color * dirt;
    if (!has_wall_texture(style)) return wall;
    wall = wall_texture_here(noise, facade_pictures, lighting, surface, style, wall.albedo, depth,
                             facing);
    wall.clean = style.wall_layers.x < 0.0 ? 1.0 : 1.0 - 0.4 * max(1.0 - dirt.g, 0.0);
    return wall;
}

// A face with no rooms: a blank wall, a roof, or a model's own ground.
Cladding plain_cladding(sampler2D noise, sampler2DArray facade_pictures, Lighting lighting,
                        Surface surface, Style style) {
    if (surface.face.kind == FACE_ROOF) return roof_cladding(noise, surface, style);
    if (surface.face.kind == FACE_GROUND) {
        vec4 stains = noise_at(noise, surface.on_wall, surface.blur, vec2(11.0));
        return smooth_cladding(lighting.ground_color * (0.7 + dot(stains.xw, vec2(0.2))), 1.0);
    }
    vec2 point = on_masonry(surface, 0.0, vec2(0.0));
    Cladding pattern = masonry(noise, style.finish, point, surface.blur, style.wall_color, 1.0,
                               detail_at(surface, TIER_NEAR).fine);
    return wall_cladding(noise, facade_pictures, lighting, surface, style, pattern,
                         weathered(noise, lighting, surface, style, point, vec2(0.0)), 0.0,
                         vec2(0.0));
}

Material plain_material(Lighting lighting, Surface surface, Cladding cladding) {
    return material_at(lighting, surface.face.kind == FACE_MASONRY ? PART_WALL : PART_ROOF,
                       surface.point, surface.face.normal, cladding.albedo);
}

// The albedo of each part of a facade under one pixel.
struct Palette {
    Cladding wall;
    vec3 reveal;
    vec3 trim;
    vec3 lintel;
    vec3 frame;
    bool coursed; // the trim is of the same blocks as the wall
};

// What a pixel shows of the wall under a sill. It fades before a pixel is as large as that wall.
vec2 sill_over(Surface surface, BayPoint here, float detail) {
    vec2 sill = under_sill(here.bay, here.point + surface.slope * here.bay.depths.x, surface.blur);
    float distinct = clamp(2.0 - 4.0 * max(surface.blur.x, surface.blur.y), 0.0, detail);
    return detail == 0.0 ? vec2(0.0) : vec2(sill.x * distinct, sill.y);
}

// `depth` and `facing` are as for on_masonry.
Palette palette_at(sampler2D noise, sampler2DArray facade_pictures, Lighting lighting,
                   Surface surface, Style style, Entrance entrance, float depth, vec2 facing,
                   uint room_seed, Detail detail) {
    vec2 point = on_masonry(surface, depth, facing);
    Cladding pattern = masonry(noise, style.finish, point, surface.blur, style.wall_color,
                               detail.rooms, detail.fine);
    vec3 dirt = weathered(noise, lighting, surface, style, point,
                          sill_over(surface, entrance.here, detail.rooms));
    Cladding wall = wall_cladding(noise, facade_pictures, lighting, surface, style, pattern, dirt,
                                  depth, facing);
    bool coursed = style.finish != FINISH_BRICK; // brick walls have stone sills, ledges and lintels
    vec3 trim = style.trim_color * dirt * (coursed ? pattern.albedo : vec3(1.0));
    Palette palette = Palette(wall, wall.albedo, trim, trim, style.frame_color,
                              coursed && !has_wall_texture(style));
    if (storey_kind(surface, style) == SHOP_FRONT) {
        palette.frame = shop_paint(surface, room_seed);
        palette.lintel = 0.6 * palette.frame; // what shows of it is the underside of the fascia
    }
    Door door = entrance.door;
    BayPoint here = entrance.here;
    if (door.present)
        palette.frame = door_albedo(door, here, surface.slope, surface.blur, palette.frame);
    if (door.present && door.framed) {
        palette.reveal = style.trim_color;
        palette.lintel = palette.reveal * surround_pattern(here, surface.slope, surface.blur);
    }
    return palette;
}

// What one ray meets of the relief.
Material relief_material(Lighting lighting, Surface surface, BayPoint here, FacadeHit hit,
                         Palette palette) {
    Bay bay = here.bay;
    bool lintel =
        hit.part == PART_WALL && contains(bay.lintel, here.point + surface.slope * hit.depth);
    bool sill = hit.part == PART_REVEAL && hit.normal.z != 0.0 && bay.sill.w > bay.sill.y;
    vec3 albedo = lintel ? palette.lintel : hit.part == PART_FRAME ? palette.frame
                : hit.part == PART_TRIM || sill ? palette.trim
                : hit.part == PART_REVEAL ? palette.reveal : palette.wall.albedo;
    vec3 normal = hit.normal.y < 0.0 ? surface.face.normal : surface.axes * hit.normal;
    return material_at(lighting, lintel ? PART_TRIM : hit.part, surface.point, normal, albedo);
}
