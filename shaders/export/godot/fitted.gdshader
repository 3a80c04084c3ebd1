#version godot
// Fitted buildings. The library comes first: Godot refuses a parameter named like an earlier uniform.
shader_type spatial;
render_mode ambient_light_disabled;
#include "fragment.gdshaderinc"
#include "../../interior/shade.glsl"
#include "../../fitted/lighting.glsl"

uniform sampler2D building_table;
uniform sampler2D material_table;
uniform sampler2D furniture_table;
uniform sampler2D noise;
uniform sampler2D reflections;
uniform sampler2D light_map;
uniform sampler2DArray pictures;
uniform sampler2DArray wall_lights;
uniform sampler2DArray furniture_atlas;
uniform sampler2DArray light_field;
uniform sampler2DArray far_rooms;
uniform sampler2DArray facade_pictures;

Layer layer_here(PixelRay ray, Fragment here) {
    Layer layer = shade(building_table, material_table, furniture_table, noise, reflections,
                        light_map, pictures,
                        wall_lights, furniture_atlas, light_field, far_rooms, facade_pictures,
                        scene_lighting(), here.face, ray, 1.0);
    // The buildings are opaque to Godot, so beyond a corner room there is only what glass mirrors.
    vec3 beyond = textureLod(reflections, octahedral_from_direction(normalize(ray.direction)), 0.0).rgb;
    return in_front_of(layer, Layer(beyond, vec3(0.0), 0.0));
}

#include "surface.gdshaderinc"
