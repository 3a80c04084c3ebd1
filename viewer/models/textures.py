"""A model's images, each decoded once. One that cannot be read is named, and left out."""

import hashlib
import io
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from viewer.errors import InputError, optional_module
from viewer.images import PIXEL_LIMIT, resized
from viewer.models.assemble import ModelError
from viewer.models.folder import Folder

LONGEST_SIDE = 8192
WHITE_PIXEL = np.full((1, 1, 4), 255, np.uint8)

_FULL_SIZE_PIXELS = 2**28  # 1 GB; a model's later textures are kept small
_SMALL_SIDE = 512
_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "DDS", "PSD", "PPM", "TGA")
_KTX2 = b"\xabKTX 20\xbb"


class Images:
    def __init__(self, folder: Folder, side: int) -> None:
        self._folder, self._side = folder, side
        self._by_name: dict[object, np.ndarray | None] = {}
        self._by_content: dict[bytes, np.ndarray] = {}
        self._derived: dict[object, np.ndarray] = {}
        self._pixels = 0

    def file(self, name: str, *, beside: Path | None = None) -> np.ndarray | None:
        return self.get((name, beside), name, lambda: self._folder.read(name, beside=beside))

    def get(self, key: object, name: str, read: Callable[[], bytes]) -> np.ndarray | None:
        """(H, W, 4) uint8. `name` is for the warning."""
        if key not in self._by_name:
            try:
                self._by_name[key] = self._decoded(read())
            except (ModelError, InputError) as error:
                self._folder.warn(f'the texture "{name}" is left out: {error}')
                self._by_name[key] = None
        return self._by_name[key]

    def derived(self, make: Callable[..., np.ndarray], *arguments: Any) -> np.ndarray:
        """An image that is made, once, from others that came from here and from plain values."""
        key = (make, *(id(each) if isinstance(each, np.ndarray) else each for each in arguments))
        if key not in self._derived:
            small = [
                self._thinned(each) if isinstance(each, np.ndarray) else each for each in arguments
            ]
            self._derived[key] = self._counted(make(*small))
        return self._derived[key]

    def _thinned(self, pixels: np.ndarray) -> np.ndarray:
        step = -(-max(pixels.shape[:2]) // self._side)
        return pixels[::step, ::step]

    def _decoded(self, data: bytes) -> np.ndarray:
        digest = hashlib.sha256(data).digest()
        if digest not in self._by_content:
            self._by_content[digest] = self._counted(_decode(data, self._side))
        return self._by_content[digest]

    def _counted(self, pixels: np.ndarray) -> np.ndarray:
        self._pixels += pixels.size // 4
        if self._pixels > _FULL_SIZE_PIXELS and self._side > _SMALL_SIDE:
            self._side = _SMALL_SIDE
            self._folder.warn(f"has over 1 GB of textures; the rest get {_SMALL_SIDE} pixels")
        return pixels


def merged(*channels: np.ndarray) -> np.ndarray:
    """(H, W) channels as one image, of the size of the largest."""
    height, width = max((channel.shape for channel in channels), key=np.prod)
    return np.dstack([resized(channel[..., None], (width, height)) for channel in channels])


def _decode(data: bytes, side: int) -> np.ndarray:
    """Colour profiles and EXIF turns are ignored, as glTF prescribes and as engines do."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about size, which has its own limit here
            if data.startswith(_KTX2):
                return _reduced(_from_ktx2(data), side)
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            _check_size(image.width, image.height)
            return _reduced(_eight_bit(image).convert("RGBA"), side)
    except Image.DecompressionBombError:
        raise ModelError("more than 16384 x 8192 pixels; scale it down") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, LookupError, TypeError):
        raise ModelError("damaged, or not PNG, JPEG, WebP, TGA or TIFF; save it again") from None


def _check_size(width: int, height: int) -> None:
    if width * height > PIXEL_LIMIT:
        raise Image.DecompressionBombError


def _from_ktx2(data: bytes) -> Image.Image:
    basis = optional_module("opengl_basisu", extra="compressed", purpose="KTX2")
    try:
        texture = basis.open(data)
        _check_size(texture.width, texture.height)
        return Image.fromarray(texture.transcode(basis.Target.RGBA8).data)
    except ValueError:
        raise ModelError("damaged, or KTX2 that is not ETC1S or UASTC; save it as PNG") from None


def _eight_bit(image: Image.Image) -> Image.Image:
    """Converting deep grey would clip it."""
    if not image.mode.startswith(("I", "F")):
        return image
    white = 1 if image.mode == "F" else 65535
    levels = np.nan_to_num(np.asarray(image, np.float32)) * (255 / white)
    return Image.fromarray(levels.round().clip(0, 255).astype(np.uint8))


def _reduced(image: Image.Image, side: int) -> np.ndarray:
    factor = -(-max(image.size) // side)
    if factor > 1:  # band by band, or the colour under zero alpha would be lost
        image = Image.merge("RGBA", [band.reduce(factor) for band in image.split()])
    return np.asarray(image)
