#version 330 core
// The grid layout. The method itself is in interior/trace.glsl.
#include "camera.glsl"
#include "custom.glsl"
#include "inspect.glsl"
#include "interior/grid.glsl"
#include "real/rasterised.glsl"

uniform sampler2DArray walls;
uniform mat4x3 uv_from_wall;
uniform vec3 texel_density;
uniform sampler2D facade_picture;
uniform vec4 uv_from_facade;
uniform mat3 scene_from_mesh;
uniform vec3 ahead;             // a ray's dot product with this is its length along the view axis
uniform vec4 eye;               // in room space; if orthographic, w is 0 and xyz points back at it
uniform vec3 scene_anchor;      // the point of the scene where room space has its origin
uniform vec3 frequency;
uniform vec2 target_size;
uniform float building;

in vec3 surface;
flat in vec4 plane;
flat in vec3 hair;
flat in vec3 facing;
flat in vec3 scene_normal;

out vec4 result;

// `point` is in room space.
Material material_at(int part, vec3 point, vec3 normal, vec3 albedo) {
    Material material =
        matte(part, scene_anchor + scene_from_mesh * (point / frequency), normal, albedo);
    custom_material(material);
    return material;
}

void main() {
    // The ray in room space, and then floor, step, divide, min.
#ifdef INSPECT
    Ray ray = pixel_ray(); // exact, where an interpolated point is only good enough to look at
    float t_entry = (plane.w - dot(plane.xyz, ray.origin)) / dot(plane.xyz, ray.direction);
    vec3 entry = ray.origin + t_entry * ray.direction, direction = ray.direction;
    WallHit hit = first_wall_of(floor(entry + hair), entry, direction);
#else
    float t_entry = 1.0;
    vec3 entry = surface, direction = entry * eye.w - eye.xyz;
    WallHit hit = first_wall(entry, direction);
#endif
#ifdef REAL_TRIANGLES
    hit = rasterised_wall(hit, entry, direction, mat2(1.0));
#endif

    // One texture fetch.
    vec2 uv = wall_uv(hit, uv_from_wall);
    float metres = dot(direction, ahead);
    float pixel = pixel_width((t_entry + hit.t) * metres);
    float mip = mip_level(hit, direction, metres, pixel, texel_density);
    vec3 albedo = textureLod(walls, vec3(uv, wall_layer(hit, direction)), mip).rgb;
    vec3 wall_normal = scene_from_mesh * (-hit.axis * sign(direction));
    Material wall = material_at(PART_ROOM, hit.point, wall_normal, albedo);

    vec4 cover = grid_facade(facade_picture, uv_from_facade, along_wall(entry, facing));
    Material front = material_at(PART_WALL, entry, scene_normal, cover.rgb);

#ifdef INSPECT
    bool open = cover.a < 0.5;
    result = inspect(Inspection(
        mix(wall.albedo, front.albedo, cover.a), open ? t_entry + hit.t : t_entry,
        open ? wall_normal : scene_normal, open, hit.room, entry, direction, hit, uv, mip, 0.0
    ), building);
#else
    vec3 color = mix(radiance(wall, vec3(room_glow(hit))),
                     radiance(front, vec3(facade_daylight(scene_normal))), cover.a);
#ifdef AMONG_FITTED
    result = vec4(color, 0.0); // there, alpha is how much of the sky shows through
#else
    // Linear: the framebuffer encodes it as sRGB.
    result = vec4(custom_color(color, gl_FragCoord.xy / target_size), 1.0);
#endif
#endif
}
