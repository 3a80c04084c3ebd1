#version godot
// The light on every face and on the ground. It is drawn again when the light changes.
shader_type canvas_item;
render_mode unshaded, blend_disabled;
#include "tables.gdshaderinc"
#include "../../interior/gather.glsl"
#include "../../interior/sky.glsl"
#include "../../interior/street.glsl"
#include "../../fitted/lighting.glsl"

uniform sampler2D building_table;
uniform sampler2D material_table;
uniform sampler2D ground_table;
uniform sampler2D noise;

#include "../../fitted/ground.glsl"
#include "../../fitted/light_map.glsl"

void fragment() {
    COLOR = light_map_texel(floor(UV * light_map_shape.xy) + 0.5);
}
