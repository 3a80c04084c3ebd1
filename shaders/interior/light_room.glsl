// Step 4, light: a room's baked daylight and lamp light, and the sun through its windows.
#include "light_facade.glsl"

// What was traced of a room's furniture.
struct Traced {
    int triangle;  // that the view ray meets, or -1
    float share;   // 1 for triangles, 0 for the light field, and a fade between
    float shadow;  // 1 where furniture hides the sun
};

// A wide room's light field is coarser, so it is traced from further off, but not in proportion.
float room_pixels(Surface surface, float sample_width) {
    return surface.cell.width * inversesqrt(bays_along(surface, 0)) * sample_width / surface.width;
}

// `fade` is the width of a room in pixels where its furniture is all light field, and all
// triangles.
float traced_share(Surface surface, Room room, float sample_width, vec2 fade) {
    if (!HAS_FURNITURE || !HIGH_QUALITY || !room.type.furnished) return 0.0;
    return smoothstep(fade.x, fade.y, room_pixels(surface, sample_width));
}

// The way from a point in a room to the sun.
struct SunPath {
    bool open;      // it leaves by a facade
    WallHit exit;
    vec3 direction; // in room space
    vec3 point;     // where it leaves, in world space, to look for the shadows of buildings
    vec3 normal;
};

bool sun_can_enter(Lighting lighting, Surface surface) {
    if (!HIGH_QUALITY) return false;
    return surface.cell.open != 0 ? lighting.sun_color.r > 0.0 : faces_sun(lighting, surface);
}

// How strong the shadows of furniture are. They cost a second ray, so small rooms have none.
float shadow_strength(Lighting lighting, Surface surface, float sample_width) {
    if (!sun_can_enter(lighting, surface)) return 0.0;
    return smoothstep(SHADOW_FADE.x, SHADOW_FADE.y, room_pixels(surface, sample_width));
}

// From the point `t` metres along the view ray.
SunPath sun_path(Lighting lighting, Surface surface, Room room, RoomRay ray, float t) {
    SunPath path;
    path.direction = lighting.sky.to_sun * ray.axes / room.size;
    path.exit =
        first_wall_of(vec3(0.0), clamp(ray.entry + t * ray.direction, 0.0, 1.0), path.direction);
    path.open = sun_can_enter(lighting, surface)
             && is_facade(surface.cell, side_of(path.exit.axis, path.direction));
    path.point = world_point(surface, room, ray, path.exit.point);
    path.normal = ray.axes * (path.exit.axis * sign(path.direction));
    return path;
}

// How much of the sun gets along that way, past the facade's relief and blinds.
float sun_past_facade(sampler2DArray pictures, sampler2DArray facade_pictures, Surface surface,
                      Style style, Room room, RoomRay ray, SunPath path) {
    const float SUN_WIDTH = 0.0093; // radians
    if (!path.open) return 0.0;
    float width = 1.3 * width_at_wall(surface, ray) + SUN_WIDTH * path.exit.t;
    Opening opening = opening_at(pictures, facade_pictures, surface, style, room, path.exit,
                                 path.direction, width);
    return opening.clear;
}

// The lights in a room.
struct RoomLight {
    vec3 day;
    vec3 lamps;
    float power; // of its lamps and screens: 0 when they are off
    vec3 television;
    vec3 sun; // on what faces it, at the point that the ray meets
};

RoomLight room_light(Lighting lighting, Surface surface, Style style, Room room, Window window,
                     float sunlit) {
    float power = window.lamp * lamp_power_in(lighting, surface);
    vec3 television = vec3(0.0);
    if (has_television(room)) television = television_color(room, lighting.screen_time) * power;
    return RoomLight(daylight_in(lighting, surface, window),
                     room.lamp_tone * (lamp_dimming(surface, room) * power), power, television,
                     lighting.sun_color * style.glass_color * (0.8 * sunlit));
}

// The television's light on what the ray meets after `t` metres. Where the lamps' baked light does
// not reach, as under furniture, neither does this.
vec3 television_light(Room room, RoomRay ray, float t, vec3 normal, RoomLight light, vec3 baked) {
    if (!has_television(room)) return vec3(0.0);
    vec3 own = ray.own_entry + t * ray.own_direction - room.type.television;
    vec3 away = ray.axes * (vec3(own.xy * room.turned.own_from_entered, own.z) * room.size);
    vec3 facing = room.type.television_facing;
    facing = ray.axes * vec3(facing.xy * room.turned.own_from_entered, facing.z);
    return light.television * television_glow(away, facing, normal) * min(1.6 * baked.g, 1.0);
}

float facing_sun(Lighting lighting, Material material) {
    return max(dot(material.normal, lighting.sky.to_sun), 0.0);
}

// In a corner room the wall may be a facade, with a window to see through.
Layer light_wall(sampler2DArray pictures, sampler2DArray wall_lights,
                 sampler2DArray facade_pictures, Lighting lighting, Surface surface, Style style,
                 Room room, RoomRay ray, WallPlace place, Material wall, RoomLight light) {
    const float TEXELS_PER_METRE = 40.0; // of the baked light, roughly
    float width = width_at_wall(surface, ray), solid = 1.0;
    vec3 day = vec3(0.16), lamp = vec3(0.8); // on the inside of a facade, where nothing is baked
    if (meets_facade(surface, ray)) {
        Opening opening = opening_at(pictures, facade_pictures, surface, style, room, ray.wall,
                                     ray.direction, width);
        float framed = clamp(opening.window - opening.clear, 0.0, 1.0);
        wall.albedo = mix(wall.albedo, 0.5 * style.frame_color + 0.1, framed);
        solid = 1.0 - opening.clear;
    } else {
        vec3 baked = place.baked + vec3(0.0, 0.0, room.type.light_layer);
        float mip = snapped_mip(log2(width * TEXELS_PER_METRE));
        day = textureLod(wall_lights, baked, mip).rgb;
        if (light.lamps.r > 0.0)
            lamp = textureLod(wall_lights, baked + vec3(0.0, 0.0, 5.0), mip).rgb;
    }
    vec3 sun = light.sun * facing_sun(lighting, wall);
    lamp = lamp * light.lamps + television_light(room, ray, ray.wall.t, wall.normal, light, lamp);
    return covering(lit_layer(wall, day * light.day + lamp, sun), solid);
}

Layer light_furniture(sampler2DArray atlas, Lighting lighting, Surface surface, Room room,
                      RoomRay ray, FurniturePlace place, RoomLight light) {
    Material material = furniture_material(atlas, lighting, surface, room, ray, place);
    vec3 baked = decode_light(atlas_texel(atlas, room, place.uv, 1.0)) * light.day;
    if (light.power > 0.0) {
        vec3 lamp = decode_light(atlas_texel(atlas, room, place.uv, 2.0));
        vec3 point = ray.own_entry + place.t * ray.own_direction;
        if (place.screen > 0)
            baked += lamp * light.power
                   * screen_color(room, place.screen, point, lighting.screen_time);
        else
            baked += lamp * light.lamps
                   + television_light(room, ray, place.t, place.normal, light, lamp);
    }
    return lit_layer(material, baked, light.sun * facing_sun(lighting, material));
}

// Furniture from the light field, which has no normals or shadows. It takes `sun`, the sunlight of
// the wall behind it, and its lamp light, which is about even, stands in for albedo.
Layer light_field_furniture(sampler2DArray field, Lighting lighting, Surface surface, Room room,
                            RoomRay ray, RoomLight light, vec3 sun) {
    float t = 0.78 * ray.wall.t; // where furniture is likely
    FieldPlace place = field_place(room.turned.entered_by, ray.own_entry + t * ray.own_direction,
                                   ray.own_direction, width_at_wall(surface, ray) / room.size.x);
    float first = 6.0 * room.type.piece + 2.0 * place.side;
    vec4 by_day = field_color(field, place, first);
    vec3 by_lamp = vec3(0.0);
    if (by_day.a > 0.0 && light.lamps.r + sun.r > 0.0)
        by_lamp = field_color(field, place, first + 1.0).rgb;
    Material material = material_at(lighting, PART_FURNITURE, surface.point + t * surface.view,
                                    surface.face.normal, vec3(0.5));
    vec3 lamps = by_lamp * light.lamps + min(by_lamp, 0.7) * MEAN_GLOW * light.television;
    Layer lit = lit_layer(material, 2.0 * (by_day.rgb * light.day + lamps),
                          2.0 * min(by_lamp, 0.7) * sun);
    return covering(lit, by_day.a);
}

// The point whose sunlight a pixel shows, in metres along the ray. As triangles fade to the light
// field it slides back to the wall, so that one way to the sun serves both.
float t_of_sunlight(RoomRay ray, Traced traced, FurniturePlace place) {
    return traced.triangle >= 0 ? mix(ray.wall.t, place.t, traced.share) : ray.wall.t;
}

// All that shows through the glass. Its transmittance is for what lies beyond a corner room.
// `sunlit` is how much of the sun gets to the point that the ray meets, past all but furniture.
Layer light_room(sampler2DArray pictures, sampler2DArray wall_lights, sampler2DArray atlas,
                 sampler2DArray field, sampler2DArray facade_pictures, Lighting lighting,
                 Surface surface, Style style, Room room, RoomRay ray, Window window, Traced traced,
                 FurniturePlace on_furniture, float sunlit) {
    bool furnished = HAS_FURNITURE && room.type.furnished;
    // The light field casts no shadows, so its walls lose their mean share of the sun instead.
    float unshadowed = (1.0 - traced.shadow) * (furnished ? mix(0.85, 1.0, traced.share) : 1.0);
    RoomLight light = room_light(lighting, surface, style, room, window, sunlit * unshadowed);

    WallPlace place = wall_place(pictures, surface, room, ray);
    Material wall = wall_material(pictures, lighting, surface, room, ray, place, window.lamp > 0.0);
    Layer seen = Layer(vec3(0.0), vec3(0.0), 1.0);
    if (furnished && traced.share < 1.0) {
        vec3 sun = light.sun * (facing_sun(lighting, wall) / 0.85);
        seen = light_field_furniture(field, lighting, surface, room, ray, light, sun);
    }
    if (traced.share > 0.0) {
        Layer solid = Layer(vec3(0.0), vec3(0.0), 1.0);
        if (traced.triangle >= 0)
            solid = light_furniture(atlas, lighting, surface, room, ray, on_furniture, light);
        seen = mix_layers(seen, solid, traced.share);
    }
    seen = in_front_of(seen, light_wall(pictures, wall_lights, facade_pictures, lighting, surface,
                                        style, room, ray, place, wall, light));

    Cards cards = cards_along(pictures, room, ray, place.mip);
    if (cards.color.a > 0.0) {
        Material card =
            sheet_material(lighting, PART_FURNITURE, surface.point + cards.t * surface.view,
                           surface.face.normal, cards.color);
        seen = in_front_of(
            covering(lit_layer(card, 0.35 * light.day + light.lamps, vec3(0.0)), cards.color.a),
            seen);
    }

    // The facade's layer has allowed for what its glass mirrors, but not for the tint. What lies
    // beyond the building is seen through a second pane.
    vec3 tint = glass_material(lighting, surface, style).albedo;
    float both_panes = tint.g * tint.g * (1.0 - reflectance_of(surface, style));
    seen.transmittance *= both_panes;
    return tinted(seen, tint);
}
