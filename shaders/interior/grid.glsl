// The grid layout's surfaces: which texture a hit shows, its light, and the window lattice.
#include "trace.glsl"

// Layers of the wall texture: side wall, back wall, floor, ceiling.
float wall_layer(WallHit hit, vec3 direction) {
    return dot(hit.axis, vec3(0.0, 1.0, 2.0 + step(0.0, direction.z)));
}

// The two coordinates that run along a wall: yz, xz or xy.
vec2 along_wall(vec3 point, vec3 axis) {
    return vec2(axis.x > 0.0 ? point.y : point.x, axis.z > 0.0 ? point.y : point.z);
}

// The mip level comes from the ray, not from neighbouring pixels, whose UVs jump where walls meet.
// A pixel on a wall seen at a slant is `stretch` times as long as it is wide; this takes the mean.
float mip_level(float texels_across_pixel, float stretch) {
    // A float's bits, read as an integer, are its logarithm to within 0.09, and cost less.
    float area = texels_across_pixel * texels_across_pixel * stretch;
    return float(floatBitsToInt(area) - floatBitsToInt(1.0)) / 16777216.0;
}

// A lamp in the middle of each room: walls darken towards their corners.
vec3 room_glow(WallHit hit) {
    vec3 off_centre = hit.point - hit.room - 0.5;
    return vec3(1.0, 0.93, 0.82) * (1.75 - 2.0 * dot(off_centre, off_centre));
}

// How much of a pixel the lattice covers: a thick bar on each wall, and a thin one a quarter of a
// room to either side. `pixel` is the pixel's size on the surface, in rooms.
float lattice(vec2 on_surface, vec2 pixel) {
    const float THICK = 0.028, THIN = 0.011; // half widths, in rooms
    vec2 from_wall = 0.5 - abs(fract(on_surface) - 0.5);
    vec2 inside = max(THICK - from_wall, THIN - abs(from_wall - 0.25));
    vec2 bars = clamp(inside / pixel + 0.5, 0.0, 1.0);
    // Bars thinner than a pixel would make moire: fade to their mean.
    bars = mix(bars, vec2(2.0 * THICK + 4.0 * THIN), clamp(8.0 * pixel - 0.2, 0.0, 1.0));
    return bars.x + bars.y - bars.x * bars.y;
}
