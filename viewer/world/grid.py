"""A building in the grid layout."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from viewer import files, images
from viewer.cache import Cache
from viewer.errors import SettingError
from viewer.scene.schema import Material
from viewer.texels import LayerSet, Picture, premultiplied, stacked
from viewer.world.placing import Placed, extent
from viewer.world.styles import cell_picture, read_facade

MAX_WALL_SIDE = 2048
MAX_ROOMS_ALONG = 10**6  # float32 still tells rooms apart, and their number fits an int64

_LAYERS = ("side_wall", "back_wall", "floor", "ceiling")
_ALONG_WALL = np.array([(1, 2), (0, 2), (0, 1)])  # the axes that run along an x, y and z wall


@dataclass(frozen=True, eq=False)
class GridMesh:
    vertices: np.ndarray  # (N, 6) float32: position from the middle of `bounds`, and normal
    bounds: np.ndarray  # (2, 3), in the building's own frame


@dataclass(frozen=True, eq=False)
class Grid:
    placed: Placed
    mesh: GridMesh
    frequency: np.ndarray
    walls: LayerSet
    facade: Picture | None
    features: tuple[str, ...]  # names that shaders/grid.frag tests
    uv_per_room: np.ndarray  # (3, 2), on an x, y and z wall
    uv_per_facade: np.ndarray
    texel_density: np.ndarray

    @property
    def middle(self) -> np.ndarray:
        """The point of the scene that the mesh is relative to."""
        return self.placed.to_scene(self.mesh.bounds.mean(axis=0))

    @property
    def rooms(self) -> int:
        return math.prod(map(int, self._room_range()[1]))

    def local(self, point: np.ndarray) -> np.ndarray:
        return (point - self.placed.position) @ self.placed.turn

    def anchor(self, eye: np.ndarray) -> np.ndarray:
        """The room nearest the eye. The shader counts from it, so its numbers stay small."""
        return np.floor(np.clip(self.local(eye), *self.mesh.bounds) * self.frequency)

    def uniforms(self, anchor: np.ndarray) -> dict[str, Any]:
        """For shaders/grid.*, apart from the camera's, with room space counted from `anchor`."""
        offsets = anchor[_ALONG_WALL] * self.uv_per_room % 1
        # Faces that look along X or Y, where facade pictures are meant to go, run up along Z.
        facade_offset = np.array([0, anchor[2]]) * self.uv_per_facade % 1
        return {
            "frequency": self.frequency,
            "texel_density": self.texel_density,
            "scene_from_mesh": self.placed.turn,
            "scene_anchor": self.placed.to_scene(anchor / self.frequency),
            "mesh_origin": self.mesh.bounds.mean(axis=0) * self.frequency - anchor,
            "uv_from_wall": np.hstack([self.uv_per_room, offsets]),
            "uv_from_facade": np.hstack([self.uv_per_facade, facade_offset]),
        }

    def room_numbers(self, rooms: np.ndarray) -> np.ndarray:
        """From 0, for (N, 3) values of `floor`."""
        first, counts = self._room_range()
        indices = (rooms - first).astype(np.int64)
        return np.ravel_multi_index(tuple(indices.T), tuple(counts), mode="clip")

    def uv_left_out(self, eye: np.ndarray) -> np.ndarray:
        """(3, 2): the whole repeats that the shader's UVs lack, on an x, y and z wall."""
        return np.floor(self.anchor(eye)[_ALONG_WALL] * self.uv_per_room)

    def _room_range(self) -> tuple[np.ndarray, np.ndarray]:
        first, last = np.floor(self.mesh.bounds * self.frequency + [[-1], [1]])
        return first, (last - first + 1).astype(np.int64)


def build_grid(placed: Placed, material: Material, cache: Cache) -> Grid:
    mesh = cache.get(("grid mesh", placed), lambda: _mesh(placed))
    frequency = np.array(material.frequency, float)
    if (np.ptp(mesh.bounds, axis=0) * frequency).max() >= MAX_ROOMS_ALONG:
        raise SettingError(f"frequency: must give under {MAX_ROOMS_ALONG:,} rooms along a side")

    paths = tuple(
        getattr(material, name) or files.bundled("textures") / f"{name}.png" for name in _LAYERS
    )
    walls = cache.get(("grid walls", paths), lambda: _walls(paths))
    tilings = np.array(
        [material.tiling_side_wall, material.tiling_back_wall, material.tiling_floor_ceiling]
    )
    texels_per_metre = np.maximum(abs(tilings * walls.arrays["walls"].size).max(axis=1), 1e-6)

    facade, features = None, ("LATTICE",) * (material.facade in ("auto", "lattice"))
    if not features and material.facade != "none":
        facade = cache.get(("grid facade", material), lambda: _facade(material))
        features = ("FACADE_PICTURE",)
    return Grid(
        placed=placed,
        mesh=mesh,
        frequency=frequency,
        walls=walls,
        facade=facade,
        features=features,
        uv_per_room=tilings / frequency[_ALONG_WALL],
        uv_per_facade=np.array([1, -1]) / material.facade_grid,
        texel_density=texels_per_metre**2 * frequency,
    )


def _mesh(placed: Placed) -> GridMesh:
    shell = placed.shell
    bounds = extent(shell.triangles)
    normals = np.broadcast_to(shell.faces["normal"][shell.face][:, None], shell.triangles.shape)
    vertices = np.concatenate([shell.triangles - bounds.mean(axis=0), normals], axis=-1)
    return GridMesh(vertices.reshape(-1, 6).astype(np.float32), bounds)


def _walls(paths: tuple[Path, ...]) -> LayerSet:
    pictures = [images.read_image(path, MAX_WALL_SIDE) for path in paths]
    return stacked("walls", pictures, longest=MAX_WALL_SIDE, repeats=True)


def _facade(material: Material) -> Picture:
    if isinstance(material.facade, Path):
        return Picture(read_facade(material.facade, Picture.longest))
    return Picture(premultiplied(cell_picture(material)))
