// The World's tables and pictures, the camera, and the sun's shadows: what the passes share.
#include "../camera.glsl"
#include "../interior/locate.glsl"
#include "lighting.glsl"

uniform usampler2D building_table, material_table, furniture_table, ground_table;
uniform sampler2DArray pictures, wall_lights, far_rooms, facade_pictures;
uniform sampler2DArray furniture_atlas, light_field;
uniform sampler2D noise, reflections, light_map;

uniform vec3 screen_right, screen_up;
uniform float sample_width; // in pixels

PixelRay camera_ray() {
    Ray ray = pixel_ray();
    return PixelRay(ray.origin, ray.direction, screen_right, screen_up, pixel_cone);
}

// The visibility buffer: which face each pixel shows, counted from 1.
uniform sampler2D faces;
// What is painted has a number below 0 there, and from this one down it takes no contact shade.
const float NOT_SHADED = -100.0;

int face_here() {
    return int(texelFetch(faces, ivec2(gl_FragCoord.xy), 0).r) - 1;
}

// Two maps side by side: one around the camera, one over the whole scene.
uniform sampler2DShadow shadow_maps;
uniform mat4 near_map_from_world, far_map_from_world;
uniform vec2 shadow_texels; // metres, in each

// The ground goes on past the maps' far plane, which must not shadow it.
float sun_on_either_side(vec3 at, vec3 away) {
    const vec3 FURTHEST = vec3(1.0, 1.0, 0.99999);
    return 0.5 * (textureLod(shadow_maps, min(at + away, FURTHEST), 0.0)
                + textureLod(shadow_maps, min(at - away, FURTHEST), 0.0));
}

// The two sides of a sample, on the plane through a point that it shows.
mat2x3 sample_on_plane(vec3 point, vec3 normal) {
    Ray ray = pixel_ray();
    float t = dot(point - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    float facing = dot(ray.direction, normal);
    vec3 slide = ray.direction / (facing > 0.0 ? max(facing, 0.05) : min(facing, -0.05));
    return pixel_width(t) * mat2x3(screen_right - slide * dot(screen_right, normal),
                                   screen_up - slide * dot(screen_up, normal));
}

// 1 in the sun, 0 in the shadow of a building. The maps hold the faces that are turned away from
// the sun, so a lit face cannot shadow itself.
float sun_visible(vec3 point, vec3 normal) {
    vec3 near = (near_map_from_world * vec4(point + normal * 1.5 * shadow_texels.x, 1.0)).xyz;
    vec3 far = (far_map_from_world * vec4(point + normal * 1.5 * shadow_texels.y, 1.0)).xyz;
    bool is_near = all(lessThan(abs(near.xy - 0.5), vec2(0.498)));
    vec3 at = is_near ? near : far;
    if (any(greaterThan(abs(at.xy - 0.5), vec2(0.4985)))) return 1.0;
    at.x = 0.5 * at.x + (is_near ? 0.0 : 0.5);

    // Taps on a turned grid cover the sample. Where texels are larger, they smooth those instead.
    vec2 texel = 1.0 / vec2(textureSize(shadow_maps, 0));
    mat2x3 sides = mat3(is_near ? near_map_from_world : far_map_from_world)
                 * sample_on_plane(point, normal);
    float spread = smoothstep(1.0, 2.0, max(length(sides[0].xy), length(sides[1].xy)) / texel.y);
    vec3 across = mix(vec3(1.8 * texel.x, 0.0, 0.0), sides[0] * vec3(0.5, 1.0, 1.0), spread);
    vec3 up = mix(vec3(0.0, 1.8 * texel.y, 0.0), sides[1] * vec3(0.5, 1.0, 1.0), spread);
    float lit = sun_on_either_side(at, 0.125 * across + 0.375 * up);
    return HIGH_QUALITY ? 0.5 * (lit + sun_on_either_side(at, 0.375 * across - 0.125 * up)) : lit;
}
