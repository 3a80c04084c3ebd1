// Light from close by, too sharp for the light map: street lamps, and the nearest lit windows.
#include "occupant.glsl"
#include "open_air.glsl"

// Towards one lamp, at its place in a Nearby record, and as long as its light is strong; or nothing
// if it is behind the surface. It throws its light down and outward.
vec3 to_street_lamp(Lighting lighting, ivec2 place, vec3 point, vec3 normal) {
    float scale = lighting.skyline_place.z * lighting.skyline_side / 65536.0;
    vec2 foot = lighting.skyline_place.xy + vec2(place) * scale;
    vec3 to_lamp = vec3(foot, lighting.ground_level + LAMP_HEIGHT) - point;
    float squared = dot(to_lamp, to_lamp) + 0.25;
    vec3 toward = to_lamp * inversesqrt(squared);
    float beam = smoothstep(-0.25, 0.4, toward.z);
    float fade = 1.0 - smoothstep(0.6 * LAMP_REACH, LAMP_REACH, length(to_lamp.xy));
    if (place.x == 0 || dot(normal, toward) <= 0.0) return vec3(0.0);
    return toward * (LAMP_HEIGHT * LAMP_HEIGHT / squared * beam * fade);
}

vec3 to_street_lamps(Lighting lighting, Nearby nearby, vec3 point, vec3 normal) {
    return to_street_lamp(lighting, nearby.lamp, point, normal)
         + to_street_lamp(lighting, nearby.next_lamp, point, normal);
}

vec3 street_lamps(Lighting lighting, Nearby nearby, vec3 point, vec3 normal) {
    return lighting.street_lamp * dot(normal, to_street_lamps(lighting, nearby, point, normal));
}

// What a rectangle of a wall gives to a point, as a share of its radiance (Lambert, 1760). All is
// in wall space, and `normal` must face the whole rectangle.
float form_factor(vec4 rectangle, vec3 point, vec3 normal) {
    vec3 sum = vec3(0.0), last = normalize(vec3(rectangle.x, 0.0, rectangle.w) - point);
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i == 1 || i == 2 ? rectangle.z : rectangle.x,
                           i < 2 ? rectangle.y : rectangle.w);
        vec3 next = normalize(vec3(corner.x, 0.0, corner.y) - point), across = cross(next, last);
        sum += across * (atan(length(across), dot(last, next)) / max(length(across), 1e-6));
        last = next;
    }
    return max(dot(sum, normal), 0.0) / 6.283185;
}

// What the glass of a lit room sends out, on the whole.
vec3 window_glow(Lighting lighting, Style style, Room room, bool shop) {
    float clear = (1.0 - style.reflection) * (shop ? SHOP_GLOW : room.blind == NO_BLIND ? 1.0 : 0.8);
    return room.lamp_tone * room.tint * style.glass_color
         * (TYPICAL_ROOM.y * lighting.lamp_power * clear);
}

// The lit windows of one wall, in the storey that the point is level with.
vec3 spill_from(TABLE buildings, TABLE materials, Lighting lighting, int face_index, vec3 point,
                vec3 normal) {
    const int BAYS = 5;
    const float UNBARRED = 0.75; // of the light, past glazing bars and reveals
    const float SHOP_DOWNLIGHT = 1.0;
    Surface surface;
    surface.face = face_at(buildings, max(face_index, 0));
    Face face = surface.face;
    mat3 axes = mat3(face.right, cross(face.up, face.right), face.up);
    surface.room_size = vec2(face.room_width, face.storey_height);
    vec3 here = (point - face.origin) * axes, facing = normal * axes, sum = vec3(0.0);
    vec2 place = here.xz / surface.room_size + vec2(0.0, 0.05);
    float fade = 1.0 - smoothstep(0.5 * SPILL_REACH, SPILL_REACH, -here.y);
    int bays = face_index >= 0 && here.y < -0.01 && fade > 0.0 && face.columns > 0 ? BAYS : 0;
    for (int i = 0; i < bays; i++) {
        surface.place = ivec2(floor(place)) + ivec2(i - BAYS / 2, 0);
        surface.cell = cell_of(buildings, face, surface.place);
        surface.direction = direction_at(buildings, face.first_direction + surface.cell.direction);
        Style style = style_of(materials, surface);
        Room room = room_at(materials, surface, style);
        if (!has_room(surface) || own_lamp(lighting, surface, room) == 0.0) continue;

        // Several windows to a room count as one, with the wall between them.
        Bay bay = bay_of(style, surface.room_size, storey_kind(surface, style), true);
        vec4 glass = bay.glass + vec4(0.0, 0.0, surface.room_size.x - bay.size.x, 0.0);
        float share = UNBARRED * (bay.glass.z - bay.glass.x) * surface.room_size.x
                    / max(bay.size.x * (glass.z - glass.x), 1e-3);
        // From below, a shop shows its ceiling, whose lamps shine out on the pavement.
        if (is_shop(surface)) share *= 1.0 + SHOP_DOWNLIGHT * max(normal.z, 0.0);
        float aside = abs(place.x - float(surface.place.x) - 0.5);
        share *= 1.0 - smoothstep(1.5, 2.5, aside); // so that the last of the bays joins in softly
        glass += (vec2(surface.place) * surface.room_size).xyxy;
        sum += window_glow(lighting, style, room, is_shop(surface))
             * (share * form_factor(glass, here, facing));
    }
    return sum * fade;
}

// The lamps and windows around a point. By day they are too weak to be worth finding.
vec3 spill_at(TABLE buildings, TABLE materials, Lighting lighting, Nearby nearby, vec3 point,
              vec3 normal) {
    vec3 sum = street_lamps(lighting, nearby, point, normal);
    int walls = lighting.spill > 0.0 && nearby.walls.x >= 0 ? (HIGH_QUALITY ? 2 : 1) : 0;
    for (int i = 0; i < walls; i++)
        sum += lighting.spill * spill_from(buildings, materials, lighting,
                                           i == 0 ? nearby.walls.x : nearby.walls.y, point, normal);
    return sum;
}

vec3 to_lamps_at_face(TABLE buildings, Lighting lighting, Surface surface) {
    if (lighting.street_lamp.r == 0.0) return vec3(0.0);
    Nearby nearby = nearby_of(buildings, lighting, surface.point.xy);
    return to_street_lamps(lighting, nearby, surface.point, surface.face.normal);
}

// All but the sun, on a face.
vec3 light_at_face(sampler2D light_map, Lighting lighting, Surface surface, vec3 to_lamps) {
    return light_on_face(light_map, lighting, surface.face, surface.on_wall).rgb
         + lighting.street_lamp * dot(surface.face.normal, to_lamps);
}

// All but the sun, on a prop or on a model's own parts.
vec3 light_at_paint(TABLE buildings, TABLE materials, sampler2D light_map, Lighting lighting,
                    vec3 point, vec3 normal) {
    Nearby nearby = nearby_of(buildings, lighting, point.xy);
    return light_on_prop(buildings, light_map, lighting, point, normal)
         + spill_at(buildings, materials, lighting, nearby, point, normal);
}

// All but the sun, on the ground. Towards the map's edge that is the open sky's.
vec3 light_at_ground(TABLE buildings, TABLE materials, sampler2D light_map, Lighting lighting,
                     vec3 point) {
    vec2 off_middle = abs(in_plan(lighting, point.xy) - 0.5);
    vec3 light =
        mix(ground_tile(light_map, lighting, LIGHT_ON_GROUND, point.xy).rgb, lighting.sky_on_ground,
            smoothstep(0.42, 0.5, max(off_middle.x, off_middle.y)));
    Nearby nearby = nearby_of(buildings, lighting, point.xy);
    return light + spill_at(buildings, materials, lighting, nearby, point, vec3(0.0, 0.0, 1.0));
}
