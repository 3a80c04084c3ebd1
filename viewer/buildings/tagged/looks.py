"""What tags say that buildings are made of."""

import math
import re
from enum import IntEnum

import numpy as np
from PIL import ImageColor

from viewer.buildings.tagged.columns import TagColumns, by_word
from viewer.buildings.tagged.kinds import Sort, sorts
from viewer.buildings.tagged.stated import UNSTATED, roof_shapes, years

LOOK = np.dtype(
    [
        *(("wall_color", "i4"), ("roof_color", "i4")),  # 0xRRGGBB
        *(("walling", "i1"), ("covering", "i1"), ("roof_shape", "i1"), ("sort", "i1")),
        ("year", "i2"),
    ]
)
"""Of a building. Any field but `sort` may be UNSTATED."""


class Walling(IntEnum):
    PLASTER = 0
    BRICK = 1
    STONE = 2
    CONCRETE = 3
    GLASS = 4


class Covering(IntEnum):
    TILES = 0
    SLATES = 1
    METAL = 2
    GLASS = 3
    SMOOTH = 4  # felt, concrete, thatch or turf


_WALLINGS = by_word(
    {
        Walling.PLASTER: "plaster render stucco wood timber timber_framing vinyl plastic adobe mud "
        "clay rammed_earth",
        Walling.BRICK: "brick bricks clinker tiles",
        Walling.STONE: "stone sandstone limestone granite marble masonry travertine tuff",
        Walling.CONCRETE: "concrete reinforced_concrete cement_block concrete_block panel metal "
        "metal_plates metal_sheet steel aluminium copper gold",
        Walling.GLASS: "glass mirror",
    }
)
_COVERINGS = by_word(
    {
        Covering.TILES: "roof_tiles tiles tile clay ceramic",
        Covering.SLATES: "slate stone eternit asbestos shingle shingles asphalt_shingle wood",
        Covering.METAL: "metal metal_sheet tin steel zinc lead aluminium copper gold",
        Covering.GLASS: "glass acrylic_glass solar_panels",
        Covering.SMOOTH: "concrete tar_paper asphalt bitumen gravel plastic thatch grass plants",
    }
)
_OWN_COLORS = {  # of the materials that have one
    **dict.fromkeys(["wood", "timber"], 0x8B6B4A),
    **dict.fromkeys(["adobe", "mud", "rammed_earth"], 0xB08D62),
    **dict.fromkeys(["metal", "metal_plates", "metal_sheet", "steel", "aluminium"], 0x94999D),
    **dict.fromkeys(["zinc", "lead", "tin"], 0x787F85),
    **dict.fromkeys(["grass", "plants"], 0x5C7040),
    **{"sandstone": 0xC4A77B, "limestone": 0xD3CAB4, "granite": 0x8F8682, "marble": 0xE2DFD8},
    **{"copper": 0x66897C, "gold": 0xD4AC45, "thatch": 0x8E7A55},
}
_ROOF_COLORS = _OWN_COLORS | {"concrete": 0x9C9A94, "tar_paper": 0x45464A, "gravel": 0x8F897E}
_PAINT = 0.68  # of a named colour. The rest is grey, as no wall is as red as a screen's "red"
_MOST_COLORFUL = 75  # of a named colour: how far its channels may then lie apart
_AS_MEANT = {  # by mappers. The "brown" of CSS is a red, and its "green" is no paint's
    **{"brown": 0x7D6150, "red": 0xA04C3E, "darkred": 0x74372F, "maroon": 0x6C3532},
    **{"green": 0x587C60, "darkgreen": 0x3A5443, "blue": 0x587698, "darkblue": 0x38465F},
    **{"navy": 0x38465F, "yellow": 0xE0C878, "orange": 0xCF8A52},
}


def read_looks(tags: TagColumns, buildings: np.ndarray) -> np.ndarray:
    """A part of a building has what it leaves unstated from its outline."""
    walls = ("building:material", "building:facade:material", "building:cladding", "material")
    roofs = ("roof:material", "building:roof:material")
    wall_colors = ("building:colour", "building:color", "building:facade:colour", "colour")
    roof_colors = ("roof:colour", "roof:color", "building:roof:colour")
    stated = {
        "wall_color": _colors(tags, wall_colors, tags.coded(walls, _OWN_COLORS, UNSTATED)),
        "roof_color": _colors(tags, roof_colors, tags.coded(roofs, _ROOF_COLORS, UNSTATED)),
        "walling": tags.coded(walls, _WALLINGS, UNSTATED),
        "covering": tags.coded(roofs, _COVERINGS, UNSTATED),
        "year": np.nan_to_num(years(tags), nan=UNSTATED),
    }
    looks, own, whole = np.zeros(len(buildings), LOOK), buildings["feature"], buildings["outline"]
    for name, values in stated.items():
        looks[name] = np.where(values[own] == UNSTATED, values[whole], values[own])
    sort, looks["roof_shape"] = sorts(tags), roof_shapes(tags)[own]
    looks["sort"] = np.where(sort[own] > Sort.UNKNOWN, sort[own], sort[whole])
    return looks


def _colors(tags: TagColumns, keys: tuple[str, ...], otherwise: np.ndarray) -> np.ndarray:
    colors = tags.numbers(keys, _color)
    return np.where(np.isnan(colors), otherwise, colors)


def _color(text: str) -> float:
    """From a CSS colour, also as "light_grey" or with no "#"."""
    text = re.sub(r"[\s_-]", "", text.partition(";")[0])
    if text in _AS_MEANT:
        return _AS_MEANT[text]
    try:
        rgb = np.array(ImageColor.getrgb("#" * bool(re.fullmatch("[0-9a-f]{6}", text)) + text)[:3])
    except ValueError:
        return math.nan
    if text in ImageColor.colormap:
        rgb = _PAINT * rgb + (1 - _PAINT) * (0.7 * rgb.mean() + 40)
        rgb += (rgb.mean() - rgb) * (1 - _MOST_COLORFUL / max(np.ptp(rgb), _MOST_COLORFUL))
    return float(np.rint(rgb).clip(0, 255) @ (1 << 16, 1 << 8, 1))
