#version 330 core
// Roofs and blank walls.
#include "../interior/light_facade.glsl"
#include "world.glsl"

layout(location = 0) out vec4 result;

void main() {
    Lighting lighting = scene_lighting();
    Surface surface = locate(building_table, face_here(), camera_ray());
    Style style = style_of(material_table, surface);
    float visible =
        faces_sun(lighting, surface) ? sun_visible(surface.point, surface.face.normal) : 0.0;
    Layer layer = light_blank(building_table, noise, light_map, facade_pictures, lighting, surface,
                              style, visible);
    result = vec4(layer.radiance, 0.0);
}
