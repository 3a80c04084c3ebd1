// A painted sky: a gradient, the glow around the sun, and one layer of cloud.
// viewer/world/sky.py follows this file, to know the light that the sky gives.
#include "masonry.glsl"
#include "records.glsl"

// Also the colour of haze.
vec3 horizon_color(Sky sky, vec3 direction) {
    float toward = 0.5 + 0.5 * dot(direction.xy, sky.to_sun.xy);
    return mix(sky.horizon_far, sky.horizon_near, toward * toward * toward);
}

// `blur` is the pixel's width in radians.
vec3 sky_color(Sky sky, sampler2D noise, vec3 direction, float blur) {
    float up = max(direction.z, 0.0);
    float toward = max(dot(direction, sky.to_sun), 0.0);
    vec3 horizon = horizon_color(sky, direction);
    // Warm and blue mixed as light make mauve. Mixed as they look, they pass through a pale band.
    vec3 color = mix(sqrt(sky.zenith), sqrt(horizon), exp(-3.8 * up));
    color = color * color
          + sky.glow * (0.2 * pow(toward, 10.0) + pow(toward, 160.0)) * min(up * 30.0, 1.0);

    float away = 1.0 / (up + 0.14); // to a cloud layer that curves down to the horizon
    vec2 point = direction.xy * away * vec2(1.0, 1.5), soft = vec2(blur * away * away * 0.6);
    vec4 broad = noise_at(noise, point + 3.1, soft, vec2(11.0));
    vec4 fine = noise_at(noise, point + broad.yz * 0.5, soft, vec2(2.3));
    float thickness = broad.x + 0.26 * fine.x + 0.09 * fine.z + 0.9 * (sky.cover - 0.47);
    float sunward = noise_at(noise, point + 3.1 + 0.16 * sky.to_sun.xy, soft, vec2(11.0)).x;
    float lit = clamp(0.75 + 3.5 * (broad.x - sunward) - 1.5 * thickness + 0.5 * fine.x, 0.0, 1.0);
    vec3 cloud = mix(sky.cloud_shade, sky.cloud_lit * (1.0 + 1.2 * pow(toward, 6.0)), lit);
    float opacity = smoothstep(0.0, 0.26, thickness) * smoothstep(0.0, 0.16, up);
    return mix(color, cloud, 0.92 * opacity * min(sky.cover * 20.0, 1.0));
}

// An equirectangular picture of the sky, whose middle is north. `turn` is in whole turns.
vec3 sky_in_picture(sampler2D picture, float turn, vec3 direction, float blur) {
    vec2 uv = vec2(atan(direction.x, direction.y) / 6.283185 + 0.5 - turn,
                   acos(clamp(direction.z, -1.0, 1.0)) / 3.141593);
    return textureLod(picture, uv, log2(blur / 3.141593 * float(textureSize(picture, 0).y))).rgb;
}

// With no building in the way: the sky's colour `above`, and open ground that fades into the haze.
vec3 surroundings(Lighting lighting, vec3 direction, vec3 above) {
    if (direction.z > 0.0 || lighting.ground_shown == 0.0) return min(above, 24.0);
    return mix(horizon_color(lighting.sky, direction), lighting.ground_light,
               smoothstep(0.0, 0.05, -direction.z));
}
