// Written by scripts/make_records.py from viewer/world/records.py, which explains it.

const int TABLE_WIDTH = 4096;
const int TABLE_SHIFT = 12;
const int STOREY_STEP = 32771;
const float OWN_LAMP_SHARE = 0.2;
const int NEARBY_SHIFT = 1;
const float SPILL_REACH = 9.0;
const float SHOP_GLOW = 1.6;
const float LAMP_HEIGHT = 6.0;
const float LAMP_REACH = 22.0;
const float KERB_RADIUS = 3.0;
const float KERB_WIDTH = 0.25;
const float BLOCK_REACH = 13.0;
const vec3 ASPHALT_COLOR = vec3(0.072, 0.073, 0.078);
const float PAINT_ALBEDO = 0.58;
const vec2 DASH = vec2(3.0, 9.0);
const float SHOP_HEAD = 0.76;
const float BALCONY_REACH = 0.95;
const float AWNING_REACH = 1.05;
const float PITCHED = 0.95;
const float NOISE_SIDE = 256.0;
const float REFLECTIONS_SIDE = 256.0;
const float SHADOW_MAP_SIDE = 2048.0;
const float CLASS_DEPTH = 0.00390625;
const vec2 FURNITURE_FADE = vec2(52.0, 84.0);
const vec2 TYPICAL_ROOM = vec2(0.14, 0.35);
const vec2 SHADOW_FADE = vec2(100.0, 140.0);
const float GLYPH_EM = 48.0;
const float GLYPH_BASELINE = 17.0;
const int GLYPH_ROWS = 23;
const float GLYPH_REACH = 7.0;
const float GLYPH_LEVELS = 10.0;
const float BOX_SCALE = 0.98;
const float BOX_OFFSET = 0.01;
const uint NODE_END = 0xffffu;
const uint NODE_LEAF = 0x80000000u;
const int TELEVISION = 1;
const float LIGHT_RANGE = 8.0;
const vec2 FIELD_VIEWS = vec2(11.0, 7.0);
const vec2 FIELD_TILE = vec2(48.0, 32.0);
const vec2 FIELD_ANGLES = vec2(1.2217304763960306, 1.0471975511965976);
const float FIELD_MIPMAPS = 4.0;

const int FACE_WALL = 0;
const int FACE_PANE = 1;
const int FACE_MASONRY = 2;
const int FACE_ROOF = 3;
const int FACE_GROUND = 4;

const int FINISH_SMOOTH = 0;
const int FINISH_BRICK = 1;
const int FINISH_ASHLAR = 2;
const int FINISH_PANELS = 3;
const int FINISH_SPANDREL = 4;

const int ROOFING_USUAL = 0;
const int ROOFING_TILES = 1;
const int ROOFING_SLATES = 2;
const int ROOFING_METAL = 3;
const int ROOFING_GLASS = 4;
const int ROOFING_SMOOTH = 5;

const int TIER_FAR = 0;
const int TIER_MIDDLE = 1;
const int TIER_NEAR = 2;

const int PIXEL_DONE = 0;
const int PIXEL_FAR = 1;
const int PIXEL_MIDDLE = 2;
const int PIXEL_NEAR = 3;
const int PIXEL_PLAIN = 4;
const int PIXEL_SKY = 5;
const int PIXEL_GROUND = 6;
const int PIXEL_FRONT = 7;

const int USE_HOME = 0;
const int USE_OFFICE = 1;
const int USE_SHOP = 2;

const int LAMP_AUTO = 0;
const int LAMP_ON = 1;
const int LAMP_OFF = 2;

const int BLIND_AUTO = 0;
const int BLIND_NONE = 1;
const int BLIND_ROLLER = 2;
const int BLIND_SLATS = 3;
const int BLIND_CURTAINS = 4;

const int COVER_SLABS = 0;
const int COVER_SETTS = 1;
const int COVER_BRICKS = 2;
const int COVER_ASPHALT = 3;
const int COVER_CYCLEWAY = 4;
const int COVER_GRAVEL = 5;
const int COVER_BALLAST = 6;
const int COVER_SOIL = 7;
const int COVER_GRASS = 8;
const int COVER_UNDERGROWTH = 9;
const int COVER_WATER = 10;

const int SHAPE_PATH = 0;
const int SHAPE_ROAD = 1;
const int SHAPE_RAILWAY = 2;
const int SHAPE_TRAM = 3;
const int SHAPE_CROSSING = 4;
const int SHAPE_AREA = 5;
const int SHAPE_ROADWAY = 6;
const int SHAPE_BLOCK = 7;
