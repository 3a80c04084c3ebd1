// A pixel of a fitted building in one call: locate, trace, material, light.
//
// This is for engines, which draw a building with one material. The viewer runs the same steps as
// separate passes, in fitted/, so that each pixel pays only for what it can show.
#include "light_room.glsl"

// `sun_visible` is 0 in the shadow of another building. The transmittance of the result is what
// shows beyond a corner room.
Layer shade(TABLE buildings, TABLE materials, TABLE furniture, sampler2D noise,
            sampler2D reflections, sampler2D light_map, sampler2DArray pictures,
            sampler2DArray wall_lights, sampler2DArray atlas, sampler2DArray field,
            sampler2DArray far_rooms, sampler2DArray facade_pictures, Lighting lighting,
            int face_index, PixelRay pixel, float sun_visible) {
    Surface surface = locate(buildings, face_index, pixel);
    Style style = style_of(materials, surface);
    if (is_plain(surface.face))
        return light_blank(buildings, noise, light_map, facade_pictures, lighting, surface, style,
                           sun_visible);

    Room room = room_at(materials, surface, style);
    vec3 mirrored = HIGH_QUALITY
                      ? mirrored_scene(buildings, materials, reflections, light_map, far_rooms,
                                       lighting, surface, style, is_near_glass(surface, style))
                      : mirrored_roughly(reflections, light_map, lighting, surface);
    Frontage front =
        light_facade(buildings, materials, noise, light_map, pictures, facade_pictures, far_rooms,
                     lighting, surface, style, room, mirrored, sun_visible, tier_of(surface));
    if (front.layer.transmittance == 0.0) return front.layer;

    RoomRay ray = trace_room(surface, room, front.window.offset * surface.blur);
    Traced traced = Traced(-1, traced_share(surface, room, 1.0, FURNITURE_FADE), 0.0);
    if (traced.share > 0.0) {
        FurnitureHit hit = furniture_along(furniture, room, ray);
        float strength = shadow_strength(lighting, surface, 1.0);
        bool shadowed = strength > 0.0
            && in_furniture_shadow(furniture, surface, style, room, ray, hit, lighting.sky.to_sun);
        traced = Traced(hit.triangle, traced.share, shadowed ? strength : 0.0);
    }
    FurniturePlace place = furniture_place(furniture, room, ray, max(traced.triangle, 0));
    SunPath path = sun_path(lighting, surface, room, ray, t_of_sunlight(ray, traced, place));
    float sunlit = sun_past_facade(pictures, facade_pictures, surface, style, room, ray, path);
#ifdef SUN_VISIBLE_AT // from an engine that can look its shadows up at any point and normal
    if (sunlit > 0.0) sunlit *= SUN_VISIBLE_AT(path.point, path.normal);
#else
    sunlit *= sun_visible;
#endif
    return in_front_of(front.layer,
                       light_room(pictures, wall_lights, atlas, field, facade_pictures, lighting,
                                  surface, style, room, ray, front.window, traced, place, sunlit));
}
