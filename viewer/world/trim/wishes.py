"""Which parts each style asks for."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from viewer.scene.schema import Material
from viewer.world.records import Finish
from viewer.world.styles import Style, styles_of

PARTS = ("parapets", "cornices", "plant", "chimneys", "balconies", "awnings")
WISHES = np.dtype([*((part, "f4") for part in PARTS), ("finish", "i4")])
"""For each part, the share of buildings that get it. ALWAYS is for one that was asked for."""

ALWAYS = 2.0

_USUAL = {
    Finish.BRICK: (1, 0.8, 1, 1, 0.25, 0.4),
    Finish.ASHLAR: (1, 1, 1, 0.6, 0.15, 0.35),
    Finish.SMOOTH: (1, 1, 1, 1, 0.5, 0.5),
    Finish.PANELS: (1, 0, 1, 0, 0.7, 0.15),
    Finish.SPANDREL: (1, 0, 1, 0, 0, 0),
}


def wishes_of(materials: Sequence[Material], version: int) -> np.ndarray:
    """In the order of the table of styles."""
    rows = [_wishes(each, style, version) for each in materials for style in styles_of(each)]
    return np.array(rows, WISHES)


def _wishes(material: Material, style: Style, version: int) -> tuple[float, ...]:
    bare = isinstance(material.facade, Path) or material.facade in ("none", "lattice")
    unasked = ("auto",) if version > 1 and not bare else ()
    asked = unasked if material.trim is None else material.trim
    shares = {
        part: ALWAYS if part in asked else usual * ("auto" in asked)
        for part, usual in zip(PARTS, _USUAL[style.finish], strict=True)
    }
    windowed = style.window_width * style.window_height > 0
    shares["balconies"] *= windowed
    shares["awnings"] *= windowed and style.relief + style.setback > 0  # or it has no shop front
    return *shares.values(), style.finish
