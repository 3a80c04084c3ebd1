// For drawing triangles a second time, where a corner room is seen through.

uniform sampler2D first_layer, first_depth;
uniform float least_alpha; // of the first layer, where it is seen through

bool is_beyond() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    // A few steps of a 24-bit depth buffer: the first face must not be found again.
    return texelFetch(first_layer, pixel, 0).a >= least_alpha
        && gl_FragCoord.z > texelFetch(first_depth, pixel, 0).r + 3e-7;
}
