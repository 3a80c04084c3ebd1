#version 330 core
// Which room each pixel of a fitted building is in front of, so that it can be built.
#include "../fitted/surface.glsl"

out vec4 result;

void main() {
    int face_index = face_here();
    if (face_index < 0) discard;
    Surface it = surface_at(face_index);
    Room room = room_in(it.face, it.cell, it.place.y, it.look);
    bool mirrored = determinant(room.turned.own_from_entered) < 0.0;
    int traits = room.type_index << 5 | room.turned.open << 1 | int(mirrored);
    // Alpha is not positive, so that nothing is looked for beyond.
    result = vec4(it.place, traits, it.cell.size.y > 0.0 ? -room.size.y : 0.0);
}
