// What takes contact shade: the ground, flat roofs and painted things, and so never a room.
#include "depth.glsl"
#include "world.glsl"

bool takes_contact_shade(ivec2 pixel) {
    float number = texelFetch(faces, pixel, 0).r;
    if (number < 0.0) return number > NOT_SHADED;
    if (number == 0.0) return texelFetch(depth, pixel, 0).r == 1.0; // or else it is a grid
    return face_at(building_table, int(number) - 1).normal.z > 0.5;
}
