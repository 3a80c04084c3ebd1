"""The baseline for furniture: the same rooms, with the same baked light, as real triangles.

They are indexed and instanced, back faces are culled, and only rooms in view are drawn.
"""

from typing import Any

import moderngl
import numpy as np

from viewer.bench.scenes import ROOM
from viewer.camera import View
from viewer.gpu.targets import Size
from viewer.render.debug.real import room_walls
from viewer.render.passes.base import Pass
from viewer.render.passes.film import film
from viewer.render.renderer import Renderer
from viewer.render.sample import make_sample
from viewer.world.hashing import chances, hash32
from viewer.world.occupants import occupants


def _pass(*defines: str, clears: tuple[str, ...] = ()) -> Pass:
    state: dict[str, Any] = {"draws": "faces", "depth": "depth", "culls": "back", "clears": clears}
    files: dict[str, Any] = {"vertex": "bench/rooms.vert", "fragment": "bench/rooms.frag"}
    return Pass("real rooms", outputs=("light",), defines=defines, **files, **state)


_FURNITURE, _WALLS, _FILM = _pass(clears=("light", "depth")), _pass("WALLS"), film(compute=False)


class RealRooms:
    """For the front wall of a loaded `scenes.facade` whose material has no variation.

    With `simplified`, the furniture has a level of detail that suits its size on screen.
    """

    def __init__(
        self, renderer: Renderer, view: View, size: Size, *, simplified: bool = False
    ) -> None:
        self._renderer, self._stage, self._size = renderer, renderer.stage, size
        self._sample = make_sample(view, size, renderer.world.boxes)
        fitted = renderer.world.fitted
        assert fitted
        self._clip_from_world = self._sample.clip_from(fitted.origin)

        rooms = occupants(fitted)
        wall = fitted.faces[front := fitted.faces["normal"][:, 1].argmin()]
        shown = (rooms.face == front) & (rooms.cell["open"] == 0)
        places = np.column_stack([rooms.column, 0 * rooms.column, rooms.storey])[shown]
        dice, kinds = chances(hash32(rooms.seed[shown] + 2))[:, :2], rooms.type[shown]
        instances = np.column_stack([wall["origin"] + places * ROOM, dice]).astype(np.float32)
        pixel = self._sample.pixel_cone[1] * np.linalg.norm(np.subtract(view.position, view.target))

        self.rooms, self.triangles = len(instances), 0
        self._batches: dict[Pass, list[tuple[moderngl.VertexArray, np.ndarray, int]]] = {}
        for kind in np.unique(kinds):
            record, chosen = fitted.room_types[kind], instances[kinds == kind]
            number, light = int(record["piece"]), record["light_layer"]
            furniture = fitted.library.pieces[number]
            corners = np.pad(
                np.dstack([furniture.triangles, furniture.uv]), ((0, 0), (0, 0), (0, 1))
            )
            corners = _clustered(corners, pixel / np.array(ROOM)) if simplified else corners
            self._add(_FURNITURE, corners.reshape(-1, 6), chosen, 3 * number + np.arange(3))
            self._add(_WALLS, _walls(), chosen, np.array([record["walls_layer"], light, light + 5]))

    def draw(self) -> moderngl.Texture:
        runner, targets = self._stage.runner, self._renderer.targets(self._size)

        def geometry(step: Pass, uniforms: dict[str, Any]) -> None:
            program = runner.ready(runner.program(step), uniforms | {"layers": (0, 0, 0)})
            for array, layers, count in self._batches[step]:
                program.set({"layers": layers})
                array.render(moderngl.TRIANGLES, instances=count)

        # With several samples a pixel, the film would not smooth outlines; nor does it here.
        own = {"clip_from_world": self._clip_from_world, "room_size": ROOM, "sample_width": 0.5}
        runner.run([_FURNITURE, _WALLS, *_FILM], targets, self._stage.uniforms | own, geometry)
        return targets["display"]

    def _add(
        self, step: Pass, corners: np.ndarray, instances: np.ndarray, layers: np.ndarray
    ) -> None:
        batches, ctx = self._batches.setdefault(step, []), self._renderer.ctx
        if not len(corners):
            return
        vertices, indices = np.unique(corners.astype(np.float32), axis=0, return_inverse=True)
        content = [
            (ctx.buffer(vertices), "3f 3f", "position", "place"),
            (ctx.buffer(instances), "3f 2f/i", "corner", "lamp_dice"),
        ]
        program = self._stage.runner.program(step).gl
        array = ctx.vertex_array(program, content, ctx.buffer(indices.astype(np.uint16)), 2)
        batches.append((array, layers, len(instances)))
        self.triangles += len(corners) // 3 * len(instances)


def _clustered(corners: np.ndarray, cell: np.ndarray) -> np.ndarray:
    """(T, 3, 6) triangles with the vertices in each cell merged (Rossignac and Borrel, 1993)."""
    flat = corners.reshape(-1, 6)
    _, first, merged = np.unique(
        flat[:, :3] // cell, axis=0, return_index=True, return_inverse=True
    )
    triangles = merged.reshape(-1, 3)
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    turned = (triangles.argmin(axis=1)[:, None] + np.arange(3)) % 3  # so that twins look alike
    return flat[first][np.unique(np.take_along_axis(triangles, turned, axis=1), axis=0)]


def _walls() -> np.ndarray:
    """Five walls, each corner with its place in the room's pictures (see rooms/room.py)."""
    corners, _ = room_walls()
    x, y, z = corners.reshape(6, 6, 3).T
    places = [(y, 1 - z, 1), (1 - y, 1 - z, 2), None, (x, 1 - z, 0), (x, 1 - y, 3), (x, y, 4)]
    return np.concatenate(
        [
            np.column_stack([wall, place[0][:, i], place[1][:, i], np.full(6, place[2])])
            for i, (wall, place) in enumerate(zip(corners.reshape(6, 6, 3), places, strict=True))
            if place
        ]
    )
