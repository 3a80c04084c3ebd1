// The sun, its shadows, the sky's light and haze: what everything outside is lit by.
#include "../interior/light.glsl"
#include "../interior/sky.glsl"

uniform Sky sky;
uniform vec3 sun_color; // what a white surface that faces the sun sends back
uniform Ambient ambient;
uniform vec3 street_glow; // from lamps and shops, at night
uniform float haze;       // per metre
uniform float ground_level;
uniform sampler2D noise;

// Two maps side by side: one around the camera, one over the whole scene.
uniform sampler2DShadow shadow_maps;
uniform mat4 near_map_from_scene, far_map_from_scene;
uniform vec2 shadow_texels; // metres, in each

// 1 in the sun, 0 in the shadow of a building. The maps hold the faces that are turned away from
// the sun, so a lit face cannot shadow itself.
float sun_visible(vec3 point, vec3 normal) {
    vec3 near = (near_map_from_scene * vec4(point + normal * 1.5 * shadow_texels.x, 1.0)).xyz;
    vec3 far = (far_map_from_scene * vec4(point + normal * 1.5 * shadow_texels.y, 1.0)).xyz;
    bool is_near = all(lessThan(abs(near.xy - 0.5), vec2(0.498)));
    vec3 at = is_near ? near : far;
    if (any(greaterThan(abs(at.xy - 0.5), vec2(0.4985)))) return 1.0;
    at = vec3(0.5 * at.x + (is_near ? 0.0 : 0.5), at.y, min(at.z, 0.99999));
    vec3 tap = vec3(0.45 / vec2(textureSize(shadow_maps, 0)), 0.0);
    return 0.5 * (textureLod(shadow_maps, at + tap, 0.0) + textureLod(shadow_maps, at - tap, 0.0));
}

// Low down, other buildings hide part of the sky, and at night the street lights the walls.
vec3 open_air_light(vec3 point, vec3 normal) {
    float low = 1.0 / (1.0 + max(point.z - ground_level, 0.0) / 14.0);
    return ambient_light(ambient, normal) * (1.0 - 0.25 * low)
         + street_glow * low * low * (0.8 - 0.5 * normal.z);
}

float clear_of_haze(float metres) {
    return exp(-haze * metres);
}
