#version 330 core
// Which room each pixel of a fitted building is in front of, so that it can be built.
#include "../fitted/world.glsl"
#include "../interior/occupant.glsl"

layout(location = 0) out vec4 result;

void main() {
    int face = face_here();
    if (face < 0) discard;
    Surface surface = locate(building_table, face, camera_ray());
    Room room = room_at(material_table, surface, style_of(material_table, surface));
    bool mirrored = determinant(room.turned.own_from_entered) < 0.0;
    int traits = room.type_index << 5 | room.turned.open << 1 | int(mirrored);
    // Alpha is not positive, so that nothing is looked for beyond.
    result = vec4(surface.place, traits, has_room(surface) ? -room.size.y : 0.0);
}
