"""A picture that is drawn on in metres, from its bottom left corner."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from ..colours import Random, rgb, shade

Points = Sequence[tuple[float, float]]

SCALE = 256  # pixels a metre: twice what is kept, which smooths the edges
_OCTAVES = (1, 0.45, 0.2, 0.09)


class Canvas:
    def __init__(self, width: float, height: float, colour: str) -> None:
        self.width, self.height = width, height
        self.image = Image.new("RGB", (round(width * SCALE), round(height * SCALE)), colour)
        self._draw = ImageDraw.Draw(self.image, "RGBA")
        self.matt: list[Points] = []  # outlines of what lies on it and mirrors nothing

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
        self.line([(x, y), (x, top), (right, top)], 0.014, shade(colour, 0.8))
        self.line([(x, y), (right, y), (right, top)], 0.012, shade(colour, 1.05))

    def paste(self, other: "Canvas", x: float, y: float, turn: float = 0) -> None:
        """Put another canvas on this one, centred on (x, y)."""
        turned = other.image.convert("RGBA").rotate(turn, Image.Resampling.BILINEAR, expand=True)
        [(across, down)] = self._pixels([(x, y)])
        corner = (round(across - turned.width / 2), round(down - turned.height / 2))
        self.image.paste(turned, corner, turned)

    def mottle(self, rng: Random, amount: float, across: float, up: float = 0) -> "Canvas":
        """Vary the brightness in blotches of the given size. Long ones make wood grain."""
        return self.times(1 + amount * self.noise(rng, across, up))

    def clouded(self, rng: Random, amount: float, size: float) -> "Canvas":
        return self.times(1 + amount * self.clouds(rng, size))

    def noise(self, rng: Random, across: float, up: float = 0) -> np.ndarray:
        """A smooth value for each pixel, with a deviation of about 1."""
        cells = (int(self.height / (up or across)) + 2, int(self.width / across) + 2)
        values = Image.fromarray(rng.normal(0, 1, cells).astype(np.float32))
        return np.asarray(values.resize(self.image.size, Image.Resampling.BICUBIC))

    def clouds(self, rng: Random, across: float, up: float = 0) -> np.ndarray:
        """Noise with detail at four sizes."""
        return np.sum([self.noise(rng, across * k, up * k) * k**0.8 for k in _OCTAVES], axis=0)

    def places(self) -> tuple[np.ndarray, np.ndarray]:
        """Each pixel's x and y, as shares of the width and height."""
        columns, rows = self.image.size
        return np.linspace(0, 1, columns)[None], np.linspace(1, 0, rows)[:, None]

    def times(self, gain: np.ndarray) -> "Canvas":
        return self._replaced(np.asarray(self.image) * gain[..., None])

    def wash(self, colour: str, cover: np.ndarray) -> "Canvas":
        """Lay a colour over each pixel by a share of its own, which is clipped to 0 to 1."""
        pixels = np.asarray(self.image)
        return self._replaced(pixels + (rgb(colour) - pixels) * cover.clip(0, 1)[..., None])

    def blurred(self, radius: float) -> "Canvas":
        self.image.paste(self.image.filter(ImageFilter.GaussianBlur(radius * SCALE)))
        return self

    def _replaced(self, pixels: np.ndarray) -> "Canvas":
        self.image.paste(Image.fromarray(np.rint(pixels).clip(0, 255).astype(np.uint8)))
        return self

    def _pixels(self, points: Points) -> list[tuple[float, float]]:
        return [(x * SCALE, (self.height - y) * SCALE) for x, y in points]


def steps(start: float, stop: float, step: float) -> list[float]:
    return np.arange(start, stop, step).tolist()


def centres(length: float, count: int) -> list[float]:
    """The middles of `count` equal parts of a length that is centred on 0."""
    return [length * ((index + 0.5) / count - 0.5) for index in range(count)]
