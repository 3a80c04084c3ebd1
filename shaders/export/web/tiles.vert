#version 330 core
// In place of screen.vert: two triangles for each tile, with no area unless it has the class
// wanted.

uniform usampler2D tiles;
uniform int wanted_class, tile_side;
uniform vec2 target_size;
uniform float screen_depth;

out vec2 screen;

void main() {
    int index = gl_VertexID / 6, columns = textureSize(tiles, 0).x, corner = gl_VertexID % 6;
    ivec2 tile = ivec2(index % columns, index / columns);
    int wanted = int(texelFetch(tiles, tile, 0).r) >> wanted_class & 1;
    tile += wanted * ivec2(corner & 1, int(corner > 1 && corner < 5));
    screen = vec2(tile * tile_side) / target_size;
    gl_Position = vec4(screen * 2.0 - 1.0, screen_depth, 1.0);
}
