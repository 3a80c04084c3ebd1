#version 330 core
// One sample's share of a picture with alpha. Colours add up only once multiplied by it.

uniform sampler2D picture, coverage;
uniform float weight;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float covered = texelFetch(coverage, pixel, 0).a;
    result = vec4(texelFetch(picture, pixel, 0).rgb, 1.0) * (covered * weight);
}
