"""Arrays to textures."""

import logging
from collections.abc import Sequence
from pathlib import Path

import moderngl
import numpy as np

from viewer import images
from viewer.errors import SettingError

log = logging.getLogger(__name__)

RECORDS_PER_ROW = 1024  # shaders/fitted/tables.glsl reads them back


def layers(
    ctx: moderngl.Context,
    pictures: Sequence[np.ndarray],
    size: tuple[int, int],
    *,
    mipmaps: int = 1000,
    repeat: bool = False,
) -> moderngl.TextureArray:
    """Pictures as the layers of one texture, resized to fit. Row 0 is at v = 0.

    Bytes stay bytes. Anything else becomes half floats, as an array texture has no sRGB format.
    """
    most = ctx.info["GL_MAX_ARRAY_TEXTURE_LAYERS"]
    if len(pictures) > most:
        raise SettingError(f"{len(pictures)} pictures are past this GPU's {most}; use fewer rooms")
    in_bytes = pictures[0].dtype == np.uint8
    texture = ctx.texture_array(
        (*size, len(pictures)), pictures[0].shape[2], dtype="f1" if in_bytes else "f2"
    )
    for layer, picture in enumerate(pictures):
        pixels = images.resized(picture, size)
        texture.write(
            np.ascontiguousarray(pixels) if in_bytes else half_floats(pixels),
            viewport=(0, 0, layer, *size, 1),
        )
    if mipmaps:
        texture.build_mipmaps(0, mipmaps)
    texture.repeat_x = texture.repeat_y = repeat
    return texture


def picture(ctx: moderngl.Context, pixels: np.ndarray, *, longest: int = 4096) -> moderngl.Texture:
    """One repeating, mipmapped picture of linear RGBA."""
    height, width = pixels.shape[:2]
    size = (min(width, longest), min(height, longest))
    texture = ctx.texture(size, 4, half_floats(images.resized(pixels, size)), dtype="f2")
    texture.build_mipmaps()
    return texture


def half_floats(pixels: np.ndarray) -> np.ndarray:
    if pixels.dtype != np.float16:
        pixels = np.minimum(pixels, 6e4).astype(np.float16)  # the sun can be past their range
    return np.ascontiguousarray(pixels)


def read_facade(path: Path) -> np.ndarray:
    pixels = images.read_image(path)
    if pixels[..., 3].min() > 0.99:
        log.warning("%s: this facade shows no rooms; make its glass transparent", path.name)
    return premultiplied(pixels)


def premultiplied(pixels: np.ndarray) -> np.ndarray:
    return np.concatenate([pixels[..., :3] * pixels[..., 3:], pixels[..., 3:]], axis=-1)


def table(ctx: moderngl.Context, records: np.ndarray) -> moderngl.Texture:
    """A structured array, whose items are whole texels of four 32-bit words, for texelFetch."""
    texels = records.dtype.itemsize // 16
    rows = max(1, -(-len(records) // RECORDS_PER_ROW))
    if rows > ctx.info["GL_MAX_TEXTURE_SIZE"]:
        raise SettingError("the scene has more walls than this GPU can hold; show a part of it")
    padded = np.zeros(rows * RECORDS_PER_ROW, records.dtype)
    padded[: len(records)] = records
    texture = ctx.texture((RECORDS_PER_ROW * texels, rows), 4, padded.view(np.uint8), dtype="u4")
    texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
    return texture
