"""An entrance, painted into the flat picture of a facade, as in shaders/interior/door.glsl."""

from dataclasses import dataclass

import numpy as np

from viewer.export.gltf.facades import Bay, Facade, Rectangle
from viewer.world.records import SHOP_HEAD

_JAMB, _TRANSOM, _KICK_RAIL, _HEIGHT = 0.055, 0.07, 0.22, 2.1
_STEP, _SURROUND = 0.14, 0.17
_PAINT, _BRASS, _STEEL = (0.018, 0.06, 0.034), (0.62, 0.43, 0.14), (0.55, 0.55, 0.55)


@dataclass
class _Painter:
    """It paints over its facade's own pictures."""

    facade: Facade
    room: Bay

    def paint(self, place: Rectangle, color: np.ndarray | tuple | None, depth: float) -> None:
        """With no colour it is glass."""
        share, facade = self.room.cover(place), self.facade
        rows, columns = (np.flatnonzero(share.any(axis=axis)) for axis in (1, 0))
        if not len(rows):
            return
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        for picture, value in (
            (facade.albedo, 0 if color is None else color),
            (facade.glass, color is None),
            (facade.polished, color is None),
            (facade.depth, depth / self.room.pixel.mean()),
            (facade.wall, 0),
        ):
            picture[box] = picture[box] * (1 - share[box]) + share[box] * np.array(value, "f4")


def with_door(
    facade: Facade,
    blank: Facade,
    style: np.void,
    size: tuple[float, float],
    *,
    shop: bool,
    home: bool,
) -> Facade:
    """It may paint over `facade`. `blank` is that cell with no windows, and `style` a STYLE."""
    painter, (width, height) = _Painter(facade, Bay(size)), size
    depth = float(style["relief"] + style["setback"])
    if shop or style["window_width"] > 0.9:
        top = height * (SHOP_HEAD if shop else style["sill_height"] + style["window_height"])
        half = (0.5 * width - 0.2) if shop else 0.5 * width * style["window_width"]
        half -= 0.5 * style["pier_width"]
        opening = (0.5 * width - half, 0, 0.5 * width + half, max(top, _HEIGHT + 0.05))
        painter.paint(opening, style["frame_color"], depth)
        painter.paint(_inset(opening, style["frame_width"], 2 * style["frame_width"]), None, depth)
        half = min(0.9 + _JAMB, half)
        doorway: Rectangle = (0.5 * width - half, 0, 0.5 * width + half, opening[3])
        _hang(painter, doorway, style["frame_color"], depth, panelled=False)
        return painter.facade

    bay = width / style["windows"]
    left = bay * (style["windows"] // 2)
    share = painter.room.cover((left, 0, left + bay, height))
    mixed = {
        name: getattr(facade, name) * (1 - share) + getattr(blank, name) * share
        for name in ("albedo", "glass", "polished", "depth", "wall")
    }
    painter.facade, middle = Facade(**mixed), left + bay / 2
    half = min(0.55 if home else 0.9, 0.5 * (bay - style["pier_width"]) - 0.08)
    head = min(_STEP + _HEIGHT + 0.5, height - style["ledge_height"] - _SURROUND)
    doorway = (middle - half, _STEP, middle + half, head)
    painter.paint(_inset(doorway, -_SURROUND, -_STEP), style["trim_color"], style["relief"])
    _hang(painter, doorway, style["frame_color"], max(depth, 0.3), panelled=home)
    return painter.facade


def _hang(
    painter: _Painter, doorway: Rectangle, frame: np.ndarray, depth: float, *, panelled: bool
) -> None:
    painter.paint(doorway, frame, depth)
    left, sill, right, head = _inset(doorway, _JAMB, 0)
    top, middle = min(sill + _HEIGHT, head), (left + right) / 2
    painter.paint((left, top + _TRANSOM, right, head), None, depth)
    if panelled:
        painter.paint((left, sill, right, top), _PAINT, depth)
        painter.paint((middle - 0.13, sill + 0.92, middle + 0.13, sill + 0.985), _BRASS, depth)
    for side, edge in ((-1, left), (1, right)):
        low, high = sorted((middle, edge))
        if panelled:
            low, high = sorted((middle + 0.04 * side, edge - 0.13 * side))
            for bottom, up in ((sill + 0.2, sill + 0.85), (sill + 1.06, top - 0.13)):
                painter.paint((low, bottom, high, up), np.multiply(_PAINT, 0.6), depth + 0.02)
                painter.paint(_inset((low, bottom, high, up), 0.045, 0.045), _PAINT, depth)
        else:
            painter.paint(_inset((low, sill, high, top), 0.07, _KICK_RAIL), None, depth)
            painter.paint((low + 0.01, sill + 0.02, high - 0.01, sill + 0.17), _STEEL, depth)
            grip = middle + 0.045 * side
            painter.paint((grip - 0.016, sill + 0.66, grip + 0.016, sill + 1.5), _STEEL, depth)


def _inset(rectangle: Rectangle, margin: float, at_bottom: float) -> Rectangle:
    left, bottom, right, top = rectangle
    return left + margin, bottom + at_bottom, right - margin, top - margin
