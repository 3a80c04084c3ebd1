"""Which format a room picture is in, and how it is divided. What cannot be known is asked for."""

import logging
import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from viewer.errors import InputError
from viewer.rooms.cells import Grid, Sheet
from viewer.rooms.projected import stated_fraction
from viewer.rooms.unfolded import CROSSES, CUBEMAPS, STRIPS, WINDOW_BOX
from viewer.scene.schema import RoomFormat, RoomSource

log = logging.getLogger(__name__)

_PANORAMA: Grid = (2, 1)
DESCRIPTIONS = {
    "projected": "a room in perspective",
    "windowbox": "a 3 x 3 cross with cards in its corners",
    "cubemap": "six cube faces",
    "panorama": "an equirectangular picture",
}


class UnknownFormatError(InputError):
    """A picture could be any of `formats`. `grid` is a guess, in case it is projected."""

    def __init__(self, sheet: Sheet) -> None:
        formats = ["projected"]
        formats += ["windowbox"] * has_shape(sheet, WINDOW_BOX)
        formats += ["cubemap"] * any(has_shape(sheet, grid) for grid in CUBEMAPS)
        formats += ["panorama"] * has_shape(sheet, _PANORAMA)
        self.formats = formats if len(formats) > 1 else ["projected", "windowbox", "panorama"]
        self.grid = _square_tiles(sheet) or (1, 1)
        choices = (f'format = "{n}" (--format {n}) for {DESCRIPTIONS[n]}' for n in self.formats)
        atlas = _grid_options((4, 4) if self.grid == (1, 1) else self.grid)
        super().__init__(
            f"{_measured(sheet)} do not tell its format. Add {', or '.join(choices)}. "
            f"For an atlas of projected rooms, also add its columns and rows, as in {atlas}. "
            "A plain texture goes in a material's floor, ceiling, side_wall or back_wall"
        )


def format_of(source: RoomSource, sheet: Sheet) -> RoomFormat:
    if source.format:
        return source.format
    if source.grid or source.back_wall_fraction:
        return "projected"
    if "card_depths" in source.model_fields_set:
        return "windowbox"
    if stated_fraction(sheet, (0, 0)) is None:  # alpha that states a depth hints at an atlas
        if has_shape(sheet, _PANORAMA):
            return "panorama"
        if any(has_shape(sheet, grid) for grid in STRIPS) or _is_cross(sheet):
            return "cubemap"
    raise UnknownFormatError(sheet)


def grid_of(source: RoomSource, sheet: Sheet, room_format: RoomFormat) -> Grid:
    if room_format == "projected":
        return source.grid or _single_tile(sheet)
    if room_format == "cubemap":
        return _cubemap_grid(source, sheet)
    grid = WINDOW_BOX if room_format == "windowbox" else (1, 1)
    if source.grid not in (None, grid, (1, 1)):
        raise InputError(f"{sheet.name}: a {room_format} holds one room; remove grid (--grid)")
    return grid


def has_shape(sheet: Sheet, grid: Grid) -> bool:
    """Whether the grid's cells would be square, give or take rounding."""
    width, height = sheet.picture.size
    return math.isclose(width / grid[0], height / grid[1], rel_tol=0.01)


def _is_cross(sheet: Sheet) -> bool:
    """Photographs are 4:3 too, but only a cross has blank corners. One may bear a logo."""
    for grid in CROSSES:
        if has_shape(sheet, grid):
            cross = replace(sheet, grid=grid)
            corners = [(column, row) for column in (0, grid[0] - 1) for row in (0, grid[1] - 1)]
            return sum(_is_blank(cross.glimpse(place)) for place in corners) >= 3
    return False


def _is_blank(pixels: np.ndarray) -> bool:
    shown = pixels[..., :3] * pixels[..., 3:]
    plain = abs(shown - np.median(shown, axis=(0, 1))).max(axis=-1) < 0.004
    return bool(plain.mean() > 0.75)


def _square_tiles(sheet: Sheet) -> Grid | None:
    """The coarsest grid of square tiles, if the picture has the shape of a small one."""
    ratio = Fraction(*sheet.picture.size).limit_denominator(8)
    grid = ratio.numerator, ratio.denominator
    return grid if 1 <= grid[0] <= 8 and has_shape(sheet, grid) else None


def _single_tile(sheet: Sheet) -> Grid:
    tiles = _square_tiles(sheet)
    if tiles and tiles != (1, 1):
        raise InputError(
            f"{_measured(sheet)} do not tell how many rooms it holds. Add {_grid_options(tiles)} "
            f"for an atlas with that many columns and rows, or {_grid_options((1, 1))} for one room"
        )
    log.info("%s: read as one room; for an atlas add, say, %s", sheet.name, _grid_options((4, 4)))
    return 1, 1


def _cubemap_grid(source: RoomSource, sheet: Sheet) -> Grid:
    if source.grid in CUBEMAPS and source.grid:
        return source.grid
    if source.grid not in (None, (1, 1)):
        raise InputError(f"{sheet.name}: a cubemap holds one room; remove grid (--grid)")
    for grid in CUBEMAPS:
        if has_shape(sheet, grid):
            return grid
    shapes = ", ".join(f"{columns}:{rows}" for columns, rows in CUBEMAPS)
    raise InputError(
        f"{_measured(sheet)} are not the shape of a cubemap ({shapes}); give six faces as "
        "files = [...], or another format (--format)"
    )


def _measured(sheet: Sheet) -> str:
    width, height = sheet.picture.size
    return f"{sheet.name}: its {width} x {height} pixels"


def _grid_options(grid: Grid) -> str:
    return f"grid = [{grid[0]}, {grid[1]}] (--grid {grid[0]}x{grid[1]})"
