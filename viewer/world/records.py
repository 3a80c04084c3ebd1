"""Every layout, enum and constant that Python and the shaders share.

`python scripts/make_records.py` writes their GLSL. A record is whole texels of four 32-bit words.
It is read by `NAME_at(table, index)`, whose unused fetches the compiler drops, so fields that are
read together share a texel.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from viewer.buildings.shell import Kind
from viewer.rooms import room
from viewer.texels import Table

TABLE_WIDTH = 4096  # texels. WebGL 2 gives a wrong picture, and no error, for much wider ones
TEXEL_BYTES = 16

STOREY_STEP = 32771  # through a list of rooms, for each storey. A prime, longer than any list
OWN_LAMP_SHARE = 0.2  # of the offices in version 2. The rest are lit with their whole storey

NEARBY_SHIFT = 1  # a Nearby record stands for the skyline's texels of this level
SPILL_REACH = 9.0  # metres from a wall that its windows light
SHOP_GLOW = 1.6  # a shop's lamps, against a home's
LAMP_HEIGHT, LAMP_REACH = 6.0, 22.0  # metres, of a street lamp

KERB_RADIUS, KERB_WIDTH = 3.0, 0.25  # metres: of the corner between two roads, and of the stones
BLOCK_REACH = 13.0  # metres of road around a block of buildings, where no map has the roads
ASPHALT_COLOR = (0.072, 0.073, 0.078)
PAINT_ALBEDO = 0.58
DASH = (3.0, 9.0)  # metres, of a dash between lanes, and from one to the next
SHOP_HEAD = 0.76  # the top of a shop's glass, as a share of its storey
BALCONY_REACH, AWNING_REACH = 0.95, 1.05  # metres from the wall

PITCHED = 0.95  # the Z of a normal, under which a roof of no stated covering is tiled

NOISE_SIDE = 256
REFLECTIONS_SIDE = 256
SHADOW_MAP_SIDE = 2048
FAR_ROOM_SIDE = 8  # directions across and up, in a room's table of mean colours
TYPICAL_ROOM = (0.14, 0.35)  # mean colour by day, and by its lamps
FIELD_MIPMAPS = 4  # a light field's tiles halve evenly this many times

# A room's width in pixels, over which traced furniture fades in, and then its shadows.
FURNITURE_FADE = (52.0, 84.0)
SHADOW_FADE = (100.0, 140.0)

# A letter's distance field, in cells: its font size, and the height of its baseline.
GLYPH_EM, GLYPH_BASELINE = 48.0, 17.0
GLYPH_ROWS = 23  # blocks of three cells
GLYPH_REACH, GLYPH_LEVELS = 7.0, 10.0  # the furthest that it tells, and a byte's steps to a cell

# A node's corners are floats from 1 to 2. Room space is scaled to keep clear of both ends.
BOX_SCALE, BOX_OFFSET = 0.98, 0.01
NODE_END, NODE_LEAF = 0xFFFF, 0x80000000


class Finish(IntEnum):
    """What a wall is made of."""

    SMOOTH = 0
    BRICK = 1
    ASHLAR = 2
    PANELS = 3
    SPANDREL = 4  # opaque glass


class Roofing(IntEnum):
    """What a roof is covered with. USUAL is felt if it is flat; else slates if grey, or tiles."""

    USUAL = 0
    TILES = 1
    SLATES = 2
    METAL = 3
    GLASS = 4
    SMOOTH = 5


class Use(IntEnum):
    """In the order of the uniform `lit_shares`. A shop has a shop front."""

    HOME = 0
    OFFICE = 1
    SHOP = 2


class Lamp(IntEnum):
    AUTO = 0
    ON = 1
    OFF = 2


class Blind(IntEnum):
    """After AUTO, in the order of the kinds in shaders/interior/blinds.glsl."""

    AUTO = 0
    NONE = 1
    ROLLER = 2
    SLATS = 3
    CURTAINS = 4


class Cover(IntEnum):
    """What the ground is made of. The first three are laid in courses."""

    SLABS = 0
    SETTS = 1
    BRICKS = 2
    ASPHALT = 3
    CYCLEWAY = 4
    GRAVEL = 5
    BALLAST = 6
    SOIL = 7
    GRASS = 8
    UNDERGROWTH = 9
    WATER = 10


class Shape(IntEnum):
    """What an edge on the ground is part of: a line or, from AREA on, an outline."""

    PATH = 0
    ROAD = 1
    RAILWAY = 2
    TRAM = 3
    CROSSING = 4
    AREA = 5
    ROADWAY = 6
    BLOCK = 7  # of buildings, with a pavement and a road around it


class Tier(IntEnum):
    """How much a pixel can show, and so which program draws it."""

    FAR = 0
    MIDDLE = 1
    NEAR = 2


class Pixel(IntEnum):
    """The classes that a sorting pass puts pixels in. A later pass draws one class."""

    DONE = 0
    FAR = 1
    MIDDLE = 2
    NEAR = 3
    PLAIN = 4
    SKY = 5
    GROUND = 6
    FRONT = 7  # a middle or near bay that may have a door or a sign


CLASS_DEPTH = 1 / 256  # from one class to the next. It is exact in every format of depth


def _record(*fields: tuple[Any, ...]) -> np.dtype:
    """Padded to a power of two texels, so that no record runs over the end of a table's row."""
    packed = np.dtype(list(fields), align=True)
    assert packed.fields
    formats, offsets = zip(*(field[:2] for field in packed.fields.values()), strict=True)
    size = max(TEXEL_BYTES, 1 << (packed.itemsize - 1).bit_length())
    layout: Any = {"names": packed.names, "formats": formats, "offsets": offsets, "itemsize": size}
    return np.dtype(layout)


FACE = _record(
    *(("origin", "f4", 3), ("room_width", "f4")),
    *(("normal", "f4", 3), ("storey_height", "f4")),
    *(("right", "f4", 3), ("style", "u2"), ("patch_size", "u1", 2)),
    *(("up", "f4", 3), ("seed", "u4")),
    *(("columns", "i4"), ("storeys", "i4"), ("first_cell", "i4"), ("last_row", "i4")),
    ("first_room", "i4"),  # the number of its building's first room
    *(("first_direction", "i4"), ("patch_corner", "u2", 2)),  # its patch of the light map
    *(("kind", "u1"), ("offices", "?"), ("shops", "?")),  # its building's, before any rule
    ("modern", "?"),  # has the defaults of scene version 2
    *(("plan_origin", "f4", 2), ("plan_right", "f4", 2)),  # in the same plan as the cells
    ("extent", "f4", 4),  # its low and high corner, along `right` and `up`
    *(("eaves", "f4"), ("balconies", "u4"), ("awnings", "u4")),  # a height; and bits for columns
    *(("balcony_storeys", "u1", 2), ("overhang", "u1")),  # first and last; centimetres, of eaves
)
"""A flat piece of a building. viewer/buildings/shell.py explains faces and cells.

Its cells are `last_row + 1` rows of `columns`, and the last row serves all the storeys above it.
"""

CELL = _record(
    *(("start", "f4", 2), ("right", "f4", 2)),
    *(("width", "f4"), ("depth", "f4"), ("room", "i4"), ("turn", "u1"), ("open", "u1")),
    ("direction", "u2"),  # counted from the face's `first_direction`
)
"""The cells along a room that spans bays all have its whole front, and its number."""

DIRECTION = _record(
    ("rooms", "u2", 2),  # the room types to choose from: first and count
    ("pick", "u2"),  # in version 2, the one on storey 0
    ("style", "u2"),  # 0 for the face's own
    ("sign", "u2"),  # 0 for the room's own, or else 1 + an index into Fitted.signs
    *(("use", "u1"), ("door", "?"), ("lamp", "u1"), ("blind", "u1")),
    ("door_ruled", "?"),  # a rule places its room's doors, so a shop has none of its own
    ("bays", "u1"),  # along the front of its room, which is the side with `turn` 0
    ("lamp_color", "f4", 3),  # 0 for the room's own
    ("blind_drawn", "u2"),  # likewise, or else 1 + thousandths
    ("hidden_bays", "u1", 2),  # those of `bays` that lie behind other rooms, left and right
)
"""What a cell shows, as its building's defaults and the scene's rules have it."""

STYLE = _record(
    *(("window_width", "f4"), ("window_height", "f4"), ("sill_height", "f4"), ("windows", "f4")),
    *(("setback", "f4"), ("relief", "f4"), ("pier_width", "f4"), ("ledge_height", "f4")),
    *(("frame_width", "f4"), ("panes", "f4", 2), ("sill", "f4")),
    *(("wall_color", "f4", 3), ("finish", "i4")),
    *(("trim_color", "f4", 3), ("cornice", "f4")),
    *(("frame_color", "f4", 3), ("reflection", "f4")),
    *(("glass_color", "f4", 3), ("blinds", "f4")),
    *(("facade_grid", "f4", 2), ("facade_layer", "f4"), ("variation", "?")),  # layer -1: none
    *(("roof_color", "f4", 3), ("weathering", "f4")),
    *(("tile_color", "f4", 3), ("wall_variance", "f4")),
    *(("wall_repeat", "f4", 2), ("wall_layers", "f4", 2)),  # metres; colour and bumps, or -1
    *(("wall_tint", "f4", 3), ("wall_courses", "f4")),
    *(("wall_grain", "f4"), ("roofing", "i4")),
)
"""A facade, with the fields of styles.Style, a material and a WallTexture. Colours are linear."""

ROOM_TYPE = _record(
    *(("aspect", "f4"), ("depth_in_widths", "f4"), ("depth", "f4")),  # 0 where it does not say
    *(("far_layer", "u2"), ("furnished", "?")),
    *(("walls_layer", "f4"), ("lit_walls_layer", "f4"), ("light_layer", "f4"), ("piece", "f4")),
    *(("cards", "i4", 2), ("curtains", "i4", 2)),  # first layer and count
    ("card_depths", "f4", room.MAX_CARDS),
    *(("first_node", "i4"), ("nodes", "i4"), ("first_triangle", "i4")),
    ("words", "u2", 2),  # the signs that suit it: first and count
    ("television", "f4", 3),  # the middle of its screen, in room space
    ("first_sign", "i4"),  # of all the signs, in the same table
    ("television_facing", "f4", 3),  # 0 if the room has none
)
"""`piece` counts the furnished rooms. Each has eight trees of `nodes` nodes, one after another."""

SIGN = _record(("first_word", "i4"), ("columns", "i4"), ("ink", "f4"), ("_", "u4"))
"""A text, as viewer/world/signs.py explains. It has no gap, so it can carry any texel."""

TRIANGLE = _record(
    # Rows that take room space to a space where this is the unit triangle (Woop, 2004).
    *(("to_u", "f4", 4), ("to_v", "f4", 4), ("plane", "f4", 4)),
    ("uv_edges", "f4", 4),
    *(("uv", "f4", 2), ("hung_on", "i4"), ("screen", "i4")),
    ("normals", "u4", 3),  # of each corner: three numbers of ten bits
)

NEARBY = _record(
    ("walls", "i4", 2),  # faces, or -1
    *(("lamp", "u2", 2), ("next_lamp", "u2", 2)),  # in 65,536ths of the skyline's side, or 0
)
"""What is nearest to one place in the plan."""

GROUND_EDGE = _record(
    *(("start", "f4", 2), ("end", "f4", 2)),
    ("since", "f4"),  # metres from where its markings begin. Of an area, its paving's direction
    ("half_width", "u2"),  # centimetres
    ("until", "u2"),  # decimetres to where its markings end, plus 32,768
    *(("shape", "u1"), ("cover", "u1"), ("lanes", "u1")),
    ("pavement", "u1"),  # decimetres
    ("color", "u1", 3),  # square roots
)

TEXEL = _record(("words", "u4", 4))

NODE = _record(("words", "u4", 4))
"""Of a tree of boxes. shaders/interior/furniture.glsl gives its bits."""

SKY = np.dtype(
    [
        ("to_sun", "f8", 3),
        ("glow", "f8", 3),  # around the sun, also just after it has set
        ("zenith", "f8", 3),
        ("horizon_near", "f8", 3),  # under the sun
        ("horizon_far", "f8", 3),  # opposite it
        ("cloud_lit", "f8", 3),
        ("cloud_shade", "f8", 3),
        ("cover", "f8"),
    ]
)

LIGHTING = np.dtype(
    [
        ("sky", SKY),
        ("sun_color", "f8", 3),  # what a white surface that faces the sun sends back
        ("ambient_mean", "f8", 3),  # the sky and ground's irradiance, to first order in the normal
        ("ambient_gradient", "f8", (3, 3)),
        *(("sky_base", "f8", 3), ("sky_slopes", "f8", (3, 3))),  # see `smooth_sky`
        ("sky_on_ground", "f8", 3),  # in the open
        ("street_lamp", "f8", 3),  # on the ground under one
        ("spill", "f8"),  # 1 when it is dark enough for windows to light the street
        ("ground_light", "f8", 3),  # what the ground sends back
        ("room_daylight", "f8", 3),
        ("lit_shares", "f8", 3),  # of homes, offices and shops
        ("lamp_power", "f8"),
        ("screen_time", "f8"),  # seconds. A host's clock sets it, unless the scene fixes `time`
        ("haze", "f8"),  # per metre, at the ground
        ("ground_color", "f8", 3),
        ("ground_level", "f8"),
        ("scene_origin", "f8", 3),  # what the shaders' coordinates are relative to
        ("ground_shown", "f8"),
        ("skyline_place", "f8", 4),  # its low corner; metres a texel, and a step of height
        ("skyline_side", "f8"),
        ("outdoors_rows", "f8", 3),  # of the building table: skyline, Nearby, and patches' owners
        # Its width and height, the side of a tile of ground, and the row of the facing tiles or 0.
        ("light_map_shape", "f8", 4),
    ]
)
"""Uniforms, one for each field. The sky's are named `sky_zenith` and so on."""

RECORDS = {
    "Face": FACE,
    "Cell": CELL,
    "Direction": DIRECTION,
    "Style": STYLE,
    "RoomType": ROOM_TYPE,
    "Sign": SIGN,
    "Triangle": TRIANGLE,
    "Nearby": NEARBY,
    "GroundEdge": GROUND_EDGE,
}
ENUMS: dict[str, type[IntEnum]] = {
    "FACE": Kind,
    "FINISH": Finish,
    "ROOFING": Roofing,
    "TIER": Tier,
    "PIXEL": Pixel,
    "USE": Use,
    "LAMP": Lamp,
    "BLIND": Blind,
    "COVER": Cover,
    "SHAPE": Shape,
}
CONSTANTS: dict[str, Any] = {
    "TABLE_WIDTH": TABLE_WIDTH,
    "TABLE_SHIFT": TABLE_WIDTH.bit_length() - 1,
    "STOREY_STEP": STOREY_STEP,
    "OWN_LAMP_SHARE": OWN_LAMP_SHARE,
    "NEARBY_SHIFT": NEARBY_SHIFT,
    "SPILL_REACH": SPILL_REACH,
    "SHOP_GLOW": SHOP_GLOW,
    "LAMP_HEIGHT": LAMP_HEIGHT,
    "LAMP_REACH": LAMP_REACH,
    "KERB_RADIUS": KERB_RADIUS,
    "KERB_WIDTH": KERB_WIDTH,
    "BLOCK_REACH": BLOCK_REACH,
    "ASPHALT_COLOR": ASPHALT_COLOR,
    "PAINT_ALBEDO": PAINT_ALBEDO,
    "DASH": DASH,
    "SHOP_HEAD": SHOP_HEAD,
    "BALCONY_REACH": BALCONY_REACH,
    "AWNING_REACH": AWNING_REACH,
    "PITCHED": PITCHED,
    "NOISE_SIDE": float(NOISE_SIDE),
    "REFLECTIONS_SIDE": float(REFLECTIONS_SIDE),
    "SHADOW_MAP_SIDE": float(SHADOW_MAP_SIDE),
    "CLASS_DEPTH": CLASS_DEPTH,
    "FURNITURE_FADE": FURNITURE_FADE,
    "TYPICAL_ROOM": TYPICAL_ROOM,
    "SHADOW_FADE": SHADOW_FADE,
    "GLYPH_EM": GLYPH_EM,
    "GLYPH_BASELINE": GLYPH_BASELINE,
    "GLYPH_ROWS": GLYPH_ROWS,
    "GLYPH_REACH": GLYPH_REACH,
    "GLYPH_LEVELS": GLYPH_LEVELS,
    "BOX_SCALE": BOX_SCALE,
    "BOX_OFFSET": BOX_OFFSET,
    "NODE_END": np.uint32(NODE_END),
    "NODE_LEAF": np.uint32(NODE_LEAF),
    "TELEVISION": room.TELEVISION,
    "LIGHT_RANGE": room.LIGHT_RANGE,
    "FIELD_VIEWS": room.FIELD_VIEWS,
    "FIELD_TILE": room.FIELD_TILE,
    "FIELD_ANGLES": tuple(np.radians(room.FIELD_ANGLES)),
    "FIELD_MIPMAPS": float(FIELD_MIPMAPS),
}


def uniforms_of(values: np.ndarray, prefix: str = "") -> dict[str, Any]:
    """A record such as LIGHTING as one uniform for each field."""
    uniforms: dict[str, Any] = {}
    for name in values.dtype.names or ():
        value = values[name]
        if value.dtype.names:
            uniforms |= uniforms_of(value, f"{name}_")
        else:
            uniforms[prefix + name] = value.copy() if value.ndim else float(value)
    return uniforms


def packed(*sections: np.ndarray) -> tuple[Table, list[np.ndarray]]:
    """Arrays of records in one table, each from where `start_after` says, and views of them."""
    table, _, views = packed_with_rows(sections, ())
    return table, views


def packed_with_rows(
    sections: Sequence[np.ndarray], more: Sequence[np.ndarray]
) -> tuple[Table, list[int], list[np.ndarray]]:
    """The same, and then more that each begin a row. Also gives those rows."""
    row, starts, end = TABLE_WIDTH * TEXEL_BYTES, [], 0
    for index, section in enumerate((*sections, *more)):
        unit = section.itemsize if index < len(sections) else row
        starts.append(-(-end // unit) * unit)
        end = starts[-1] + section.nbytes
    table = np.zeros(max(-(-end // row), 1) * row, np.uint8)
    views = []
    for start, section in zip(starts, (*sections, *more), strict=True):
        views.append(table[start : start + section.nbytes].view(section.dtype))
        _whole(views[-1])[:] = _whole(section)
    rows = [start // row for start in starts[len(sections) :]]
    return Table(table.view(np.uint32).reshape(-1, TABLE_WIDTH, 4)), rows, views[: len(sections)]


def start_after(count: int, first: np.dtype, second: np.dtype) -> int:
    """The index of the first `second` record in a table that begins with `count` of `first`."""
    return -(-count * first.itemsize // second.itemsize)


def joined(parts: list[np.ndarray], record: np.dtype) -> np.ndarray:
    parts = [np.zeros(0, record), *parts]
    return np.concatenate([_whole(part.astype(record, copy=False)) for part in parts]).view(record)


def _whole(records: np.ndarray) -> np.ndarray:
    """Without their fields, which numpy would copy one at a time, leaving out the padding."""
    return records.view(f"V{records.itemsize}")
