#version 330 core
// Bloom is made at one small size, so that it looks the same at every size of picture.
// SHRINK averages the picture down to it; otherwise this blurs along one axis.

uniform sampler2D picture;
uniform vec2 target_size;
uniform vec2 blur_axis;

in vec2 screen;
layout(location = 0) out vec4 result;

void main() {
    vec4 sum = vec4(0.0);
#ifdef SHRINK
    // Each tap reads 2 x 2 pixels.
    int taps = min(int(ceil(0.5 * float(textureSize(picture, 0).y) / target_size.y)), 16);
    vec2 stride = 1.0 / (target_size * float(taps));
    vec2 corner = screen - 0.5 * float(taps - 1) * stride;
    for (int i = 0; i < taps * taps; i++) {
        vec3 light = textureLod(picture, corner + vec2(i % taps, i / taps) * stride, 0.0).rgb;
        sum += vec4(min(light, 16.0), 1.0);
    }
#else
    vec2 stride = blur_axis / target_size;
    for (int i = -6; i <= 6; i++) {
        float weight = exp(-0.5 * float(i * i)) + 0.3 * exp(-0.08 * float(i * i)); // core and skirt
        sum += vec4(textureLod(picture, screen + float(i) * stride, 0.0).rgb, 1.0) * weight;
    }
#endif
    result = sum / sum.a;
}
