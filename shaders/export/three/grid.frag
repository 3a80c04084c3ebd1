#version 330 core
// A building in the grid layout.
#include "../grid.glsl"
#include "host.glsl"

uniform sampler2DArray walls;
uniform sampler2D facade_picture;
uniform vec3 grid_frequency, grid_mesh_origin, grid_texel_density, grid_scene_anchor;
uniform vec3 grid_u_scale, grid_v_scale, grid_u_offset, grid_v_offset;
uniform vec4 grid_uv_from_facade;
uniform mat3 grid_scene_from_mesh;

vec3 interiors_radiance(interiors_Fragment here) {
    Grid grid = Grid(grid_frequency, grid_mesh_origin, grid_u_scale, grid_v_scale, grid_u_offset,
                     grid_v_offset, grid_texel_density, grid_uv_from_facade, grid_scene_from_mesh,
                     grid_scene_anchor);
    Layer layer = shade_grid(walls, facade_picture, grid, z_up(here.point), z_up(here.normal),
                             ray_to(here), z_up(here.to_sun));
    return layer.radiance - layer.of_sun * (1.0 - interiors_sun_visible(here.point, here.normal));
}
