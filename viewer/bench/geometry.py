"""The baseline for furniture: the same rooms, with the same baked light, as real triangles.

They are indexed and instanced, back faces are culled, and only rooms in view are drawn.
"""

import moderngl
import numpy as np

from viewer.bench.scenes import ROOM
from viewer.camera import View
from viewer.render.frame import make_frame
from viewer.render.programs import Program
from viewer.render.real import room_walls
from viewer.render.renderer import Renderer
from viewer.render.tables import hash32
from viewer.render.targets import Size


class RealRooms:
    """For the front wall of a loaded `scenes.facade` whose material is homes with no variation."""

    def __init__(self, renderer: Renderer, view: View, size: Size) -> None:
        self._renderer, self._stage, self._view, self._size = renderer, renderer.stage, view, size
        assert self._stage.fitted
        self._fitted = fitted = self._stage.fitted
        corners, hashes = self._rooms()
        span = fitted.castings[0].rooms[0]
        kinds = (span & 0xFFFF) + ((hash32(hashes + np.uint32(1)) >> 16) * (span >> 16) >> 16)
        dice = hash32(hashes + np.uint32(2)).view(np.uint8).reshape(-1, 4)[:, :2] / 256
        instances = np.column_stack([corners - fitted.origin, dice]).astype(np.float32)

        self.rooms, self.triangles = len(corners), 0
        self._batches: list[tuple[Program, moderngl.VertexArray, dict, int]] = []
        for kind in np.unique(kinds):
            record, chosen = fitted.types[kind], instances[kinds == kind]
            number, light = int(record["furnished"]), record["layers"][2]
            furniture = fitted.library.furniture[number]
            points, uv = furniture.triangles, furniture.uv
            solid = np.pad(np.dstack([points, uv]).reshape(-1, 5), ((0, 0), (0, 1)))
            self._add(solid, chosen, 3 * number + np.arange(3))
            self._add(_walls(), chosen, np.array([record["layers"][0], light, light + 5]), "WALLS")

    def draw(self) -> moderngl.Texture:
        stage, targets = self._stage, self._renderer.targets(self._size)
        frame = make_frame(self._view, self._size, stage.boxes, 0, 1)
        common = {"clip_from_scene": frame.clip_from(self._fitted.origin), "room_size": ROOM}
        stage.begin(targets.framebuffer("light", "depth"), (0, 0, 0, 0))
        for program, array, uniforms, count in self._batches:
            program.set(self._fitted.uniforms, common, uniforms)
            array.render(moderngl.TRIANGLES, instances=count)
        stage.film.develop(targets, smooth_outlines=False)
        return targets["display"]

    def _rooms(self) -> tuple[np.ndarray, np.ndarray]:
        placed = self._fitted.buildings[0]
        wall = placed.shell.faces[placed.shell.faces["normal"][:, 1].argmin()]
        column, storey = np.indices((wall["columns"] - 2, wall["storeys"])).reshape(2, -1)
        cells = placed.shell.cells[wall["first_cell"] + 1 + column]
        corners = np.column_stack([cells["start"], wall["origin"][2] + storey * ROOM[2]])
        return placed.to_scene(corners), hash32(cells["room"] + storey, hash32(0, hash32(0, 0)))

    def _add(
        self, corners: np.ndarray, instances: np.ndarray, layers: np.ndarray, *defines: str
    ) -> None:
        ctx = self._renderer.ctx
        program = self._stage.programs.get("bench/rooms.vert", "bench/rooms.frag", *defines)
        vertices, indices = np.unique(corners.astype(np.float32), axis=0, return_inverse=True)
        content = [
            (ctx.buffer(vertices), "3f 3f", "position", "place"),
            (ctx.buffer(instances), "3f 2f/i", "corner", "lamp_dice"),
        ]
        array = ctx.vertex_array(program.gl, content, ctx.buffer(indices.astype(np.uint16)), 2)
        self._batches.append((program, array, {"layers": layers}, len(instances)))
        self.triangles += len(corners) // 3 * len(instances)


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
