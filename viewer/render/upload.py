"""A World's triangles and textures on the GPU. What has not changed since the last load is kept."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np

from viewer.cache import Cache
from viewer.gpu import textures
from viewer.gpu.programs import Program, VertexArrays
from viewer.render.sample import Sample
from viewer.texels import LayerSet, Picture, Table
from viewer.world.grid import Grid
from viewer.world.mesh import FaceMesh, Runs
from viewer.world.painted import COPY, VERTEX, Copies
from viewer.world.streets.planted import Planted


@dataclass(frozen=True)
class Drawable:
    arrays: VertexArrays
    vertices: int
    textures: dict[str, Any]
    copies: int = 1

    def draw(self, program: Program, runs: Runs | None = None) -> None:
        for first, count in [(0, self.vertices)] if runs is None else runs:
            self.arrays[program].render(
                moderngl.TRIANGLES, count, first=first, instances=self.copies
            )


class PlantedDrawable:
    """Before each draw, a level's buffer is filled with the copies that show at that level."""

    def __init__(self, ctx: moderngl.Context, planted: Planted, textures: dict[str, Any]) -> None:
        self._planted, self.uniforms = planted, planted.meshes[0].paint.uniforms | textures
        self._places = [ctx.buffer(reserve=48, dynamic=True) for _ in planted.meshes]
        self._arrays = [
            _instanced(ctx.buffer(mesh.vertices), places)
            for mesh, places in zip(planted.meshes, self._places, strict=True)
        ]

    def draw(self, program: Program, clip_from_world: np.ndarray, detail: float) -> None:
        for level, transforms in enumerate(self._planted.shown(clip_from_world, detail)):
            if len(transforms):
                self._places[level].orphan(transforms.nbytes)
                self._places[level].write(transforms)
                count = len(self._planted.meshes[level].vertices)
                self._arrays[level][program].render(
                    moderngl.TRIANGLES, count, instances=len(transforms)
                )


class Uploader:
    def __init__(self, ctx: moderngl.Context, cache: Cache) -> None:
        self._ctx, self._cache = ctx, cache

    def textures(
        self, named: Mapping[str, Table | Picture], layers: Iterable[LayerSet] = ()
    ) -> dict[str, Any]:
        """By the names of their samplers."""
        uploaded = {name: self._kept(texels) for name, texels in named.items()}
        for each in layers:
            uploaded |= self._kept(each)
        return uploaded

    def faces(self, mesh: FaceMesh) -> Drawable:
        arrays = self._arrays(mesh, mesh.vertices.view(np.uint8), "3f f", "position", "face")
        return Drawable(arrays, len(mesh.vertices), {})

    def painted(self, copies: Copies) -> Drawable:
        mesh = copies.mesh
        vertices = self._cache.get(("vertices", mesh), lambda: self._ctx.buffer(mesh.vertices))

        def arrays() -> VertexArrays:
            return _instanced(vertices, self._ctx.buffer(copies.transforms))

        return Drawable(
            self._cache.get(("buffer", copies), arrays),
            len(mesh.vertices),
            self.textures(mesh.paint.textures),
            len(copies.transforms),
        )

    def planted(self, planted: Planted) -> PlantedDrawable:
        textures = self.textures(planted.meshes[0].paint.textures)
        return self._cache.get(
            ("buffer", planted), lambda: PlantedDrawable(self._ctx, planted, textures)
        )

    def grid(self, grid: Grid) -> Drawable:
        vertices = grid.mesh.vertices
        arrays = self._arrays(grid.mesh, vertices, "3f 3f", "position", "normal")
        facade = {"facade_picture": grid.facade} if grid.facade else {}
        return Drawable(arrays, len(vertices), self.textures(facade, [grid.walls]))

    def _arrays(self, mesh: object, vertices: np.ndarray, *layout: str) -> VertexArrays:
        return self._cache.get(
            ("buffer", mesh), lambda: VertexArrays(self._ctx.buffer(vertices), *layout)
        )

    def _kept(self, texels: Table | Picture | LayerSet) -> Any:
        def upload() -> Any:
            if isinstance(texels, Table):
                return textures.upload_table(self._ctx, texels)
            if isinstance(texels, Picture):
                return textures.upload_picture(self._ctx, texels)
            return textures.upload_layers(self._ctx, texels)

        return self._cache.get(("texture", texels), upload)


def _instanced(vertices: moderngl.Buffer, places: moderngl.Buffer) -> VertexArrays:
    instances = (places, f"{_floats(COPY)}/i", *COPY)
    return VertexArrays(vertices, _floats(VERTEX), *VERTEX, instances=instances)


def _floats(widths: Mapping[str, int]) -> str:
    return " ".join(f"{width}f" for width in widths.values())


def grid_uniforms(grid: Grid, sample: Sample) -> dict[str, Any]:
    """For shaders/grid.*. Its rays are in room space."""
    turn, anchor = grid.placed.turn, grid.anchor(sample.eye)
    eye = grid.local(sample.eye) * grid.frequency - anchor
    rays = sample.ray_uniforms(eye, (turn * grid.frequency).T)
    return {
        **grid.uniforms(anchor),
        **rays,
        "ahead": sample.forward @ turn / grid.frequency,
        "eye": (*eye, 1) if sample.perspective else (*-rays["direction_from_pixel"][:, 2], 0),
        "clip_from_mesh": sample.clip_from(grid.middle, turn),
    }
