#version 330 core
// Writes the point that a pixel sees and what it is on: -1, -2 or -3 for a wall that faces along
// x, y or z, or else a triangle of the furniture, counted from 1.

uniform sampler2D slots; // the room that each pixel looks into

in vec3 point;
flat in vec2 label;

out vec4 result;

void main() {
    // Near corners, imagined rooms overlap. Each is seen only through its own windows.
    if (texelFetch(slots, ivec2(gl_FragCoord.xy), 0).r != label.y) discard;
    result = vec4(point, label.x);
}
