// What glass mirrors: the reflected ray is traced over the skyline, to a wall, a roof or the
// ground.
#include "light_far_room.glsl"
#include "sky.glsl"
#include "spill.glsl"

const int MIRROR_STEPS = 56;
const float MIRROR_REACH = 1200.0; // metres

vec2 tilt_of_pane(Surface surface, BayPoint here, float detail) {
    Bay bay = here.bay;
    vec2 size = max(bay.glass.zw - bay.glass.xy, 1e-3) / bay.panes;
    vec2 distinct = clamp(size / surface.blur - 0.5, 0.0, 1.0);
    float strength = (HIGH_QUALITY ? detail : 0.0) * distinct.x * distinct.y;
    if (strength == 0.0) return vec2(0.0);
    vec2 on_glass = (here.point + surface.slope * bay.depths.z - bay.glass.xy) / size;
    vec2 pane = clamp(floor(on_glass), vec2(0.0), bay.panes - 1.0);
    uint which = room_seed(surface.face, surface.cell.room)
               + uint(64.0 + dot(vec3(pane, here.index), vec3(3.0, 192.0, 1.0)));
    return pane_tilt(hash(which), clamp(on_glass - pane, 0.0, 1.0)) * strength;
}

vec3 mirror_direction(Surface surface, vec2 tilt) {
    vec3 normal = surface.face.normal + surface.axes * vec3(tilt.x, 0.0, tilt.y);
    return reflect(surface.view, normalize(normal));
}

// 1 for a wall in the open, and less for one in a street.
float openness(Lighting lighting, Surface surface, vec3 ambient) {
    float open = relative_luminance(ambient_light(lighting, surface.face.normal));
    return min(relative_luminance(ambient) / (open + 1e-6), 1.0);
}

// With no search for buildings: the sky, dimmed as much as they hide it from the wall.
vec3 mirrored_roughly(sampler2D reflections, sampler2D light_map, Lighting lighting,
                      Surface surface) {
    vec2 toward = octahedral_from_direction(reflect(surface.view, surface.face.normal));
    vec3 ambient = light_on_face(light_map, lighting, surface.face, surface.on_wall).rgb;
    float open = openness(lighting, surface, ambient);
    return mix(ambient, textureLod(reflections, toward, 0.0).rgb, open * open * open);
}

// A wall as it shows in another's glass: flat, with one colour in each window.
vec3 mirrored_wall(TABLE buildings, TABLE materials, sampler2D light_map, sampler2DArray far_rooms,
                   Lighting lighting, int face_index, PixelRay ray, vec3 sky) {
    Surface surface = locate(buildings, face_index, ray);
    Style style = style_of(materials, surface);
    Face face = surface.face;
    vec4 mapped = light_on_face(light_map, lighting, face, surface.on_wall);
    float sunlit =
        clamp((surface.point.z - lighting.ground_level - mapped.a) / (surface.blur.y + 1.0) + 0.5,
              0.0, 1.0);
    vec3 light = mapped.rgb
               + lighting.sun_color * (sunlit * max(dot(face.normal, lighting.sky.to_sun), 0.0))
               + street_lamps(lighting, nearby_of(buildings, lighting, surface.point.xy),
                              surface.point, face.normal);

    BayPoint here = locate_bay(surface, style);
    Footprint pixel = footprint(here.point, surface.blur, here.bay.size);
    float trim = face.kind == FACE_WALL ? 1.0 - covered(pixel, here.bay.recess) : 0.0;
    float glass = has_room(surface) ? covered(pixel, here.bay.glass) : 0.0;
    Material wall = material_at(
        lighting, PART_WALL, surface.point, face.normal,
        mix(style.wall_color, style.trim_color, min(trim / max(1.0 - glass, 0.01), 1.0)));

    Room room = room_at(materials, surface, style);
    vec2 rooms = surface.blur / surface.room_size;
    float lamp = mix(own_lamp(lighting, surface, room), lit_share(lighting, surface.direction.use),
                     smoothstep(0.5, 2.0, max(rooms.x, rooms.y)));
    vec3 by_lamp = textureLod(far_rooms, vec3(0.3, 0.5, float(room.type.far_layer) + 1.0), 0.0).rgb;
    vec3 inside = TYPICAL_ROOM.x * lighting.room_daylight
                + by_lamp * room.lamp_tone * (lamp * lighting.lamp_power);
    float reflectance = fresnel(style.reflection, abs(dot(surface.view, face.normal)));
    vec3 again = mix(mapped.rgb, sky, 0.5) * reflectance; // what that glass mirrors in its turn
    vec3 solid = radiance(wall, light) + (style.finish == FINISH_SPANDREL ? again : vec3(0.0));
    return mix(solid, inside * style.glass_color * (1.0 - reflectance) + again, glass);
}

// Of the two walls near a point, the one that a ray meets there; or -1.
int wall_in_way(TABLE buildings, Lighting lighting, PixelRay ray, vec3 point) {
    Nearby nearby = nearby_of(buildings, lighting, point.xy);
    int met = -1;
    float least = 1e3;
    for (int i = 0; i < 2; i++) {
        int index = i == 0 ? nearby.walls.x : nearby.walls.y;
        Face face = face_at(buildings, max(index, 0));
        float facing = dot(face.normal, ray.direction);
        vec3 hit = point
                 + ray.direction * dot(face.origin - point, face.normal) / min(facing, -1e-4)
                 - face.origin;
        vec2 on_wall = vec2(dot(hit, face.right), dot(hit, face.up));
        float miss = abs(dot(face.origin - point, face.normal))
                   + 4.0 * distance(on_wall, clamp(on_wall, face.extent.xy, face.extent.zw));
        if (index >= 0 && facing < 0.0 && miss < least) {
            least = miss;
            met = index;
        }
    }
    return met;
}

// Whether there may be glass within a sample or two of this one.
bool is_near_glass(Surface surface, Style style) {
    if (is_plain(surface.face) || style.reflection == 0.0) return false;
    BayPoint here = locate_bay(surface, style);
    Footprint around = footprint(here.point, 3.0 * surface.blur, here.bay.size);
    return style.finish == FINISH_SPANDREL || surface.place.y == 0 // where doors are
        || covered(around, passage(here.bay, surface.slope).to_glass) > 0.0;
}

// What a mirror shows along `direction`. `sky` is what it would with nothing in the way, and unless
// `wanted` that is the answer.
vec3 mirrored_along(TABLE buildings, TABLE materials, sampler2D light_map, sampler2DArray far_rooms,
                    Lighting lighting, Surface surface, vec3 direction, vec3 sky, bool wanted) {
    float level = max(length(direction.xy), 1e-3), height = surface.point.z - lighting.ground_level;
    Sight sight = Sight(surface.point.xy, direction.xy / level, height, direction.z / level);
    float to_ground = sight.slope < -1e-4 ? height / -sight.slope : 1e9;
    // The map's texels reach a little past the wall itself, and a model's eaves further.
    float clear = 0.8 * lighting.skyline_place.z + (surface.face.kind == FACE_PANE ? 1.2 : 0.0);
    float own_wall = clear / max(dot(sight.heading, surface.face.normal.xy), 0.02);
    Obstacle met =
        first_in_way(buildings, lighting, sight, vec2(own_wall, min(to_ground, MIRROR_REACH)),
                     STOPS, wanted ? MIRROR_STEPS : 0);

    bool grounded = met.metres < 0.0;
    if (!wanted || (grounded && to_ground > lighting.ground_shown * MIRROR_REACH)) return sky;
    float metres = (grounded ? to_ground : met.metres) / level;
    vec3 point = surface.point + direction * metres;
    vec3 color = ground_tile(light_map, lighting, LOOK_OF_GROUND, point.xy).rgb;

    bool from_the_side = !grounded && point.z - lighting.ground_level < met.top;
    vec3 aside = vec3(-sight.heading.y, sight.heading.x, 0.0);
    // No pane is flat enough for a sharp picture of what is far from it.
    PixelRay ray = PixelRay(surface.point, direction, aside, cross(aside, direction),
                            vec2(surface.width, surface.spread + 0.002));
    int wall = from_the_side ? wall_in_way(buildings, lighting, ray, point) : -1;
    if (from_the_side) { // unless it is a face, it is a model's own wall or one of the grid layout
        vec3 normal = vec3(-sight.heading, 0.0);
        color = 0.3
              * (0.7 * ambient_light(lighting, normal)
                 + 0.5 * lighting.sun_color * max(dot(normal, lighting.sky.to_sun), 0.0));
    }
    for (int i = 0; i < (wall >= 0 ? 1 : 0); i++) // a branch that a software renderer can skip
        color = mirrored_wall(buildings, materials, light_map, far_rooms, lighting, wall, ray, sky);
    return mix(horizon_color(lighting.sky, direction), color,
               clear_of_haze(lighting, surface.point.z, metres));
}

// All that the glass mirrors but the sun. Unless `wanted`, only the sky is looked at.
vec3 mirrored_scene(TABLE buildings, TABLE materials, sampler2D reflections, sampler2D light_map,
                    sampler2DArray far_rooms, Lighting lighting, Surface surface, Style style,
                    bool wanted) {
    float detail = detail_at(surface, TIER_MIDDLE).rooms;
    vec3 direction =
        mirror_direction(surface, tilt_of_pane(surface, locate_bay(surface, style), detail));
    vec3 sky = textureLod(reflections, octahedral_from_direction(direction), 0.0).rgb;
    return mirrored_along(buildings, materials, light_map, far_rooms, lighting, surface, direction,
                          sky, wanted);
}
