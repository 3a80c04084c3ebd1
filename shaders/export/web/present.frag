#version 330 core
// The finished picture onto a page's canvas, which does not encode what is drawn to it as sRGB.

uniform sampler2D picture;

layout(location = 0) out vec4 result;

void main() {
    vec3 color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
    vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    result = vec4(mix(curve, 12.92 * color, lessThan(color, vec3(0.0031308))), 1.0);
}
