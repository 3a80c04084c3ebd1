// The hour gives the sky and the lamps, and the host scene gives the sun.
#include "../../fitted/world.glsl"
#include "host.glsl"

Lighting lighting_at(interiors_Fragment here) {
    Lighting lighting = scene_lighting();
    lighting.sky.to_sun = z_up(here.to_sun);
    lighting.sun_color = here.sun_color;
    // The library takes a sun with no red in it to have set.
    lighting.sun_color.r = max(here.sun_color.r, 1e-4 * (here.sun_color.g + here.sun_color.b));
    return lighting;
}
