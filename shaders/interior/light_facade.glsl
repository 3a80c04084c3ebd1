// Step 4, light: a facade with its glass and blinds, as one layer in front of the room.
#include "light_masonry.glsl"
#include "room_material.glsl"
#include "sky.glsl"
#include "window.glsl"

struct Frontage {
    Layer layer; // the room shows as much as its transmittance says
    Window window;
};

Layer in_haze(Layer layer, Lighting lighting, vec3 point, vec3 view, float metres) {
    float clear = clear_of_haze(lighting, point.z - view.z * metres, metres);
    return in_front_of(Layer(horizon_color(lighting.sky, view) * (1.0 - clear), vec3(0.0), clear), layer);
}

// Anything flat and opaque in the open air, `metres` from the eye.
Layer light_plain(Lighting lighting, Material material, vec3 point, vec3 view, float metres,
                  float sun_visible) {
    vec3 sun = lighting.sun_color * (sun_visible * max(dot(material.normal, lighting.sky.to_sun), 0.0));
    Layer layer = lit_layer(material, open_air_light(lighting, point, material.normal), sun);
    return in_haze(layer, lighting, point, view, metres);
}

vec2 tilt_of_pane(Surface surface, BayPoint here, uint room_seed, float detail) {
    Bay bay = here.bay;
    vec2 size = max(bay.glass.zw - bay.glass.xy, 1e-3) / bay.panes;
    vec2 distinct = clamp(size / surface.blur - 0.5, 0.0, 1.0);
    float strength = detail * distinct.x * distinct.y;
    if (detail == 0.0 || strength == 0.0) return vec2(0.0);
    vec2 on_glass = (here.point + surface.slope * bay.depths.z - bay.glass.xy) / size;
    vec2 pane = clamp(floor(on_glass), vec2(0.0), bay.panes - 1.0);
    uint which = room_seed + uint(64.0 + dot(vec3(pane, here.index), vec3(3.0, 192.0, 1.0)));
    return pane_tilt(hash(which), clamp(on_glass - pane, 0.0, 1.0)) * strength;
}

// What the glass mirrors: its surroundings, and a glint of the sun.
Layer mirrored(sampler2D reflections, Lighting lighting, Surface surface, Daylight daylight, vec2 tilt) {
    vec3 normal = normalize(surface.face.normal + surface.axes * vec3(tilt.x, 0.0, tilt.y));
    vec3 direction = reflect(surface.view, normal);
    float off_sun = 1.0 - dot(direction, lighting.sky.to_sun);
    vec3 glint = daylight.sun * (14.0 * exp(-off_sun * 2500.0) + 0.9 * exp(-off_sun * 90.0));
    return Layer(textureLod(reflections, octahedral_from_direction(direction), 0.0).rgb + glint, glint, 0.0);
}

float reflectance_of(Surface surface, Style style) {
    if (style.reflection == 0.0) return 0.0;
    return fresnel(style.reflection, abs(dot(surface.view, surface.face.normal)));
}

Material glass_material(Lighting lighting, Surface surface, Style style) {
    return material_at(lighting, PART_GLASS, surface.point, surface.face.normal, style.glass_color);
}

vec3 daylight_in(Lighting lighting, Cell cell) {
    return lighting.room_daylight * (cell.open != 0 ? 1.25 : 1.0);
}

// The sunlight on what one ray meets in a room, as a share of the sun's. The ray starts at `entry`,
// in shares of the room's front, and the sun's way out is known only to within a window.
float likely_sunlight(Surface surface, Room room, Bay bay, Daylight daylight, vec2 entry) {
    vec3 direction = vec3(surface.slope.x, 1.0, surface.slope.y);
    WallHit hit = first_wall_of(vec3(0.0), vec3(entry.x, 0.0, entry.y), direction / room.size);
    vec2 apart = abs(surface.slope - daylight.sun_slope) * hit.t;
    vec2 glass = max(bay.glass.zw - bay.glass.xy, 1e-3), same_window = max(1.0 - apart / glass, 0.0);
    float any_window = glass.x / bay.size.x * max(1.0 - apart.x / room.size.x, 0.0);
    float facing = max(-dot(hit.axis * sign(direction), daylight.to_sun), 0.0);
    return facing * share_as_seen(max(same_window.x, any_window) * same_window.y);
}

// The mean colour of all that shows of a room from this direction. viewer/world/far_rooms.py makes
// the table. Its colour by lamp light, which is about even, stands in for albedo in the sun.
vec3 far_room(sampler2DArray far_rooms, Lighting lighting, Surface surface, Room room, Bay bay,
              Daylight daylight, vec3 lamps) {
    vec3 sun = vec3(0.0);
    if (HIGH_QUALITY && daylight.sun.r > 0.0)
        sun = daylight.sun * 0.4 * (likely_sunlight(surface, room, bay, daylight, vec2(0.28, 0.4))
                                  + likely_sunlight(surface, room, bay, daylight, vec2(0.72, 0.65)));
    vec2 slope = surface.slope * room.size.y / room.size.xz; // in room space
    vec2 bent = slope / (1.0 + abs(slope));
    vec3 place = vec3(abs(bent.x), 0.5 + 0.5 * bent.y, float(room.type.far_layer));
    vec3 color = textureLod(far_rooms, place, 0.0).rgb * daylight_in(lighting, surface.cell)
               + textureLod(far_rooms, place + vec3(0.0, 0.0, 1.0), 0.0).rgb * (lamps + sun);
    Material whole = material_at(lighting, PART_ROOM, surface.point, surface.face.normal, vec3(0.5));
    return radiance(whole, 2.0 * color * mix(vec3(1.0), room.tint, 0.5));
}

// The blind or curtain, as a layer.
Layer light_cloth(sampler2DArray pictures, Lighting lighting, Surface surface, Room room,
                  BayPoint here, Blind blind, float open, Daylight daylight, vec3 lamps, Detail detail) {
    vec4 color = cloth_color(pictures, surface, room, here, blind, open, detail.fine);
    if (color.a == 0.0) return Layer(vec3(0.0), vec3(0.0), 1.0);
    Material cloth = sheet_material(lighting, PART_BLIND, surface.point, surface.face.normal, color);
    float sunlit = 0.0;
    if (daylight.sun.r > 0.0)
        sunlit = sun_in_window(surface, here, daylight, here.bay.depths.z + BLIND_GAP,
                               HIGH_QUALITY ? detail.rooms : 0.0);
    Layer lit = lit_layer(cloth, 0.55 * (daylight.ambient + lamps), 0.36 * sunlit * sun_on_front(daylight));
    return covering(lit, color.a);
}

// From a pixel's centre to the middle of its part in `clear`, which need not hold the centre.
vec2 offset_into(vec4 clear, vec2 point, vec2 blur) {
    vec2 middle = 0.5 * (clamp(point - 0.5 * blur, clear.xy, clear.zw)
                       + clamp(point + 0.5 * blur, clear.xy, clear.zw));
    return clamp((middle - point) / blur, -1.0, 1.0);
}

// A wall with windows, or modelled glass. `tier` should be a constant.
Frontage light_facade(TABLE buildings, sampler2D noise, sampler2D reflections, sampler2DArray pictures,
                      sampler2DArray facade_pictures, sampler2DArray far_rooms, Lighting lighting,
                      Surface surface, Style style, Room room, float sun_visible, int tier) {
    // How much of the pixel is wall, frame and glass.
    Detail detail = detail_at(surface, tier);
    BayPoint here = locate_bay(surface, style);
    Relief relief = trace_relief(surface, here, detail);
    Shares share = relief.share;
    vec4 picture = facade_picture_here(facade_pictures, surface, style);
    bool glazed = has_room(surface) && here.bay.window.z > here.bay.window.x;
    float glass_share = glazed ? share.glass * (1.0 - picture.a) : 0.0;
    vec2 glass_spans = spans(relief.pixel, relief.past.to_glass);

    // The lights.
    Daylight daylight = daylight_on(lighting, surface, sun_visible);
    Window window = Window(0.0, vec2(0.0));
#ifndef OPAQUE_WINDOWS
    if (glazed) window.lamp = lamp_is_on(room.seed, lit_share(lighting, surface.face, surface.place.y));
    if (glazed && tier <= (HIGH_QUALITY ? TIER_MIDDLE : TIER_FAR))
        window.lamp = blended_lamps(buildings, lighting, surface, here.bay.size, relief.past.to_glass,
                                    glass_spans, window.lamp);
#endif
    vec3 lamps = room.lamp_tone * (window.lamp * lighting.lamp_power);

    // What the glass mirrors.
    Material pane = glass_material(lighting, surface, style);
    Layer glass = Layer(pane.emission, vec3(0.0), 1.0);
    vec3 sheen = vec3(0.0);
    if (glass_share > 0.0 || style.finish == FINISH_SPANDREL) {
        float reflectance = reflectance_of(surface, style);
        Layer mirror = mirrored(reflections, lighting, surface, daylight,
                                tilt_of_pane(surface, here, room.seed, HIGH_QUALITY ? detail.rooms : 0.0));
        vec3 tint = reflectance * mix(pane.albedo, vec3(1.0), reflectance);
        glass = Layer(pane.emission + mirror.radiance * tint, mirror.of_sun * tint, 1.0 - reflectance);
        if (style.finish == FINISH_SPANDREL) sheen = 0.85 * mirror.radiance * tint;
    }

    // The masonry.
    Blend blend = Blend(vec3(0.0), vec3(0.0), 0.0);
    if (share.glass < 1.0) {
        vec3 pattern = wall_pattern(noise, surface, style, relief.depth, relief.facing, detail.rooms);
        Palette palette = palette_at(surface, style, here, pattern, room.seed, detail.rooms);
        if (HIGH_QUALITY) {
            add_fronts(blend, lighting, surface, here, relief, palette, daylight, lamps, sheen, detail.rooms);
            if (dot(share.trim_sides + share.reveals, vec2(1.0)) > 0.0)
                add_sides(blend, lighting, surface, here, share, palette, daylight, lamps, detail.fine);
        } else {
            add_simple_relief(blend, lighting, surface, share, palette, daylight, lamps, sheen);
        }
    }
    if (picture.a > 0.0) {
        float rest = 1.0 - picture.a;
        blend = Blend(blend.radiance * rest, blend.of_sun * rest, blend.weight * rest);
        add_surface(blend, sheet_material(lighting, PART_WALL, surface.point, surface.face.normal, picture),
                    daylight.ambient, sun_on_front(daylight), picture.a, picture.a);
    }

    // The blind, and the room's mean colour. That is all of a far room. Of a nearer one it tells how
    // bright the glass will be, which its tone weight depends on.
    vec3 expected = glass.radiance;
#ifdef OPAQUE_WINDOWS
    glass.transmittance = 0.0;
#else
    if (glass_share > 0.0) {
        Blind blind = blind_at(room, surface.cell, here, 0);
        vec4 clear = past_blind(here.bay, relief.past.to_glass, blind, surface.slope);
        float open = min(covered(relief.pixel, clear) / max(glass_spans.x * glass_spans.y, 1e-6), 1.0);
        if (blind.kind == NO_BLIND || open > 0.999) open = 1.0; // or rounding would hang a blind
        Layer cloth = light_cloth(pictures, lighting, surface, room, here, blind, open, daylight, lamps, detail);
        vec3 mean = 0.14 * lighting.room_daylight + 0.4 * lamps; // of a typical room
        if (detail.rooms < 1.0) mean = mix(far_room(far_rooms, lighting, surface, room, here.bay, daylight, lamps), mean, detail.rooms);
        mean *= cloth.transmittance;
        vec3 passed = pane.albedo * glass.transmittance;
        expected += passed * (cloth.radiance + mean);
        glass = Layer(glass.radiance + passed * (cloth.radiance + mean * (1.0 - detail.rooms)),
                      glass.of_sun + passed * cloth.of_sun,
                      glass.transmittance * cloth.transmittance * detail.rooms);
        window.offset = offset_into(clear, here.point, surface.blur);
    }
#endif

    float weight = glass_share * tone_weight(expected), scale = 1.0 / max(blend.weight + weight, 1e-6);
    Layer layer = Layer((blend.radiance + glass.radiance * weight) * scale,
                        (blend.of_sun + glass.of_sun * weight) * scale,
                        glass.transmittance * weight * scale);
    return Frontage(in_haze(layer, lighting, surface.point, surface.view, surface.t * surface.stretch), window);
}
