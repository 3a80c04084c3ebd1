"""The few OpenGL calls that moderngl does not offer."""

import ctypes
from collections.abc import Callable
from typing import Any

import moderngl

GL_SRGB8_ALPHA8 = 0x8C43
_GL_TEXTURE_2D_ARRAY, _GL_RGBA, _GL_UNSIGNED_BYTE = 0x8C1A, 0x1908, 0x1401
_GL_RGBA8, _GL_TEXTURE_MAX_LEVEL = 0x8058, 0x813D


def flusher(ctx: moderngl.Context) -> Callable[[], None]:
    """A function that hands the commands so far to the GPU, and does not wait for them."""
    return _function(ctx, "glFlush")


def make_srgb(ctx: moderngl.Context, texture: moderngl.TextureArray) -> None:
    """Give an empty array of RGBA bytes new storage, which is decoded from sRGB when sampled."""
    _allocate(ctx, texture, 0, GL_SRGB8_ALPHA8)


def make_mipmaps(ctx: moderngl.Context, texture: moderngl.TextureArray, levels: int) -> None:
    """Give an array of RGBA bytes so many empty levels below its first, and filter between them."""
    for level in range(1, levels + 1):
        _allocate(ctx, texture, level, _GL_RGBA8)
    set_parameter = _function(ctx, "glTexParameteri", *[ctypes.c_int] * 3)
    set_parameter(_GL_TEXTURE_2D_ARRAY, _GL_TEXTURE_MAX_LEVEL, levels)
    texture.filter = (moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR)


def write_mipmap(
    ctx: moderngl.Context, texture: moderngl.TextureArray, level: int, layer: int, pixels: bytes
) -> None:
    """One layer of RGBA bytes, at a level that the array already has."""
    tex_sub_image_3d = _function(ctx, "glTexSubImage3D", *[ctypes.c_int] * 10, ctypes.c_char_p)
    texture.use()
    box = (0, 0, layer, texture.width >> level, texture.height >> level, 1)
    tex_sub_image_3d(_GL_TEXTURE_2D_ARRAY, level, *box, _GL_RGBA, _GL_UNSIGNED_BYTE, pixels)


def _allocate(ctx: moderngl.Context, texture: moderngl.TextureArray, level: int, kind: int) -> None:
    tex_image_3d = _function(ctx, "glTexImage3D", *[ctypes.c_int] * 9, ctypes.c_void_p)
    texture.use()
    size = (max(texture.width >> level, 1), max(texture.height >> level, 1), texture.layers)
    tex_image_3d(_GL_TEXTURE_2D_ARRAY, level, kind, *size, 0, _GL_RGBA, _GL_UNSIGNED_BYTE, None)


def _function(ctx: moderngl.Context, name: str, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(None, *arguments)(ctx.mglo._context.load_opengl_function(name))
