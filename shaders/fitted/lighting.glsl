// Written by scripts/make_records.py from viewer/world/records.py, which explains it.
#include "../interior/records.glsl"

uniform vec3 sky_to_sun;
uniform vec3 sky_glow;
uniform vec3 sky_zenith;
uniform vec3 sky_horizon_near;
uniform vec3 sky_horizon_far;
uniform vec3 sky_cloud_lit;
uniform vec3 sky_cloud_shade;
uniform float sky_cover;
uniform vec3 sun_color;
uniform vec3 ambient_mean;
uniform mat3 ambient_gradient;
uniform vec3 sky_base;
uniform mat3 sky_slopes;
uniform vec3 sky_on_ground;
uniform vec3 street_lamp;
uniform float spill;
uniform vec3 ground_light;
uniform vec3 room_daylight;
uniform vec3 lit_shares;
uniform float lamp_power;
uniform float screen_time;
uniform float haze;
uniform vec3 ground_color;
uniform float ground_level;
uniform vec3 scene_origin;
uniform float ground_shown;
uniform vec4 skyline_place;
uniform float skyline_side;
uniform vec3 outdoors_rows;
uniform vec4 light_map_shape;

Lighting scene_lighting() {
    return Lighting(
        Sky(
            sky_to_sun,
            sky_glow,
            sky_zenith,
            sky_horizon_near,
            sky_horizon_far,
            sky_cloud_lit,
            sky_cloud_shade,
            sky_cover),
        sun_color,
        ambient_mean,
        ambient_gradient,
        sky_base,
        sky_slopes,
        sky_on_ground,
        street_lamp,
        spill,
        ground_light,
        room_daylight,
        lit_shares,
        lamp_power,
        screen_time,
        haze,
        ground_color,
        ground_level,
        scene_origin,
        ground_shown,
        skyline_place,
        skyline_side,
        outdoors_rows,
        light_map_shape);
}
