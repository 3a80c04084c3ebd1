// Fills the light map: for each texel, the skyline around it is found in a fan of upright slices.
// The first pass keeps the sky that is left. The second adds what walls and ground send back of
// the first, of the sun and of their own lamps.
#include "indoors.glsl"
#include "spill.glsl"

const float RIGHT_ANGLE = 1.570796;
const int SKYLINE_STEPS = 72;
const float FARTHEST_OBSTACLE = 900.0; // metres
const float UNTRAPPED = 0.75; // of the diffuse light on a facade, by its relief and dirt

// A texel's place in the scene.
struct Probe {
    vec3 point;
    vec3 normal;
    float enclosed; // under 1 where it lies under a roof, which a height map cannot see beneath
};

bool is_free(TABLE buildings, Lighting lighting, vec3 point, vec3 normal) {
    vec3 off = point + normal * (0.8 * lighting.skyline_place.z);
    return height_at(buildings, lighting, off.xy) <= off.z - lighting.ground_level + 0.1;
}

// A texel inside a building would darken the ones beside it, so it moves out to the nearest air.
// `across` and `up` lead to the next texels.
Probe freed(TABLE buildings, Lighting lighting, vec3 point, vec3 normal, vec3 across, vec3 up) {
    int tries = is_free(buildings, lighting, point, normal) ? 0 : 16;
    for (int i = 0; i < tries; i++) {
        float angle = RIGHT_ANGLE * (float(i) + 0.5 * float((i >> 2) & 1));
        vec3 moved = point + (i < 8 ? 0.4 : 1.2) * (cos(angle) * across + sin(angle) * up)
                   + vec3(normal.xy, 0.0) * (i < 8 ? 0.5 : 1.5);
        if (is_free(buildings, lighting, moved, normal)) return Probe(moved, normal, 1.0);
    }
    if (tries == 0) return Probe(point, normal, 1.0);
    float roof = height_at(buildings, lighting, point.xy + normal.xy * lighting.skyline_place.z);
    return Probe(vec3(point.xy, lighting.ground_level + roof + 0.2), normal, 0.5);
}

// The height up to which buildings hide the sun there. It is negative past their shadows' ends.
float shadow_height(TABLE buildings, Lighting lighting, vec2 point) {
    vec3 to_sun = lighting.sky.to_sun;
    float level = max(length(to_sun.xy), 1e-3), slope = max(to_sun.z, 1e-3) / level;
    Sight sight = Sight(point, (to_sun.xy + 1e-6) / level, -8.0 * min(slope, 8.0), slope);
    int steps = lighting.sun_color.r > 0.0 ? SKYLINE_STEPS : 0;
    return first_in_way(buildings, lighting, sight, vec2(0.0, 3.0 * FARTHEST_OBSTACLE), RISES,
                        steps)
        .sight.height;
}

// The part of a slice that a surface faces.
struct Slice {
    vec2 heading;
    vec2 normal;  // in the slice: along its heading, and up
    vec2 between; // elevations
};

Slice slice_of(vec3 normal, vec2 heading) {
    vec2 own = vec2(dot(normal.xy, heading), normal.z);
    float elevation = atan(own.y, own.x);
    return Slice(heading, own,
                 clamp(elevation + vec2(-1.0, 1.0) * RIGHT_ANGLE, -RIGHT_ANGLE, RIGHT_ANGLE));
}

// How much of the slice's light comes from under an elevation: the integral of Lambert's cosine.
float weight_under(Slice slice, float elevation) {
    elevation = clamp(elevation, slice.between.x, slice.between.y);
    float sine = sin(elevation);
    return 0.5 * dot(slice.normal, vec2(elevation + sine * cos(elevation), sine * sine));
}

float weight_between(Slice slice, float low, float high) {
    return max(weight_under(slice, high) - weight_under(slice, low), 0.0);
}

vec3 sky_above(Lighting lighting, Slice slice, float horizon) {
    vec3 sum = vec3(0.0);
    float band = (RIGHT_ANGLE - horizon) / 3.0;
    for (int i = 0; i < 3; i++) {
        float low = horizon + band * float(i), middle = low + 0.45 * band;
        sum += smooth_sky(lighting, vec3(slice.heading * cos(middle), sin(middle)))
             * weight_between(slice, low, low + band);
    }
    return sum;
}

// The building that hides most of a slice's sky. If none does, one a little lower still gives
// light.
Obstacle obstacle_in(TABLE buildings, Lighting lighting, Probe probe, Slice slice, int tries) {
    float height = max(probe.point.z - lighting.ground_level, 0.0) + 0.1;
    float own_wall = lighting.skyline_place.z
                   * (abs(probe.normal.z) < 0.5 ? 0.8 / max(slice.normal.x, 0.12) : 0.3);
    Obstacle met = Obstacle(-1.0, 0.0, Sight(probe.point.xy, slice.heading, height, 0.02));
    for (int i = 0; i < tries && met.metres < 0.0; i++) {
        Sight sight = Sight(probe.point.xy, slice.heading, i == 0 ? height : 0.4 * height, 0.02);
        met = first_in_way(buildings, lighting, sight,
                           vec2(own_wall, i == 0 ? FARTHEST_OBSTACLE : 60.0), TILTS, SKYLINE_STEPS);
    }
    return met;
}

// Light that is on its way to a probe.
struct Gathered {
    vec3 sky;
    vec3 bounced;
    vec4 around; // albedo times how enclosed it is, summed over what hides the sky; and its weight
};

// The share of a surface's view that is not sky, from the sky light that the first pass left it.
float enclosure(Lighting lighting, vec3 direct) {
    return max(1.0 - direct.b / (lighting.sky_on_ground.b + 1e-6), 0.0);
}

// Of the two walls that are near a point, the one that a line along `heading` has met; or -1.
int wall_met(TABLE buildings, Nearby nearby, vec3 point, vec2 heading) {
    int met = -1;
    float least = 4.0; // metres
    for (int i = 0; i < 2; i++) {
        int index = i == 0 ? nearby.walls.x : nearby.walls.y;
        Face face = face_at(buildings, max(index, 0));
        float facing = -dot(face.normal.xy, heading),
              off = abs(dot(point - face.origin, face.normal));
        if (index >= 0 && facing > 0.0 && off < least) {
            least = off;
            met = index;
        }
    }
    return met;
}

float glass_share(Face face, Style style) {
    return face.kind == FACE_PANE ? 1.0
         : face.kind == FACE_WALL ? style.window_width * style.window_height
                                  : 0.0;
}

// A facade from afar. Its glass is dark, but mirrors a little.
vec3 mean_albedo(Face face, Style style) {
    float trim = min(style.pier_width * style.windows / face.room_width
                         + style.ledge_height / face.storey_height,
                     1.0);
    float glass = glass_share(face, style);
    vec3 solid = mix(style.wall_color, style.trim_color,
                     face.kind == FACE_WALL ? min(trim / max(1.0 - glass, 0.01), 1.0) : 0.0);
    return mix(solid, vec3(0.05 + style.reflection), glass);
}

// Never quite 0, as SwiftShader takes atan(-0.0, x) for half a turn.
float height_of(Lighting lighting, Probe probe) {
    return max(probe.point.z - lighting.ground_level, 1e-3);
}

// The wall of an obstacle, in two bands so that both its shadow and its shops come out right.
void add_wall(inout Gathered sum, TABLE buildings, TABLE materials, sampler2D first_pass,
              Lighting lighting, Probe probe, Slice slice, Obstacle met) {
    const vec3 LAMP_TONE = vec3(0.88, 0.7, 0.52);
    const float UNBARRED = 0.75; // of a window's light, past its frame, bars and reveals
    const float SHOP_GLASS = 1.15; // a shop front is nearly all glass, with lamps close behind it
    float height = height_of(lighting, probe);
    vec3 point = vec3(
        probe.point.xy + slice.heading * met.metres,
        lighting.ground_level
            + clamp(height + 0.4 * met.metres * probe.normal.z, 0.25 * met.top, 0.75 * met.top));
    int index = wall_met(buildings, nearby_of(buildings, lighting, point.xy), point, slice.heading);
    Face face = face_at(buildings, max(index, 0));
    Style style = style_at(materials, face.style);
    vec2 on_wall = vec2(dot(point - face.origin, face.right), dot(point - face.origin, face.up));
    vec4 direct = light_on_face(first_pass, lighting, face, on_wall);
    vec3 albedo = mean_albedo(face, style), normal = face.normal;
    float glass = glass_share(face, style);
    if (index < 0) { // a model's own wall, or one of the grid layout
        vec4 at_foot = ground_tile(first_pass, lighting, LIGHT_ON_GROUND, point.xy - slice.heading);
        direct = vec4(0.8 * at_foot.rgb, at_foot.a);
        albedo = vec3(0.3);
        normal = vec3(-slice.heading, 0.0);
        glass = 0.0;
    }

    float foot = atan(-height, met.metres), top = atan(met.top - height, met.metres);
    float whole = weight_between(slice, foot, top);
    float sunlit = weight_between(slice, atan(max(direct.a, 0.0) - height, met.metres), top);
    float street =
        weight_between(slice, foot, min(atan(face.storey_height - height, met.metres), top));
    float lit = glass * (face.offices ? lighting.lit_shares.y : lighting.lit_shares.x);
    float shop_glow = max(SHOP_GLOW, SHOP_BY_DAY / max(lighting.lamp_power, 1e-3));
    float lit_at_street =
        face.shops && glass > 0.0 ? SHOP_GLASS * shop_glow * lighting.lit_shares.z : lit;
    // What a pixel finds for itself in spill.glsl must not count twice.
    if (probe.normal.z > 0.5 && height < 1.0)
        lit_at_street *= 1.0
                       - lighting.spill
                             * (1.0
                                - smoothstep(0.5 * SPILL_REACH, SPILL_REACH,
                                             met.metres * -dot(normal.xy, slice.heading)));

    // Sills and ledges catch some of a high sun. But some of it also comes back from the ground, and
    // a wall in shade faces one that is lit. These shares are fitted to scripts/compare_light.py.
    vec3 to_sun = lighting.sky.to_sun;
    float facing = dot(normal, to_sun), high = max(to_sun.z, 0.0);
    float enclosed = max(enclosure(lighting, direct.rgb), 0.5);
    float sun = max(facing - 0.55 * high * glass, 0.0) * sunlit
              + (0.14 * max(-facing, 0.0) * (2.0 * enclosed - 1.0) + 0.06 * high) * whole;
    sum.bounced += albedo * (direct.rgb * (UNTRAPPED * whole) + lighting.sun_color * sun)
                 + LAMP_TONE * style.glass_color
                       * (UNBARRED * TYPICAL_ROOM.y * lighting.lamp_power
                          * (lit * (whole - street) + lit_at_street * street));
    sum.around += vec4(albedo * enclosed, 1.0) * whole;
}

// From the first pass's two tiles: `direct` is sky light and the shadow's height.
vec3 direct_on_ground(Lighting lighting, vec4 direct, float lamps) {
    const vec3 LAMP_HUE = vec3(1.25, 0.96, 0.65);
    const float SOFT_EDGE = 3.0; // metres
    vec3 to_sun = lighting.sky.to_sun;
    float sunlit =
        clamp(0.5 - direct.a * length(to_sun.xy) / (SOFT_EDGE * max(to_sun.z, 1e-3)), 0.0, 1.0);
    return direct.rgb + lighting.sun_color * (sunlit * max(to_sun.z, 0.0)) + LAMP_HUE * lamps;
}

// The ground in a slice, from straight down to `horizon`, at a few places.
void add_ground(inout Gathered sum, sampler2D first_pass, Lighting lighting, Probe probe,
                Slice slice, float horizon) {
    float height = max(probe.point.z - lighting.ground_level, 0.1);
    float band = (horizon - slice.between.x) / 3.0;
    int bands = band > 0.0 ? 3 : 0;
    for (int i = 0; i < bands; i++) {
        float low = slice.between.x + band * float(i),
              weight = weight_between(slice, low, low + band);
        vec2 point = probe.point.xy + slice.heading * height / tan(-low - 0.55 * band);
        vec4 look = ground_tile(first_pass, lighting, LOOK_OF_GROUND, point);
        vec4 direct = ground_tile(first_pass, lighting, LIGHT_ON_GROUND, point);
        vec3 light = direct_on_ground(lighting, direct, look.a);
        if (lighting.ground_shown == 0.0)
            sum.sky += smooth_sky(lighting, vec3(slice.heading, 0.0)) * weight;
        sum.bounced += look.rgb * light * (weight * lighting.ground_shown);
        sum.around +=
            vec4(look.rgb * enclosure(lighting, direct.rgb), 1.0) * weight * lighting.ground_shown;
    }
}

// The irradiance on a probe. Alpha is the usual height of what hides its sky.
vec4 gather(TABLE buildings, TABLE materials, sampler2D first_pass, Lighting lighting, Probe probe,
            bool bounces) {
    bool upright = abs(probe.normal.z) < 0.3;
    int slices = (upright ? 5 : 8) * (bounces ? 2 : 1);
    float fan = (upright ? 2.0 : 4.0) * RIGHT_ANGLE,
          middle = atan(probe.normal.y, probe.normal.x + 1e-6);
    float height = height_of(lighting, probe), total = 0.0;
    Gathered sum = Gathered(vec3(0.0), vec3(0.0), vec4(0.0));
    vec2 tops = vec2(0.0, 1e-3);
    for (int i = 0; i < slices; i++) {
        float azimuth = middle + fan * ((float(i) + 0.5) / float(slices) - 0.5);
        Slice slice = slice_of(probe.normal, vec2(cos(azimuth), sin(azimuth)));
        Obstacle met = obstacle_in(buildings, lighting, probe, slice, bounces && upright ? 2 : 1);
        bool found = met.metres > 0.0;
        float top = found ? atan(met.top - height, met.metres) : 0.0;
        total += weight_between(slice, -RIGHT_ANGLE, RIGHT_ANGLE);
        sum.sky += sky_above(lighting, slice, max(top, 0.0));
        if (!bounces) continue;
        tops += vec2(met.top, 1.0) * weight_between(slice, 0.0, top);
        if (found) add_wall(sum, buildings, materials, first_pass, lighting, probe, slice, met);
        add_ground(sum, first_pass, lighting, probe, slice,
                   found ? atan(-height, met.metres) : 0.0);
        // Over a lower building lies more town, which is about as bright as the open ground.
        sum.sky += lighting.ground_light * weight_between(slice, min(top, 0.0), 0.0);
    }
    // Later bounces: a surface has bounced light in proportion to how enclosed it is.
    vec3 bounced = sum.bounced / (1.0 - min(UNTRAPPED * sum.around.rgb / (sum.around.a + 1e-4), 0.75));
    return vec4((sum.sky + bounced) * (probe.enclosed / total), tops.x / tops.y);
}
