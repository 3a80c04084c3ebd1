#version 330 core
// What of a model casts no shadow, for viewer/export/three/shadow.frag.
#include "../../fitted/paint.glsl"

bool interiors_is_cut_out(vec4 uvs, vec4 color) {
    return is_cut_out(paint_point(vec3(0.0), vec3(0.0), uvs, color, true), counted_from);
}
