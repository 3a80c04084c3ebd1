// What the CPU has worked out about the buildings. viewer/render/tables.py writes the same layouts.
#include "../interior/facade.glsl"
#include "../interior/furniture.glsl"

uniform usampler2D face_table, cell_table, style_table, room_table;

// False where no facade in the scene has a frame or any depth: the compiler then drops that work.
#ifdef ALL_GLASS
const bool RELIEF = false;
#else
const bool RELIEF = true;
#endif

uvec4 words(usampler2D table, int record, int texels, int texel) {
    return texelFetch(table, ivec2((record & 1023) * texels + texel, record >> 10), 0);
}

vec4 numbers(usampler2D table, int record, int texels, int texel) {
    return uintBitsToFloat(words(table, record, texels, texel));
}

const int FACE_WALL = 0, FACE_PANE = 1, FACE_MASONRY = 2, FACE_ROOF = 3, FACE_GROUND = 4;

// A flat piece of a building. viewer/buildings/shell.py explains faces and cells.
struct Face {
    vec3 origin;
    vec3 normal;
    mat3 axes;         // right, inward, up
    vec2 room_size;    // along the wall, and up it
    int kind;
    int style;
    uint seed;
    bool offices;
    bool shops;
    ivec4 grid;        // columns, storeys, first cell, storey stride
    int first_room;
    ivec2 rooms;       // first and count, in the room table
    ivec2 street_rooms;
    vec4 plan;         // origin and right, in the same plan as the cells
};

Face face_at(int index) {
    vec4 origin = numbers(face_table, index, 7, 0), normal = numbers(face_table, index, 7, 1);
    uvec4 right = words(face_table, index, 7, 2), up = words(face_table, index, 7, 3);
    ivec4 rooms = ivec4(words(face_table, index, 7, 5));
    vec3 x = uintBitsToFloat(right.xyz), z = uintBitsToFloat(up.xyz);
    return Face(origin.xyz, normal.xyz, mat3(x, cross(z, x), z), vec2(origin.w, normal.w),
                int(right.w & 255u), int(right.w >> 8), up.w, (rooms.w & 1) != 0, (rooms.w & 2) != 0,
                ivec4(words(face_table, index, 7, 4)), rooms.x,
                ivec2(rooms.y & 0xffff, rooms.y >> 16), ivec2(rooms.z & 0xffff, rooms.z >> 16),
                numbers(face_table, index, 7, 6));
}

struct Cell {
    vec4 plan;  // start and right
    vec2 size;  // width, and the most depth; 0 deep is masonry
    int room;   // its number within the building
    int turn;
    int open;
};

Cell cell_at(Face face, ivec2 place) {
    bool inside = all(lessThan(uvec2(place), uvec2(face.grid.xy)));
    int index = inside ? face.grid.z + place.x + place.y * face.grid.w : 0;
    uvec4 room = words(cell_table, index, 2, 1);
    return Cell(numbers(cell_table, index, 2, 0), inside ? uintBitsToFloat(room.xy) : vec2(0.0),
                int(room.z) + place.y, int(room.w & 255u), int(room.w >> 8));
}

// A style and its colours.
struct Look {
    Style style;
    vec3 wall, trim, frame, glass;
    int finish;
    float reflection;
    float blinds;
    bool varied;
    vec3 picture; // rooms and storeys that a facade picture covers, and its layer or -1
};

Style all_glass(float windows) {
    return Style(vec2(1), 0.0, windows, 0.0, 0.0, 0.0, 0.0, 0.0, vec2(1), 0.0, 0.0);
}

vec4 style_row(int style, int row) {
    return numbers(style_table, style, 10, row);
}

Look look_at(int index) {
    vec4 window = style_row(index, 0), relief = style_row(index, 1), bars = style_row(index, 2);
    vec4 wall = style_row(index, 3), trim = style_row(index, 4), frame = style_row(index, 5);
    vec4 glass = style_row(index, 6), picture = style_row(index, 7);
    Style style = Style(window.xy, window.z, window.w, relief.x, relief.y, relief.z, relief.w,
                        bars.x, bars.yz, bars.w, trim.w);
    if (!RELIEF) style = all_glass(window.w);
    return Look(style, wall.rgb, trim.rgb, frame.rgb, glass.rgb, int(wall.w), frame.w, glass.w,
                picture.w > 0.0, picture.xyz);
}

vec3 roof_color(int style, bool pitched) {
    return style_row(style, pitched ? 9 : 8).rgb;
}

struct RoomType {
    vec3 layers;    // first of its five pictures, of the same with lamps on, and of its baked light
    int furnished;  // which of the furnished rooms it is, or -1
    float aspect;   // these three are 0 where the room does not say
    float depth_in_widths;
    float depth;
    ivec2 cards;    // first layer and count
    ivec2 curtains;
    vec4 card_depths;
    Furniture furniture;
};

RoomType room_type_at(int index) {
    vec4 layers = numbers(room_table, index, 5, 0), shape = numbers(room_table, index, 5, 1);
    ivec4 extras = ivec4(words(room_table, index, 5, 2)), tree = ivec4(words(room_table, index, 5, 4));
    return RoomType(layers.xyz, int(layers.w), shape.x, shape.y, shape.z, extras.xy, extras.zw,
                    numbers(room_table, index, 5, 3), Furniture(tree.x, tree.y, tree.z));
}
