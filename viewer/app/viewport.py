"""The part of the window that the panel leaves to the picture."""

import math
from dataclasses import dataclass, replace

from viewer.app.governor import Size
from viewer.camera import View

PANEL_WIDTH = 340.0  # points
_MOST_ZOOM = 2.0  # in a window hardly wider than the panel, the whole shot would be a speck


@dataclass(frozen=True)
class Viewport:
    window: Size
    scale: float
    beside_panel: bool

    @property
    def left(self) -> int:
        """In pixels."""
        return max(min(round(PANEL_WIDTH * self.scale), self.window[0] - 1), 0) * self.beside_panel

    @property
    def size(self) -> Size:
        return self.window[0] - self.left, self.window[1]

    @property
    def zoom(self) -> float:
        """How many times smaller things are than in the whole window."""
        return min(self.window[0] / self.size[0], _MOST_ZOOM) if self.left else 1.0

    def showing(self, view: View) -> View:
        """The view, widened so that the panel hides nothing that the whole window shows."""
        if not self.left:
            return view
        fov = math.degrees(2 * math.atan(self.zoom * math.tan(math.radians(view.fov) / 2)))
        height = view.ortho_height and view.ortho_height * self.zoom
        shift = view.shift[0] / self.zoom, view.shift[1] / self.zoom
        return replace(view, fov=fov, ortho_height=height, shift=shift)

    def pixel(self, point: tuple[float, float]) -> tuple[int, int] | None:
        """The picture's pixel at a point of the window, both from the top left."""
        x, y = int(point[0] * self.scale) - self.left, int(point[1] * self.scale)
        return (x, y) if 0 <= x < self.size[0] and 0 <= y < self.size[1] else None

    def point(self, pixel: tuple[int, int]) -> tuple[float, float]:
        return (self.left + pixel[0] + 0.5) / self.scale, (pixel[1] + 0.5) / self.scale
