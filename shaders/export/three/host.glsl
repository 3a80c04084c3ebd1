// What viewer/export/three/host.frag and the library know of each other. It calls
// `vec3 interiors_radiance(interiors_Fragment)`, which each .frag file here defines.
//
// Export renames whatever does not start with interiors_, so no name can clash with three.js's.
#include "../../custom.glsl"
#include "../engine.glsl"

// In the mesh's local space, but for `seen`, which is in view space.
struct interiors_Fragment {
    mat4 local_from_view;
    mat4 clip_from_view;
    float rows; // of the viewport
    vec3 seen;
    vec3 point;
    vec3 normal;
    float face;
    vec4 uvs;
    vec4 color;
    vec3 to_sun;
    vec3 sun_color;
};

float interiors_coverage = 1.0; // which `interiors_radiance` lowers where it is seen through

// From the host's shadow map: 1 in the sun, and 0 in shadow.
float interiors_sun_visible(vec3 point, vec3 normal);

PixelRay ray_to(interiors_Fragment here) {
    return engine_ray(here.local_from_view, here.clip_from_view, here.seen, here.rows);
}

vec3 interiors_film(vec3 light) {
    return filmic(light);
}

vec3 interiors_finish(vec3 color, vec2 screen) {
    return custom_color(color, screen);
}
