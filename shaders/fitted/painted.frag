#version 330 core
// Props, and the parts of a building's model that have no rooms, in their own materials.
#include "../inspect.glsl"
#include "../interior/light_paint.glsl"
#include "beyond.glsl"
#include "outline.glsl"
#include "painted.glsl"
#include "world.glsl"

uniform bool has_ground;
uniform sampler2D nearest_clear; // the depth of the nearest surface that can be seen through
uniform bool draws_nearest;      // or else all those behind it

layout(location = 0) out vec4 result;
layout(location = 1) out float outline;

// The ground has no depth of its own to hide a prop's roots. What lies on it must still show.
bool is_buried(vec3 point, Ray ray) {
    return has_ground && point.z < ground_level - 2e-3 && ray.origin.z > ground_level;
}

bool is_hidden(PaintPoint here) {
#if defined(INSPECT)
    return is_cut_out(here, counted_from);
#elif defined(CLEAR)
    // A few steps of a 24-bit depth buffer.
    float nearest = texelFetch(nearest_clear, ivec2(gl_FragCoord.xy), 0).r + 3e-7;
    return is_left_out(here) || (gl_FragCoord.z <= nearest) != draws_nearest;
#else
    return is_left_out(here);
#endif
}

// It changes with the material, too.
float outline_number(PaintPoint here) {
    float first = paint_unlit || paint_emission != vec3(0.0) ? NOT_SHADED : -1.0;
    return first - crease_number(here.normal) - dot(paint_color.rgb, vec3(0.2, 0.3, 0.5));
}

void main() {
    Ray ray = pixel_ray();
    PaintPoint here = painted_here();
#ifdef BEYOND
    if (!is_beyond()) discard;
#endif
    if (is_hidden(here) || is_buried(here.point, ray)) discard;
    Lighting lighting = scene_lighting();
    Coat coat;
    Material material = paint_material(lighting, here, coat);
#ifdef INSPECT
    Inspection seen;
    seen.albedo = material.albedo;
    seen.t = dot(here.point - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    seen.normal = material.normal;
    seen.in_room = false;
    result = inspect(seen, -1.0);
#else
    vec3 view = normalize(ray.direction);
    float visible = sun_visible(here.point, facet_normal(here, view));
    vec3 ambient = light_at_paint(building_table, material_table, light_map, lighting, here.point,
                                  material.normal);
    Layer layer = light_paint(reflections, lighting, material, coat, here.point, view,
                              distance(here.point, ray.origin), ambient, visible);
    result = vec4(layer.radiance, layer.transmittance);
#endif
    outline = outline_number(here);
}
