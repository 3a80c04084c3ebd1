#version 330 core
// Only compiled, to check a user's hooks before they are exported.
#include "../custom.glsl"

out vec4 result;

void main() {
    Material material = matte(PART_WALL, vec3(0.0), vec3(0.0), vec3(0.0));
    custom_material(material);
    result = vec4(custom_color(material.albedo, vec2(0.0)), 1.0);
}
