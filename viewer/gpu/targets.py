"""The textures and framebuffers that passes draw into, made when first used."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

import moderngl

from viewer.errors import InputError
from viewer.gpu.raw import GL_SRGB8_ALPHA8

Size = tuple[int, int]

_GL_FRAMEBUFFER_SRGB = 0x8DB9
_FORMATS = {  # GLSL's name for an image format: components, moderngl's dtype
    "r16f": (1, "f2"),
    "rgba16f": (4, "f2"),
    "r32f": (1, "f4"),
    "rgba32f": (4, "f4"),
    "r32ui": (1, "u4"),
    "rg32ui": (2, "u4"),
    "r8": (1, "f1"),
}


@dataclass(frozen=True)
class Target:
    # One of the above, "srgb", "depth", or "shadow": depth that is sampled by comparing.
    format: str
    cleared_to: tuple[float, float, float, float] = (0, 0, 0, 0)
    size: Callable[[Size], Size] | None = None  # from the picture's size, if it is not the same

    @property
    def is_depth(self) -> bool:
        return self.format in ("depth", "shadow")


def display_texture(
    ctx: moderngl.Context, size: Size, data: bytes | None = None
) -> moderngl.Texture:
    """sRGB bytes to Python, and linear light to shaders."""
    return ctx.texture(size, 4, data, internal_format=GL_SRGB8_ALPHA8)


class Targets:
    def __init__(self, ctx: moderngl.Context, kinds: Mapping[str, Target], size: Size) -> None:
        self.ctx, self.kinds, self.size = ctx, dict(kinds), size
        self._textures: dict[str, moderngl.Texture] = {}
        self._framebuffers: dict[tuple[object, ...], moderngl.Framebuffer] = {}
        self._scissor: tuple[int, int, int, int] | None = None

    def __getitem__(self, name: str) -> moderngl.Texture:
        if name not in self._textures:
            kind = self.kinds[name]
            size = kind.size(self.size) if kind.size else self.size
            if kind.is_depth:
                texture = self.ctx.depth_texture(size)
                texture.compare_func = "<=" if kind.format == "shadow" else ""
            elif kind.format == "srgb":
                texture = display_texture(self.ctx, size)
            else:
                components, dtype = _FORMATS[kind.format]
                texture = self.ctx.texture(size, components, dtype=dtype)
            if kind.format == "depth" or "32" in kind.format:
                texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
            texture.repeat_x = texture.repeat_y = False
            self._textures[name] = texture
        return self._textures[name]

    def framebuffer(
        self, *colors: str, depth: str = "", writes_depth: bool = True
    ) -> moderngl.Framebuffer:
        key = (colors, depth, writes_depth)
        if key not in self._framebuffers:
            try:
                attached = [self[name] for name in colors]
                made = self.ctx.framebuffer(attached, self[depth] if depth else None)
            except moderngl.Error as error:
                width, height = self.size
                raise InputError(f"the GPU has no room for {width}x{height}; go smaller") from error
            made.scissor = self._scissor  # type: ignore[assignment]
            made.depth_mask = writes_depth
            self._framebuffers[key] = made
        return self._framebuffers[key]

    def keep_only(self, names: Collection[str]) -> None:
        """Free the other targets, and lose what was drawn in them."""
        self._textures = {name: each for name, each in self._textures.items() if name in names}
        self._framebuffers = {}
        self.ctx.finish()  # a driver keeps whatever it has yet to draw with
        self.ctx.gc()

    def clear(self, name: str, box: tuple[int, int, int, int] | None = None) -> None:
        kind = self.kinds[name]
        target = self.framebuffer(depth=name) if kind.is_depth else self.framebuffer(name)
        target.use()  # or the scissor of the last framebuffer would still apply
        target.clear(color=kind.cleared_to, viewport=box or self._scissor)

    @contextlib.contextmanager
    def encoding(self, *names: str) -> Iterator[None]:
        """The GPU encodes what is drawn to any sRGB target among these during the block, for free.

        It cannot stay on, as it would apply to some drivers' windows too.
        """
        if not any(self.kinds[name].format == "srgb" for name in names):
            yield
            return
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
