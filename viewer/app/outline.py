"""Draws the selection's outline over the picture: bright where it is seen, faint where hidden."""

import moderngl
import numpy as np

from viewer.app.governor import Size
from viewer.camera import View
from viewer.gpu.programs import as_bytes
from viewer.render.sample import make_sample
from viewer.world.fitted import Fitted
from viewer.world.mesh import FaceMesh
from viewer.world.world import World

_HIDDEN_OPACITY = 0.22


class Outline:
    def __init__(self, walls: moderngl.Program, lines: moderngl.Program) -> None:
        self._ctx, self._walls, self._lines = walls.ctx, walls, lines
        self._mesh: tuple[FaceMesh, moderngl.VertexArray] | None = None
        self._ends = self._ctx.buffer(reserve=24, dynamic=True)
        self._quads = self._ctx.vertex_array(lines, [(self._ends, "3f 3f /i", "start", "end")])

    def draw(
        self, segments: np.ndarray, world: World, view: View, size: Size, scale: float
    ) -> None:
        """Into the viewport that is set, with blending on. `segments` is (N, 2, 3)."""
        origin = world.fitted.origin if world.fitted else world.bounds.mean(axis=0)
        sample = make_sample(view, size, world.boxes + np.array([[-1], [1]]))
        clip_from_world = sample.clip_from(origin)
        self._ctx.enable(moderngl.DEPTH_TEST)
        self._draw_depth(world, clip_from_world)

        ends = (segments - origin).astype(np.float32).tobytes()
        self._ends.orphan(len(ends))
        self._ends.write(ends)
        uniforms = {
            "clip_from_world": clip_from_world,
            "eye": np.append(sample.eye - origin, 1)
            if sample.perspective
            else np.append(-sample.forward, 0),
            "half_size": np.divide(size, 2 * scale),
        }
        for name, value in uniforms.items():
            self._lines[name].write(as_bytes(value))  # type: ignore[union-attr]
        for test, opacity in ("<=", 1.0), (">", _HIDDEN_OPACITY):
            self._ctx.depth_func, self._lines["opacity"] = test, opacity
            self._quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(segments))
        self._ctx.depth_func = "<"
        self._ctx.disable(moderngl.DEPTH_TEST)

    def _draw_depth(self, world: World, clip_from_world: np.ndarray) -> None:
        screen = self._ctx.screen
        screen.color_mask = (False,) * 4
        screen.clear()
        if fitted := world.fitted:
            mesh = fitted.mesh
            if not self._mesh or self._mesh[0] is not mesh:
                self._mesh = mesh, self._uploaded(fitted)
            self._walls["clip_from_world"].write(as_bytes(clip_from_world))  # type: ignore[union-attr]
            self._ctx.depth_func = "<"
            array, faces = self._mesh[1], len(mesh.vertices)
            for first, count in *mesh.runs(clip_from_world), (faces, array.vertices - faces):
                array.render(vertices=count, first=first)
        screen.color_mask = (True,) * 4
        screen.use()  # moderngl sets the masks of a screen only then

    def _uploaded(self, fitted: Fitted) -> moderngl.VertexArray:
        """The faces, and after them the parts of models that keep their own look."""
        painted = (
            placed.to_scene(part.triangles.reshape(-1, 3)) - fitted.origin
            for placed in fitted.buildings
            for part in placed.shell.painted
        )
        points = np.concatenate([fitted.mesh.vertices["position"], *painted], dtype=np.float32)
        buffer = self._ctx.buffer(points.tobytes() or bytes(12))  # props alone have neither
        return self._ctx.vertex_array(self._walls, [(buffer, "3f", "position")])
