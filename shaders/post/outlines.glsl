// The light in a pixel, with smooth outlines. Alpha is how much of a clear background shows.
#include "../interior/color.glsl"

uniform sampler2D picture;
uniform sampler2D faces;
uniform float sample_width; // under 1 where several samples a pixel smooth the outlines

vec4 light_at(vec2 screen, vec2 pixels_away) {
    return textureLod(picture, screen + pixels_away / vec2(textureSize(picture, 0)), 0.0);
}

// A clear background counts as brighter than anything, so that a dark outline is found too.
float brightness_of(vec4 light) {
    float luminance = relative_luminance(light.rgb);
    return luminance / (0.3 + luminance) + light.a;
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
vec4 smoothed(vec2 screen) {
    bool outline = sample_width == 1.0 && on_outline();
    int taps = outline ? 4 : 0;
#ifdef LOW_QUALITY
    vec2 along = vec2(0.9);
#else
    vec2 gradient = vec2(0.0);
    for (int i = 0; i < taps; i++) {
        vec2 corner = vec2(i & 1, i >> 1) * 2.0 - 1.0;
        gradient += corner * brightness_of(light_at(screen, 0.5 * corner));
    }
    vec2 along = vec2(-gradient.y, gradient.x);
    along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.02), -3.0, 3.0);
#endif
    vec4 sum = vec4(0.0);
    float covered = 0.0; // a share of the pixel's area, which no tone may weigh
    for (int i = 0; i < taps; i++) {
        float offset = (float(i) - 1.5) / 3.0;
        float weight = abs(offset) < 0.3 ? 0.3 : 0.2;
        vec4 light = light_at(screen, along * offset);
        sum += vec4(light.rgb, 1.0 - light.a) * (tone_weight(light.rgb) * weight);
        covered += (1.0 - light.a) * weight;
    }
    return outline ? vec4(sum.rgb / max(sum.a, 1e-9) * covered, 1.0 - covered)
                   : texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
}
