// From what an engine knows of a fragment to what the library asks for.
//
// Local space is that of a mesh from viewer/export/engine.py, where Y is up. With Z turned up it is
// the library's world space, or for a grid the building's own. In view space the eye looks along
// -Z.
#include "../interior/layer.glsl"
#include "../interior/locate.glsl"

vec3 z_up(vec3 local) {
    return vec3(local.x, -local.z, local.y);
}

vec3 y_up(vec3 world) {
    return vec3(world.x, world.z, -world.y);
}

// The ray to the fragment at `seen`, in view space, in a viewport that is `rows` pixels high. The
// projection may be off centre, as each eye's is in stereo, and the mesh may be scaled.
PixelRay engine_ray(mat4 local_from_view, mat4 clip_from_view, vec3 seen, float rows) {
    bool perspective = clip_from_view[2][3] != 0.0;
    float scale = length(local_from_view[2].xyz), pixel = 2.0 / (abs(clip_from_view[1][1]) * rows);
    // An orthographic camera may also show what is behind it.
    vec3 origin = perspective ? vec3(0.0) : vec3(seen.xy, max(seen.z + 1.0 / scale, 0.0));
    vec3 direction = perspective ? seen / -seen.z : vec3(0.0, 0.0, -1.0);
    return PixelRay(z_up((local_from_view * vec4(origin, 1.0)).xyz),
                    z_up((local_from_view * vec4(direction, 0.0)).xyz) / scale,
                    z_up(normalize(local_from_view[0].xyz)),
                    z_up(normalize(local_from_view[1].xyz)),
                    perspective ? vec2(0.0, pixel) : vec2(pixel * scale, 0.0));
}
