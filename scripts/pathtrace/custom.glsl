// Shows what surfaces are, in place of how they are lit.
#include "interior/material.glsl"

uniform float survey; // 0 changes nothing, 1 is albedo, 2 marks masonry, 3 marks glass

void custom_material(inout Material material) {
    int part = material.part;
    bool glass = part == PART_GLASS, indoors = part >= PART_BLIND && part <= PART_FURNITURE;
    bool marked = survey == 2.0 ? !glass && !indoors && part != PART_FRAME : glass;
    if (survey == 0.0) return;
    material.emission = survey > 1.0 ? vec3(marked) : glass ? vec3(0.0) : material.albedo;
    material.albedo = vec3(0.0);
}
