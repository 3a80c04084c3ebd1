#version 330 core
// Puts the models that show through corner rooms behind the first layer.

uniform sampler2D faces, painted;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (texelFetch(faces, pixel, 0).r >= 0.0) discard;
    result = texelFetch(painted, pixel, 0);
}
