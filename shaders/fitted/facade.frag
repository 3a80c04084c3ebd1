#version 330 core
// A wall with its glass and blinds, for the pixels of one TIER.
// Alpha is how much of the room shows.
#include "flatten.glsl"
#include "../interior/light_room.glsl"
#include "../real/rasterised.glsl"
#include "windows.glsl"
#include "world.glsl"

uniform vec2 furniture_fade;
uniform sampler2D mirrors; // from mirrors.frag
uniform bool last_layer;   // true beyond a corner room, which that does not cover

layout(location = 0) out vec4 result;
layout(location = 1) out uvec2 window_words;

vec3 mirrored_here(Lighting lighting, Surface surface) {
    vec4 found = vec4(0.0);
    if (HIGH_QUALITY && !last_layer)
        found = textureLod(mirrors, gl_FragCoord.xy / vec2(textureSize(faces, 0)), 0.0);
    if (found.a > 0.01) return found.rgb / found.a;
    return mirrored_roughly(reflections, light_map, lighting, surface);
}

void main() {
    Lighting lighting = scene_lighting();
    int face = face_here();
    Surface surface = locate(building_table, face, camera_ray());
    Style style = style_of(material_table, surface);
    Room room = room_at(material_table, surface, style);

    float visible =
        faces_sun(lighting, surface) ? sun_visible(surface.point, surface.face.normal) : 0.0;
    Frontage front = light_facade(building_table, material_table, noise, light_map, pictures,
                                  facade_pictures, far_rooms, lighting, surface, style, room,
                                  mirrored_here(lighting, surface), visible, TIER);

    float traced = traced_share(surface, room, sample_width, furniture_fade);
#ifdef REAL_TRIANGLES
    if (room.type.furnished && rasterised_here().w != 0.0) traced = 1.0;
#endif
    result = vec4(front.layer.radiance, front.layer.transmittance);
    window_words = packed_window(StoredWindow(result.a > 0.0 ? face : -1, front.window, traced));
}
