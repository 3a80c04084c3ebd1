// Written by scripts/make_records.py from viewer/world/records.py, which explains it.
#include "table.glsl"

struct Face {
    vec3 origin;
    float room_width;
    vec3 normal;
    float storey_height;
    vec3 right;
    int style;
    ivec2 patch_size;
    vec3 up;
    uint seed;
    int columns;
    int storeys;
    int first_cell;
    int last_row;
    int first_room;
    int first_direction;
    ivec2 patch_corner;
    int kind;
    bool offices;
    bool shops;
    bool modern;
    vec2 plan_origin;
    vec2 plan_right;
    vec4 extent;
    float eaves;
    uint balconies;
    uint awnings;
    ivec2 balcony_storeys;
    int overhang;
};

Face face_at(TABLE table, int index) {
    ivec2 place = table_place(index * 16);
    uvec4 t0 = table_texel(table, place + ivec2(0, 0));
    uvec4 t1 = table_texel(table, place + ivec2(1, 0));
    uvec4 t2 = table_texel(table, place + ivec2(2, 0));
    uvec4 t3 = table_texel(table, place + ivec2(3, 0));
    uvec4 t4 = table_texel(table, place + ivec2(4, 0));
    uvec4 t5 = table_texel(table, place + ivec2(5, 0));
    uvec4 t6 = table_texel(table, place + ivec2(6, 0));
    uvec4 t7 = table_texel(table, place + ivec2(7, 0));
    uvec4 t8 = table_texel(table, place + ivec2(8, 0));
    return Face(
        uintBitsToFloat(t0.xyz),
        uintBitsToFloat(t0.w),
        uintBitsToFloat(t1.xyz),
        uintBitsToFloat(t1.w),
        uintBitsToFloat(t2.xyz),
        int((t2.w >> 0u) & 65535u),
        ivec2(int((t2.w >> 16u) & 255u), int((t2.w >> 24u) & 255u)),
        uintBitsToFloat(t3.xyz),
        uint(t3.w),
        int(t4.x),
        int(t4.y),
        int(t4.z),
        int(t4.w),
        int(t5.x),
        int(t5.y),
        ivec2(int((t5.z >> 0u) & 65535u), int((t5.z >> 16u) & 65535u)),
        int((t5.w >> 0u) & 255u),
        ((t5.w >> 8u) & 255u) != 0u,
        ((t5.w >> 16u) & 255u) != 0u,
        ((t5.w >> 24u) & 255u) != 0u,
        uintBitsToFloat(t6.xy),
        uintBitsToFloat(t6.zw),
        uintBitsToFloat(t7.xyzw),
        uintBitsToFloat(t8.x),
        uint(t8.y),
        uint(t8.z),
        ivec2(int((t8.w >> 0u) & 255u), int((t8.w >> 8u) & 255u)),
        int((t8.w >> 16u) & 255u));
}

struct Cell {
    vec2 start;
    vec2 right;
    float width;
    float depth;
    int room;
    int turn;
    int open;
    int direction;
};

Cell cell_at(TABLE table, int index) {
    ivec2 place = table_place(index * 2);
    uvec4 t0 = table_texel(table, place + ivec2(0, 0));
    uvec4 t1 = table_texel(table, place + ivec2(1, 0));
    return Cell(
        uintBitsToFloat(t0.xy),
        uintBitsToFloat(t0.zw),
        uintBitsToFloat(t1.x),
        uintBitsToFloat(t1.y),
        int(t1.z),
        int((t1.w >> 0u) & 255u),
        int((t1.w >> 8u) & 255u),
        int((t1.w >> 16u) & 65535u));
}

struct Direction {
    ivec2 rooms;
    int pick;
    int style;
    int sign;
    int use;
    bool door;
    int lamp;
    int blind;
    bool door_ruled;
    int bays;
    vec3 lamp_color;
    int blind_drawn;
    ivec2 hidden_bays;
};

Direction direction_at(TABLE table, int index) {
    ivec2 place = table_place(index * 2);
    uvec4 t0 = table_texel(table, place + ivec2(0, 0));
    uvec4 t1 = table_texel(table, place + ivec2(1, 0));
    return Direction(
        ivec2(int((t0.x >> 0u) & 65535u), int((t0.x >> 16u) & 65535u)),
        int((t0.y >> 0u) & 65535u),
        int((t0.y >> 16u) & 65535u),
        int((t0.z >> 0u) & 65535u),
        int((t0.z >> 16u) & 255u),
        ((t0.z >> 24u) & 255u) != 0u,
        int((t0.w >> 0u) & 255u),
        int((t0.w >> 8u) & 255u),
        ((t0.w >> 16u) & 255u) != 0u,
        int((t0.w >> 24u) & 255u),
        uintBitsToFloat(t1.xyz),
        int((t1.w >> 0u) & 65535u),
        ivec2(int((t1.w >> 16u) & 255u), int((t1.w >> 24u) & 255u)));
}

struct Style {
    float window_width;
    float window_height;
    float sill_height;
    float windows;
    float setback;
    float relief;
    float pier_width;
    float ledge_height;
    float frame_width;
    vec2 panes;
    float sill;
    vec3 wall_color;
    int finish;
    vec3 trim_color;
    float cornice;
    vec3 frame_color;
    float reflection;
    vec3 glass_color;
    float blinds;
    vec2 facade_grid;
    float facade_layer;
    bool variation;
    vec3 roof_color;
    float weathering;
    vec3 tile_color;
    float wall_variance;
    vec2 wall_repeat;
    vec2 wall_layers;
    vec3 wall_tint;
    float wall_courses;
    float wall_grain;
    int roofing;
};

Style style_at(TABLE table, int index) {
    ivec2 place = table_place(index * 16);
    uvec4 t0 = table_texel(table, place + ivec2(0, 0));
    uvec4 t1 = table_texel(table, place + ivec2(1, 0));
    uvec4 t2 = table_texel(table, place + ivec2(2, 0));
    uvec4 t3 = table_texel(table, place + ivec2(3, 0));
    uvec4 t4 = table_texel(table, place + ivec2(4, 0));
    uvec4 t5 = table_texel(table, place + ivec2(5, 0));
    uvec4 t6 = table_texel(table, place + ivec2(6, 0));
    uvec4 t7 = table_texel(table, place + ivec2(7, 0));
    uvec4 t8 = table_texel(table, place + ivec2(8, 0));
    uvec4 t9 = table_texel(table, place + ivec2(9, 0));
    uvec4 t10 = table_texel(table, place + ivec2(10, 0));
    uvec4 t11 = table_texel(table, place + ivec2(11, 0));
    uvec4 t12 = table_texel(table, place + ivec2(12, 0));
    return Style(
        uintBitsToFloat(t0.x),
        uintBitsToFloat(t0.y),
        uintBitsToFloat(t0.z),
        uintBitsToFloat(t0.w),
        uintBitsToFloat(t1.x),
        uintBitsToFloat(t1.y),
        uintBitsToFloat(t1.z),
        uintBitsToFloat(t1.w),
        uintBitsToFloat(t2.x),
        uintBitsToFloat(t2.yz),
        uintBitsToFloat(t2.w),
        uintBitsToFloat(t3.xyz),
        int(t3.w),
        uintBitsToFloat(t4.xyz),
        uintBitsToFloat(t4.w),
        uintBitsToFloat(t5.xyz),
        uintBitsToFloat(t5.w),
        uintBitsToFloat(t6.xyz),
        uintBitsToFloat(t6.w),
        uintBitsToFloat(t7.xy),
        uintBitsToFloat(t7.z),
        ((t7.w >> 0u) & 255u) != 0u,
        uintBitsToFloat(t8.xyz),
        uintBitsToFloat(t8.w),
        uintBitsToFloat(t9.xyz),
        uintBitsToFloat(t9.w),
        uintBitsToFloat(t10.xy),
        uintBitsToFloat(t10.zw),
        uintBitsToFloat(t11.xyz),
        uintBitsToFloat(t11.w),
        uintBitsToFloat(t12.x),
        int(t12.y));
}

struct RoomType {
    float aspect;
    float depth_in_widths;
    float depth;
    int far_layer;
    bool furnished;
    float walls_layer;
    float lit_walls_layer;
    float light_layer;
    float piece;
    ivec2 cards;
    ivec2 curtains;
    vec4 card_depths;
    int first_node;
    int nodes;
    int first_triangle;
    ivec2 words;
    vec3 television;
    int first_sign;
    vec3 television_facing;
};

RoomType room_type_at(TABLE table, int index) {
    ivec2 place = table_place(index * 8);
    uvec4 t0 = table_texel(table, place + ivec2(0, 0));
    uvec4 t1 = table_texel(table, place + ivec2(1, 0));
    uvec4 t2 = table_texel(table, place + ivec2(2, 0));
    uvec4 t3 = table_texel(table, place + ivec2(3, 0));
    uvec4 t4 = table_texel(table, place + ivec2(4, 0));
    uvec4 t5 = table_texel(table, place + ivec2(5, 0));
    uvec4 t6 = table_texel(table, place + ivec2(6, 0));
    return RoomType(
        uintBitsToFloat(t0.x),
        uintBitsToFloat(t0.y),
        uintBitsToFloat(t0.z),
        int((t0.w >> 0u) & 65535u),
        ((t0.w >> 16u) & 255u) != 0u,
        uintBitsToFloat(t1.x),
        uintBitsToFloat(t1.y),
        uintBitsToFloat(t1.z),
        uintBitsToFloat(t1.w),
        ivec2(t2.xy),
        ivec2(t2.zw),
        uintBitsToFloat(t3.xyzw),
        int(t4.x),
        int(t4.y),
        int(t4.z),
        ivec2(int((t4.w >> 0u) & 65535u), int((t4.w >> 16u) & 65535u)),
        uintBitsToFloat(t5.xyz),
        int(t5.w),
        uintBitsToFloat(t6.xyz));
}

struct Sign {
    int first_word;
    int columns;
    float ink;
};

Sign sign_at(TABLE table, int index) {
    ivec2 place = table_place(index * 1);
    uvec4 t0 = table_texel(table, place + ivec2(0, 0));
    return Sign(
        int(t0.x),
        int(t0.y),
        uintBitsToFloat(t0.z));
}

struct Triangle {
    vec4 to_u;
    vec4 to_v;
    vec4 plane;
    vec4 uv_edges;
    vec2 uv;
    int hung_on;
    int screen;
    uvec3 normals;
};

Triangle triangle_at(TABLE table, int index) {
    ivec2 place = table_place(index * 8);
    uvec4 t0 = table_texel(table, place + ivec2(0, 0));
    uvec4 t1 = table_texel(table, place + ivec2(1, 0));
    uvec4 t2 = table_texel(table, place + ivec2(2, 0));
    uvec4 t3 = table_texel(table, place + ivec2(3, 0));
    uvec4 t4 = table_texel(table, place + ivec2(4, 0));
    uvec4 t5 = table_texel(table, place + ivec2(5, 0));
    return Triangle(
        uintBitsToFloat(t0.xyzw),
        uintBitsToFloat(t1.xyzw),
        uintBitsToFloat(t2.xyzw),
        uintBitsToFloat(t3.xyzw),
        uintBitsToFloat(t4.xy),
        int(t4.z),
        int(t4.w),
        uvec3(t5.xyz));
}

struct Nearby {
    ivec2 walls;
    ivec2 lamp;
    ivec2 next_lamp;
};

Nearby nearby_at(TABLE table, int index) {
    ivec2 place = table_place(index * 1);
    uvec4 t0 = table_texel(table, place + ivec2(0, 0));
    return Nearby(
        ivec2(t0.xy),
        ivec2(int((t0.z >> 0u) & 65535u), int((t0.z >> 16u) & 65535u)),
        ivec2(int((t0.w >> 0u) & 65535u), int((t0.w >> 16u) & 65535u)));
}

struct GroundEdge {
    vec2 start;
    vec2 end;
    float since;
    int half_width;
    int until;
    int shape;
    int cover;
    int lanes;
    int pavement;
    ivec3 color;
};

GroundEdge ground_edge_at(TABLE table, int index) {
    ivec2 place = table_place(index * 2);
    uvec4 t0 = table_texel(table, place + ivec2(0, 0));
    uvec4 t1 = table_texel(table, place + ivec2(1, 0));
    return GroundEdge(
        uintBitsToFloat(t0.xy),
        uintBitsToFloat(t0.zw),
        uintBitsToFloat(t1.x),
        int((t1.y >> 0u) & 65535u),
        int((t1.y >> 16u) & 65535u),
        int((t1.z >> 0u) & 255u),
        int((t1.z >> 8u) & 255u),
        int((t1.z >> 16u) & 255u),
        int((t1.z >> 24u) & 255u),
        ivec3(int((t1.w >> 0u) & 255u), int((t1.w >> 8u) & 255u), int((t1.w >> 16u) & 255u)));
}

struct Sky {
    vec3 to_sun;
    vec3 glow;
    vec3 zenith;
    vec3 horizon_near;
    vec3 horizon_far;
    vec3 cloud_lit;
    vec3 cloud_shade;
    float cover;
};

struct Lighting {
    Sky sky;
    vec3 sun_color;
    vec3 ambient_mean;
    mat3 ambient_gradient;
    vec3 sky_base;
    mat3 sky_slopes;
    vec3 sky_on_ground;
    vec3 street_lamp;
    float spill;
    vec3 ground_light;
    vec3 room_daylight;
    vec3 lit_shares;
    float lamp_power;
    float screen_time;
    float haze;
    vec3 ground_color;
    float ground_level;
    vec3 scene_origin;
    float ground_shown;
    vec4 skyline_place;
    float skyline_side;
    vec3 outdoors_rows;
    vec4 light_map_shape;
};
