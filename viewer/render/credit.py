"""A scene's credit, written in the corner of a finished picture."""

import functools

import numpy as np
from PIL import Image, ImageDraw, ImageFont

_LINES_PER_PICTURE = 56  # so that it is as legible at any size
_SMALLEST = 11  # pixels: the least at which it can be read
_INK, _PAPER = (255, 255, 255, 255), (18, 20, 24, 150)


def with_credit(pixels: np.ndarray, credit: str) -> np.ndarray:
    """(H, W, 3 or 4) sRGB bytes with straight alpha, and row 0 at the top."""
    if not credit:
        return pixels
    height, width, channels = pixels.shape
    label = _label(credit, width, max(round(height / _LINES_PER_PICTURE), _SMALLEST))
    pixels = pixels.copy()
    corner = pixels[-label.height :, -label.width :]
    behind = Image.fromarray(corner).convert("RGBA")
    behind.alpha_composite(label)
    corner[:] = np.asarray(behind)[..., :channels]
    return pixels


@functools.lru_cache(maxsize=4)
def _label(text: str, width: int, size: int) -> Image.Image:
    """On as many lines as it needs to fit the width."""
    from fontpkg.pil import truetype

    font = truetype("Source Sans 3", size, weight=500, layout_engine=ImageFont.Layout.BASIC)
    margin, lines = size // 3, [""]
    for word in text.split():
        if lines[-1] and font.getlength(f"{lines[-1]} {word}") > width - 2 * margin:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    pitch = sum(font.getmetrics())
    longest = round(max(map(font.getlength, lines)))
    label = Image.new("RGBA", (longest + 2 * margin, pitch * len(lines)), _PAPER)
    for row, line in enumerate(lines):
        ImageDraw.Draw(label).text((margin, row * pitch), line, _INK, font)
    return label
