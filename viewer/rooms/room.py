"""The one kind of room that the shader knows, and that every format is turned into.

Room space is a unit cube. As seen from outside, x runs right, y inward from the window to the back
wall, and z up, as in the shaders. Pictures have row 0 at the top, and (a, b) runs across and down
them from 0 to 1.
"""

from dataclasses import dataclass

import numpy as np

WALLS = ("back", "left", "right", "floor", "ceiling")
"""The order of a room's five pictures. Each lies as it does in a window box:

back (x, 1 - z), left (y, 1 - z), right (1 - y, 1 - z), floor (x, 1 - y), ceiling (x, y).
"""

MAX_CARDS = 4
TELEVISION = 1  # among the numbers of screens. 0 is no screen, and the others are monitors

ATLAS_SIZE = 512
WALL_LIGHT_SIZE = 128

LIGHT_RANGE = 8.0
"""Baked light is stored in a byte as `255 * (light / LIGHT_RANGE) ** (1 / 3)`."""

LIGHT_FROM_BYTE = (LIGHT_RANGE * (np.arange(256) / 255) ** 3).astype(np.float16)

FIELD_VIEWS = (11, 7)  # across, down
FIELD_TILE = (48, 32)  # pixels across, down
FIELD_SIZE = (FIELD_VIEWS[0] * FIELD_TILE[0], FIELD_VIEWS[1] * FIELD_TILE[1])
FIELD_ANGLES = (70.0, 60.0)  # degrees from the middle view to the outermost, across and down


@dataclass(frozen=True)
class Card:
    """A cut-out that stands parallel to the window, at (x, 1 - z)."""

    depth: float  # y
    picture: np.ndarray  # (S, S, 4) float16, linear, premultiplied by coverage


@dataclass(frozen=True)
class Tree:
    """A binary bounding volume hierarchy in room space. Node 0 is the root."""

    bounds: np.ndarray  # (N, 2, 3) float32, lowest and highest corner
    first: np.ndarray  # (N,) int32: a leaf's first triangle, or a branch's first of two children
    count: np.ndarray  # (N,) int32: a leaf's triangles, 1 or 2; 0 for a branch


@dataclass(frozen=True)
class Furniture:
    """What the baker adds to a room: solid things, and light.

    A surface shows its albedo times its light. There are two lights, daylight and then lamps.
    Daylight is 1 on a surface that sees nothing but sky, and the whole window side is sky.
    Lamps are scaled so that the walls get 1 on average. What glows has a lamp light above 1.

    The light field shows the furniture alone, with no walls, from the front, right and left. Each
    picture is FIELD_VIEWS tiles of parallel rays. A tile spans the side that the rays enter by,
    upright as seen from outside. From tile to tile, left to right and top to bottom, the rays'
    angles step evenly between -FIELD_ANGLES and +FIELD_ANGLES: in room space a ray goes
    tan(across) to the right and tan(down) downward for each unit inward. A pixel's RGB is the
    stored form of the mean albedo times light of the furniture in it, times its alpha, which is
    coverage. From the right or left, what hangs on that wall is left out.
    """

    size: tuple[float, float, float]  # width, depth and height of the model, in metres
    wall_light: np.ndarray  # (2, 5, WALL_LIGHT_SIZE, WALL_LIGHT_SIZE, 3) uint8
    triangles: (
        np.ndarray
    )  # (T, 3, 3) float32, in the tree's order; seen from both sides; T may be 0
    hung_on: np.ndarray  # (T,) uint8: 2, 4 or 8 if it goes when the right, back or left wall does
    uv: np.ndarray  # (T, 3, 2) float32, (a, b) in the atlas; read bilinearly, with no mipmaps
    atlas: np.ndarray  # (3, ATLAS_SIZE, ATLAS_SIZE, 3) uint8: sRGB albedo, then the two lights
    tree: Tree
    light_field: np.ndarray  # (3, 2, 7 * 32, 11 * 48, 4) uint8: side, light, down, across
    screens: np.ndarray | None = None  # (T,) uint8: the screen that each triangle is part of


@dataclass(frozen=True)
class Room:
    name: str
    walls: np.ndarray  # (5, S, S, 4) float16, linear, in the order of WALLS; alpha is 1
    lit_walls: np.ndarray | None = None  # the same with the lamps on
    aspect: float | None = None  # width over height that the pictures were made for, if known
    depth_in_widths: float | None = None  # if the file states it; furniture states metres
    cards: tuple[Card, ...] = ()  # nearest first
    curtains: np.ndarray | None = None  # (N, S, S, 4) like cards; shared by an atlas's rooms
    use: str | None = None  # "home", "office" or "shop"
    furniture: Furniture | None = None
