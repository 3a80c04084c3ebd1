#version 330 core
// Rooms as real triangles, to hold the method against. One instance is one room.

uniform mat4 clip_from_eye;

in vec3 position;        // in the room's own unit cube
in vec2 what;            // as in rooms.frag, and the walls that it hangs on
in mat4x3 eye_from_room;
in vec2 room;            // its slot, and its open sides

out vec3 point;
flat out vec2 label;

void main() {
    vec3 from_eye = eye_from_room * vec4(position, 1.0);
    gl_Position = clip_from_eye * vec4(from_eye, 1.0);
    if ((int(what.y) & int(room.y)) != 0) gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
    point = position;
    label = vec2(what.x, room.x);
}
