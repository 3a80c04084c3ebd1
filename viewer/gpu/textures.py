"""Arrays to textures."""

from collections import Counter

import moderngl
import numpy as np
from PIL import Image

from viewer import images
from viewer.errors import SettingError
from viewer.gpu.raw import GL_SRGB8_ALPHA8, make_mipmaps, make_srgb, write_mipmap
from viewer.texels import Layers, LayerSet, Picture, Table, half_floats


def upload_table(ctx: moderngl.Context, table: Table) -> moderngl.Texture:
    rows, width, _ = table.words.shape
    if rows > ctx.info["GL_MAX_TEXTURE_SIZE"]:
        raise SettingError("the scene has more walls than this GPU can hold; show a part of it")
    texture = ctx.texture((width, rows), 4, table.words, dtype="u4")
    texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
    return texture


def upload_picture(ctx: moderngl.Context, picture: Picture) -> moderngl.Texture:
    pixels = picture.pixels
    size = (min(pixels.shape[1], picture.longest), min(pixels.shape[0], picture.longest))
    pixels = np.ascontiguousarray(images.resized(pixels, size))
    if picture.encoding == "light":
        texture = ctx.texture(size, 4, _half_floats(pixels), dtype="f2")
    else:
        stored_as = GL_SRGB8_ALPHA8 if picture.is_color else None
        texture = ctx.texture(size, 4, pixels, internal_format=stored_as)
    texture.build_mipmaps()
    texture.repeat_y = picture.repeats_up
    return texture


def upload_layers(ctx: moderngl.Context, layers: LayerSet) -> dict[str, moderngl.TextureArray]:
    textures = {name: _empty_array(ctx, array) for name, array in layers.arrays.items()}
    filled: Counter[str] = Counter()
    for step in layers.read():
        for name, pictures in step.items():
            array = layers.arrays[name]
            for picture in pictures:
                pixels = images.resized(picture, array.size)
                pixels = _half_floats(pixels) if array.encoding == "light" else pixels
                where = (0, 0, filled[name], *array.size, 1)
                textures[name].write(np.ascontiguousarray(pixels), viewport=where)
                if array.encoding == "bytes":
                    _write_mipmaps(ctx, textures[name], filled[name], pixels, array.mipmaps)
                filled[name] += 1
    for name, array in layers.arrays.items():
        if array.mipmaps and array.encoding != "bytes":
            textures[name].build_mipmaps(0, array.mipmaps)
    return textures


def _empty_array(ctx: moderngl.Context, array: Layers) -> moderngl.TextureArray:
    most = ctx.info["GL_MAX_ARRAY_TEXTURE_LAYERS"]
    if array.count > most:
        raise SettingError(f"{array.count} pictures are past this GPU's {most}; use fewer rooms")
    shape = (*array.size, max(array.count, 1))
    texture = ctx.texture_array(shape, 4, dtype="f2" if array.encoding == "light" else "f1")
    texture.repeat_x = texture.repeat_y = array.repeats
    if array.encoding == "srgb":
        make_srgb(ctx, texture)
    if array.encoding == "bytes" and array.mipmaps:
        make_mipmaps(ctx, texture, array.mipmaps)
    return texture


def _write_mipmaps(
    ctx: moderngl.Context,
    texture: moderngl.TextureArray,
    layer: int,
    pixels: np.ndarray,
    levels: int,
) -> None:
    """Drivers make each level from the last and round it in their own way, which adds up to several
    levels of difference between their pictures. The sides must halve evenly."""
    # As CMYK, the four channels are averaged each by itself.
    first = Image.frombytes("CMYK", texture.size[:2], pixels.tobytes())
    for level in range(1, levels + 1):
        write_mipmap(ctx, texture, level, layer, first.reduce(2**level).tobytes())


def _half_floats(pixels: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(pixels if pixels.dtype == np.float16 else half_floats(pixels))
