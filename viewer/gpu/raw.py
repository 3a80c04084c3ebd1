"""The few OpenGL calls that moderngl does not offer."""

import ctypes
from collections.abc import Callable
from typing import Any

import moderngl

GL_SRGB8_ALPHA8 = 0x8C43
_GL_TEXTURE_2D_ARRAY, _GL_RGBA, _GL_UNSIGNED_BYTE = 0x8C1A, 0x1908, 0x1401


def flusher(ctx: moderngl.Context) -> Callable[[], None]:
    """A function that hands the commands so far to the GPU, and does not wait for them."""
    return _function(ctx, "glFlush")


def make_srgb(ctx: moderngl.Context, texture: moderngl.TextureArray) -> None:
    """Give an empty array of RGBA bytes new storage, which is decoded from sRGB when sampled."""
    tex_image_3d = _function(ctx, "glTexImage3D", *[ctypes.c_int] * 9, ctypes.c_void_p)
    texture.use()
    layout = (_GL_RGBA, _GL_UNSIGNED_BYTE)
    tex_image_3d(_GL_TEXTURE_2D_ARRAY, 0, GL_SRGB8_ALPHA8, *texture.size, 0, *layout, None)


def write_mipmap(
    ctx: moderngl.Context, texture: moderngl.TextureArray, level: int, layer: int, pixels: bytes
) -> None:
    """One layer of RGBA bytes, at a level that the array already has."""
    tex_sub_image_3d = _function(ctx, "glTexSubImage3D", *[ctypes.c_int] * 10, ctypes.c_char_p)
    texture.use()
    box = (0, 0, layer, texture.width >> level, texture.height >> level, 1)
    tex_sub_image_3d(_GL_TEXTURE_2D_ARRAY, level, *box, _GL_RGBA, _GL_UNSIGNED_BYTE, pixels)


def _function(ctx: moderngl.Context, name: str, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(None, *arguments)(ctx.mglo._context.load_opengl_function(name))
