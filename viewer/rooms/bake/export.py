"""A baked room as one picture, in the layouts that other renderers read."""

from pathlib import Path

import numpy as np

from viewer.errors import InputError, suggestion
from viewer.images import write_image
from viewer.rooms.bake.hanging import things
from viewer.rooms.bake.mesh import floats, group_bounds
from viewer.rooms.bake.rays import (
    AXIS,
    BACK,
    FRONT,
    HUNG_ON,
    INWARD,
    Tracer,
    distance_to_side,
    wall_points,
)
from viewer.rooms.bake.shading import Viewer
from viewer.rooms.room import Furniture, Room
from viewer.scene.schema import RoomSource

FORMATS = ("projected", "windowbox", "cubemap")
CARD_DEPTHS: tuple[float, ...] = RoomSource.model_fields["card_depths"].default

_SAMPLES = 2  # along each side of a pixel
_DAYLIGHT, _LAMPS = 0.85, 0.5  # a picture has one light: a bright day with the lamps on
_SKY = (0.8, 0.87, 1.0, 1.0)
_WALL_CELLS = ((1, 1), (1, 0), (1, 2), (2, 1), (0, 1))  # (row, column), in the order of WALLS
_CARD_CELLS = ((2, 0), (0, 0), (0, 2), (2, 2))
_UNIT = np.ones(3, np.float32)
_FLAT = 0.08  # metres; what stands out less than this is painted on its wall in a window box


def check(format: str, output: Path) -> None:
    if format not in FORMATS:
        raise InputError(f'cannot bake to "{format}"; {suggestion(format, FORMATS)}')
    if output.suffix.lower() not in (".png", ".exr"):
        raise InputError(f"{output}: a {format} room is a picture; end its name in .png or .exr")


def write_picture(output: Path, room: Room, format: str, cell: int = 512) -> None:
    assert room.furniture is not None
    draw = {"projected": _projected, "windowbox": _window_box, "cubemap": _cubemap}[format]
    picture = draw(Viewer(room, room.furniture), room.furniture, cell)
    if format == "windowbox" and output.suffix.lower() == ".png":  # only EXR is premultiplied
        picture[..., :3] /= np.maximum(picture[..., 3:], 1e-6)
    write_image(output, picture)


def _pixels(colours: np.ndarray, size: int, coverage: np.ndarray | None = None) -> np.ndarray:
    """(size, size, 4) from the colours of its samples."""
    coverage = np.ones(len(colours)) if coverage is None else coverage
    samples = np.column_stack([_DAYLIGHT * colours[:, :3] + _LAMPS * colours[:, 3:], coverage])
    return samples.reshape(size, _SAMPLES, size, _SAMPLES, 4).mean(axis=(1, 3), dtype=np.float32)


def _projected(viewer: Viewer, furniture: Furniture, cell: int) -> np.ndarray:
    width, depth, _ = furniture.size
    # Alpha is a byte in a PNG, so draw the depth that a reader will get back from it.
    back_wall_fraction = np.clip(round(255 * width / (width + depth)), 1, 254) / 255
    eye = floats([0.5, -back_wall_fraction / (1 - back_wall_fraction), 0.5])
    window = wall_points(FRONT, 2 * cell * _SAMPLES)
    colours = [viewer.everything(part, part - eye) for part in np.array_split(window, 16)]
    picture = _pixels(np.concatenate(colours), 2 * cell)
    picture[..., 3] = back_wall_fraction
    return picture


def _cubemap(viewer: Viewer, furniture: Furniture, cell: int) -> np.ndarray:
    cross = np.zeros((3, cell, 4, cell, 4), np.float32)
    for side, (row, column) in enumerate(_WALL_CELLS):
        directions = wall_points(side, cell * _SAMPLES) - 0.5
        colours = viewer.everything(np.full_like(directions, 0.5), directions)
        cross[row, :, column] = _pixels(colours, cell)
    cross[1, :, 3] = _SKY
    return cross.reshape(3 * cell, 4 * cell, 4)


def _window_box(viewer: Viewer, furniture: Furniture, cell: int) -> np.ndarray:
    cross = np.zeros((3, cell, 3, cell, 4), np.float32)
    linings = np.array([_lining(furniture, side) for side in range(FRONT)])
    standing = linings.sum(axis=0) == 0
    thing = things(furniture.triangles[standing] * furniture.size)
    low, high = group_bounds(furniture.triangles[standing], thing)
    card_of = np.full(len(standing), -1)
    card_of[standing] = abs((low + high)[thing, 1:2] / 2 - (*CARD_DEPTHS, 1)).argmin(axis=1)
    linings[BACK] |= card_of == len(CARD_DEPTHS)  # nearer to the back wall than to any card

    for side, (row, column) in enumerate(_WALL_CELLS):
        origins = wall_points(side, cell * _SAMPLES) + INWARD[side]
        directions = np.broadcast_to(-INWARD[side], origins.shape)
        colours = viewer.walls(origins, directions)
        viewer.paint(colours, origins, directions, linings[side])
        cross[row, :, column] = _pixels(colours, cell)

    origins = wall_points(FRONT, cell * _SAMPLES)
    directions = np.broadcast_to(INWARD[FRONT], origins.shape)
    for card, (row, column) in enumerate(_CARD_CELLS):
        colours = np.zeros((len(origins), 6), np.float32)
        covered = viewer.paint(colours, origins, directions, card_of == card)
        cross[row, :, column] = _pixels(colours, cell, covered)
    return cross.reshape(3 * cell, 3 * cell, 4)


def _lining(furniture: Furniture, side: int) -> np.ndarray:
    """The triangles that belong on a wall: its inner face if it is thick, pictures, rugs."""
    metres = furniture.size[AXIS[side]]
    origins = wall_points(side, 16) + INWARD[side] / 8
    hits = Tracer(furniture.triangles).cast(origins, np.broadcast_to(-INWARD[side], origins.shape))
    relief = np.zeros(len(origins))
    relief[hits.rays] = 1 / 8 - hits.distances
    reach = distance_to_side(furniture.triangles, side, _UNIT).max(axis=1)
    flat = reach < np.quantile(relief, 0.4) + _FLAT / metres
    return flat | (furniture.hung_on & HUNG_ON[side] > 0)
