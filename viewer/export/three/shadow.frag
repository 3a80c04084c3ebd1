// A model in the host's shadow maps. It follows shaders/export/three/cutout.frag.
#include <packing>
#include <clipping_planes_pars_fragment>

in vec4 vPaintUvs;
in vec4 vPaintColor;

void main() {
    vec4 diffuseColor = vec4(1.0); // which the next chunk may fade
    #include <clipping_planes_fragment>
    if (interiors_is_cut_out(vPaintUvs, vPaintColor)) discard;
    gl_FragColor = packDepthToRGBA(gl_FragCoord.z); // older releases keep depth as a colour
}
