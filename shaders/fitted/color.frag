#version 330 core
// The fitted layout: a facade, its glass, and the room behind. Each pixel is shaded once, after
// faces.frag has found which face it shows. Alpha is what shows through a corner room.
#include "lit_room.glsl"

uniform sampler2D reflections; // the sky and ground, octahedral

layout(location = 0) out vec4 result;
layout(location = 1) out float see_through;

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

// The surfaces that face outward: the sum of each one's share of the pixel times its colour.
vec3 fronts(Surface it, Daylight light, Passage past, Footprint pixel, Shares share, vec3 pattern,
            vec3 lamps, uint shop_hash) {
    vec3 trim = it.look.trim * pattern, frame = it.look.frame, color = vec3(0.0);
    vec3 lintel = it.look.finish == BRICK ? it.look.trim : trim;
    if (it.storey_kind == SHOP_FRONT) {
        vec4 dice = chances(hash(shop_hash + 3u));
        vec3 paint = 0.5 + 0.5 * cos(6.2832 * (dice.x + vec3(0.0, 0.3, 0.55)));
        frame = 0.012 + paint * paint * 0.13 * dice.y;
        vec2 on_sign = it.in_bay + it.slope * it.bay.depths.x;
        float ink = lettering(it.bay.lintel, on_sign, it.blur, shop_hash >> 4);
        lintel = mix(frame, vec3(0.75, 0.68, 0.5), ink);
        color = lamps * ink * share.lintel * 1.5;
    }
    vec3 wall = mix(it.look.wall * pattern, lintel, min(share.lintel / max(share.wall, 1e-4), 1.0));

    vec2 on_wall = it.in_bay + it.slope * it.bay.depths.x;
    vec2 from_edge = min(on_wall - it.bay.recess.xy + vec2(0.0, 9.0), it.bay.recess.zw - on_wall);
    vec2 tucked = it.bay.walled * it.bay.depths.x / (it.bay.depths.x + 2.0 * abs(from_edge) + it.blur);
    color += trim * share.trim * light.ambient
           + wall * share.wall * (light.ambient * (1.0 - 0.45 * max(tucked.x, tucked.y)) + 0.02 * lamps)
           + frame * share.frame * (0.75 * light.ambient + 0.12 * lamps);
    if (light.sun.r > 0.0) {
        float on_wall = min(sunlit_wall(it.bay, past, pixel, it.slope, light.sun_slope), share.wall);
        color += light.sun * -light.to_sun.y * (trim * share.trim + wall * on_wall
                 + frame * share.frame * sun_at_depth(it, light, it.bay.depths.y));
    }
    return color;
}

// Whether the sun reaches the side of a hole where the view ray meets it, between two depths.
float sun_on_side(Surface it, Daylight light, vec4 hole, float depth) {
    vec2 soft = it.blur + 0.004;
    vec2 point = clamp(it.in_bay + it.slope * depth, hole.xy, hole.zw);
    // Half a pixel out from the side, so that it does not shade itself.
    return sun_reaches(it.bay, point - 0.5 * soft * sign(it.slope), depth, light.sun_slope, soft);
}

// The same sum for the sides of piers, ledges and reveals.
vec3 sides(Surface it, Daylight light, FacadeHit hit, Shares share, vec3 pattern, vec3 lamps) {
    vec3 wall = it.look.wall * pattern, trim = it.look.trim * pattern;
    vec3 sill = it.bay.sill.w > it.bay.sill.y ? trim : wall;
    vec2 facing = -sign(it.slope);
    // They see half of the sky, and the lit wall beside them.
    vec3 bounce = 0.12 * light.sun * -light.to_sun.y * wall;
    vec3 beside = 0.4 * (light.ambient + open_air_light(it.point, it.face.axes[0] * facing.x)) + bounce;
    vec3 level = 0.4 * (light.ambient + open_air_light(it.point, it.face.axes[2] * facing.y)) + bounce;

    // Where the pixel's centre is on something else, take the middle of the side.
    vec2 depths = vec2(hit.part == TRIM ? hit.depth : 0.5 * it.bay.depths.x,
                       hit.part == REVEAL ? hit.depth : 0.5 * (it.bay.depths.x + it.bay.depths.y));
    vec3 spill = lamps * (0.16 + 0.3 * (depths.y - it.bay.depths.x) / (it.look.style.setback + 1e-3));
    vec3 color = trim * (share.trim_sides.x * (beside + 0.07 * lamps) + share.trim_sides.y * (level + 0.1 * lamps))
               + wall * share.reveals.x * (0.85 * beside + spill)
               + sill * share.reveals.y * (0.85 * level + spill);
    vec2 sun = max(facing * light.to_sun.xz, 0.0);
    if (light.sun.r * (sun.x + sun.y) > 0.0)
        color += light.sun * (trim * dot(share.trim_sides, sun) * sun_on_side(it, light, it.bay.recess, depths.x)
                 + (wall * share.reveals.x * sun.x + sill * share.reveals.y * sun.y)
                   * sun_on_side(it, light, it.bay.window, depths.y));
    return color;
}

// The blind or curtain: its colour times its coverage, and its coverage.
vec4 cloth_color(Surface it, Daylight light, Room room, Blind blind, float open, vec3 lamps) {
    float depth = it.bay.depths.z + BLIND_GAP;
    vec2 on_blind = it.in_bay + it.slope * depth;
    vec4 cloth = curtain_picture(room, it.bay, on_blind, it.blur) * open;
    if (open < 1.0) cloth += vec4(blind_albedo(blind, on_blind, it.blur, room.blind_dice), 1.0) * (1.0 - open);
    if (cloth.a == 0.0) return cloth;
    vec3 sun = light.sun * -light.to_sun.y * sun_at_depth(it, light, depth);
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
    vec3 solid = vec3(0.0);
    if (share.trim + share.wall + share.frame > 0.0)
        solid = fronts(it, light, past, pixel, share, pattern, lamps, own_hash);
    if (dot(share.trim_sides + share.reveals, vec2(1.0)) > 0.0)
        solid += sides(it, light, hit, share, pattern, lamps);
    solid = solid * (1.0 - picture.a) + picture.rgb * (light.ambient + light.sun * -light.to_sun.y);

    // The glass.
    vec4 glass = vec4(0.0);
    float reflectance = 0.0;
    if (it.look.reflection > 0.0 && (glazed > 0.0 || it.look.finish == SPANDREL)) {
        reflectance = fresnel(it.look.reflection, abs(dot(it.view, it.face.normal)));
        glass.rgb = mirrored(it, light, tilt_of_pane(it, own_hash)) * reflectance
                  * mix(it.look.glass, vec3(1.0), reflectance);
        if (it.look.finish == SPANDREL) solid += 0.85 * glass.rgb * share.wall;
    }
    if (glazed == 0.0) return vec4(solid, 0.0);
    solid /= max(1.0 - glazed, 1e-3);

#ifndef OPAQUE_WINDOWS
    // The blind, and the room.
    Room room = room_in(it.face, it.cell, it.place.y, it.look);
    Blind blind = blind_at(it, room, it.bay, 0, it.window);
    vec4 opening = past_blind(it.bay, past.to_glass, blind, it.slope);
    float open = min(covered(pixel, opening) / max(covered(pixel, past.to_glass), 1e-6), 1.0);
    vec4 cloth = cloth_color(it, light, room, blind, open, lamps);
    vec4 passed = vec4(it.look.glass, it.look.glass.g * it.look.glass.g * (1.0 - reflectance)) * (1.0 - reflectance);
    glass.rgb += cloth.rgb * passed.rgb;
    passed *= 1.0 - cloth.a;
    if (open > 0.0)
        glass += passed * room_color(it, room, sight_into(it, room, middle_of_open_part(it, opening)), lamps, on > 0.0);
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
