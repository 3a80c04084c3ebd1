// A painted sky: a gradient, the glow around the sun, and one layer of cloud.
#include "masonry.glsl"

struct Sky {
    vec3 to_sun;
    vec3 glow;         // around the sun, also just after it has set
    vec3 zenith;
    vec3 horizon_near; // under the sun
    vec3 horizon_far;  // opposite it
    vec3 cloud_lit;
    vec3 cloud_shade;
    float cover;
};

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
