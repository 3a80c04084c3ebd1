// The light out of doors, apart from the sun's: read from the light map, which gather.glsl fills.
#include "color.glsl"
#include "skyline.glsl"

// From the whole sky and ground, with no building in the way.
vec3 ambient_light(Lighting lighting, vec3 normal) {
    return max(lighting.ambient_mean + lighting.ambient_gradient * normal,
               0.2 * lighting.ambient_mean);
}

// The sky's colour with its clouds smoothed out.
vec3 smooth_sky(Lighting lighting, vec3 direction) {
    float low = 1.0 - max(direction.z, 0.0);
    return max(lighting.sky_base + lighting.sky_slopes * vec3(direction.xy * low, low * low * low),
               vec3(0.0));
}

// The light that is known on one normal, on another close by. In the open that follows the sky and
// the ground. Where buildings hide most of both, it is simply brighter above than below.
vec3 turned_light(Lighting lighting, vec3 light, vec3 known, vec3 normal) {
    vec3 in_the_open = ambient_light(lighting, known) + 1e-6;
    float open = min(light.g / in_the_open.g, 1.0);
    return light
         * mix(vec3(max(1.0 + 0.7 * (normal.z - known.z), 0.3)),
               ambient_light(lighting, normal) / in_the_open, open * open);
}

// `on_wall` is in metres along the face's own axes.
vec4 light_on_face(sampler2D light_map, Lighting lighting, Face face, vec2 on_wall) {
    vec2 share = (on_wall - face.extent.xy) / (face.extent.zw - face.extent.xy + 1e-6);
    vec2 texel =
        vec2(face.patch_corner) + 0.5 + clamp(share, 0.0, 1.0) * (vec2(face.patch_size) - 1.0);
    return textureLod(light_map, texel / lighting.light_map_shape.xy, 0.0);
}

// The map's two tiles of ground.
const float LIGHT_ON_GROUND = 0.0, LOOK_OF_GROUND = 1.0;

// From 0 to 1 across the site.
vec2 in_plan(Lighting lighting, vec2 point) {
    return in_skyline(lighting, point) / lighting.skyline_side;
}

vec4 ground_tile(sampler2D light_map, Lighting lighting, float tile, vec2 point) {
    float side = lighting.light_map_shape.z;
    vec2 texel = clamp(in_plan(lighting, point) * side, 0.5, side - 0.5) + vec2(tile * side, 0.0);
    return textureLod(light_map, texel / lighting.light_map_shape.xy, 0.0);
}

// On something that has no patch of the map, such as a prop. The ground under it tells how much
// sky is hidden there, how high the buildings around it are, and how bright.
vec3 light_in_street(TABLE buildings, sampler2D light_map, Lighting lighting, vec3 point,
                     vec3 normal) {
    // The ground at a model's own wall shows each balcony and step of the eaves, which would be
    // drawn up the wall as streaks. So a wall asks the ground so many metres further out.
    const float CLEAR_OF_WALL = 3.0;
    float texel = lighting.skyline_place.z, height = point.z - lighting.ground_level;
    bool is_wall = height_at(buildings, lighting, point.xy - normal.xy * 2.0 * texel) > height;
    float away = is_wall ? texel + CLEAR_OF_WALL : texel;
    vec2 under = point.xy + normal.xy * away;
    vec4 on_ground = ground_tile(light_map, lighting, LIGHT_ON_GROUND, under);
    float open = ground_tile(light_map, lighting, LOOK_OF_GROUND, under).a;
    vec3 walls = max(on_ground.rgb - open * lighting.sky_on_ground, 0.0) / max(1.0 - open, 0.1);

    // A wall hides up to half of that ground's sky, but none of its own.
    float hidden = 0.5 * length(normal.xy) * (1.0 - away / length(vec2(away, on_ground.a)));
    if (is_wall) open = min(open / (1.0 - hidden), 1.0);
    float risen = clamp(height / max(on_ground.a, 1.0), 0.0, 1.0);
    return mix(walls, ambient_light(lighting, normal), mix(open, 1.0, risen * sqrt(risen)));
}

// A scene with props or painted models has more tiles, of half the side, in two rows. Each has the
// light on an upright surface that faces one way, and the height of what is in front of it.
const float FACINGS = 8.0, FACING_HEIGHT = 1.5; // the last in metres

vec4 facing_tile(sampler2D light_map, Lighting lighting, float facing, vec2 point) {
    float side = 0.5 * lighting.light_map_shape.z, tile = mod(facing, FACINGS);
    vec2 corner = vec2(mod(tile, 4.0), floor(tile / 4.0)) * side;
    vec2 texel = corner + clamp(in_plan(lighting, point) * side, 0.5, side - 0.5);
    texel.y += lighting.light_map_shape.w;
    return textureLod(light_map, texel / lighting.light_map_shape.xy, 0.0);
}

// On an upright surface. It is taken to face a long wall, which hides the sine of its elevation.
vec3 light_facing(sampler2D light_map, Lighting lighting, vec3 point, vec2 heading) {
    float facing = (atan(heading.y, heading.x) / 6.283185 + 1.0) * FACINGS;
    vec2 ahead = point.xy + 2.0 * heading; // metres, to be clear of a model's own balconies
    vec4 low = mix(facing_tile(light_map, lighting, floor(facing), ahead),
                   facing_tile(light_map, lighting, floor(facing) + 1.0, ahead), fract(facing));
    vec3 open = ambient_light(lighting, vec3(heading, 0.0));
    float hidden = clamp(1.0 - low.b / (open.b + 1e-6), 0.05, 0.99);
    float risen = (point.z - lighting.ground_level - FACING_HEIGHT)
                / max(low.a - FACING_HEIGHT, 1.0);
    float left = 1.0 - clamp(risen, 0.0, 1.0); // of that wall's height, above the point
    return mix(open, low.rgb, left * inversesqrt(1.0 - hidden * hidden * (1.0 - left * left)));
}

// The two together, on any normal.
vec3 light_on_prop(TABLE buildings, sampler2D light_map, Lighting lighting, vec3 point,
                   vec3 normal) {
    vec3 light = light_in_street(buildings, light_map, lighting, point, normal);
    float upright = dot(normal.xy, normal.xy);
    if (lighting.light_map_shape.w == 0.0 || upright < 1e-4) return light;
    vec2 heading = normalize(normal.xy + 1e-6);
    vec3 faced = light_facing(light_map, lighting, point, heading);
    return mix(light, turned_light(lighting, faced, vec3(heading, 0.0), normal), upright);
}

// The share of light that gets through so many metres of haze. It is half as thick for an eye
// 250 m up.
float clear_of_haze(Lighting lighting, float eye_height, float metres) {
    float above_ground = max(eye_height - lighting.ground_level, 0.0);
    return exp(-lighting.haze * metres / (1.0 + above_ground / 250.0));
}
