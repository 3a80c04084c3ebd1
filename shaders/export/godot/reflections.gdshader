#version godot
// What glass mirrors, as an octahedral map. It is drawn again when the light changes.
shader_type canvas_item;
render_mode unshaded, blend_disabled;
#include "tables.gdshaderinc"
#include "../../interior/light.glsl"
#include "../../interior/sky.glsl"
#include "sky_source.gdshaderinc"

void fragment() {
    float texel = TAU / REFLECTIONS_SIDE; // radians
    vec3 direction = direction_from_octahedral(UV);
    COLOR = vec4(surroundings(scene_lighting(), direction, sky_toward(direction, texel)), 1.0);
}
