#version 330 core
#include "../interior/color.glsl"
#include "../interior/field.glsl"

uniform sampler2DArray pictures, wall_lights, furniture_atlas;
uniform vec3 room_daylight;
uniform vec3 layers; // of albedo, daylight and lamp light

in vec3 texture_place;
flat in vec3 lamps;

out vec4 result;

vec3 layer(sampler2DArray array, float first) {
    return texture(array, texture_place + vec3(0.0, 0.0, first)).rgb;
}

void main() {
#ifdef WALLS
    vec3 albedo = layer(pictures, layers.x);
    vec3 day = layer(wall_lights, layers.y), lamp = layer(wall_lights, layers.z);
#else
    vec3 albedo = linear_from_srgb(layer(furniture_atlas, layers.x));
    vec3 day = decode_light(layer(furniture_atlas, layers.y));
    vec3 lamp = decode_light(layer(furniture_atlas, layers.z));
#endif
    result = vec4(albedo * (day * room_daylight + lamp * lamps), 0.0);
}
