"""Facades and roofs as flat pictures that repeat.

The rectangles are those of `bay_of` in shaders/interior/facade.glsl, seen head on.
"""

from dataclasses import dataclass

import numpy as np

from viewer.export.gltf.pieces import PLAIN_SIDE, Part
from viewer.images import resized
from viewer.world.hashing import chances, hash32
from viewer.world.records import SHOP_HEAD, Finish, Roofing

SIDE = 512
_LONGEST = 2048  # of a user's facade picture

_ROOFINGS = {  # a piece and a joint in metres, how dark joints are, and how much pieces differ
    Roofing.USUAL: ((1.9, 7.0), 0.05, 0.22, 0),
    Roofing.TILES: ((0.26, 0.34), 0.05, 0.3, 0.2),
    Roofing.SLATES: ((0.32, 0.22), 0.02, 0.5, 0.25),
    Roofing.METAL: ((0.62, 4.0), 0.04, 0.4, 0.12),
    Roofing.GLASS: ((1.1, 2.2), 0.08, -0.6, 0),
    Roofing.SMOOTH: ((4.0, 4.0), 0.05, 0, 0),
}
_BLOCKS = {  # their size, their joints' width, and how much their tones differ
    Finish.BRICK: ((0.225, 0.075), 0.011, 0.42),
    Finish.ASHLAR: ((0.92, 0.375), 0.009, 0.15),
    Finish.PANELS: ((2.0, 1.5), 0.018, 0.08),
}
_LIME = np.array([0.36, 0.33, 0.28])
_WARMER = np.array([0.2, 0, -0.25], np.float32)
_SHOP_PAINT = np.array([0.025, 0.035, 0.035])
_LATTICE_COLOR = (0.045, 0.05, 0.058)
_LATTICE_BARS = ((0, 0.028), (0.25, 0.011), (0.75, 0.011), (1, 0.028))  # place and half width
_SHADE_REACH = 0.6  # of a recess's depth: how far from its edge it is shaded

Rectangle = tuple[float, float, float, float]
"""Left, bottom, right and top, in metres."""


@dataclass(frozen=True)
class Facade:
    """Pictures with row 0 at the top, each (H, W, channels)."""

    albedo: np.ndarray  # linear, and black where there is glass
    glass: np.ndarray  # the share of each pixel that shows the room
    polished: np.ndarray  # the share that mirrors: glass, and opaque glass
    depth: np.ndarray  # behind the wall's surface, in pixels
    wall: np.ndarray  # how much the wall's own colour adds to `albedo`
    bumps: np.ndarray | None = None  # of a user's wall texture, as in WallTexture


class Bay:
    """One window and the wall around it, repeated along a room."""

    def __init__(self, size: tuple[float, float], count: int = 1) -> None:
        self.width, self.height = size[0] / count, size[1]
        self.pixel = np.divide(size, SIDE)
        middles = np.arange(SIDE, dtype=np.float32) + 0.5
        self.along, self.up = middles * self.pixel[0], middles[::-1] * self.pixel[1]

    def cover(self, rectangle: Rectangle, soft: float = 0) -> np.ndarray:
        """(SIDE, SIDE, 1): its share of each pixel, with edges `soft` metres wider than that."""
        left, bottom, right, top = rectangle
        across = _span(self.along % self.width, left, right, self.pixel[0] + soft, self.width)
        return np.outer(_span(self.up, bottom, top, self.pixel[1] + soft, self.height), across)[
            ..., None
        ]

    def shaded(self, hole: Rectangle, depth: float) -> np.ndarray:
        """The share of the sky's light that reaches the back of a hole: least under its top."""
        reach = _SHADE_REACH * depth
        left, bottom, right, top = hole
        sides = (left, right) if left > 0 else (-self.width, 2 * self.width)
        inner = (sides[0], bottom - reach, sides[1], top - reach * (top < self.height))
        return 0.5 + 0.5 * self.cover(inner, 3 * reach)


def _span(middles: np.ndarray, low: float, high: float, width: float, period: float) -> np.ndarray:
    """The share of each pixel between two places. What reaches the end of a period goes on."""
    low, high = -np.inf if low <= 0 else low, np.inf if high >= period else high
    covered = np.minimum(middles + width / 2, high) - np.maximum(middles - width / 2, low)
    return np.clip(covered / width, 0, 1).astype(np.float32)


def _mix(first: np.ndarray, second: np.ndarray | float, share: np.ndarray) -> np.ndarray:
    return first + (np.float32(second) - first) * share


def _overlap(one: Rectangle, other: Rectangle) -> Rectangle:
    return (
        max(one[0], other[0]),
        max(one[1], other[1]),
        min(one[2], other[2]),
        min(one[3], other[3]),
    )


def storey(style: np.void, size: tuple[float, float], part: Part, has_room: bool) -> Facade:
    """The front of one cell of `size` metres. `style` is a record of STYLE."""
    shop = part == Part.SHOP_FRONT and style["relief"] + style["setback"] > 0
    bay = Bay(size, 1 if shop else int(style["windows"]))
    pier = min(0.5 * style["pier_width"], 0.3 * bay.width)
    ledge = style["ledge_height"] + style["cornice"] * (part == Part.TOP_STOREY)
    recess = (pier, 0, bay.width - pier, bay.height - min(ledge, 0.3 * bay.height))
    half = 0.5 * bay.width - pier - 0.2 if shop else 0.5 * style["window_width"] * bay.width
    shares = (
        (0.08, SHOP_HEAD) if shop else np.cumsum([style["sill_height"], style["window_height"]])
    )
    bottom, top = np.multiply(shares, bay.height)
    left, right = 0.5 * bay.width - half, 0.5 * bay.width + half
    window = _overlap(recess, (left, bottom, right, top))
    present = np.float32(has_room and style["window_width"] * style["window_height"] > 0)
    panes = (max(int(half + 0.25), 1), 1) if shop else style["panes"].astype(int)

    sill, overhang = style["sill"], 0.7 * style["sill"]
    lintel = 0.14 * bay.height if shop else 2 * sill
    in_sill = present * bay.cover((left - overhang, bottom - sill, right + overhang, bottom))
    in_lintel = present * bay.cover((left - overhang, top, right + overhang, top + lintel))
    in_window = present * bay.cover(window)
    in_trim = np.maximum(1 - bay.cover(recess), in_sill)
    glass = present * _glazing(bay, window, style["frame_width"], panes)

    pattern = _masonry(bay, style)
    trim = style["trim_color"] * (1 if style["finish"] == Finish.BRICK else pattern)
    albedo = _mix(_wall_albedo(style, pattern), _SHOP_PAINT if shop else trim, in_lintel)
    frame = (_SHOP_PAINT if shop else style["frame_color"]) * bay.shaded(window, style["setback"])
    shade = bay.shaded(recess, style["relief"])
    albedo = _mix(albedo, frame, in_window) * shade
    mirrors = style["finish"] == Finish.SPANDREL and not style["wall_repeat"].any()
    depth = style["relief"] * (1 - in_trim) + style["setback"] * in_window
    return Facade(
        _mix(albedo, trim, in_trim) * (1 - glass),
        glass,
        glass + mirrors * (1 - in_trim) * (1 - in_window),
        (depth + 0.6 * style["frame_width"] * glass) / bay.pixel.mean(),
        shade * (1 - in_lintel) * (1 - in_window) * (1 - in_trim),
    )


def _glazing(bay: Bay, window: Rectangle, frame: float, panes: tuple[int, int]) -> np.ndarray:
    left, bottom, right, top = np.add(window, (frame, frame, -frame, -frame))
    glass, half = bay.cover((left, bottom, right, top)), 0.3 * frame
    for along in np.linspace(left, right, panes[0] + 1)[1:-1]:
        glass *= 1 - bay.cover((along - half, 0, along + half, bay.height))
    for up in np.linspace(bottom, top, panes[1] + 1)[1:-1]:
        glass *= 1 - bay.cover((0, up - half, bay.width, up + half))
    return glass


def _courses(
    bay: Bay, block: tuple[float, float], joint: float, staggered: bool
) -> tuple[np.ndarray, np.ndarray]:
    """A whole number of blocks each way. Each pixel's share of joint, and its block's four dice."""
    size = bay.pixel * SIDE
    across = max(round(size[0] / block[0]), 1)
    up = max(round(size[1] / block[1] / (1 + staggered)), 1) * (1 + staggered)
    course = bay.up[:, None] / size[1] * up
    place = bay.along / size[0] * across + 0.5 * staggered * (np.floor(course) % 2)
    clear = np.ones((SIDE, SIDE), np.float32)
    for at, count, length in ((place, across, size[0]), (course, up, size[1])):
        pixels_away, pixels_wide = abs(at - np.rint(at)) * SIDE / count, joint / length * SIDE
        clear *= 1 - np.clip(0.5 * pixels_wide + 0.5 - pixels_away, 0, min(pixels_wide, 1))
    dice = chances(hash32(np.arange(up * across))).astype(np.float32)
    return 1 - clear[..., None], dice[course.astype(int) * across + place.astype(int) % across]


def _masonry(bay: Bay, style: np.void) -> np.ndarray:
    """A factor on the wall's colour, whose mean is 1."""
    if style["finish"] not in _BLOCKS:
        return np.ones((SIDE, SIDE, 3), np.float32)
    block, joint, spread = _BLOCKS[style["finish"]]
    joints, dice = _courses(bay, block, joint, style["finish"] != Finish.PANELS)
    tone = dice[..., :1] + dice[..., 1:2] - 1 + (dice[..., 2:3] - 0.5) * _WARMER
    lime = np.minimum(_LIME / (style["wall_color"] + 0.02), 3.5)
    pattern = _mix(1 + spread * tone, lime if style["finish"] == Finish.BRICK else 0.45, joints)
    return pattern / pattern.mean(axis=(0, 1))


def _wall_albedo(style: np.void, pattern: np.ndarray) -> np.ndarray:
    """Plain where a user's picture is to go."""
    pictured = style["wall_repeat"].any() and style["wall_layers"][0] >= 0
    return style["wall_color"] * (np.ones_like(pattern) if pictured else pattern)


def blank_wall(style: np.void) -> Facade:
    """PLAIN_SIDE metres of masonry."""
    albedo = _wall_albedo(style, _masonry(Bay((PLAIN_SIDE, PLAIN_SIDE)), style))
    none = np.zeros((SIDE, SIDE, 1), np.float32)
    return Facade(albedo, none, none, none, 1 - none)


def roofing(kind: Roofing) -> np.ndarray:
    """A factor on a roof's colour, at most 1, as in shaders/interior/roofing.glsl."""
    piece, joint, darker, spread = _ROOFINGS[kind]
    joints, dice = _courses(Bay((PLAIN_SIDE, PLAIN_SIDE)), piece, joint, kind == Roofing.SLATES)
    factor = (1 - darker * joints) * (1 - spread * dice[..., :1])
    return np.repeat(factor / factor.max(), 3, axis=-1)


def all_glass() -> Facade:
    one = np.ones((4, 4, 1), np.float32)
    return Facade(np.zeros((4, 4, 3), np.float32), one, one, 0 * one, 0 * one)


def behind(facade: Facade, cover: np.ndarray, rooms: tuple[int, int]) -> Facade:
    """Behind a picture that spans `rooms`. `cover` is colour times coverage, and coverage."""
    width, height = (min(side, _LONGEST) for side in cover.shape[1::-1])
    cover = resized(cover.astype(np.float32), (width, height))
    cell = (-(-width // rooms[0]), -(-height // rooms[1]))
    albedo, glass, polished, depth, wall = (
        resized(np.tile(resized(each, cell), (*rooms[::-1], 1)), (width, height))
        * (1 - cover[..., 3:])
        for each in (facade.albedo, facade.glass, facade.polished, facade.depth, facade.wall)
    )
    return Facade(albedo + cover[..., :3], glass, polished, depth, wall)


def lattice() -> np.ndarray:
    """The grid layout's, as in shaders/interior/grid.glsl: colour times coverage, and coverage."""
    along, clear = (np.arange(SIDE) + 0.5) / SIDE, np.ones(SIDE)
    for middle, half in _LATTICE_BARS:
        clear -= _span(along, middle - half, middle + half, 1 / SIDE, 1)
    return (1 - np.outer(clear, clear))[..., None] * (*_LATTICE_COLOR, 1)
