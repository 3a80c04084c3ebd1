"""A picture that is drawn on in metres, from its bottom left corner."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from ..colours import Random, shade

Points = Sequence[tuple[float, float]]

SCALE = 256  # pixels a metre: twice what is kept, which smooths the edges


class Canvas:
    def __init__(self, width: float, height: float, colour: str) -> None:
        self.width, self.height = width, height
        self.image = Image.new("RGB", (round(width * SCALE), round(height * SCALE)), colour)
        self._draw = ImageDraw.Draw(self.image, "RGBA")

    def picture(self) -> Image.Image:
        return self.image.reduce(2)

    def fill(self, colour: str) -> None:
        self.rect(0, 0, self.width, self.height, colour)

    def rect(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)

    def polygon(self, points: Points, colour: str) -> None:
        self._draw.polygon(self._pixels(points), fill=colour)

    def line(self, points: Points, width: float, colour: str) -> None:
        self._draw.line(self._pixels(points), colour, max(1, round(width * SCALE)), "curve")

    def disc(self, x: float, y: float, radius: float, colour: str, tall: float = 1) -> None:
        corners = [(x - radius, y + radius * tall), (x + radius, y - radius * tall)]
        self._draw.ellipse(self._pixels(corners), fill=colour)

    def diamond(self, x: float, y: float, across: float, up: float, colour: str) -> None:
        self.polygon([(x - across, y), (x, y + up), (x + across, y), (x, y - up)], colour)

    def leaf(self, x: float, y: float, length: float, angle: float, colour: str) -> None:
        outline = np.array([0, 0.3 + 0.2j, 0.65 + 0.18j, 1, 0.65 - 0.18j, 0.3 - 0.2j])
        points = outline * length * np.exp(1j * np.radians(angle))
        self.polygon([(x + point.real, y + point.imag) for point in points], colour)

    def inset(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        """A sunken panel, shaded as if lit from above."""
        right, top = x + width, y + height
        self.rect(x, y, width, height, shade(colour, 0.97))
        self.line([(x, y), (x, top), (right, top)], 0.014, shade(colour, 0.72))
        self.line([(x, y), (right, y), (right, top)], 0.012, shade(colour, 1.1))

    def paste(self, other: "Canvas", x: float, y: float, turn: float = 0) -> None:
        """Put another canvas on this one, centred on (x, y)."""
        turned = other.image.convert("RGBA").rotate(turn, Image.Resampling.BILINEAR, expand=True)
        [(across, down)] = self._pixels([(x, y)])
        corner = (round(across - turned.width / 2), round(down - turned.height / 2))
        self.image.paste(turned, corner, turned)

    def mottle(self, rng: Random, amount: float, across: float, up: float = 0) -> "Canvas":
        """Vary the brightness in blotches of the given size. Long ones make wood grain."""
        cells = (int(self.height / (up or across)) + 2, int(self.width / across) + 2)
        noise = Image.fromarray(rng.normal(1, amount, cells).astype(np.float32))
        gain = np.asarray(noise.resize(self.image.size, Image.Resampling.BICUBIC))
        pixels = np.asarray(self.image) * gain[..., None]
        self.image.paste(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)))
        return self

    def _pixels(self, points: Points) -> list[tuple[float, float]]:
        return [(x * SCALE, (self.height - y) * SCALE) for x, y in points]


def steps(start: float, stop: float, step: float) -> list[float]:
    return np.arange(start, stop, step).tolist()


def centres(length: float, count: int) -> list[float]:
    """The middles of `count` equal parts of a length that is centred on 0."""
    return [length * ((index + 0.5) / count - 0.5) for index in range(count)]
