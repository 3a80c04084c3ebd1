"""A model's images, each decoded once. One that cannot be read is named, and left out."""

import hashlib
import io
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from viewer.images import PIXEL_LIMIT
from viewer.models.assemble import ModelError
from viewer.models.folder import Folder

LONGEST_SIDE = 8192
_FULL_SIZE_PIXELS = 2**28  # 1 GB; a model's later textures are kept small
_SMALL_SIDE = 512
_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF", "DDS", "PSD", "PPM", "TGA")
_KTX2 = b"\xabKTX 20\xbb"


class Images:
    def __init__(self, folder: Folder, side: int) -> None:
        self._folder, self._side = folder, side
        self._by_name: dict[object, np.ndarray | None] = {}
        self._by_content: dict[bytes, np.ndarray] = {}
        self._pixels = 0

    def file(self, name: str, *, beside: Path | None = None) -> np.ndarray | None:
        return self.get((name, beside), name, lambda: self._folder.read(name, beside=beside))

    def get(self, key: object, name: str, read: Callable[[], bytes]) -> np.ndarray | None:
        """(H, W, 4) uint8. `name` is for the warning."""
        if key not in self._by_name:
            try:
                self._by_name[key] = self._decoded(read())
            except ModelError as error:
                self._folder.warn(f'the texture "{name}" is left out: {error}')
                self._by_name[key] = None
        return self._by_name[key]

    def _decoded(self, data: bytes) -> np.ndarray:
        digest = hashlib.sha256(data).digest()
        if digest not in self._by_content:
            if self._pixels >= _FULL_SIZE_PIXELS and self._side > _SMALL_SIDE:
                self._side = _SMALL_SIDE
                self._folder.warn(f"has over 1 GB of textures; the rest get {_SMALL_SIDE} pixels")
            pixels = self._by_content[digest] = _decode(data, self._side)
            self._pixels += pixels.size // 4
        return self._by_content[digest]


def _decode(data: bytes, side: int) -> np.ndarray:
    """Colour profiles and EXIF turns are ignored, as glTF prescribes and as engines do."""
    if data.startswith(_KTX2):
        raise ModelError("KTX2 cannot be read; export the model with PNG, JPEG or WebP textures")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about size, which has its own limit here
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > PIXEL_LIMIT:
                raise Image.DecompressionBombError
            return _reduced(_eight_bit(image).convert("RGBA"), side)
    except Image.DecompressionBombError:
        raise ModelError("more than 16384 x 8192 pixels; scale it down") from None
    except (OSError, ValueError, SyntaxError, EOFError, NotImplementedError):
        raise ModelError("damaged, or not PNG, JPEG, WebP, TGA or TIFF; save it again") from None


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
