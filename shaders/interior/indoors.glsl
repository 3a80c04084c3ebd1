// How bright it is indoors, against the street.
#include "locate.glsl"
#include "window.glsl"

const float SHOP_BY_DAY = 0.42; // the least that its lamps are dimmed to

// By day an eye that is close to a window opens to the room, as it does not across the street.
float adaptation(Lighting lighting, Surface surface) {
    float near = 1.0 - smoothstep(2.0, 24.0, surface.t * surface.stretch);
    return 1.0 + 1.6 * near * near * max(1.25 - lighting.lamp_power, 0.0);
}

vec3 daylight_in(Lighting lighting, Surface surface, Window window) {
    return lighting.room_daylight
         * (window.open * adaptation(lighting, surface) * (surface.cell.open != 0 ? 1.25 : 1.0));
}

// A shop has several times the light of a home, and shows by day. The eye evens most of that out.
float lamp_power_in(Lighting lighting, Surface surface) {
    float adapted = adaptation(lighting, surface), power = lighting.lamp_power * adapted;
    return is_shop(surface) ? max(SHOP_GLOW * power, SHOP_BY_DAY * sqrt(adapted)) : power;
}
