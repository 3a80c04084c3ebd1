"""Letters as signed distance fields (Green, 2007), in blocks that one fetch from a table gives.

A block is 4 x 4 bytes and covers 3 x 3 cells. It shares its edges with its neighbours, so it holds
all four corners of any cell in it.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw, ImageFont

from viewer.world.records import GLYPH_BASELINE, GLYPH_EM, GLYPH_LEVELS, GLYPH_REACH, GLYPH_ROWS

FONT = "Source Sans 3"

_FINE = 6  # pixels to a cell, in the picture that distances are measured in
_TRACKING = 1.5  # cells between letters beyond the font's own, as sign writers leave
_NO_LETTER = "\uffff"  # in no font, so it draws what a missing letter does


@dataclass(frozen=True, eq=False)
class Glyph:
    blocks: np.ndarray  # (columns, GLYPH_ROWS, 4, 4) uint8, from the lower left
    ink: float  # its area, in cells


@functools.cache
def glyph(letter: str) -> Glyph | None:
    """Of a character and the marks that combine with it. None if the font lacks any of them."""
    if any(_drawn(each) == _drawn(_NO_LETTER) for each in letter):
        return None
    font = _font()
    left, _, right, _ = font.getbbox(letter, anchor="ls")  # at least as wide as its advance
    columns = max(round(((right - left) / _FINE + _TRACKING) / 3), 1)
    size = (3 * columns * _FINE + 1, 3 * GLYPH_ROWS * _FINE + 1)
    picture = Image.new("L", size)
    origin = ((size[0] - left - right) // 2, size[1] - 1 - int(GLYPH_BASELINE) * _FINE)
    ImageDraw.Draw(picture).text(origin, letter, 255, font, anchor="ls")
    inked = np.asarray(picture)[::-1] > 127
    inward = np.where(inked[::_FINE, ::_FINE], _distance_to(~inked), -_distance_to(inked))
    levels = np.rint((inward + GLYPH_REACH) * GLYPH_LEVELS).astype(np.uint8)
    blocks = sliding_window_view(levels, (4, 4))[::3, ::3]
    return Glyph(np.ascontiguousarray(blocks.swapaxes(0, 1)), float(inked.sum()) / _FINE**2)


def distances(letter: Glyph) -> np.ndarray:
    """In cells, from each corner of a cell into the letter. Row 0 is at the bottom."""
    row, column = (np.arange(3 * count + 1) for count in (GLYPH_ROWS, len(letter.blocks)))
    up, across = np.maximum(row - 1, 0)[:, None] // 3, np.maximum(column - 1, 0) // 3
    levels = letter.blocks[across, up, row[:, None] - 3 * up, column - 3 * across]
    return levels.astype(np.float32) / GLYPH_LEVELS - GLYPH_REACH


@functools.cache
def _font() -> ImageFont.FreeTypeFont:
    from fontpkg.pil import truetype

    # Only some builds of Pillow have the other layout, and they would draw other pictures.
    layout = ImageFont.Layout.BASIC
    return truetype(FONT, GLYPH_EM * _FINE, weight=650, layout_engine=layout)


@functools.cache
def _drawn(character: str) -> bytes:
    picture = Image.new("1", (int(GLYPH_EM * _FINE),) * 2)
    ImageDraw.Draw(picture).text((0, 0), character, 1, _font())
    return picture.tobytes()


def _distance_to(pixels: np.ndarray) -> np.ndarray:
    """In cells, from each corner of a cell to the edge of the nearest true pixel, within reach."""
    reach = math.ceil(GLYPH_REACH * _FINE) + 1
    x = np.arange(pixels.shape[1], dtype=np.int16)
    before = x - np.maximum.accumulate(np.where(pixels, x, -reach), axis=1)
    after = np.minimum.accumulate(np.where(pixels, x, len(x) + reach)[:, ::-1], axis=1)[:, ::-1] - x
    along = np.pad(np.minimum(before, after)[:, ::_FINE], ((reach, reach), (0, 0)), "edge")
    rows = sliding_window_view(along.astype(np.float32) ** 2, 2 * reach + 1, axis=0)[::_FINE]
    squared = (rows + np.arange(-reach, reach + 1, dtype=np.float32) ** 2).min(axis=-1)
    return np.minimum((np.sqrt(squared) - 0.5) / _FINE, GLYPH_REACH)
