#version 330 core
// The grid layout: puts the building's surface into room space.

uniform mat4 clip_from_mesh;
uniform mat3 scene_from_mesh;
uniform vec3 frequency;   // rooms per metre
uniform vec3 mesh_origin; // in room space

in vec3 position;
in vec3 normal;

out vec3 surface;
flat out vec4 plane;  // of points p with dot(plane.xyz, p) == plane.w
flat out vec3 hair;
flat out vec3 facing; // 1 on the axis that the face looks along most
flat out vec3 scene_normal;

void main() {
    gl_Position = clip_from_mesh * vec4(position, 1.0);

    // Start a hair inside. Where a wall lies exactly on the surface, rounding would otherwise pick
    // the room, and it would flicker. The step grows with float32's error, and is too small to see.
    vec3 outward = normalize(normal / frequency);
    surface = mesh_origin + position * frequency;
    plane = vec4(outward, dot(outward, surface));
    hair = -outward * (1e-4 + 1e-6 * abs(plane.w));
    surface += hair;

    vec3 size = abs(normal);
    facing = size.z >= max(size.x, size.y) ? vec3(0, 0, 1)
           : size.y >= size.x              ? vec3(0, 1, 0)
                                           : vec3(1, 0, 0);
    scene_normal = scene_from_mesh * normal;
}
