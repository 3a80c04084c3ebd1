// The colour of a facade's masonry and frames. Each function gives a sum over the surfaces that
// share the pixel: see `weighed`.
#include "outdoors.glsl"
#include "surface.glsl"
#include "../interior/color.glsl"

// The light on a facade at this pixel.
struct Daylight {
    vec3 sun;       // after the shadows of buildings
    vec3 to_sun;    // in wall space
    vec2 sun_slope;
    vec3 ambient;   // on what faces outward
};

Daylight daylight_on(Surface it) {
    vec3 to_sun = sky.to_sun * it.face.axes;
    float facing = dot(sky.to_sun, it.face.normal);
    float visible = facing > 0.0 && sun_color.r > 0.0 ? sun_visible(it.point, it.face.normal) : 0.0;
    return Daylight(sun_color * visible * min(facing * 25.0, 1.0), vec3(to_sun.x, -facing, to_sun.z),
                    slope_of(to_sun), open_air_light(it.point, it.face.normal));
}

// Brick walls have stone sills, ledges and lintels.
vec3 trim_albedo(Surface it, vec3 pattern) {
    return it.look.finish == BRICK ? it.look.trim : it.look.trim * pattern;
}

// A surface of which the part `sunlit` also gets the sun.
vec4 partly_sunlit(vec3 albedo, vec3 shade, vec3 sun, float share, float sunlit) {
    return weighed(albedo * shade, share - sunlit) + weighed(albedo * (shade + sun), sunlit);
}

// How much of what the pixel sees in the window, at some depth, the sun reaches.
float sun_in_window(Surface it, Daylight light, float depth) {
    if (all(greaterThan(it.blur, it.bay.size))) { // all of the window, so only its reveals matter
        vec2 lit = 1.0 - abs(light.sun_slope) * (depth - it.bay.depths.x)
                       / max(it.bay.window.zw - it.bay.window.xy, 1e-3);
        return max(lit.x, 0.0) * max(lit.y, 0.0);
    }
    Part part = part_within(it.bay.window, it.in_bay + it.slope * depth, it.blur, it.bay.size);
    vec2 penumbra = 0.004 + 0.01 * depth * abs(light.sun_slope);
    return sun_reaches(it.bay, part.centre, depth, light.sun_slope, part.size + penumbra);
}

// The surfaces that face outward.
vec4 fronts(Surface it, Daylight light, Passage past, Footprint pixel, Shares share, vec3 pattern,
            vec3 lamps, uint shop_hash) {
    vec3 trim = trim_albedo(it, pattern), lintel = trim, frame = it.look.frame, sign_light = vec3(0);
    vec2 on_wall = it.in_bay + it.slope * it.bay.depths.x;
    float lintel_share = min(share.lintel / max(share.wall, 1e-4), 1.0);
    if (it.storey_kind == SHOP_FRONT) {
        vec4 dice = chances(hash(shop_hash + 3u));
        vec3 paint = 0.5 + 0.5 * cos(6.2832 * (dice.x + vec3(0.0, 0.3, 0.55)));
        frame = 0.012 + paint * paint * 0.13 * dice.y;
        float ink = lettering(it.bay.lintel, on_wall, it.blur, shop_hash >> 4);
        lintel = mix(frame, vec3(0.75, 0.68, 0.5), ink);
        sign_light = lamps * ink * lintel_share * 2.2;
    }
    vec3 wall = mix_as_seen(it.look.wall * pattern, lintel, lintel_share);

    vec2 from_edge = min(on_wall - it.bay.recess.xy + vec2(0.0, 9.0), it.bay.recess.zw - on_wall);
    vec2 tucked = it.bay.walled * it.bay.depths.x / (it.bay.depths.x + 2.0 * abs(from_edge) + it.blur);
    vec3 wall_shade = light.ambient * (1.0 - 0.45 * max(tucked.x, tucked.y)) + 0.02 * lamps + sign_light;

    vec3 sun = light.sun * -light.to_sun.y;
    float wall_sunlit = 0.0, frame_sunlit = 0.0;
    if (light.sun.r > 0.0) {
        wall_sunlit = min(sunlit_wall(it.bay, past, pixel, it.slope, light.sun_slope), share.wall);
        frame_sunlit = share.frame * sun_in_window(it, light, it.bay.depths.y);
    }
    return weighed(trim * (light.ambient + sun), share.trim)
         + partly_sunlit(wall, wall_shade, sun, share.wall, wall_sunlit)
         + partly_sunlit(frame, 0.75 * light.ambient + 0.12 * lamps, sun, share.frame, frame_sunlit);
}

// One side of a hole that runs between two depths: the one along x if `axis` is 0, else along z.
// Lamps light it more the deeper it is: `spill` is their share at each end.
vec4 side(Surface it, Daylight light, int axis, vec4 hole, vec2 depths, vec3 albedo, vec3 shade,
          vec3 lamps, vec2 spill, float share) {
    if (share <= 0.0) return vec4(0.0);
    float slope = it.slope[axis], edge = slope > 0.0 ? hole[axis + 2] : hole[axis];
    float middle = 0.5 * (depths.x + depths.y), deep = depths.y - depths.x;

    // The stretch of the side that the pixel covers.
    float per_metre = 1.0 / (slope > 0.0 ? max(slope, 1e-6) : min(slope, -1e-6));
    float span = min(it.blur[axis] * abs(per_metre), deep);
    float ahead = nearest_repeat(edge - it.in_bay - slope * middle, it.bay.size)[axis] * per_metre;
    float depth = middle + clamp(ahead, 0.5 * (span - deep), 0.5 * (deep - span));

    vec3 sun = light.sun * max(-sign(slope) * light.to_sun[2 * axis], 0.0);
    float sunlit = 0.0;
    if (sun.r > 0.0) {
        Part part = part_within(hole, it.in_bay + it.slope * depth, it.blur, it.bay.size);
        part.centre[axis] = edge;
        part.size[axis] = span * abs(light.sun_slope[axis]);
        sunlit = share * sun_reaches(it.bay, part.centre, depth, light.sun_slope, part.size + 1e-4);
    }
    shade += lamps * mix(spill.x, spill.y, (depth - depths.x) / (deep + 1e-3));
    return partly_sunlit(albedo, shade, sun, share, sunlit);
}

// The sides of piers, ledges and reveals.
vec4 sides(Surface it, Daylight light, Shares share, vec3 pattern, vec3 lamps) {
    vec3 wall = it.look.wall * pattern, trim = trim_albedo(it, pattern);
    vec3 sill = it.bay.sill.w > it.bay.sill.y ? trim : wall;
    vec2 facing = -sign(it.slope);
    // They see half of the sky, and the lit wall beside them.
    vec3 bounce = 0.4 * light.ambient + 0.12 * light.sun * -light.to_sun.y * wall;
    vec3 beside = bounce + 0.4 * open_air_light(it.point, it.face.axes[0] * facing.x);
    vec3 level = bounce + 0.4 * open_air_light(it.point, it.face.axes[2] * facing.y);

    vec4 recess = it.bay.recess, window = it.bay.window;
    vec2 outer = vec2(0.0, it.bay.depths.x), inner = it.bay.depths.xy, spill = vec2(0.16, 0.46);
    return side(it, light, 0, recess, outer, trim, beside, lamps, vec2(0.07), share.trim_sides.x)
         + side(it, light, 1, recess, outer, trim, level, lamps, vec2(0.1), share.trim_sides.y)
         + side(it, light, 0, window, inner, wall, 0.85 * beside, lamps, spill, share.reveals.x)
         + side(it, light, 1, window, inner, sill, 0.85 * level, lamps, spill, share.reveals.y);
}
