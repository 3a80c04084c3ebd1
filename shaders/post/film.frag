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
// (Lottes, 2009).
vec3 along_outline() {
#ifdef LOW_QUALITY
    return mix_as_seen(light_at(vec2(0.35, 0.35)), light_at(vec2(-0.35, -0.35)), 0.5);
#else
    float rising = brightness_at(vec2(0.5, 0.5)) - brightness_at(vec2(-0.5, -0.5));
    float falling = brightness_at(vec2(0.5, -0.5)) - brightness_at(vec2(-0.5, 0.5));
    vec2 along = vec2(falling - rising, rising + falling);
    along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.02), -3.0, 3.0);
    return mix_as_seen(mix_as_seen(light_at(along / 6.0), light_at(-along / 6.0), 0.5),
                       mix_as_seen(light_at(along / 2.0), light_at(-along / 2.0), 0.5), 0.4);
#endif
}

void main() {
    vec3 light = sample_width == 1.0 && on_outline() ? along_outline() : light_at(vec2(0.0));
    light = mix(light, textureLod(bloom, screen, 0.0).rgb, bloom_share);
    result = vec4(custom_color(filmic(light * exposure), screen), 1.0);
}
