"""From what shaders/inspect.glsl wrote to the arrays that passes promise."""

from collections.abc import Callable
from typing import Any

import numpy as np

from viewer.camera import View
from viewer.render.outputs import WALL_NAMES
from viewer.world.world import World

_IN_ROOM_SPACE = ("coordinates", "floor", "step", "hit")


class Readout:
    """`fetch` renders one of INSPECTED as (H, W, 4), with row 0 at the top.

    `size` is that of the whole picture, and `rows` are those of it that are fetched.
    """

    def __init__(
        self,
        fetch: Callable[[str], np.ndarray],
        view: View,
        world: World,
        size: tuple[int, int],
        rows: slice,
    ) -> None:
        self._size, self._rows = size, rows
        self._fetch, self._view, self._grids = fetch, view.levelled(), world.grids
        self._fitted_rooms = world.fitted.rooms if world.fitted else 0
        self._eye = np.array(view.position, float)

    def array(self, name: str) -> np.ndarray:
        match name:
            case "position" | "depth":
                return self._along_rays(name)
            case "room":
                return self._rooms()
            case "step":
                return (self._values("step") - self._values("floor")).astype(np.float32)
            case "wall":
                x, y, z = np.moveaxis(self._values("wall"), -1, 0)
                return (0 * x + abs(y) + 2 * abs(z) + (z > 0)).astype(np.float32)
            case "uv":
                return self._uv()
            case "mip" | "cost":
                return self._values(name)[..., 0].astype(np.float32)
        return self._values(name).astype(np.float32)

    def probe(self) -> dict[str, Any] | None:
        """Every step's numbers for a readout of a single pixel."""
        room = int(self.array("room")[0, 0])
        if room == 0:
            return None
        names = {"P": "coordinates", "D": "direction", "F": "floor", "S": "step", "T": "distances"}
        numbers: dict[str, Any] = {
            label: tuple(self._values(name)[0, 0].tolist()) for label, name in names.items()
        }
        return numbers | {
            "wall": WALL_NAMES[int(self.array("wall")[0, 0])],
            "hit": tuple(self._values("hit")[0, 0].tolist()),
            "UV": tuple(self._uv()[0, 0].tolist()),
            "room": room,
        }

    def _values(self, name: str) -> np.ndarray:
        raw = self._fetch(name)
        values = np.where(raw[..., 3:] == 0, np.nan, raw[..., :3].astype(float))
        if name in _IN_ROOM_SPACE and self._grids:
            anchors = np.array([np.zeros(3), *(grid.anchor(self._eye) for grid in self._grids)])
            values += anchors[_grid_numbers(raw)]
        return values

    def _along_rays(self, name: str) -> np.ndarray:
        ahead = self._values("depth")[..., 0]
        origins, directions = self._view.rays(self._size, self._rows)
        distance = ahead / (directions @ self._view.axes()[2])
        if name == "depth":
            return distance.astype(np.float32)
        return origins + distance[..., None] * directions

    def _rooms(self) -> np.ndarray:
        raw = self._fetch("room")
        low, high = raw[..., 0].astype(np.int64), raw[..., 1].astype(np.int64)
        numbers = np.where(raw[..., 3] < 0, 1 + low + (high << 16), 0)
        first = 1 + self._fitted_rooms
        for number, grid in enumerate(self._grids, start=1):
            here = raw[..., 3] == number
            numbers[here] = first + grid.room_numbers(raw[here, :3] + grid.anchor(self._eye))
            first += grid.rooms
        return numbers

    def _uv(self) -> np.ndarray:
        uv = self._values("uv")[..., :2]
        if self._grids:
            walls = self._fetch("wall")
            whole = np.array([np.zeros((3, 2)), *(g.uv_left_out(self._eye) for g in self._grids)])
            uv += whole[_grid_numbers(walls), abs(walls[..., :3]).argmax(axis=-1)]
        return uv.astype(np.float32)


def _grid_numbers(raw: np.ndarray) -> np.ndarray:
    """Which grid building each pixel shows, from 1. Fitted buildings write a negative number."""
    return np.maximum(raw[..., 3], 0).astype(int)
