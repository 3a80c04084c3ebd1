// Step 4, light: a room that is only a few pixels wide, as one colour.
#include "light_masonry.glsl"
#include "screens.glsl"

// The sunlight on what one ray meets in a room, as a share of the sun's. The ray starts at `entry`,
// in shares of the room's front, and the sun's way out is known only to within a window.
float likely_sunlight(Surface surface, Room room, Bay bay, Daylight daylight, vec2 entry) {
    vec3 direction = vec3(surface.slope.x, 1.0, surface.slope.y);
    WallHit hit = first_wall_of(vec3(0.0), vec3(entry.x, 0.0, entry.y), direction / room.size);
    vec2 apart = abs(surface.slope - daylight.sun_slope) * hit.t;
    vec2 glass = max(bay.glass.zw - bay.glass.xy, 1e-3),
         same_window = max(1.0 - apart / glass, 0.0);
    float any_window = glass.x / bay.size.x * max(1.0 - apart.x / room.size.x, 0.0);
    float facing = max(-dot(hit.axis * sign(direction), daylight.to_sun), 0.0);
    return facing * share_as_seen(max(same_window.x, any_window) * same_window.y);
}

// The mean colour of all that shows of a room from this direction. viewer/world/far_rooms.py makes
// the table. Its colour by lamp light, which is about even, stands in for albedo in the sun.
vec3 far_room(sampler2DArray far_rooms, Lighting lighting, Surface surface, Room room, Bay bay,
              Daylight daylight, vec3 indoors, vec3 lamps) {
    vec3 sun = vec3(0.0);
    if (HIGH_QUALITY && daylight.sun.r > 0.0)
        sun = daylight.sun * 0.4
            * (likely_sunlight(surface, room, bay, daylight, vec2(0.28, 0.4))
               + likely_sunlight(surface, room, bay, daylight, vec2(0.72, 0.65)));
    vec2 slope = surface.slope * room.size.y / room.size.xz; // in room space
    vec2 bent = slope / (1.0 + abs(slope));
    vec3 place = vec3(abs(bent.x), 0.5 + 0.5 * bent.y, float(room.type.far_layer));
    vec3 color = textureLod(far_rooms, place, 0.0).rgb * indoors
               + textureLod(far_rooms, place + vec3(0.0, 0.0, 1.0), 0.0).rgb * (lamps + sun);
    Material whole =
        material_at(lighting, PART_ROOM, surface.point, surface.face.normal, vec3(0.5));
    return radiance(whole, 2.0 * color * mix(vec3(1.0), room.tint, 0.5));
}
