// The World's tables and pictures, the camera, and the sun's shadows: what the passes share.
#include "../camera.glsl"
#include "../interior/locate.glsl"
#include "lighting.glsl"

uniform usampler2D building_table, material_table, furniture_table;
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

int face_here() {
    return int(texelFetch(faces, ivec2(gl_FragCoord.xy), 0).r) - 1;
}

// Two maps side by side: one around the camera, one over the whole scene.
uniform sampler2DShadow shadow_maps;
uniform mat4 near_map_from_world, far_map_from_world;
uniform vec2 shadow_texels; // metres, in each

// 1 in the sun, 0 in the shadow of a building. The maps hold the faces that are turned away from
// the sun, so a lit face cannot shadow itself.
float sun_visible(vec3 point, vec3 normal) {
    vec3 near = (near_map_from_world * vec4(point + normal * 1.5 * shadow_texels.x, 1.0)).xyz;
    vec3 far = (far_map_from_world * vec4(point + normal * 1.5 * shadow_texels.y, 1.0)).xyz;
    bool is_near = all(lessThan(abs(near.xy - 0.5), vec2(0.498)));
    vec3 at = is_near ? near : far;
    if (any(greaterThan(abs(at.xy - 0.5), vec2(0.4985)))) return 1.0;
    at = vec3(0.5 * at.x + (is_near ? 0.0 : 0.5), at.y, min(at.z, 0.99999));
    vec3 tap = vec3(0.45 / vec2(textureSize(shadow_maps, 0)), 0.0);
    return 0.5 * (textureLod(shadow_maps, at + tap, 0.0) + textureLod(shadow_maps, at - tap, 0.0));
}
