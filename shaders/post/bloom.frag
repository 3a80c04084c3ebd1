#version 330 core
// Bloom is made at one small size, so that it looks the same at every size of picture.
// SHRINK averages the picture down to it; otherwise this blurs along one axis.

uniform sampler2D picture;
uniform vec2 stride; // between taps
uniform int taps;    // SHRINK: along each axis

in vec2 screen;
out vec4 result;

void main() {
    vec4 sum = vec4(0.0);
#ifdef SHRINK
    vec2 corner = screen - 0.5 * float(taps - 1) * stride;
    for (int i = 0; i < taps * taps; i++) {
        vec3 light = textureLod(picture, corner + vec2(i % taps, i / taps) * stride, 0.0).rgb;
        sum += vec4(min(light, 16.0), 1.0);
    }
#else
    for (int i = -6; i <= 6; i++) {
        float weight = exp(-0.5 * float(i * i)) + 0.3 * exp(-0.08 * float(i * i)); // core and skirt
        sum += vec4(textureLod(picture, screen + float(i) * stride, 0.0).rgb, 1.0) * weight;
    }
#endif
    result = sum / sum.a;
}
