#version 330 core
#include "../interior/constants.glsl"

uniform mat4 clip_from_world;

in vec3 position;
in vec3 normal;
in vec4 uvs;
in vec4 color;
in vec4 copy_x, copy_y, copy_z; // the rows of the matrix that places this copy

out vec3 copy_point;
out vec3 copy_normal;
out vec4 vertex_uvs;
out vec4 vertex_color;

void main() {
    copy_point = vec4(position, 1.0) * mat3x4(copy_x, copy_y, copy_z);
    gl_Position = clip_from_world * vec4(copy_point, 1.0);
#ifdef EVEN_BIAS
    // In a shadow map, two texels deeper. That is rougher than cutout.frag's bias, but a shader
    // that writes no depth can be spared the pixels that are hidden.
    mat4 rows = transpose(clip_from_world);
    float texel = 2.0 / SHADOW_MAP_SIDE / min(length(rows[0].xyz), length(rows[1].xyz));
    gl_Position.z += 2.0 * texel * length(rows[2].xyz);
#endif
    // By the cofactors, which keep a normal square to its surface under any scale.
    vec3 x = copy_x.xyz, y = copy_y.xyz, z = copy_z.xyz;
    copy_normal = normalize(normal * mat3(cross(y, z), cross(z, x), cross(x, y)));
    vertex_uvs = uvs;
    vertex_color = color;
}
