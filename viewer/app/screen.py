"""Paints the window: the finished picture, then an outline and Dear ImGui's shapes over it."""

import ctypes
from dataclasses import dataclass

import moderngl
import numpy as np
from slimgui import imgui

from viewer import files
from viewer.app.outline import Outline
from viewer.app.viewport import Viewport


@dataclass(frozen=True)
class Shapes:
    """One frame of Dear ImGui, copied out so that it can be compared with the last."""

    vertices: bytes = b""
    indices: bytes = b""
    batches: tuple[tuple[int, tuple[float, float, float, float], int, int], ...] = ()
    """Atlas, clipping rectangle, first index and number of indices."""


class Screen:
    """Its OpenGL objects last as long as the window's context."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._blit = ctx.vertex_array(_program(ctx, "blit"), [])
        self._gui_program = _program(ctx, "gui")
        self._vertices = ctx.buffer(reserve=4, dynamic=True)
        self._indices = ctx.buffer(reserve=4, dynamic=True)
        layout = (self._vertices, "2f 2f 4f1", "point", "atlas_uv", "vertex_color")
        self._gui = ctx.vertex_array(self._gui_program, [layout], self._indices)
        self.outline = Outline(_program(ctx, "walls"), _program(ctx, "outline"))
        self._atlases: dict[int, moderngl.Texture] = {}
        self._shapes = Shapes()
        # A sampler of our own leaves the filters of the renderer's texture alone.
        self._nearest, self._linear = (
            ctx.sampler(repeat_x=False, repeat_y=False, filter=(mode, mode))
            for mode in (moderngl.NEAREST, moderngl.LINEAR)
        )

    def take(self, data: imgui.DrawData) -> bool:
        """Keep a frame of Dear ImGui for `paint_shapes`. False if it looks just like the last."""
        for atlas in data.textures or ():
            self._update_atlas(atlas)
        shapes = _copy_shapes(data)
        if shapes == self._shapes:
            return False
        self._shapes = shapes
        for buffer, content in (self._vertices, shapes.vertices), (self._indices, shapes.indices):
            if content:
                buffer.orphan(len(content))
                buffer.write(content)
        return True

    def add_image(self, pixels: np.ndarray) -> int:
        """Dear ImGui's number for (H, W, 3) sRGB bytes, with row 0 at the top."""
        texture = self._ctx.texture(pixels.shape[1::-1], 3, pixels.tobytes())
        texture.repeat_x = texture.repeat_y = False
        self._atlases[texture.glo] = texture
        return texture.glo

    def paint_picture(
        self, viewport: Viewport, layers: list[tuple[moderngl.Texture, float]]
    ) -> None:
        """Each layer is a picture, and the share of the width at which it starts to show."""
        width, height = viewport.size
        screen = self._ctx.screen
        screen.use()
        screen.viewport = (viewport.left, 0, width, height)
        self._ctx.enable_only(moderngl.NOTHING)
        for texture, start in layers:
            left = round(start * width)
            screen.scissor = (viewport.left + left, 0, width - left, height)
            texture.use(0)
            (self._nearest if texture.size == viewport.size else self._linear).use(0)
            self._blit.render(vertices=3)
        self._linear.clear(0)
        screen.scissor = screen.viewport

        self._ctx.enable_only(moderngl.BLEND)
        self._ctx.blend_equation = moderngl.FUNC_ADD  # type: ignore[assignment]
        # The window's alpha stays at one, or a compositor would show the desktop through it.
        over = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE)
        self._ctx.blend_func = over  # type: ignore[assignment]

    def paint_shapes(self, size: tuple[int, int], scale: float) -> None:
        """Follows `paint_picture`, and any outline."""
        (width, height), screen = size, self._ctx.screen
        screen.viewport = (0, 0, width, height)
        self._gui_program["window_points"] = (width / scale, height / scale)
        for atlas, clip, first, count in self._shapes.batches:
            left, top, right, bottom = (round(edge * scale) for edge in clip)
            if right > left and bottom > top:
                screen.scissor = (left, height - bottom, right - left, bottom - top)
                self._atlases[atlas].use(0)
                self._gui.render(vertices=count, first=first)
        self._ctx.enable_only(moderngl.NOTHING)

    def _update_atlas(self, atlas: imgui.TextureData) -> None:
        status = imgui.TextureStatus
        if atlas.status == status.WANT_CREATE:
            texture = self._ctx.texture((atlas.width, atlas.height), 4, atlas.get_pixels())
            self._atlases[texture.glo] = texture
            atlas.set_tex_id(texture.glo)
            atlas.set_status(status.OK)
        elif atlas.status == status.WANT_UPDATES:
            self._atlases[atlas.get_tex_id()].write(atlas.get_pixels())
            atlas.set_status(status.OK)
        elif atlas.status == status.WANT_DESTROY and atlas.unused_frames > 0:
            del self._atlases[atlas.get_tex_id()]
            atlas.set_tex_id(0)
            atlas.set_status(status.DESTROYED)


def _program(ctx: moderngl.Context, name: str) -> moderngl.Program:
    folder = files.bundled("shaders") / "app"
    return ctx.program(
        vertex_shader=(folder / f"{name}.vert").read_text(encoding="utf-8"),
        fragment_shader=(folder / f"{name}.frag").read_text(encoding="utf-8"),
    )


def _copy_shapes(data: imgui.DrawData) -> Shapes:
    """Join ImGui's lists, one for each of its windows, into one vertex and one index buffer."""
    vertices, indices, batches = b"", b"", []
    for part in data.commands_lists:
        first_vertex, first_index = len(vertices) // imgui.VERTEX_SIZE, len(indices) // 4
        own = ctypes.string_at(part.idx_buffer_data, part.idx_buffer_size * imgui.INDEX_SIZE)
        indices += (np.frombuffer(own, f"u{imgui.INDEX_SIZE}") + np.uint32(first_vertex)).tobytes()
        vertices += ctypes.string_at(part.vtx_buffer_data, part.vtx_buffer_size * imgui.VERTEX_SIZE)
        batches += [
            (draw.tex_ref.get_tex_id(), draw.clip_rect, first_index + draw.idx_offset, count)
            for draw in part.commands
            if (count := draw.elem_count)
        ]
    return Shapes(vertices, indices, tuple(batches))
