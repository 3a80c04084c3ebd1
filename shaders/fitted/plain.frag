#version 330 core
// Roofs and blank walls.
#include "../interior/light_facade.glsl"
#include "world.glsl"

layout(location = 0) out vec4 result;

void main() {
    Lighting lighting = scene_lighting();
    Surface surface = locate(building_table, face_here(), camera_ray());
    Material material = plain_material(noise, lighting, surface, style_of(material_table, surface));
    float visible =
        faces_sun(lighting, surface) ? sun_visible(surface.point, surface.face.normal) : 0.0;
    Layer layer = light_plain(lighting, material, surface.point, surface.view,
                              surface.t * surface.stretch, visible);
    result = vec4(layer.radiance, 0.0);
}
