// The sky that cornices, balconies and awnings keep from the wall under them. Their triangles cast
// the sun's shadows, but are too small for the light map.
#include "locate.glsl"

// The share of the sky that a long ledge hides, `below` metres under it: 1 less the sine of the
// elevation of its edge. Above it, that falls to 0 within a pixel.
float under_ledge(float below, float reach, float blur) {
    float drop = max(below, 0.0) + 0.3 * blur;
    return (1.0 - drop * inversesqrt(drop * drop + reach * reach))
         * clamp(below / blur + 0.5, 0.0, 1.0);
}

// What is left of the light on a wall. The rest of it comes from the ground and the walls opposite.
// Balconies and awnings count as far as `detail` is 1.
float open_to_sky(Surface surface, float detail) {
    const float FROM_ABOVE = 0.7;
    Face face = surface.face;
    float hidden =
        under_ledge(face.eaves - surface.on_wall.y, 0.01 * float(face.overhang), surface.blur.y);
    if (detail == 0.0) return 1.0 - FROM_ABOVE * hidden;

    uint column = 1u << (uint(surface.place.x) & 31u);
    int above = surface.place.y + 1;
    bool awning = (face.awnings & column) != 0u && is_shop(surface);
    bool balcony = (face.balconies & column) != 0u && above >= face.balcony_storeys.x
                && above <= face.balcony_storeys.y;
    vec2 point = point_in_cell(surface), size = surface.room_size;
    float below = size.y * (awning ? SHOP_HEAD : 1.0) - point.y;
    float inside = clamp((min(point.x, size.x - point.x) - 0.1) / (0.3 + 0.5 * abs(below)), 0.0, 1.0);
    float shade = under_ledge(below, awning ? 1.5 * AWNING_REACH : BALCONY_REACH, surface.blur.y);
    shade *= inside * min(point.y, 1.0); // gone by the floor, where the next cell knows nothing of it
    return 1.0 - FROM_ABOVE * max(hidden, awning || balcony ? shade * detail : 0.0);
}
