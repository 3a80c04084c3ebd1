#version 330 core
// The fitted layout: a facade, its glass, and the room behind. Each pixel is shaded once, after
// faces.frag has found which face it shows. Alpha is what shows through a corner room.
#include "lit_facade.glsl"
#include "lit_room.glsl"

uniform sampler2D reflections; // the sky and ground, octahedral

layout(location = 0) out vec4 result;
layout(location = 1) out float see_through;

// What the glass mirrors: the sky, and a glint of the sun.
vec3 mirrored(Surface it, Daylight light, vec2 tilt) {
    vec3 normal = normalize(it.face.normal + it.face.axes * vec3(tilt.x, 0, tilt.y));
    vec3 direction = reflect(it.view, normal);
    float off_sun = 1.0 - dot(direction, sky.to_sun);
    float glint = 14.0 * exp(-off_sun * 2500.0) + 0.9 * exp(-off_sun * 90.0);
    return textureLod(reflections, octahedral_from_direction(direction), 0.0).rgb + light.sun * glint;
}

// The blind or curtain: its colour times its coverage, and its coverage.
vec4 cloth_color(Surface it, Daylight light, Room room, Blind blind, float open, vec3 lamps) {
    float depth = it.bay.depths.z + BLIND_GAP;
    vec2 on_blind = it.in_bay + it.slope * depth;
    vec4 cloth = curtain_picture(room, it.bay, on_blind, it.blur) * open;
    if (open < 1.0)
        cloth += vec4(blind_albedo(blind, on_blind, it.blur, room.blind_dice), 1.0) * (1.0 - open);
    if (cloth.a == 0.0) return cloth;
    vec3 sun = light.sun * -light.to_sun.y * sun_in_window(it, light, depth);
    return vec4(cloth.rgb * (0.55 * light.ambient + 0.36 * sun + 0.55 * lamps), cloth.a);
}

vec2 tilt_of_pane(Surface it, uint room_hash) {
    vec2 size = max(it.bay.glass.zw - it.bay.glass.xy, 1e-3) / it.bay.panes;
    vec2 distinct = clamp(size / it.blur - 0.5, 0.0, 1.0);
    if (distinct.x * distinct.y == 0.0) return vec2(0.0);
    vec2 on_glass = (it.in_bay + it.slope * it.bay.depths.z - it.bay.glass.xy) / size;
    vec2 pane = clamp(floor(on_glass), vec2(0.0), it.bay.panes - 1.0);
    uint which = room_hash + uint(64.0 + dot(vec3(pane, it.window), vec3(3.0, 192.0, 1.0)));
    return pane_tilt(hash(which), clamp(on_glass - pane, 0.0, 1.0)) * distinct.x * distinct.y;
}

// A wall with windows, and the room behind it. Alpha is what shows through the building.
vec4 facade_color(Surface it, Daylight light, Passage past, FacadeHit hit, vec3 pattern) {
    // How much of the pixel is wall, frame and glass.
    Footprint pixel = footprint(it.in_bay, it.blur, it.bay.size);
    Shares share = Shares(0.0, vec2(0.0), 0.0, 0.0, vec2(0.0), 0.0, 1.0);
    if (RELIEF)
        share = shares(it.bay, past, pixel, it.slope, abs(hit.normal.x),
                       between_bars(it.bay, it.in_bay, it.slope, it.blur));
    vec4 picture = facade_picture(it, it.on_wall / it.face.room_size, it.blur / it.face.room_size);
    bool has_room = it.cell.size.y > 0.0 && it.bay.window.z > it.bay.window.x;
    float glazed = has_room ? share.glass * (1.0 - picture.a) : 0.0;

    uint own_hash = room_hash(it.face, it.cell.room);
    vec3 lamps = vec3(0.0);
#ifndef OPAQUE_WINDOWS
    float on = has_room ? lamps_on(it, own_hash, past.to_glass, spans(pixel, past.to_glass)) : 0.0;
    if (on > 0.0) lamps = on * lamps_of(it, own_hash);
#endif

    // The masonry. It comes first, so that little of it is still in registers during the room.
    vec4 sum = vec4(0.0);
    if (share.trim + share.wall + share.frame > 0.0)
        sum = fronts(it, light, past, pixel, share, pattern, lamps, own_hash);
    if (dot(share.trim_sides + share.reveals, vec2(1.0)) > 0.0)
        sum += sides(it, light, share, pattern, lamps);
    vec3 painted = picture.rgb / max(picture.a, 1e-4) * (light.ambient + light.sun * -light.to_sun.y);
    sum = sum * (1.0 - picture.a) + weighed(painted, picture.a);
    vec3 solid = sum.rgb / max(sum.a, 1e-6);

    // The glass.
    vec4 glass = vec4(0.0);
    float reflectance = 0.0;
    if (it.look.reflection > 0.0 && (glazed > 0.0 || it.look.finish == SPANDREL)) {
        reflectance = fresnel(it.look.reflection, abs(dot(it.view, it.face.normal)));
        glass.rgb = mirrored(it, light, tilt_of_pane(it, own_hash)) * reflectance
                  * mix(it.look.glass, vec3(1.0), reflectance);
        if (it.look.finish == SPANDREL)
            solid += 0.85 * glass.rgb * share.wall / max(1.0 - glazed, 1e-3);
    }
    if (glazed == 0.0) return vec4(solid, 0.0);

#ifndef OPAQUE_WINDOWS
    // The blind, and the room.
    Room room = room_in(it.face, it.cell, it.place.y, it.look);
    Blind blind = blind_at(it, room, it.bay, 0, it.window);
    vec4 opening = past_blind(it.bay, past.to_glass, blind, it.slope);
    float open = min(covered(pixel, opening) / max(covered(pixel, past.to_glass), 1e-6), 1.0);
    vec4 cloth = cloth_color(it, light, room, blind, open, lamps);
    vec4 passed = vec4(it.look.glass, it.look.glass.g * it.look.glass.g * (1.0 - reflectance))
                * (1.0 - reflectance);
    glass.rgb += cloth.rgb * passed.rgb;
    passed *= 1.0 - cloth.a;
    if (open > 0.0) {
        Sight sight = sight_into(it, room, middle_of_open_part(it, opening));
        glass += passed * room_color(it, room, sight, lamps, on > 0.0);
    }
#endif
    return vec4(mix_as_seen(solid, glass.rgb, glazed), glass.a * glazed);
}

void main() {
    int face_index = face_here();
    if (face_index < 0) discard;
    Surface it = surface_at(face_index);
    Daylight light = daylight_on(it);
    Passage past = passage(it.bay, it.slope);
    FacadeHit hit = facade_hit(it.bay, past, it.in_bay, it.slope);
    vec3 pattern = vec3(1.0);
    bool plain = it.cell.size.y == 0.0 && it.bay.depths.x == 0.0;
    if (plain || (RELIEF && (hit.part < FRAME || it.blur.y > 0.02)))
        pattern = surface_pattern(it, noise, hit);

    vec4 color;
    if (plain) {
        vec3 albedo = (it.face.kind >= FACE_ROOF ? roof_albedo(it) : it.look.wall) * pattern;
        color = vec4(albedo * (light.ambient + light.sun * -light.to_sun.y), 0.0);
    } else {
        color = facade_color(it, light, past, hit, pattern);
    }

    float seen = clear_of_haze(it.t * it.stretch);
    result = vec4(mix(horizon_color(sky, it.view) * (1.0 - color.a), color.rgb, seen), color.a);
    see_through = float(color.a > 0.0);
}
