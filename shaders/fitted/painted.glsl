// What painted.vert gives a pixel.
#include "paint.glsl"

in vec3 copy_point;
in vec3 copy_normal;
in vec4 vertex_uvs;
in vec4 vertex_color;

PaintPoint painted_here() {
    return paint_point(copy_point, copy_normal, vertex_uvs, vertex_color, gl_FrontFacing);
}
