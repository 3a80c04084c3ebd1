#version 330 core
// Darkens the picture by what contact.frag found. Alpha is how much of the light is left.
#include "contact.glsl"

uniform sampler2D contact;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), size = textureSize(contact, 0);
    // One tap between four texels reads the whole spiral, and most pixels stop there.
    if (textureLod(contact, vec2(pixel / 2 + 1) / vec2(size), 0.0).r == 0.0) discard;
    if (!takes_contact_shade(pixel)) discard;

    // A box two texels wide, of those at about the same depth, so that shade crosses no outline.
    float t = t_at_depth(pixel_ray(), texelFetch(depth, pixel, 0).r, ground_level);
    float allowed = 0.25 + 12.0 * pixel_width(t) / sample_width;
    vec2 sum = vec2(0.0, 1e-3), past = 0.5 * vec2(pixel & 1);
    for (int i = 0; i < 9; i++) {
        ivec2 away = ivec2(i % 3, i / 3) - 1;
        vec2 box = min(1.5 - abs(vec2(away) - past), 1.0);
        if (box.x * box.y == 0.0) continue;
        vec2 found = texelFetch(contact, clamp(pixel / 2 + away, ivec2(0), size - 1), 0).xy;
        float alike = max(1.0 - abs(1.0 / max(found.y, 1e-9) - t) / allowed, 0.0);
        sum += vec2(found.x, 1.0) * (box.x * box.y * alike);
    }
    result = vec4(0.0, 0.0, 0.0, 1.0 - sum.x / sum.y);
}
