// Step 4, light: cornices, balconies and the like. Their triangles are small and many, so they are
// lit as matte, which costs far less than the materials of light_paint.glsl.
#include "light_facade.glsl"

// At a point `metres` from the eye.
Layer light_trim(Lighting lighting, Material material, vec3 point, vec3 view, float metres,
                 vec3 ambient, float sun_visible) {
    float facing = max(dot(material.normal, lighting.sky.to_sun), 0.0);
    Layer layer = lit_layer(material, ambient, lighting.sun_color * (facing * sun_visible));
    return in_haze(layer, lighting, point, view, metres);
}
