"""The textures and framebuffers that a frame is drawn into, made when first used."""

import contextlib
from collections.abc import Iterator

import moderngl

from viewer.errors import InputError

Size = tuple[int, int]

_GL_SRGB8_ALPHA8, _GL_FRAMEBUFFER_SRGB = 0x8C43, 0x8DB9
_FORMATS = {  # name: components, moderngl's dtype
    "light": (4, "f2"),
    "data": (4, "f4"),
    "faces": (1, "f4"),  # whole numbers, as OpenGL does not define glClear on integers
    "mask": (1, "f1"),
}


def display_texture(
    ctx: moderngl.Context, size: Size, data: bytes | None = None
) -> moderngl.Texture:
    """sRGB bytes to Python, and linear light to shaders."""
    return ctx.texture(size, 4, data, internal_format=_GL_SRGB8_ALPHA8)


class Targets:
    """A texture's name starts with its format: "depth", "display", or one of those above."""

    def __init__(self, ctx: moderngl.Context, size: Size) -> None:
        self.ctx, self.size = ctx, size
        self._textures: dict[str, moderngl.Texture] = {}
        self._framebuffers: dict[tuple[str, ...], moderngl.Framebuffer] = {}
        self._beside: Targets | None = None
        self._scissor: tuple[int, int, int, int] | None = None

    def __getitem__(self, name: str) -> moderngl.Texture:
        if name not in self._textures:
            kind = name.split()[0]
            if kind == "depth":
                texture = self.ctx.depth_texture(self.size)
                texture.compare_func = ""
            elif kind == "display":
                texture = display_texture(self.ctx, self.size)
            else:
                components, dtype = _FORMATS[kind]
                texture = self.ctx.texture(self.size, components, dtype=dtype)
            texture.repeat_x = texture.repeat_y = False
            self._textures[name] = texture
        return self._textures[name]

    def framebuffer(self, color: str, depth: str = "") -> moderngl.Framebuffer:
        """`color` names any number of textures, joined with "+"."""
        if (color, depth) not in self._framebuffers:
            try:
                colors = [self[name] for name in color.split("+") if name]
                made = self.ctx.framebuffer(colors, self[depth] if depth else None)
            except moderngl.Error as error:
                width, height = self.size
                raise InputError(f"the GPU has no room for {width}x{height}; go smaller") from error
            made.scissor = self._scissor  # type: ignore[assignment]
            self._framebuffers[color, depth] = made
        return self._framebuffers[color, depth]

    def beside(self, size: Size) -> "Targets":
        """Targets of another size, which last as long as these."""
        if self._beside is None or self._beside.size != size:
            self._beside = Targets(self.ctx, size)
        return self._beside

    @contextlib.contextmanager
    def encoding(self) -> Iterator[None]:
        """The GPU encodes what is drawn to "display" during the block, at no cost.

        It cannot stay on, as it would apply to some drivers' windows too.
        """
        self.ctx.enable_direct(_GL_FRAMEBUFFER_SRGB)
        try:
            yield
        finally:
            self.ctx.disable_direct(_GL_FRAMEBUFFER_SRGB)

    @contextlib.contextmanager
    def only(self, box: tuple[int, int, int, int]) -> Iterator[None]:
        """Draw nothing outside (x, y, width, height) during the block."""
        self._clip_to(box)
        try:
            yield
        finally:
            self._clip_to(None)

    def _clip_to(self, box: tuple[int, int, int, int] | None) -> None:
        self._scissor = box
        for framebuffer in self._framebuffers.values():
            framebuffer.scissor = box  # type: ignore[assignment]
