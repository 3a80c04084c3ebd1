#version 330 core
// Trees and lamp posts. All their light but the sun's is found here, once for each corner.
#include "../interior/light_planted.glsl"
#include "lighting.glsl"

uniform mat4 clip_from_world;
uniform usampler2D building_table;
uniform sampler2D noise, light_map;

in vec3 position;
in vec3 normal;
in vec4 uvs;
in vec4 color;
in vec4 copy_x, copy_y, copy_z; // the rows of the matrix that places this copy

out vec3 copy_point;
out vec3 copy_normal;
out vec4 vertex_uvs;
out vec3 vertex_color;
out vec3 vertex_light;

void main() {
    mat3x4 placement = mat3x4(copy_x, copy_y, copy_z);
    copy_point = vec4(position, 1.0) * placement;
    copy_normal = normalize(vec4(normal, 0.0) * placement);
    gl_Position = clip_from_world * vec4(copy_point, 1.0);
    vertex_uvs = uvs;
    vertex_color = color.rgb * planted_tint(noise, copy_point, uvs.zw);
    vertex_light = light_at_planted(building_table, light_map, scene_lighting(), copy_point,
                                    copy_normal, uvs.zw);
}
