"""Goldens: PNG files that also say which renderer made them."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin

from viewer import files
from viewer.errors import InputError
from viewer.images import FILE_LIMIT, check_fetched

_RENDERER_KEY = "Renderer"


@dataclass(frozen=True)
class Shot:
    pixels: np.ndarray  # (H, W, 3) uint8
    renderer: str | None = None  # GL_RENDERER; image optimisers strip it

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def png(self) -> bytes:
        notes = PngImagePlugin.PngInfo()
        if self.renderer:
            notes.add_text(_RENDERER_KEY, self.renderer)
        stream = io.BytesIO()
        Image.fromarray(self.pixels).save(stream, "PNG", pnginfo=notes)
        return stream.getvalue()


def read_golden(path: Path) -> Shot:
    data = files.read_bytes(path, limit=FILE_LIMIT)
    check_fetched(path)
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            return Shot(np.asarray(image.convert("RGB")), image.info.get(_RENDERER_KEY))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: damaged, or not a PNG; restore it, or update it") from error
