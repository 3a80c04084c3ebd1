#version 330 core
// Puts each pixel in a class, as its depth. A later pass is drawn at the depth of one class, and
// the depth test keeps it from all other pixels before they cost anything.
#include "../interior/detail.glsl"
#include "windows.glsl"
#include "world.glsl"

uniform sampler2D light;
uniform bool has_ground;

// A target that the next passes start from. Writing it here costs less than a clear of its own.
#ifdef ROOMS
layout(location = 0) out uint cleared;
const uint EMPTY = 0u;
#else
layout(location = 0) out vec4 cleared;
const vec4 EMPTY = vec4(0.0, 0.0, 0.0, 1.0);
#endif

bool is_finished() {
    return texelFetch(light, ivec2(gl_FragCoord.xy), 0).a == 0.0;
}

// Doors and signs slow down any program that has them, by the registers that they take.
bool is_front(Surface surface) {
    Direction direction = surface.direction;
    return (HAS_DOORS || HAS_SIGNS) && (direction.door || direction.sign > 0 || is_shop(surface));
}

#if defined(FACADES)
int pixel_class() {
    int face = face_here();
    if (face < 0) return PIXEL_DONE;
    Surface surface = locate(building_table, face, camera_ray());
    if (is_plain(surface.face)) return PIXEL_PLAIN;
#ifdef SKETCH
    return PIXEL_FAR;
#else
    int tier = tier_of(surface);
    return tier != TIER_FAR && is_front(surface) ? PIXEL_FRONT : PIXEL_FAR + tier;
#endif
}
#elif defined(ROOMS)
int pixel_class() {
    if (is_finished() || face_here() < 0) return PIXEL_DONE;
    return window_here().traced > 0.0 ? PIXEL_NEAR : PIXEL_MIDDLE;
}
#else // what is behind: another building, seen through a corner room, or else the sky or the ground
int pixel_class() {
    if (is_finished()) return PIXEL_DONE;
#ifdef BEYOND
    int face = face_here();
    if (face >= 0) {
        Surface surface = locate(building_table, face, camera_ray());
        return is_plain(surface.face) ? PIXEL_PLAIN : is_front(surface) ? PIXEL_FRONT : PIXEL_MIDDLE;
    }
#endif
    Ray ray = pixel_ray();
    return has_ground && ray.direction.z < -1e-5 && ray.origin.z > ground_level ? PIXEL_GROUND
                                                                                : PIXEL_SKY;
}
#endif

void main() {
    cleared = EMPTY;
    gl_FragDepth = float(pixel_class()) * CLASS_DEPTH;
}
