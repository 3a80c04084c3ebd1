#version 330 core
// The grid layout: hands each face's plane, in room space, to grid.frag.

uniform mat4 clip_from_mesh;
uniform mat3 scene_from_mesh;
uniform vec3 frequency;   // rooms per metre
uniform vec3 mesh_origin; // in room space

in vec3 position;
in vec3 normal;

flat out vec4 plane;        // of points p with dot(plane.xyz, p) == plane.w
flat out vec3 inward;
flat out vec3 facing;       // 1 on the axis that the face looks along most
flat out vec3 scene_normal;

void main() {
    gl_Position = clip_from_mesh * vec4(position, 1.0);

    vec3 room_position = mesh_origin + position * frequency;
    vec3 room_normal = normalize(normal / frequency);
    plane = vec4(room_normal, dot(room_normal, room_position));
    // Well above float32's rounding, which grows with the coordinates, and far too small to see.
    inward = -room_normal * (1e-4 + 2e-6 * length(room_position));

    vec3 size = abs(normal);
    facing = size.z >= max(size.x, size.y) ? vec3(0, 0, 1)
           : size.y >= size.x              ? vec3(0, 1, 0)
                                           : vec3(1, 0, 0);
    scene_normal = scene_from_mesh * normal;
}
