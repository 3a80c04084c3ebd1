// Step 4, light: the solid parts of a facade. All that share the pixel are added to one Blend.
#include "detail.glsl"
#include "facade_material.glsl"
#include "layer.glsl"
#include "light.glsl"
#include "open_air.glsl"

// The light that falls on a facade at one pixel.
struct Daylight {
    vec3 sun;       // after the shadows of buildings, on what faces it
    vec3 to_sun;    // in wall space
    vec2 sun_slope;
    vec3 ambient;   // on what faces outward
    vec3 to_lamps;  // in wall space, of the street lamps that are part of `ambient`
};

bool faces_sun(Lighting lighting, Surface surface) {
    return lighting.sun_color.r > 0.0 && dot(lighting.sky.to_sun, surface.face.normal) > 0.0;
}

// `sun_visible` is 1 in the sun, and 0 in the shadow of a building.
Daylight daylight_on(Lighting lighting, Surface surface, float sun_visible, vec3 ambient) {
    vec3 to_sun = lighting.sky.to_sun * surface.axes;
    float facing = dot(lighting.sky.to_sun, surface.face.normal);
    // Shadow maps cannot be trusted where the sun grazes a wall, so it fades out there.
    return Daylight(lighting.sun_color * (sun_visible * clamp(facing * 25.0, 0.0, 1.0)),
                    vec3(to_sun.x, -facing, to_sun.z), slope_of(to_sun), ambient, vec3(0.0));
}

vec3 sun_on_front(Daylight daylight) {
    return daylight.sun * -daylight.to_sun.y;
}

// The light on a wall's face, which may have bumps and a sheen.
struct WallLight {
    vec3 ambient;
    vec3 sun;   // with its highlight, over the albedo, so that both are shadowed as one
    vec3 sheen; // of the sky
};

// The highlight is GGX (Walter and others, 2007), with Kelemen's visibility term (2001).
WallLight light_on_wall(Surface surface, Daylight daylight, Cladding wall) {
    const float REFLECTANCE = 0.04; // head on, of all that is not metal
    const float SKYWARD = 0.7; // what leans or looks up gets more of the sky, and less of the ground
    if (!HIGH_QUALITY && !HAS_WALL_TEXTURES)
        return WallLight(daylight.ambient, sun_on_front(daylight), vec3(0.0));
    vec3 normal = normalize(wall.normal), view = surface.view * surface.axes;
    vec3 halfway = normalize(daylight.to_sun - view);
    float alpha = wall.roughness * wall.roughness, spread = alpha * alpha;
    float aligned = dot(normal, halfway), incidence = max(dot(halfway, daylight.to_sun), 0.2);
    float lobe = (aligned * aligned * (spread - 1.0) + 1.0) * 2.0 * incidence;
    float gloss = 1.0 - wall.roughness;
    float highlight = fresnel(REFLECTANCE, incidence) * spread / (lobe * lobe) * min(8.0 * gloss, 1.0);

    // Bumps too small to see shorten the normal, and hide each other's highlights.
    float even = HAS_WALL_TEXTURES ? min(dot(wall.normal, wall.normal), 1.0) : 1.0;
    vec3 sun = daylight.sun * (max(dot(normal, daylight.to_sun), 0.0) * sqrt(even) * wall.clean);
    highlight = min(highlight * even * even * even * even, 8.0);

    float mirrored = fresnel(REFLECTANCE, abs(dot(normal, view))) * gloss * gloss;
    return WallLight(daylight.ambient * ((1.0 + SKYWARD * normal.z) * wall.clean),
                     sun * (1.0 + highlight / max(wall.albedo, 0.004)),
                     daylight.ambient * (mirrored * (1.0 + SKYWARD * view.z)));
}

// What a pixel shows of a facade's relief.
struct Relief {
    Passage past;
    Footprint pixel;
    Shares share;
    float depth; // of the masonry that the pixel mostly shows
    vec2 facing; // the x and z of its normal
};

Relief trace_relief(Surface surface, Entrance entrance, Detail detail) {
    BayPoint here = entrance.here;
    Bay bay = here.bay;
    Relief relief;
    relief.past = passage(bay, surface.slope);
    relief.pixel = footprint(here.point, surface.blur, bay.size);
    relief.depth = bay.depths.x;
    relief.facing = vec2(0.0);
    float corner = 0.5;
    if (HAS_RELIEF && detail.fine > 0.0) {
        FacadeHit hit = facade_hit(bay, relief.past, here.point, surface.slope);
        relief.depth = mix(relief.depth, hit.depth, detail.fine);
        relief.facing = hit.normal.xz * detail.fine;
        corner = mix(corner, abs(hit.normal.x), detail.fine);
    }
    float glass = has_room(surface) ? 1.0 : 0.0;
    relief.share = Shares(0.0, vec2(0.0), 1.0 - glass, 0.0, vec2(0.0), 0.0, glass);
    if (HAS_RELIEF)
        relief.share = shares(bay, relief.past, relief.pixel, surface.slope, corner,
                              between_bars(bay, here.point, surface.slope, surface.blur)
                                  * entrance.door.clear);
    return relief;
}

// How much the sun reaches of what the pixel sees in the window, at some depth. With no `detail`,
// that is the mean over the window.
float sun_in_window(Surface surface, BayPoint here, Daylight daylight, float depth, float detail) {
    Bay bay = here.bay;
    vec2 sun = daylight.sun_slope;
    float mean = min(mean_sunlit(bay.window, depth - bay.depths.x, surface.slope, sun),
                     mean_sunlit(bay.recess, depth, surface.slope * bay.walled, sun * bay.walled));
    if (detail == 0.0) return mean;
    Patch seen =
        part_within(bay.window, here.point + surface.slope * depth, surface.blur, bay.size);
    vec2 penumbra = 0.004 + 0.01 * depth * abs(sun);
    return mix(mean, sun_reaches(bay, seen.centre, depth, sun, seen.size + penumbra), detail);
}

// The surfaces that face outward. `sheen` is what a wall of opaque glass mirrors.
void add_fronts(inout Blend blend, Lighting lighting, Surface surface, BayPoint here, Relief relief,
                Palette palette, Daylight daylight, vec3 lamps, vec3 sheen, float detail) {
    Bay bay = here.bay;
    Shares share = relief.share;
    vec3 point = surface.point, normal = surface.face.normal, sun = sun_on_front(daylight);
    float lintel = min(share.lintel / max(share.wall, 1e-4), 1.0);
    Material wall = material_at(lighting, PART_WALL, point, normal, palette.wall.albedo);
    Material trim = material_at(lighting, PART_TRIM, point, normal, palette.trim);
    Material frame = material_at(lighting, PART_FRAME, point, normal, palette.frame);
    WallLight light = light_on_wall(surface, daylight, palette.wall);
    if (lintel > 0.0) {
        Material beam = material_at(lighting, PART_TRIM, point, normal, palette.lintel);
        wall.albedo = mix_as_seen(wall.albedo, beam.albedo, lintel);
        wall.emission = mix(wall.emission, beam.emission, lintel);
    }
    wall.emission += sheen + light.sheen * (1.0 - lintel);
    WallLight on_trim = light;
    if (!palette.coursed) on_trim = WallLight(daylight.ambient, sun, vec3(0.0));
    light.ambient = mix(light.ambient, on_trim.ambient, lintel);
    light.sun = mix(light.sun, on_trim.sun, lintel);

    // A wall sees less of the sky where it is tucked in beside a pier, or under a ledge or sill.
    // Those throw the sun back on it, the more the further they stand out.
    vec2 on_wall = here.point + surface.slope * bay.depths.x;
    vec2 from_edge = min(on_wall - bay.recess.xy + vec2(0.0, 9.0), bay.recess.zw - on_wall);
    vec2 tucked = bay.walled * bay.depths.x / (bay.depths.x + 2.0 * abs(from_edge) + surface.blur);
    vec2 sill = sill_over(surface, here, detail);
    tucked.y += sill.x * bay.depths.x / (bay.depths.x + sill.y + surface.blur.y);
    vec3 on_the_wall = light.ambient * (1.0 - 0.3 * max(tucked.x, tucked.y))
                     + palette.trim * daylight.sun * (0.33 * min(bay.depths.x, 0.4));

    float wall_sunlit = 0.0, frame_sunlit = 0.0;
    if (daylight.sun.r > 0.0) {
        wall_sunlit =
            min(sunlit_wall(bay, relief.past, relief.pixel, surface.slope, daylight.sun_slope),
                share.wall);
        frame_sunlit = share.frame * sun_in_window(surface, here, daylight, bay.depths.y, detail);
    }
    add_surface(blend, trim, on_trim.ambient, on_trim.sun, share.trim, share.trim);
    add_surface(blend, wall, on_the_wall, light.sun, share.wall, wall_sunlit);
    add_surface(blend, frame, 0.75 * daylight.ambient + 0.12 * lamps, sun, share.frame,
                frame_sunlit);
}

// The stretch that a pixel covers of each side of a hole: those that face along x, and along z.
struct Stretch {
    vec2 inward; // from 0 at the hole's front to 1 at its back
    vec2 sunlit;
};

// The hole runs between two `depths`. With no `fine`, these are the means over the whole sides.
Stretch stretch_of_sides(Surface surface, BayPoint here, Daylight daylight, vec4 hole, vec2 depths,
                         float fine) {
    vec2 slope = surface.slope, sun = daylight.sun_slope;
    float middle = 0.5 * (depths.x + depths.y), deep = depths.y - depths.x;
    Stretch stretch = Stretch(vec2(0.5), mean_sunlit_sides(here.bay, hole, depths, slope, sun));
    if (fine == 0.0) return stretch;

    vec2 forward = step(0.0, slope), edge = mix(hole.xy, hole.zw, forward);
    vec2 per_metre = (2.0 * forward - 1.0) / max(abs(slope), 1e-6);
    vec2 span = min(surface.blur * abs(per_metre), deep);
    vec2 ahead = nearest_repeat(edge - here.point - slope * middle, here.bay.size) * per_metre;
    vec2 depth = middle + clamp(ahead, 0.5 * (span - deep), 0.5 * (deep - span));
    stretch.inward = mix(stretch.inward, (depth - depths.x) / (deep + 1e-3), fine);
    if (daylight.sun.r == 0.0) return stretch;

    // Along each side the pixel is where the other side's depth says; across it, on the edge.
    Patch along = part_within(hole, here.point + slope * depth.yx, surface.blur, here.bay.size);
    vec2 across = span * abs(sun) + 1e-4;
    vec2 sunlit = vec2(sun_reaches(here.bay, vec2(edge.x, along.centre.y), depth.x, sun,
                                   vec2(across.x, along.size.y + 1e-4)),
                       sun_reaches(here.bay, vec2(along.centre.x, edge.y), depth.y, sun,
                                   vec2(along.size.x + 1e-4, across.y)));
    stretch.sunlit = mix(stretch.sunlit, sunlit, fine);
    return stretch;
}

// The sides of piers, ledges and reveals.
void add_sides(inout Blend blend, Lighting lighting, Surface surface, BayPoint here, Shares share,
               Palette palette, Daylight daylight, vec3 lamps, float fine) {
    Bay bay = here.bay;
    vec2 facing = -sign(surface.slope), to_sun = max(facing * daylight.to_sun.xz, 0.0);
    vec3 point = surface.point, aside = surface.axes[0] * facing.x,
         level = surface.axes[2] * facing.y;
    vec3 sun_aside = daylight.sun * to_sun.x, sun_level = daylight.sun * to_sun.y;

    // Half of their view is the wall behind them. The other half is the street, on their own side.
    // The shares are fitted to scripts/compare_light.py.
    vec3 front = surface.face.normal;
    vec3 bounce = palette.wall.albedo * (0.3 * daylight.ambient + 0.47 * sun_on_front(daylight));
    vec3 street = max(daylight.ambient + lighting.street_lamp * daylight.to_lamps.y, 0.0);
    vec2 to_lamps = 0.6 * max(facing * daylight.to_lamps.xz, 0.0);
    vec3 on_aside = 0.56 * turned_light(lighting, street, front, 0.707 * (front + aside))
                  + lighting.street_lamp * to_lamps.x;
    vec3 on_level = 0.56 * turned_light(lighting, street, front, 0.707 * (front + level))
                  + lighting.street_lamp * to_lamps.y;

    vec2 shown = share.trim_sides;
    if (shown.x + shown.y > 0.0) {
        vec2 sunlit = shown * stretch_of_sides(surface, here, daylight, bay.recess,
                                               vec2(0.0, bay.depths.x), fine).sunlit;
        add_surface(blend, material_at(lighting, PART_TRIM, point, aside, palette.trim),
                    on_aside + bounce + 0.012 * lamps, sun_aside, shown.x, sunlit.x);
        add_surface(blend, material_at(lighting, PART_TRIM, point, level, palette.trim),
                    on_level + bounce + 0.018 * lamps, sun_level, shown.y, sunlit.y);
    }

    shown = share.reveals;
    if (shown.x + shown.y > 0.0) {
        Stretch reveal = stretch_of_sides(surface, here, daylight, bay.window, bay.depths.xy, fine);
        const float WITH_FRAME = 1.25; // the frame and the glass send the street's light back
        vec2 spill = 0.06 + 0.045 * reveal.inward; // of the room's lamps
        vec3 bumps = palette.wall.normal; // turned round the corner, as its picture is
        vec3 normal = vec3(-bumps.y * facing.x, bumps.x * facing.x, bumps.z);
        if (HAS_WALL_TEXTURES && to_sun.x > 0.0 && palette.reveal == palette.wall.albedo)
            sun_aside = daylight.sun * max(dot(normal, daylight.to_sun), 0.0);
        vec3 sill = bay.sill.w > bay.sill.y ? palette.trim : palette.reveal;
        add_surface(blend, material_at(lighting, PART_REVEAL, point, aside, palette.reveal),
                    WITH_FRAME * on_aside + bounce + spill.x * lamps, sun_aside, shown.x,
                    shown.x * reveal.sunlit.x);
        add_surface(blend, material_at(lighting, PART_REVEAL, point, level, sill),
                    WITH_FRAME * on_level + bounce + spill.y * lamps, sun_level, shown.y,
                    shown.y * reveal.sunlit.y);
    }
}

// All of the relief as one surface, for low quality. It casts no shadows on itself, and its sides
// are only darker than its fronts.
void add_simple_relief(inout Blend blend, Lighting lighting, Surface surface, Shares share,
                       Palette palette, Daylight daylight, vec3 lamps, vec3 sheen) {
    vec3 point = surface.point, normal = surface.face.normal;
    float lintel = min(share.lintel, share.wall), wall = share.wall - lintel;
    float reveals = share.reveals.x + share.reveals.y;
    float trim = share.trim + 0.55 * (share.trim_sides.x + share.trim_sides.y);
    vec3 front = daylight.ambient + sun_on_front(daylight);
    vec3 inner = 0.75 * daylight.ambient + 0.7 * sun_on_front(daylight) + 0.12 * lamps;

    Material of_wall = material_at(lighting, PART_WALL, point, normal, palette.wall.albedo);
    Material of_trim = material_at(lighting, PART_TRIM, point, normal, palette.trim);
    Material of_lintel = material_at(lighting, PART_TRIM, point, normal, palette.lintel);
    Material of_frame = material_at(lighting, PART_FRAME, point, normal, palette.frame);
    Material of_reveal = material_at(lighting, PART_REVEAL, point, normal, palette.reveal);
    WallLight light = light_on_wall(surface, daylight, palette.wall);
    vec3 sum = (radiance(of_wall, light.ambient + light.sun) + sheen + light.sheen) * wall
             + radiance(of_trim, front) * trim
             + radiance(of_lintel, front) * lintel + radiance(of_frame, inner) * share.frame
             + radiance(of_reveal, 0.4 * front + 0.18 * lamps) * reveals;
    vec3 in_sun = of_wall.albedo * wall + of_trim.albedo * trim + of_lintel.albedo * lintel
                + 0.7 * of_frame.albedo * share.frame + 0.4 * of_reveal.albedo * reveals;
    float solid = 1.0 - share.glass, weight = tone_weight(sum / solid);
    blend = Blend(sum * weight, in_sun * sun_on_front(daylight) * weight, solid * weight);
}
