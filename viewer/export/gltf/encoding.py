"""Arrays as the PNG and JPEG files that glTF takes."""

import io

import numpy as np
from PIL import Image

from viewer.images import srgb_from_linear


def as_bytes(shares: np.ndarray) -> np.ndarray:
    return (np.clip(shares, 0, 1) * 255 + 0.5).astype(np.uint8)


_SRGB_BYTES = as_bytes(srgb_from_linear(np.linspace(0, 1, 2**16)))


def srgb_bytes(linear: np.ndarray) -> np.ndarray:
    """By a table, as powers are slow. Its steps are at most a twentieth of a level."""
    steps = np.clip(linear, 0, 1, dtype=np.float32) * (len(_SRGB_BYTES) - 1) + 0.5
    return _SRGB_BYTES.take(steps.astype(np.uint16))


def png(pixels: np.ndarray) -> bytes:
    return _file(pixels, "PNG", compress_level=3)


def jpeg(pixels: np.ndarray) -> bytes:
    return _file(pixels, "JPEG", quality=90, subsampling=0)


def _file(pixels: np.ndarray, kind: str, **options: int) -> bytes:
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, kind, **options)
    return stream.getvalue()
