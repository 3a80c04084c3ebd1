// The light in a pixel, with smooth outlines. Alpha is how much of a clear background shows.
#include "../fitted/sightings.glsl"
#include "../interior/color.glsl"

uniform sampler2D picture;
uniform sampler2D faces;
uniform usampler2D sightings;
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

uint sighting_at(ivec2 pixel) {
#ifdef SIGHTINGS
    return texelFetch(sightings, clamp(pixel, ivec2(0), textureSize(sightings, 0) - 1), 0).r;
#else
    return 0u;
#endif
}

// Of furniture, its shadow, or a room's corner. That of a window is filtered already.
bool on_traced_edge() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), away = ivec2(1, 0);
    uint own = patch_of(sighting_at(pixel));
    bool found = false;
    for (int left = own == 0u ? 0 : 4; left > 0 && !found; left--) {
        uint other = patch_of(sighting_at(pixel + away));
        found = other != own && other != 0u;
        away = ivec2(-away.y, away.x);
    }
    return found;
}

const int NO_EDGE = 0, DRAWN_EDGE = 1, TRACED_EDGE = 2;

int edge_here() {
    if (sample_width != 1.0) return NO_EDGE;
    return on_outline() ? DRAWN_EDGE : on_traced_edge() ? TRACED_EDGE : NO_EDGE;
}

// Facades filter themselves, but the edges of triangles, drawn or traced, are jagged. Blur along
// them, after FXAA (Lottes, 2009). Off an outline the loops have no turns, which is the only kind
// of branch that saves a software renderer any work.
vec4 smoothed(vec2 screen, int edge) {
    bool outline = edge != NO_EDGE;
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
