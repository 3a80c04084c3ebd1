// The light out of doors, apart from the sun's.
#include "records.glsl"

// Light from the whole sky and ground.
vec3 ambient_light(Lighting lighting, vec3 normal) {
    return max(lighting.ambient_mean + lighting.ambient_gradient * normal,
               0.2 * lighting.ambient_mean);
}

// Low down, other buildings hide part of the sky, and at night the street lights the walls.
vec3 open_air_light(Lighting lighting, vec3 point, vec3 normal) {
    float low = 14.0 / (14.0 + max(point.z - lighting.ground_level, 0.0));
    return ambient_light(lighting, normal) * (1.0 - 0.25 * low)
         + lighting.street_glow * (low * low * (0.8 - 0.5 * normal.z));
}

// The share of light that gets through so many metres of haze. It is half as thick for an eye
// 250 m up.
float clear_of_haze(Lighting lighting, float eye_height, float metres) {
    float above_ground = max(eye_height - lighting.ground_level, 0.0);
    return exp(-lighting.haze * metres / (1.0 + above_ground / 250.0));
}
