// Step 4, light: a facade with its glass and blinds, as one layer in front of the room.
#include "mirror.glsl"
#include "overhang.glsl"
#include "room_material.glsl"
#include "window.glsl"

struct Frontage {
    Layer layer; // the room shows as much as its transmittance says
    Window window;
};

Layer in_haze(Layer layer, Lighting lighting, vec3 point, vec3 view, float metres) {
    float clear = clear_of_haze(lighting, point.z - view.z * metres, metres);
    return in_front_of(Layer(horizon_color(lighting.sky, view) * (1.0 - clear), vec3(0.0), clear),
                       layer);
}

// A face with no rooms.
Layer light_blank(TABLE buildings, sampler2D noise, sampler2D light_map,
                  sampler2DArray facade_pictures, Lighting lighting, Surface surface, Style style,
                  float sun_visible) {
    Cladding cladding = plain_cladding(noise, facade_pictures, lighting, surface, style);
    vec3 to_lamps = to_lamps_at_face(buildings, lighting, surface);
    Daylight daylight = daylight_on(lighting, surface, sun_visible,
                                    light_at_face(light_map, lighting, surface, to_lamps));
    daylight.ambient *= open_to_sky(surface, 0.0);
    daylight.sun = lighting.sun_color * (daylight.to_sun.y < 0.0 ? sun_visible : 0.0);
    WallLight light = light_on_wall(surface, daylight, cladding);
    Material material = plain_material(lighting, surface, cladding);
    material.emission += light.sheen;
    return in_haze(lit_layer(material, light.ambient, light.sun), lighting, surface.point,
                   surface.view, surface.t * surface.stretch);
}

// The sun in a pane, with the glare around it.
vec3 glint_on(Lighting lighting, Surface surface, BayPoint here, Daylight daylight, float detail) {
    const float OUT_OF_GLARE = 0.9; // a cosine
    if (dot(mirror_direction(surface, vec2(0.0)), lighting.sky.to_sun) < OUT_OF_GLARE)
        return vec3(0.0);
    vec3 direction = mirror_direction(surface, tilt_of_pane(surface, here, detail));
    float off_sun = 1.0 - dot(direction, lighting.sky.to_sun);
    return daylight.sun * (14.0 * exp(-off_sun * 2500.0) + 0.9 * exp(-off_sun * 90.0));
}

float reflectance_of(Surface surface, Style style) {
    if (style.reflection == 0.0) return 0.0;
    return fresnel(style.reflection, abs(dot(surface.view, surface.face.normal)));
}

Material glass_material(Lighting lighting, Surface surface, Style style) {
    return material_at(lighting, PART_GLASS, surface.point, surface.face.normal, style.glass_color);
}

// A pixel of a facade once its relief is traced, and the lights on it.
struct Front {
    Detail detail;
    BayPoint here;
    Door door;
    Relief relief;
    Daylight daylight;
    vec3 lamps;
    vec3 indoors; // the daylight there
};

float lamp_behind(TABLE buildings, Lighting lighting, Surface surface, Room room, Front front,
                  int tier) {
    float own = own_lamp(lighting, surface, room);
    if (tier > (HIGH_QUALITY ? TIER_MIDDLE : TIER_FAR)) return own;
    vec4 glass = front.relief.past.to_glass;
    return blended_lamps(buildings, lighting, surface, front.here.bay.size, glass,
                         spans(front.relief.pixel, glass), own);
}

// What the glass sends back, and how much it lets through before its tint.
Layer light_glass(Lighting lighting, Surface surface, Style style, Front front, Material pane,
                  vec3 mirrored) {
    float reflectance = reflectance_of(surface, style);
    vec3 glint = glint_on(lighting, surface, front.here, front.daylight, front.detail.rooms);
    vec3 tint = reflectance * mix(pane.albedo, vec3(1.0), reflectance);
    return Layer((mirrored + glint) * tint, glint * tint, 1.0 - reflectance);
}

Blend hidden_by(Blend blend, float share) {
    float rest = 1.0 - share;
    return Blend(blend.radiance * rest, blend.of_sun * rest, blend.weight * rest);
}

// A sign over all else. Its letters shine with the room's lamps, and after dark. A shop that has
// closed leaves them dim, unless a rule gave it the text.
Blend with_board(Blend blend, Lighting lighting, Surface surface, Front front, Board board) {
    const float AT_DUSK = 0.24; // of the street lamps, which are then half on
    if (board.share == 0.0) return blend;
    float dark = min(lighting.street_lamp.r / AT_DUSK, 1.0);
    float left_on = surface.direction.sign > 0 ? 1.0 : 0.3 * lighting.lit_shares.z;
    vec3 lamps = max(front.lamps, dark * left_on * vec3(0.9, 0.8, 0.65));
    vec3 point = surface.point, normal = surface.face.normal, sun = sun_on_front(front.daylight);
    float bare = board.share - board.ink;
    blend = hidden_by(blend, board.share);
    add_surface(blend, material_at(lighting, PART_TRIM, point, normal, board.paint),
                front.daylight.ambient + 0.12 * lamps, sun, bare, bare);
    add_surface(blend, material_at(lighting, PART_TRIM, point, normal, board.ink_color),
                front.daylight.ambient + 2.2 * lamps, sun, board.ink, board.ink);
    return blend;
}

// All but the glass: the masonry and frames, under the user's `picture`.
Blend light_solids(sampler2D noise, sampler2DArray facade_pictures, Lighting lighting,
                   Surface surface, Style style, Room room, Front front, vec4 picture,
                   Layer glass) {
    Blend blend = Blend(vec3(0.0), vec3(0.0), 0.0);
    Relief relief = front.relief;
    if (relief.share.glass < 1.0) {
        float detail = front.detail.rooms;
        Palette palette = palette_at(noise, facade_pictures, lighting, surface, style,
                                     Entrance(front.here, front.door), relief.depth, relief.facing,
                                     room.seed, front.detail);
        bool mirrors = style.finish == FINISH_SPANDREL && !has_wall_texture(style);
        vec3 sheen = mirrors ? 0.85 * glass.radiance : vec3(0.0);
        if (HIGH_QUALITY) {
            add_fronts(blend, lighting, surface, front.here, relief, palette, front.daylight,
                       front.lamps, sheen, detail);
            if (dot(relief.share.trim_sides + relief.share.reveals, vec2(1.0)) > 0.0)
                add_sides(blend, lighting, surface, front.here, relief.share, palette,
                          front.daylight, front.lamps, front.detail.fine);
        } else {
            add_simple_relief(blend, lighting, surface, relief.share, palette, front.daylight,
                              front.lamps, sheen);
        }
    }
    if (picture.a > 0.0) {
        blend = hidden_by(blend, picture.a);
        Material painted =
            sheet_material(lighting, PART_WALL, surface.point, surface.face.normal, picture);
        add_surface(blend, painted, front.daylight.ambient, sun_on_front(front.daylight), picture.a,
                    picture.a);
    }
    return blend;
}

// The blind or curtain. `clear` is the part of the glass that it leaves.
Layer light_cloth(sampler2DArray pictures, Lighting lighting, Surface surface, Room room,
                  Front front, Blind blind, vec4 clear) {
    Footprint pixel = front.relief.pixel;
    float open = covered(pixel, clear) / max(covered(pixel, front.relief.past.to_glass), 1e-6);
    if (blind.kind == NO_BLIND || open > 0.999) open = 1.0; // or rounding would hang a blind
    vec4 color = cloth_color(pictures, surface, room, front.here, blind, open, front.detail.fine);
    if (color.a == 0.0) return Layer(vec3(0.0), vec3(0.0), 1.0);

    Material cloth =
        sheet_material(lighting, PART_BLIND, surface.point, surface.face.normal, color);
    float depth = front.here.bay.depths.z + BLIND_GAP,
          detail = HIGH_QUALITY ? front.detail.rooms : 0.0;
    vec3 sun = 0.36 * sun_on_front(front.daylight);
    if (sun.r > 0.0) sun *= sun_in_window(surface, front.here, front.daylight, depth, detail);
    return covering(lit_layer(cloth, 0.55 * (front.daylight.ambient + front.lamps), sun), color.a);
}

// A room's mean colour is all of a far room. Of a nearer one it only tells how bright the glass
// will be, for its tone weight, and a typical room will do.
vec3 mean_of_room(sampler2DArray far_rooms, Lighting lighting, Surface surface, Room room,
                  Front front) {
    vec3 typical = TYPICAL_ROOM.x * front.indoors + TYPICAL_ROOM.y * front.lamps;
    if (front.detail.rooms == 1.0) return typical;
    vec3 own =
        far_room(far_rooms, lighting, surface, room, front.here.bay, front.daylight,
                 front.indoors, front.lamps);
    return mix(own, typical, front.detail.rooms);
}

// From a pixel's centre to the middle of its part in `clear`, which need not hold the centre.
vec2 offset_into(vec4 clear, vec2 point, vec2 blur) {
    vec2 middle = 0.5 * (clamp(point - 0.5 * blur, clear.xy, clear.zw)
                       + clamp(point + 0.5 * blur, clear.xy, clear.zw));
    return clamp((middle - point) / blur, -1.0, 1.0);
}

// A wall with windows, or modelled glass. `mirrored` comes from mirror.glsl, and `tier` is cheapest
// as a constant.
Frontage light_facade(TABLE buildings, TABLE materials, sampler2D noise, sampler2D light_map,
                      sampler2DArray pictures, sampler2DArray facade_pictures,
                      sampler2DArray far_rooms, Lighting lighting, Surface surface, Style style,
                      Room room, vec3 mirrored, float sun_visible, int tier) {
    Front front;
    front.detail = detail_at(surface, tier);
    Entrance entrance =
        locate_entrance(surface, style, room.seed, front.detail.rooms, surface.blur);
    front.here = entrance.here;
    front.door = entrance.door;
    front.relief = trace_relief(surface, entrance, front.detail);
    vec3 to_lamps = to_lamps_at_face(buildings, lighting, surface);
    front.daylight = daylight_on(lighting, surface, sun_visible,
                                 light_at_face(light_map, lighting, surface, to_lamps));
    front.lamps = vec3(0.0);
    Bay bay = front.here.bay;
    vec4 picture = facade_picture_here(facade_pictures, surface, style, entrance);
    Board board =
        board_at(materials, surface, style, bay, room.type, room.seed, front.detail.rooms);
    bool glazed = has_room(surface) && bay.window.z > bay.window.x;
    float glass_share =
        glazed ? front.relief.share.glass * (1.0 - picture.a) * (1.0 - board.share) : 0.0;

    Window window = Window(0.0, vec2(0.0), sqrt(openness(lighting, surface, front.daylight.ambient)));
    if (HAS_ROOMS && glazed)
        window.lamp = lamp_behind(buildings, lighting, surface, room, front, tier);
    front.lamps = even_lamp_light(lighting, surface, room, window.lamp);
    front.indoors = daylight_in(lighting, surface, window);
    float open = open_to_sky(surface, HIGH_QUALITY ? front.detail.rooms : 0.0);
    front.daylight.ambient *= open;
    front.daylight.to_lamps = open * to_lamps * surface.axes;

    Material pane = glass_material(lighting, surface, style);
    Layer glass = Layer(vec3(0.0), vec3(0.0), 0.0);
    if (glass_share > 0.0 || style.finish == FINISH_SPANDREL)
        glass = light_glass(lighting, surface, style, front, pane, mirrored);
    Blend solids =
        light_solids(noise, facade_pictures, lighting, surface, style, room, front, picture, glass);
    solids = with_board(solids, lighting, surface, front, board);

    vec3 still_to_come = vec3(0.0); // roughly, from the room's own pass
    Layer behind = Layer(vec3(0.0), vec3(0.0), 0.0);
    if (HAS_ROOMS && glass_share > 0.0) {
        Blind blind = blind_at(room, surface.cell, front.here, 0);
        vec4 clear = past_blind(bay, front.relief.past.to_glass, blind, surface.slope);
        vec3 mean = mean_of_room(far_rooms, lighting, surface, room, front);
        behind = in_front_of(light_cloth(pictures, lighting, surface, room, front, blind, clear),
                             covering(Layer(mean, vec3(0.0), 0.0), 1.0 - front.detail.rooms));
        still_to_come = mean * pane.albedo;
        window.offset = offset_into(clear, front.here.point, surface.blur);
    }
    glass = in_front_of(glass, tinted(behind, pane.albedo));
    glass.radiance += pane.emission;

    float weight = glass_share * tone_weight(glass.radiance + glass.transmittance * still_to_come);
    Layer layer = side_by_side(solids, glass, weight);
    return Frontage(
        in_haze(layer, lighting, surface.point, surface.view, surface.t * surface.stretch), window);
}
