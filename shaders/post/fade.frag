#version 330 core
// A still picture on its way: the samples so far, and a rough picture in place of the rest.

uniform sampler2D sum, rough;
uniform float rough_share;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 rest = texelFetch(rough, pixel, 0).rgb * rough_share;
    result = vec4(texelFetch(sum, pixel, 0).rgb + rest, 1.0);
}
