"""A building in the grid layout, on the GPU."""

import math
from pathlib import Path

import moderngl
import numpy as np

from viewer import files, images
from viewer.errors import SettingError
from viewer.render import textures
from viewer.render.cache import Cache
from viewer.render.frame import Frame
from viewer.render.passes import INSPECT_DEFINES
from viewer.render.placed import Placed, extent
from viewer.render.programs import Program, Programs, Uniforms, VertexArrays
from viewer.render.styles import cell_picture
from viewer.scene.schema import Material

MAX_WALL_SIDE = 2048
MAX_ROOMS_ALONG = 10**6  # float32 still tells rooms apart, and their number fits an int64

_LAYERS = ("side_wall", "back_wall", "floor", "ceiling")
_ALONG_WALL = np.array([(1, 2), (0, 2), (0, 1)])  # the axes that run along an x, y and z wall


def check_frequency(placed: Placed, material: Material) -> None:
    sides = np.ptp(extent(placed.shell.triangles), axis=0)
    if (sides * material.frequency).max() >= MAX_ROOMS_ALONG:
        raise SettingError(f"frequency: must give under {MAX_ROOMS_ALONG:,} rooms along a side")


class GridBuilding:
    def __init__(
        self, placed: Placed, material: Material, programs: Programs, cache: Cache, *defines: str
    ) -> None:
        ctx = programs.ctx
        self.placed, self._programs = placed, programs
        self.frequency = np.array(material.frequency, float)
        self._buffer, self._local_bounds = cache.get(
            ("grid mesh", placed), lambda: _upload_mesh(ctx, placed)
        )
        self._first_room, last_room = np.floor(self._local_bounds * self.frequency + [[-1], [1]])
        self._room_counts = (last_room - self._first_room + 1).astype(np.int64)

        paths = tuple(
            getattr(material, name) or files.bundled("textures") / f"{name}.png" for name in _LAYERS
        )
        walls = cache.get(("grid walls", paths), lambda: _upload_walls(ctx, paths))
        tilings = np.array(
            [material.tiling_side_wall, material.tiling_back_wall, material.tiling_floor_ceiling]
        )
        self._uv_per_room = tilings / self.frequency[_ALONG_WALL]
        self._uv_per_facade = np.array([1, -1]) / material.facade_grid
        texels_per_metre = np.maximum(abs(tilings * walls.size[:2]).max(axis=1), 1e-6)
        self._uniforms = {
            "walls": walls,
            "texel_density": texels_per_metre**2 * self.frequency,
            "frequency": self.frequency,
            "scene_from_mesh": placed.turn,
        }
        self._defines = defines
        if material.facade in ("auto", "lattice"):
            self._defines += ("LATTICE",)
        elif material.facade != "none":
            self._defines += ("FACADE_PICTURE",)
            self._uniforms["facade_picture"] = cache.get(
                ("grid facade", material), lambda: _upload_facade(ctx, material)
            )
        self._defines += INSPECT_DEFINES
        self.program = programs.get("grid.vert", "grid.frag", *self._defines)
        self._arrays = VertexArrays(self._buffer, "3f 3f", "position", "normal")

    @property
    def rooms(self) -> int:
        return math.prod(map(int, self._room_counts))

    def anchor(self, eye: np.ndarray) -> np.ndarray:
        """The room nearest the eye. The shader counts from it, so its numbers stay small."""
        return np.floor(np.clip(self._local(eye), *self._local_bounds) * self.frequency)

    def room_numbers(self, rooms: np.ndarray) -> np.ndarray:
        """From 0, for (N, 3) values of `floor`."""
        indices = (rooms - self._first_room).astype(np.int64)
        return np.ravel_multi_index(tuple(indices.T), tuple(self._room_counts), mode="clip")

    def uv_left_out(self, eye: np.ndarray) -> np.ndarray:
        """(3, 2): the whole repeats that the shader's UVs lack, on an x, y and z wall."""
        return np.floor(self.anchor(eye)[_ALONG_WALL] * self._uv_per_room)

    def draw(self, frame: Frame, uniforms: Uniforms, *defines: str) -> None:
        """`defines` choose a variant of the shader, and `uniforms` are what that needs."""
        names = ("grid.vert", "grid.frag")
        self.draw_with(self._programs.get(*names, *self._defines, *defines), frame, uniforms)

    def draw_with(self, program: Program, frame: Frame, *uniforms: Uniforms) -> None:
        turn, middle = self.placed.turn, self._local_bounds.mean(axis=0)
        anchor = self.anchor(frame.eye)
        offsets = anchor[_ALONG_WALL] * self._uv_per_room % 1
        # Faces that look along X or Y, where facade pictures are meant to go, run up along Z.
        facade_offset = np.array([0, anchor[2]]) * self._uv_per_facade % 1
        eye = self._local(frame.eye) * self.frequency - anchor
        rays = frame.ray_uniforms(eye, (turn * self.frequency).T)
        program.set(
            self._uniforms,
            rays,
            {
                "ahead": frame.forward @ turn / self.frequency,
                "eye": (*eye, 1)
                if frame.perspective
                else (*-rays["direction_from_pixel"][:, 2], 0),
                "clip_from_mesh": frame.clip_from(self.placed.to_scene(middle), turn),
                "mesh_origin": middle * self.frequency - anchor,
                "uv_from_wall": np.hstack([self._uv_per_room, offsets]),
                "uv_from_facade": np.hstack([self._uv_per_facade, facade_offset]),
            },
            *uniforms,
        )
        program.check_textures()
        self.render(program)

    def draw_outline(self, program: Program, clip_from: np.ndarray, origin: np.ndarray) -> None:
        """`clip_from` projects offsets from `origin`."""
        from_mesh = np.eye(4)
        from_mesh[:3, :3] = self.placed.turn
        from_mesh[:3, 3] = self.placed.to_scene(self._local_bounds.mean(axis=0)) - origin
        program.set(self._uniforms, {"clip_from_mesh": clip_from @ from_mesh})
        self.render(program)

    def render(self, program: Program) -> None:
        self._arrays[program].render(moderngl.TRIANGLES, vertices=self._buffer.size // 24)

    def _local(self, point: np.ndarray) -> np.ndarray:
        return (point - self.placed.position) @ self.placed.turn


def _upload_mesh(ctx: moderngl.Context, placed: Placed) -> tuple[moderngl.Buffer, np.ndarray]:
    shell = placed.shell
    bounds = extent(shell.triangles)
    normals = np.broadcast_to(shell.faces["normal"][shell.face][:, None], shell.triangles.shape)
    vertices = np.concatenate([shell.triangles - bounds.mean(axis=0), normals], axis=-1)
    return ctx.buffer(vertices.astype(np.float32)), bounds


def _upload_walls(ctx: moderngl.Context, paths: tuple[Path, ...]) -> moderngl.TextureArray:
    pictures = [images.read_image(path) for path in paths]
    height, width = np.minimum(np.max([each.shape[:2] for each in pictures], axis=0), MAX_WALL_SIDE)
    return textures.layers(ctx, pictures, (int(width), int(height)), repeat=True)


def _upload_facade(ctx: moderngl.Context, material: Material) -> moderngl.Texture:
    if isinstance(material.facade, Path):
        return textures.picture(ctx, textures.read_facade(material.facade))
    return textures.picture(ctx, textures.premultiplied(cell_picture(material)))
