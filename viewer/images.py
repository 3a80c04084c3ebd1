"""Image files as people have them, to and from arrays of linear light."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from viewer import files
from viewer.errors import InputError

FILE_LIMIT = 1024 * files.MEGABYTE
PIXEL_LIMIT = 16384 * 8192
_FORMATS = ("PNG", "JPEG", "WEBP", "TGA", "TIFF", "BMP", "GIF")


def linear_from_srgb(values: np.ndarray) -> np.ndarray:
    """Both from 0 to 1."""
    return np.where(values <= 0.04045, values / 12.92, ((abs(values) + 0.055) / 1.055) ** 2.4)


def srgb_from_linear(values: np.ndarray) -> np.ndarray:
    """Both from 0 to 1."""
    values = np.clip(values, 0, 1)
    return np.where(values <= 0.0031308, values * 12.92, 1.055 * values ** (1 / 2.4) - 0.055)


LINEAR_FROM_BYTE = linear_from_srgb(np.arange(256) / 255).astype(np.float32)


def read_image(path: Path) -> np.ndarray:
    """(H, W, 4) float32, upright: linear RGB, and alpha just as the file has it."""
    data = files.read_bytes(path, limit=FILE_LIMIT)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about size, which has its own limit here, and EXIF
            with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
                if image.width * image.height > PIXEL_LIMIT:
                    raise Image.DecompressionBombError
                return _linear_rgba(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise InputError(f"{path}: more than 16384 x 8192 pixels; scale it down") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError(f"{path}: damaged, or not an image; export it again as PNG") from error


def _linear_rgba(image: Image.Image) -> np.ndarray:
    if image.mode.startswith(("I", "F")):  # converting these would clip them
        grey = np.asarray(image, dtype=np.float32)
        grey = grey if image.mode == "F" else linear_from_srgb(grey / 65535)
        return np.stack([grey, grey, grey, np.ones_like(grey)], axis=-1)
    pixels = np.asarray(image.convert("RGBA"))
    linear = LINEAR_FROM_BYTE[pixels]
    linear[..., 3] = pixels[..., 3] / np.float32(255)
    return linear


def resized(picture: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """An (H, W, C) picture filtered to (width, height), each channel by itself."""
    if picture.shape[1::-1] == size:
        return picture
    channels = [
        Image.fromarray(picture[..., index].astype(np.float32)).resize(
            size, Image.Resampling.BILINEAR
        )
        for index in range(picture.shape[2])
    ]
    return np.stack(channels, axis=-1).astype(picture.dtype)
