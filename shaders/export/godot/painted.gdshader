#version godot
// The parts of a model that are not glass, in their own colours. Models are not always closed.
shader_type spatial;
render_mode ambient_light_disabled, cull_disabled;
#define TWO_SIDED
#include "fragment.gdshaderinc"
#include "../../interior/light_facade.glsl"
#include "../../fitted/lighting.glsl"

uniform sampler2D base_color;

Layer layer_here(PixelRay ray, Fragment here) {
    Lighting lighting = scene_lighting();
    Material material = material_at(lighting, PART_MODEL, here.point,
                                    faceforward(here.normal, ray.direction, here.normal),
                                    texture(base_color, here.uv).rgb * here.color);
    return light_plain(lighting, material, here.point, normalize(ray.direction),
                       distance(here.point, ray.origin), 1.0);
}

#include "surface.gdshaderinc"
