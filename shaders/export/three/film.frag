#version 330 core
// The viewer's film curve, for three.js's CustomToneMapping, so that the host's objects get it too.
#include "../../interior/color.glsl"

vec3 interiors_tone_mapping(vec3 light) {
    return filmic(light);
}
