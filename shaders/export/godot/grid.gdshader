#version godot
// A building in the grid layout.
shader_type spatial;
render_mode ambient_light_disabled;
#include "fragment.gdshaderinc"
#include "../grid.glsl"

uniform sampler2DArray walls;
uniform sampler2D facade_picture;
uniform vec3 grid_frequency, grid_mesh_origin, grid_texel_density, grid_scene_anchor;
uniform vec3 grid_u_scale, grid_v_scale, grid_u_offset, grid_v_offset;
uniform vec4 grid_uv_from_facade;
uniform mat3 grid_scene_from_mesh;
uniform vec3 sky_to_sun;

Layer layer_here(PixelRay ray, Fragment here) {
    Grid grid = Grid(grid_frequency, grid_mesh_origin, grid_u_scale, grid_v_scale, grid_u_offset,
                     grid_v_offset, grid_texel_density, grid_uv_from_facade, grid_scene_from_mesh,
                     grid_scene_anchor);
    return shade_grid(walls, facade_picture, grid, here.point, here.normal, ray,
                      sky_to_sun * grid_scene_from_mesh);
}

#include "surface.gdshaderinc"
