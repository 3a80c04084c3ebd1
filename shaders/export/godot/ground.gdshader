#version godot
// The main scene's ground. Includes come once each, so the library's are ahead of every uniform.
shader_type spatial;
render_mode ambient_light_disabled;
#include "fragment.gdshaderinc"
#include "../../interior/layer.glsl"
#include "../../interior/mirror.glsl"
#include "../../interior/street.glsl"
#include "../../fitted/lighting.glsl"

uniform sampler2D building_table;
uniform sampler2D material_table;
uniform sampler2D ground_table;
uniform sampler2D noise;
uniform sampler2D light_map;
uniform sampler2D reflections;
uniform sampler2DArray far_rooms;

#include "../../fitted/light_ground.glsl"

Layer layer_here(PixelRay ray, Fragment here) {
    return light_ground(scene_lighting(), ray, 1.0);
}

#include "surface.gdshaderinc"
