#version 330 core
// From light to the finished picture: smooth outlines, bloom and the film curve.
#include "../custom.glsl"
#include "../interior/color.glsl"

uniform sampler2D picture, bloom;
uniform sampler2D faces;
uniform float exposure, bloom_share;
uniform float sample_width; // under 1 where several samples a pixel smooth the outlines

in vec2 screen;
layout(location = 0) out vec4 result;

vec3 light_at(vec2 pixels_away) {
    return textureLod(picture, screen + pixels_away / vec2(textureSize(picture, 0)), 0.0).rgb;
}

float brightness_at(vec2 pixels_away) {
    float light = relative_luminance(light_at(pixels_away));
    return light / (0.3 + light);
}

bool on_outline() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(faces, 0) - 1;
    float own = texelFetch(faces, pixel, 0).r;
    vec4 around = vec4(texelFetch(faces, min(pixel + ivec2(1, 0), last), 0).r,
                         texelFetch(faces, min(pixel + ivec2(0, 1), last), 0).r,
                         texelFetch(faces, max(pixel - ivec2(1, 0), 0), 0).r,
                         texelFetch(faces, max(pixel - ivec2(0, 1), 0), 0).r);
    return around != vec4(own);
}

// Facades filter themselves, but the edges of triangles are jagged. Blur along them, after FXAA
// (Lottes, 2009). Off an outline the loops have no turns, which is the only kind of branch that
// saves a software renderer any work.
vec3 smoothed(bool outline) {
    int taps = outline ? 4 : 0;
#ifdef LOW_QUALITY
    vec2 along = vec2(0.9);
#else
    vec2 gradient = vec2(0.0);
    for (int i = 0; i < taps; i++) {
        vec2 corner = vec2(i & 1, i >> 1) * 2.0 - 1.0;
        gradient += corner * brightness_at(0.5 * corner);
    }
    vec2 along = vec2(-gradient.y, gradient.x);
    along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.02), -3.0, 3.0);
#endif
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; i++) {
        float offset = (float(i) - 1.5) / 3.0;
        vec3 light = light_at(along * offset);
        sum += vec4(light, 1.0) * (tone_weight(light) * (abs(offset) < 0.3 ? 0.3 : 0.2));
    }
    return outline ? sum.rgb / sum.a : light_at(vec2(0.0));
}

void main() {
    vec3 light = smoothed(sample_width == 1.0 && on_outline());
    light = mix(light, textureLod(bloom, screen, 0.0).rgb, bloom_share);
    result = vec4(custom_color(filmic(light * exposure), screen), 1.0);
}
