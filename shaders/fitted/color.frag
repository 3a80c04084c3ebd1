#version 330 core
// The fitted layout: a facade, its glass, and the room behind. Each pixel is shaded once, after
// faces.frag has found which face it shows. Alpha is what shows through a corner room.
#include "lit_room.glsl"

uniform sampler2D reflections; // the sky and ground, octahedral

out vec4 result;

// The light on a facade at this pixel.
struct Daylight {
    vec3 sun;       // after the shadows of buildings
    vec3 to_sun;    // in wall space
    vec2 sun_slope;
    vec3 ambient;   // on what faces outward
};

Daylight daylight_on(Surface it) {
    vec3 to_sun = sky.to_sun * it.face.axes;
    float facing = dot(sky.to_sun, it.face.normal);
    float visible = facing > 0.0 && sun_color.r > 0.0 ? sun_visible(it.point, it.face.normal) : 0.0;
    return Daylight(sun_color * visible * min(facing * 25.0, 1.0), vec3(to_sun.x, -facing, to_sun.z),
                    slope_of(to_sun), open_air_light(it.point, it.face.normal));
}

// Whether the sun reaches the point that the view ray has come to at some depth.
float sun_at_depth(Surface it, Daylight light, float depth) {
    vec2 blur = it.blur + 0.004 + 0.01 * depth * abs(light.sun_slope);
    return sun_reaches(it.bay, it.in_bay + it.slope * depth, depth, light.sun_slope, blur);
}

// What the glass mirrors: the sky, and a glint of the sun.
vec3 mirrored(Surface it, Daylight light, vec2 tilt) {
    vec3 direction = reflect(it.view, normalize(it.face.normal + it.face.axes * vec3(tilt.x, 0, tilt.y)));
    float off_sun = 1.0 - dot(direction, sky.to_sun);
    float glint = 14.0 * exp(-off_sun * 2500.0) + 0.9 * exp(-off_sun * 90.0);
    return textureLod(reflections, octahedral_from_direction(direction), 0.0).rgb + light.sun * glint;
}

// Everything but the glass: the sum of each surface's share of the pixel times its colour.
vec3 facade_color(Surface it, Daylight light, Passage past, Footprint pixel, FacadeHit hit,
                  Shares share, vec3 lamps, uint shop_hash) {
    vec3 pattern = surface_pattern(it, noise, hit);
    vec3 wall = it.look.wall * pattern, trim = it.look.trim * pattern, frame = it.look.frame;
    if (it.face.kind >= FACE_ROOF) wall = trim = it.look.roof * pattern;
    if (it.cell.size.y == 0.0 && it.bay.depths.x == 0.0) trim = wall;
    vec3 lintel = trim, glow = vec3(0.0);
    if (it.storey_kind == SHOP_FRONT) {
        vec4 dice = chances(hash(shop_hash + 3u));
        vec3 paint = 0.5 + 0.5 * cos(6.2832 * (dice.x + vec3(0.0, 0.3, 0.55)));
        frame = 0.012 + paint * paint * 0.13 * dice.y;
        float ink = lettering(it.bay.lintel, it.in_bay + it.slope * it.bay.depths.x, it.blur, shop_hash >> 4);
        lintel = mix(frame, vec3(0.75, 0.68, 0.5), ink);
        glow = lamps * ink * share.lintel * 1.5;
    }
    vec3 plain = mix(wall, lintel, min(share.lintel / max(share.wall, 1e-4), 1.0));

    // Surfaces that face outward.
    vec3 sun = light.sun * max(-light.to_sun.y, 0.0);
    vec2 on_wall = it.in_bay + it.slope * it.bay.depths.x;
    vec2 from_edge = min(on_wall - it.bay.recess.xy + vec2(0.0, 9.0), it.bay.recess.zw - on_wall);
    vec2 tucked = it.bay.walled * it.bay.depths.x / (it.bay.depths.x + 2.0 * abs(from_edge) + it.blur + 1e-3);
    vec3 color = trim * share.trim * (light.ambient + sun)
               + plain * share.wall * (light.ambient * (1.0 - 0.45 * max(tucked.x, tucked.y)) + 0.02 * lamps)
               + plain * sun * min(sunlit_wall(it.bay, past, pixel, it.slope, light.sun_slope), share.wall)
               + frame * share.frame * (0.75 * light.ambient + 0.12 * lamps
                                        + sun * sun_at_depth(it, light, it.bay.depths.y));

    // The sides of piers, ledges and reveals. They see half of the sky, and the lit wall beside them.
    vec2 facing = -sign(it.slope), side_sun = max(facing * light.to_sun.xz, 0.0);
    vec3 bounce = 0.12 * sun * wall;
    vec3 beside = 0.4 * (light.ambient + open_air_light(it.point, it.face.axes[0] * facing.x)) + bounce;
    vec3 level = 0.4 * (light.ambient + open_air_light(it.point, it.face.axes[2] * facing.y)) + bounce;
    vec2 to_pier = leaving(it.bay.recess, it.in_bay, it.slope * it.bay.walled);
    vec2 to_reveal = leaving(it.bay.window, it.in_bay, it.slope);
    float pier_depth = hit.part == TRIM ? hit.depth : min(min(to_pier.x, to_pier.y), it.bay.depths.x);
    float reveal_depth = clamp(min(to_reveal.x, to_reveal.y), it.bay.depths.x + 1e-4, it.bay.depths.y + 1e-4);
    vec2 inward = facing * (0.5 * it.blur + 0.004); // keeps a side from shading itself
    vec2 soft = it.blur + 0.004;
    pier_depth = clamp(pier_depth, 0.0, it.bay.depths.x);
    vec2 at_pier = clamp(it.in_bay + it.slope * pier_depth, it.bay.recess.xy, it.bay.recess.zw);
    vec2 at_reveal = clamp(it.in_bay + it.slope * reveal_depth, it.bay.window.xy, it.bay.window.zw);
    vec2 pier_sun = side_sun * sun_reaches(it.bay, at_pier + inward, pier_depth, light.sun_slope, soft);
    vec2 reveal_sun = side_sun * sun_reaches(it.bay, at_reveal + inward, reveal_depth, light.sun_slope, soft);
    vec3 sill = it.bay.sill.w > it.bay.sill.y ? trim : wall;
    vec3 spill = lamps * (0.16 + 0.3 * (reveal_depth - it.bay.depths.x) / (it.look.style.setback + 1e-3));
    color += trim * share.trim_sides.x * (beside + light.sun * pier_sun.x + 0.07 * lamps)
           + trim * share.trim_sides.y * (level + light.sun * pier_sun.y + 0.1 * lamps)
           + wall * share.reveals.x * (0.85 * beside + light.sun * reveal_sun.x + spill)
           + sill * share.reveals.y * (0.85 * level + light.sun * reveal_sun.y + spill);
    return color + glow;
}

// What is seen through the glass: a blind, or the room. Alpha is what shows through the building.
vec4 behind_glass(Surface it, Daylight light, Room room, Passage past, Footprint pixel, vec3 lamps) {
    Blind blind = blind_at(it, room, it.bay, 0, it.window);
    vec4 clear = past_blind(it.bay, past.to_glass, blind, it.slope);
    float open = min(covered(pixel, clear) / max(covered(pixel, past.to_glass), 1e-6), 1.0);

    vec4 color = vec4(0.0);
    if (open > 0.0) {
        // Look through the middle of the part of the pixel that is open, not at its centre.
        vec2 middle = 0.5 * (clamp(it.in_bay - 0.5 * it.blur, clear.xy, clear.zw)
                           + clamp(it.in_bay + 0.5 * it.blur, clear.xy, clear.zw));
        color = room_color(it, room, sight_into(it, room, middle), lamps, lamps.r > 0.0);
    }

    float depth = it.bay.depths.z + BLIND_GAP;
    vec2 on_blind = it.in_bay + it.slope * depth;
    vec4 cloth = vec4(blind_albedo(blind, on_blind, it.blur, room.blind_dice), 1.0) * (1.0 - open)
               + curtain_picture(room, it.bay, on_blind, it.blur) * open;
    vec3 sun = light.sun * max(-light.to_sun.y, 0.0) * sun_at_depth(it, light, depth);
    return vec4(cloth.rgb * (0.55 * light.ambient + 0.36 * sun + 0.55 * lamps), 0.0) + color * (1.0 - cloth.a);
}

vec2 tilt_of_pane(Surface it, Room room) {
    vec2 size = max(it.bay.glass.zw - it.bay.glass.xy, 1e-3) / it.bay.panes;
    vec2 on_glass = (it.in_bay + it.slope * it.bay.depths.z - it.bay.glass.xy) / size;
    vec2 pane = clamp(floor(on_glass), vec2(0.0), it.bay.panes - 1.0);
    uint which = room.hash + uint(64.0 + dot(vec3(pane, it.window), vec3(3.0, 192.0, 1.0)));
    vec2 distinct = clamp(size / it.blur - 0.5, 0.0, 1.0);
    return pane_tilt(hash(which), clamp(on_glass - pane, 0.0, 1.0)) * distinct.x * distinct.y;
}

void main() {
    int face_index = int(texelFetch(faces, ivec2(gl_FragCoord.xy), 0).r) - 1;
    if (face_index < 0) discard;
    Surface it = surface_at(face_index);
    Daylight light = daylight_on(it);

    // How much of the pixel is wall, frame and glass.
    Passage past = passage(it.bay, it.slope);
    Footprint pixel = footprint(it.in_bay, it.blur, it.bay.size);
    FacadeHit hit = facade_hit(it.bay, past, it.in_bay, it.slope);
    float clear = between_bars(it.bay, it.in_bay, it.slope, it.blur);
    Shares share = shares(it.bay, past, pixel, it.slope, abs(hit.normal.x), clear);
    vec4 picture = facade_picture(it, it.on_wall / it.face.room_size, it.blur / it.face.room_size);

    // The room and the glass in front of it.
    float reflectance = fresnel(it.look.reflection, abs(dot(it.view, it.face.normal)))
                      * min(it.look.reflection * 100.0, 1.0);
    vec3 lamps = vec3(0.0);
    vec2 tilt = vec2(0.0);
    vec4 glass = vec4(0.0);
    uint own_hash = 0u;
    if (it.cell.size.y > 0.0 && it.bay.window.z > it.bay.window.x) {
        Room room = room_in(it.face, it.cell, it.place.y, it.look);
        own_hash = room.hash;
        tilt = tilt_of_pane(it, room);
#ifndef OPAQUE_WINDOWS
        lamps = lamps_of(it, room) * lamps_on(it, room, past.to_glass, spans(pixel, past.to_glass));
        if (share.glass * (1.0 - picture.a) > 0.0)
            glass = behind_glass(it, light, room, past, pixel, lamps) * (1.0 - reflectance)
                  * vec4(it.look.glass, it.look.glass.g * it.look.glass.g * (1.0 - reflectance));
#endif
    }
    vec3 reflection = mirrored(it, light, tilt) * reflectance * mix(it.look.glass, vec3(1.0), reflectance);
    glass.rgb += reflection;

    // The facade around it.
    vec3 solid = facade_color(it, light, past, pixel, hit, share, lamps, own_hash);
    if (it.look.finish == SPANDREL && it.face.kind < FACE_ROOF) solid += 0.85 * reflection * share.wall;
    solid = solid * (1.0 - picture.a) + picture.rgb * (light.ambient + light.sun * max(-light.to_sun.y, 0.0));
    float glazed = share.glass * (1.0 - picture.a);
    vec3 color = mix_as_seen(solid / max(1.0 - glazed, 1e-3), glass.rgb, glazed);

    float through = glass.a * glazed, seen = clear_of_haze(it.t * it.stretch);
    result = vec4(mix(horizon_color(sky, it.view) * (1.0 - through), color, seen), through);
}
