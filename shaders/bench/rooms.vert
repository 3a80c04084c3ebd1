#version 330 core
// The baseline for furniture: one instance of real, indexed triangles for each room.
#include "../interior/light.glsl"

uniform mat4 clip_from_world;
uniform vec3 room_size;
uniform float lamp_power;

in vec3 position;
in vec3 place; // in the atlas, or in a wall's pictures
in vec3 corner;
in vec2 lamp_dice;

out vec3 texture_place;
flat out vec3 lamps;

void main() {
    gl_Position = clip_from_world * vec4(corner + position * room_size, 1.0);
    texture_place = place;
    lamps = lamp_power * lamp_color(lamp_dice, 0.12);
}
