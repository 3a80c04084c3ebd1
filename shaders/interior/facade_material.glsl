// Step 3, material: what the outside of a building is made of.
#include "blinds.glsl"
#include "door.glsl"
#include "sign.glsl"
#include "wall_texture.glsl"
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

// The factor that masonry puts on a wall's colour, where the ray has gone `depth` into the relief.
// `facing` is the x and z of the normal there, which keeps a side within one course of blocks.
vec3 wall_pattern(sampler2D noise, Surface surface, Style style, float depth, vec2 facing,
                  float detail) {
    vec2 point = surface.on_wall + surface.slope * depth + vec2(depth, 0.0) - 0.02 * facing;
    point.x += float(surface.face.seed & 255u);
    return masonry(noise, style.finish, point, surface.blur, style.wall_color, detail);
}

// Each building's roof has weathered in its own way. Pitched ones are tiled, flat ones seamed.
vec3 roof_albedo(Surface surface, Style style) {
    bool pitched = surface.face.normal.z < 0.95;
    vec4 dice = chances(surface.face.seed);
    vec3 tone = 0.55 + 1.3 * dice.x * dice.x + (dice.y - 0.5) * vec3(0.16, 0.03, -0.12);
    if (pitched) tone = 0.5 + 0.5 * tone;
    vec2 seams = lines(surface.on_wall, surface.blur, pitched ? vec2(0.25, 0.3) : vec2(1.9, 7.0),
                       vec2(0.05));
    return (pitched ? style.tile_color : style.roof_color) * (style.variation ? tone : vec3(1.0))
         * (1.0 - dot(seams, pitched ? vec2(0.15, 0.45) : vec2(0.22)));
}

// A face with no rooms: a blank wall, a roof, or a model's own ground.
Cladding plain_cladding(sampler2D noise, sampler2DArray facade_pictures, Lighting lighting,
                        Surface surface, Style style) {
    Face face = surface.face;
    bool upright = face.kind == FACE_MASONRY;
    vec2 squash = vec2(1.0, upright ? 1.0 : 4.0); // stains do not run on a roof
    vec2 point = (surface.on_wall + vec2(float(face.seed & 255u), 0.0)) * squash;
    vec3 pattern = masonry(noise, upright ? style.finish : FINISH_SMOOTH, point,
                           surface.blur * squash, style.wall_color, 1.0);
    vec3 color = upright ? style.wall_color
               : face.kind == FACE_ROOF ? roof_albedo(surface, style) : 0.7 * lighting.ground_color;
    if (!upright || !has_wall_texture(style)) return smooth_cladding(color * pattern);
    return wall_texture_here(noise, facade_pictures, lighting, surface, style, color * pattern, 0.0,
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
};

// `depth` and `facing` are as for wall_pattern.
Palette palette_at(sampler2D noise, sampler2DArray facade_pictures, Lighting lighting,
                   Surface surface, Style style, Entrance entrance, float depth, vec2 facing,
                   uint room_seed, float detail) {
    vec3 pattern = wall_pattern(noise, surface, style, depth, facing, detail);
    Cladding wall = smooth_cladding(style.wall_color * pattern);
    if (has_wall_texture(style))
        wall = wall_texture_here(noise, facade_pictures, lighting, surface, style, wall.albedo,
                                 depth, facing);
    // Brick walls have stone sills, ledges and lintels.
    vec3 trim = style.finish == FINISH_BRICK ? style.trim_color : style.trim_color * pattern;
    Palette palette = Palette(wall, wall.albedo, trim, trim, style.frame_color);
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
