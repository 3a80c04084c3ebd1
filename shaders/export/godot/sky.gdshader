#version godot
// The main scene's sky, with the sun's disc.
shader_type sky;
#include "tables.gdshaderinc"
#include "../engine.glsl"
#include "../../interior/sky.glsl"
#include "sky_source.gdshaderinc"
#include "output.gdshaderinc"

void sky() {
    vec3 direction = z_up(EYEDIR);
    float pixel = max(length(dFdy(direction)), 1e-4);
    vec3 seen = sky_toward(direction, pixel);
#ifndef SKY_PICTURE
    seen += 12.0 * sun_color * clamp((0.007 - distance(direction, sky_to_sun)) / pixel + 0.5, 0.0, 1.0);
#endif
    COLOR = for_renderer(developed(seen, SCREEN_UV));
}
