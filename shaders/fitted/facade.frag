#version 330 core
// A wall with its glass and blinds, for the pixels of one TIER.
// Alpha is how much of the room shows.
#include "flatten.glsl"
#include "../interior/light_room.glsl"
#include "../real/rasterised.glsl"
#include "windows.glsl"
#include "world.glsl"

uniform vec2 furniture_fade;

layout(location = 0) out vec4 result;
layout(location = 1) out uvec2 window_words;

void main() {
    Lighting lighting = scene_lighting();
    int face = face_here();
    Surface surface = locate(building_table, face, camera_ray());
    Style style = style_of(material_table, surface);
    Room room = room_at(material_table, surface, style);

    float visible =
        faces_sun(lighting, surface) ? sun_visible(surface.point, surface.face.normal) : 0.0;
    Frontage front =
        light_facade(building_table, material_table, noise, reflections, light_map, pictures,
                     facade_pictures, far_rooms, lighting, surface, style, room, visible, TIER);

    float traced = traced_share(surface, room, sample_width, furniture_fade);
#ifdef REAL_TRIANGLES
    if (room.type.furnished && rasterised_here().w != 0.0) traced = 1.0;
#endif
    result = vec4(front.layer.radiance, front.layer.transmittance);
    window_words = packed_window(StoredWindow(result.a > 0.0 ? face : -1, front.window, traced));
}
