"""Goldens: PNG files that also say which renderer and which version made them."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin

from viewer import files
from viewer.errors import InputError
from viewer.images import FILE_LIMIT, check_fetched

_RENDERER_KEY, _VERSION_KEY = "Renderer", "Interiors version"


@dataclass(frozen=True)
class Shot:
    pixels: np.ndarray  # (H, W, 3) uint8
    renderer: str | None = None  # GL_RENDERER; image optimisers strip it
    version: str | None = None  # the package's; 0.1 recorded none

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    @property
    def look(self) -> list[str]:
        """Versions that differ only in their last number draw the same pictures."""
        return (self.version or "0.1").split(".")[:2]

    def png(self) -> bytes:
        notes = PngImagePlugin.PngInfo()
        if self.renderer:
            notes.add_text(_RENDERER_KEY, self.renderer)
        if self.version:
            notes.add_text(_VERSION_KEY, self.version)
        stream = io.BytesIO()
        Image.fromarray(self.pixels).save(stream, "PNG", pnginfo=notes)
        return stream.getvalue()


def read_golden(path: Path) -> Shot:
    data = files.read_bytes(path, limit=FILE_LIMIT)
    check_fetched(path)
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            pixels = np.asarray(image.convert("RGB"))
            return Shot(pixels, image.info.get(_RENDERER_KEY), image.info.get(_VERSION_KEY))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: damaged, or not a PNG; restore it, or update it") from error
