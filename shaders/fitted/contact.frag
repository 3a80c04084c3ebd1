#version 330 core
// Contact shade, at half size: the share of a pixel's light that is sky light, and is hidden by
// something small and near. The sum over the screen is after McGuire and others (2011).
#include "../interior/open_air.glsl"
#include "contact.glsl"

uniform sampler2D contact_depth;

layout(location = 0) out vec4 result; // that share, and 1 / t

const int TAPS = 12;
const float REACH = 1.5;                // metres
const vec2 REACH_FADE = vec2(1.5, 4.0); // the same in texels, over which the shade fades in
const float WIDEST = 0.15;              // of the picture's height. Taps further apart are grainy
const float GAIN = 3.8;                 // an inner corner then loses about half of its sky
const mat2 GOLDEN_TURN = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

// Its w is as stored.
vec4 point_at(ivec2 texel) {
    texel = clamp(texel, ivec2(0), textureSize(contact_depth, 0) - 1);
    float t = texelFetch(contact_depth, texel, 0).r;
    Ray ray = ray_through(2 * texel);
    return vec4(ray.origin + abs(t) * ray.direction, t);
}

// The shorter of the two steps along an axis, as the other may cross an outline. A step off the
// picture has no length.
vec3 tangent(ivec2 texel, vec3 point, ivec2 axis) {
    vec3 next = point_at(texel + axis).xyz - point, last = point - point_at(texel - axis).xyz;
    vec2 squares = vec2(dot(next, next), dot(last, last));
    return min(squares.x, squares.y) == 0.0 ? next + last : squares.x < squares.y ? next : last;
}

// Within so many `metres`, which are so many `texels`.
float hidden_sky(ivec2 texel, vec3 point, vec3 normal, float metres, float texels) {
    // The texels of a 2 x 2 square share one spiral of taps, and shade_contacts.frag sums them.
    float first = 0.25 * float(2 * ((texel.x ^ texel.y) & 1) + (texel.y & 1));
    vec2 toward = vec2(cos(radians(360.0 * first)), sin(radians(360.0 * first)));
    float hidden = 0.0;
    for (int i = 0; i < TAPS; i++) {
        float away = mix(1.0, texels, (float(i) + first) / float(TAPS));
        vec4 other = point_at(texel + ivec2(round(toward * away)));
        vec3 to = other.xyz - point;
        float squared = dot(to, to) + 1e-8, far = min(squared / (metres * metres), 1.0);
        // What rises by less than a tenth is the surface's own curve, or the depth's rounding.
        float rise = max(dot(to, normal) * inversesqrt(squared) - 0.1, 0.0);
        if (other.w < 0.0) hidden += rise * (1.0 - far * far);
        toward = GOLDEN_TURN * toward;
    }
    return 1.0 - exp(-GAIN * hidden / float(TAPS));
}

float share_of_sky(vec3 point, vec3 normal) {
    vec3 sky = light_in_street(building_table, light_map, scene_lighting(), point, normal);
    vec3 sun = sun_color * (max(dot(normal, sky_to_sun), 0.0) * sun_visible(point, normal));
    return 1.0 - relative_luminance(sun) / (relative_luminance(sky + sun) + 1e-6);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 here = point_at(texel);
    float t = abs(here.w), texel_width = 2.0 * pixel_width(t) / sample_width;
    float texels = min(REACH / texel_width, WIDEST * float(textureSize(contact_depth, 0).y));
    result = vec4(0.0, 1.0 / t, 0.0, 0.0);
    if (REACH / texel_width < REACH_FADE.x || !takes_contact_shade(2 * texel)) return;

    vec3 normal =
        cross(tangent(texel, here.xyz, ivec2(1, 0)), tangent(texel, here.xyz, ivec2(0, 1)));
    normal /= length(normal) + 1e-20;
    float hidden = hidden_sky(texel, here.xyz, normal, texels * texel_width, texels);
    if (hidden == 0.0) return;
    float fade = smoothstep(REACH_FADE.x, REACH_FADE.y, REACH / texel_width);
    result.x = hidden * fade * share_of_sky(here.xyz, normal);
}
