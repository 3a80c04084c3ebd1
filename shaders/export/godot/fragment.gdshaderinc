// What the rasteriser knows of a pixel, in the mesh's space with Z up.
#include "tables.gdshaderinc"
#include "../engine.glsl"

struct Fragment {
    vec3 point;
    vec3 normal;
    int face; // of a fitted mesh
};
