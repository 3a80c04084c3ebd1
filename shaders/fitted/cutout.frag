#version 330 core
// Only the depth of a model: with CLEAR of what can be seen through, or else of what casts shadows.
#include "painted.glsl"

void main() {
    PaintPoint here = painted_here();
#ifdef CLEAR
    const float INVISIBLE = 0.004; // under one level of alpha
    if (is_left_out(here) || is_cut_out(here, INVISIBLE)) discard;
#else
#ifndef EVEN_BIAS
    // Both sides cast, as a leaf has no back. So that a lit side does not shadow itself, it lies
    // deeper by as much as its depth changes over a texel.
    gl_FragDepth = gl_FragCoord.z + fwidth(gl_FragCoord.z);
#endif
    if (is_cut_out(here, counted_from)) discard;
#endif
}
