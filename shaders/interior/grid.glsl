// The grid layout's surfaces: which texture a hit shows, its light, and the window lattice.
#include "trace.glsl"

// Layers of the wall texture: side wall, back wall, floor, ceiling.
float wall_layer(WallHit hit, vec3 direction) {
    return dot(hit.axis, vec3(0.0, 1.0, 2.0 + step(0.0, direction.z)));
}

// The two coordinates that run along a wall: yz, xz or xy.
vec2 along_wall(vec3 point, vec3 axis) {
    return vec2(dot(point.yxx, axis), dot(point.zzy, axis));
}

// The same, tiled. Each scale and offset has one number for each of the axes.
vec2 wall_uv(WallHit hit, vec3 u_scale, vec3 v_scale, vec3 u_offset, vec3 v_offset) {
    return vec2(dot(hit.point.yxx * u_scale + u_offset, hit.axis),
                dot(hit.point.zzy * v_scale + v_offset, hit.axis));
}

// With those four as columns, where the language has such matrices. Godot's has not.
#ifndef SQUARE_MATRICES_ONLY
vec2 wall_uv(WallHit hit, mat4x3 mapping) {
    return wall_uv(hit, mapping[0], mapping[1], mapping[2], mapping[3]);
}
#endif

// The mip level comes from the ray, not from neighbouring pixels, whose UVs jump where walls meet:
// a pixel covers more of a wall the more the ray slants along it. `pixel` is its width at the hit
// and `metres` the length of `direction`. `texels` is for each axis, in a square metre of its wall
// times its rooms per metre.
float mip_level(WallHit hit, vec3 direction, float metres, float pixel, vec3 texels) {
    return 0.5 * log2(pixel * pixel * metres * dot(texels / (abs(direction) + 1e-20), hit.axis));
}

// A lamp in the middle of each room: walls darken towards their corners.
float room_glow(WallHit hit) {
    vec3 inside = hit.point - hit.room;
    return 0.24 + 1.9 * dot(inside - inside * inside, vec3(1.0));
}

// The grid layout has no sun: a facade is as bright as the way that it faces.
float facade_daylight(vec3 normal) {
    return 0.8 + dot(normal, vec3(-0.15, -0.2, 0.4));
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

// What stands in front of the rooms: its colour and coverage. `mapping` is a scale and an offset.
vec4 grid_facade(sampler2D picture, vec4 mapping, vec2 on_surface) {
#if defined(LATTICE)
    return vec4(0.045, 0.05, 0.058, lattice(on_surface, fwidth(on_surface) + 1e-6));
#elif defined(FACADE_PICTURE)
    vec4 texel = texture(picture, on_surface * mapping.xy + mapping.zw);
    return vec4(texel.rgb / max(texel.a, 1e-4), texel.a); // stored times coverage, to filter well
#else
    return vec4(0.0);
#endif
}
