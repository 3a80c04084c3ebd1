// A room's colour: its baked daylight and lamp light, and the sun through its windows.
#include "interior.glsl"
#include "outdoors.glsl"
#include "../interior/color.glsl"

uniform sampler2DArray wall_lights;
uniform vec3 room_daylight;
uniform float lamp_power;
#ifdef FURNITURE
uniform sampler2DArray light_field;
uniform sampler2D furniture_found; // from furniture.frag
#endif

// The lamp power that looks like this share of a pixel being lit: see mix_as_seen.
float as_seen(float share) {
    return share / (2.6 - 1.6 * share);
}

// 1 if the room's lamps are on. Far away, a pixel's glass belongs to several rooms: blend theirs.
float lamps_on(Surface it, uint own_hash, vec4 glass, vec2 glass_share) {
    float share = lit_share(it.face, it.place.y), own = lamp_is_on(own_hash, share);
    vec2 rooms = it.blur / it.face.room_size;
    float merged = smoothstep(1.0, 3.0, max(rooms.x, rooms.y));
    if (merged == 1.0) return as_seen(share);
    vec2 in_cell = it.in_bay + vec2(it.window * it.bay.size.x, 0.0);
    bvec2 forward = greaterThan(in_cell, 0.5 * it.face.room_size);
    vec2 gap = mix(in_cell + it.bay.size - glass.zw, it.face.room_size - in_cell + glass.xy, forward);
    vec2 other = clamp((0.5 * it.blur - gap) / (glass_share * it.blur + 1e-6), 0.0, 1.0);
    other = min(other, max(1.0 - 0.5 * it.blur / it.face.room_size, 0.5));
    if (other.x + other.y == 0.0) return own;

    ivec2 next = clamp(it.place + ivec2(forward) * 2 - 1, ivec2(0), it.face.grid.xy - 1);
    int beside = cell_at(it.face, ivec2(next.x, it.place.y)).room, rise = next.y - it.place.y;
    float next_share = lit_share(it.face, next.y);
    float level = mix(own, lamp_is_on(room_hash(it.face, beside), share), other.x);
    float stacked = mix(lamp_is_on(room_hash(it.face, it.cell.room + rise), next_share),
                        lamp_is_on(room_hash(it.face, beside + rise), next_share), other.x);
    return as_seen(mix(mix(level, stacked, other.y), share, merged));
}

vec3 lamps_of(Surface it, uint own_hash) {
    bool shop = is_shop(it.face, it.place.y);
    vec2 dice = chances(hash(own_hash + 2u)).xy;
    if (shop) dice.y = 0.6 + 0.4 * dice.y;
    vec3 color = lamp_color(dice, shop ? 0.25 : it.face.offices ? 0.5 : 0.12);
    return lamp_power * color;
}

// How much of the sun gets to a point in the room, past the facade and other buildings.
float sun_through_windows(Surface it, Room room, Sight sight, vec3 point, vec3 to_sun) {
    WallHit exit = first_wall_of(vec3(0.0), clamp(point, 0.0, 1.0), to_sun);
    int side = side_of(exit.axis, to_sun);
    if (!is_facade(it.cell, side)) return 0.0;
    const float SUN_WIDTH = 0.0093; // radians
    float blur = 1.3 * sight.blur + SUN_WIDTH * exit.t;
    float clear = outlook(it, room, side, exit.point, to_sun, blur).clear;
    if (clear <= 0.0) return 0.0;
    vec3 in_scene = it.point + sight.axes * ((exit.point - sight.entry) * room.size);
    return clear * sun_visible(in_scene, sight.axes * (exit.axis * sign(to_sun)));
}

// A point in the room that a ray ends on, lit by all but the sun.
struct Met {
    float t;
    vec3 normal;
    vec3 albedo;
    vec3 color;
    float through; // how much of what lies beyond the building shows, by a second window
};

Met wall_met(Surface it, Room room, Sight sight, vec3 daylight, vec3 lamps, bool lamp_on) {
    vec3 albedo = wall_albedo(it, room, sight, lamp_on), day = vec3(0.16), lamp = vec3(0.8);
    float through = 0.0;
    if (is_facade(it.cell, sight.side)) {
        Outlook beyond = outlook(it, room, sight.side, sight.wall.point, sight.direction, sight.blur);
        albedo = mix(albedo, 0.5 * it.look.frame + 0.1, clamp(beyond.window - beyond.clear, 0.0, 1.0));
        through = beyond.clear;
    } else {
        vec3 place = sight.place + vec3(0.0, 0.0, room.type.layers.z);
        float mip = log2(sight.blur * 40.0);
        day = textureLod(wall_lights, place, mip).rgb;
        if (lamp_on) lamp = textureLod(wall_lights, place + vec3(0.0, 0.0, 5.0), mip).rgb;
    }
    return Met(sight.wall.t, -sight.wall.axis * sign(sight.direction), albedo,
               albedo * (day * daylight + lamp * lamps), through);
}

#ifdef FURNITURE
Met furniture_met(Room room, Sight sight, int triangle, vec3 daylight, vec3 lamps) {
    FurnitureHit hit = hit_on(furniture_triangles, triangle, sight.own_entry, sight.own_direction,
                              sight.wall.t);
    vec2 uv = furniture_uv(furniture_triangles, hit);
    vec3 albedo = linear_from_srgb(furniture_texel(room, uv, 0));
    vec3 light = stored_light(furniture_texel(room, uv, 1)) * daylight
               + stored_light(furniture_texel(room, uv, 2)) * lamps;
    return Met(hit.t, furniture_normal(room, sight, hit, true), albedo, albedo * light, 0.0);
}

// Far furniture's colour and coverage. The light field has no normals or shadows: it takes the
// sunlight of the wall behind, and its lamp light, which is about even, stands in for albedo.
vec4 far_furniture(Room room, Sight sight, vec3 daylight, vec3 lamps, vec3 sun) {
    vec3 focus = sight.own_entry + 0.78 * sight.wall.t * sight.own_direction;
    FieldPlace place = field_place(room.turned.entered_by, focus, sight.own_direction,
                                   sight.blur / room.size.x);
    float first = 6.0 * float(room.type.furnished) + 2.0 * place.side;
    vec4 by_day = field_color(light_field, place, first);
    vec3 by_lamp = vec3(0.0);
    if (by_day.a > 0.0 && lamps.r + sun.r > 0.0)
        by_lamp = field_color(light_field, place, first + 1.0).rgb;
    return vec4(by_day.rgb * daylight + by_lamp * lamps + min(by_lamp, 0.7) * sun, by_day.a);
}
#endif

// The colour, and how much of what lies beyond the building shows through a second window.
vec4 room_color(Surface it, Room room, Sight sight, vec3 lamps, bool lamp_on) {
    vec3 daylight = room_daylight * (it.cell.open != 0 ? 1.25 : 1.0);
    Met wall = wall_met(it, room, sight, daylight, lamps, lamp_on), met = wall;
    float near = 1.0;
    bool shadowed = false;
#ifdef FURNITURE
    if (room.type.furnished >= 0) {
        near = nearness(it);
        int found = near > 0.0 ? int(texelFetch(furniture_found, ivec2(gl_FragCoord.xy), 0).r) : 0;
        shadowed = (found & 1) == 1;
        if (found > 1) met = furniture_met(room, sight, (found >> 1) - 1, daylight, lamps);
    }
#endif

    // The sun on what the ray met, and on the wall for the light field. A loop compiles it once.
    vec3 to_sun = sky.to_sun * sight.axes, sunlight = sun_color * it.look.glass * 0.8;
    bool on_furniture = met.t < wall.t;
    int first = on_furniture && !shadowed ? 0 : 1;
    int last = near < 1.0 || !(on_furniture || shadowed) ? 1 : 0;
    // In a room no larger than a pixel, one point's sunlight would only be noise.
    sunlight *= 1.0 - smoothstep(0.5, 1.0, max(it.blur.x / room.size.x, it.blur.y / room.size.z));
    vec2 sun = vec2(0.0);
    for (int i = first; i <= last && sunlight.r > 0.0; i++) {
        float facing = dot(i == 0 ? met.normal : wall.normal, to_sun);
        vec3 point = sight.entry + (i == 0 ? met.t : wall.t) * sight.direction;
        if (facing <= 0.0) continue;
        float lit = facing * sun_through_windows(it, room, sight, point, to_sun / room.size);
        sun += vec2(1 - i, i) * lit;
    }
    float sun_on_met = shadowed ? 0.0 : on_furniture ? sun.x : sun.y;
    vec4 seen = vec4(met.color + met.albedo * sunlight * sun_on_met, 1.0) * (1.0 - met.through);

#ifdef FURNITURE
    if (near < 1.0) {
        vec4 furniture = far_furniture(room, sight, daylight, lamps, sunlight * sun.y);
        vec4 behind = vec4(wall.color + wall.albedo * sunlight * sun.y * 0.85, 1.0)
                    * (1.0 - wall.through);
        seen = mix(mix(behind, vec4(furniture.rgb, 1.0), furniture.a), seen, near);
    }
#endif

    vec4 cards = cards_along(room, sight).color;
    seen = vec4(cards.rgb * (0.35 * daylight + lamps), cards.a) + seen * (1.0 - cards.a);
    return vec4(seen.rgb, 1.0 - seen.a);
}
