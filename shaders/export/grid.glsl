// A pixel of a grid building in one call, for engines: the steps of ../grid.vert and ../grid.frag.
#include "../custom.glsl"
#include "../interior/grid.glsl"
#include "engine.glsl"

// Each is the uniform of that name, with grid_ in front, from viewer/export/engine.py.
struct Grid {
    vec3 frequency;   // rooms per metre
    vec3 mesh_origin; // in room space
    vec3 u_scale;     // these four are as in `wall_uv`
    vec3 v_scale;
    vec3 u_offset;
    vec3 v_offset;
    vec3 texel_density;
    vec4 uv_from_facade;
    mat3 scene_from_mesh;
    vec3 scene_anchor; // the point of the scene where room space has its origin
};

// `point` is in room space.
Material grid_material(Grid grid, int part, vec3 point, vec3 normal, vec3 albedo) {
    Material material =
        matte(part, grid.scene_anchor + grid.scene_from_mesh * (point / grid.frequency),
              grid.scene_from_mesh * normal, albedo);
    custom_material(material);
    return material;
}

// `point`, `normal`, `to_sun` and the ray are in the mesh's space, with Z up. Rooms have their own
// light, so only the facade has a part that an engine's shadows can take away.
Layer shade_grid(sampler2DArray wall_pictures, sampler2D front_picture, Grid grid, vec3 point,
                 vec3 normal, PixelRay pixel, vec3 to_sun) {
    const float SUN_SHARE = 0.6; // of the light on a facade that faces the sun

    vec3 outward = normalize(normal / grid.frequency),
         entry = grid.mesh_origin + point * grid.frequency;
    entry -= outward * (1e-4 + 1e-6 * abs(dot(outward, entry))); // the hair that grid.vert explains
    vec3 direction = pixel.direction * grid.frequency;
    WallHit hit = first_wall(entry, direction);

    float t = distance(point, pixel.origin) / length(pixel.direction) + hit.t;
    float mip = mip_level(hit, direction, 1.0, pixel.cone.x + pixel.cone.y * t, grid.texel_density);
    vec2 uv = wall_uv(hit, grid.u_scale, grid.v_scale, grid.u_offset, grid.v_offset);
    vec3 albedo = textureLod(wall_pictures, vec3(uv, wall_layer(hit, direction)), mip).rgb;
    Material wall = grid_material(grid, PART_ROOM, hit.point, -hit.axis * sign(direction), albedo);

    vec3 size = abs(normal);
    vec3 facing = size.z >= max(size.x, size.y) ? vec3(0.0, 0.0, 1.0)
                : size.y >= size.x ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec4 cover = grid_facade(front_picture, grid.uv_from_facade, along_wall(entry, facing));
    Material front = grid_material(grid, PART_WALL, entry, normal, cover.rgb);

    float daylight = facade_daylight(grid.scene_from_mesh * normal);
    vec3 color =
        mix(radiance(wall, vec3(room_glow(hit))), radiance(front, vec3(daylight)), cover.a);
    return Layer(color,
                 front.albedo * (cover.a * daylight * SUN_SHARE * max(dot(normal, to_sun), 0.0)),
                 0.0);
}
