#version 330 core
// Several samples per pixel: the finished pictures are added up in linear light.

uniform sampler2D picture;
uniform float weight;

layout(location = 0) out vec4 result;

void main() {
    result = vec4(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb * weight, 1.0);
}
