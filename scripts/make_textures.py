"""Paint the four textures of the `cube` scene: python scripts/make_textures.py [FOLDER]

Each covers one surface of a room. Shapes are painted in colour and in height, and the height gives
the bevels and the soft shadows. U runs right and V down, from 0 to 1.
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor

from viewer.images import linear_from_srgb, srgb_from_linear

SIZE = 512
FINE = 2 * SIZE  # painted at this size, then averaged
V, U = (np.mgrid[:FINE, :FINE] + 0.5) / FINE

PAINT, BRASS, WALNUT, CREAM = "#efe8d8", "#c79a45", "#5b3822", "#e6d6b0"
RUST, NAVY, OCHRE, MOSS = "#9e3d2c", "#27394f", "#d19a3f", "#54703f"
CORNICE, DADO, SKIRTING = 0.065, 0.68, 0.935


def box(left: float, top: float, right: float, bottom: float) -> np.ndarray:
    """Like every shape, the distance inward from its edge: negative outside."""
    return np.minimum(np.minimum(U - left, right - U), np.minimum(V - top, bottom - V))


def disc(u: float, v: float, radius: float) -> np.ndarray:
    return radius - np.hypot(U - u, V - v)


def band(top: float, bottom: float) -> np.ndarray:
    return np.minimum(V - top, bottom - V)


def wave(values: np.ndarray) -> np.ndarray:
    """The distance to the nearest whole number."""
    return abs(values - np.round(values))


def noise(seed: int, across: int, down: int) -> np.ndarray:
    """Smooth, from about -1 to 1, with that many bumps each way."""
    coarse = np.random.default_rng(seed).uniform(-1, 1, (down, across)).astype(np.float32)
    return np.asarray(Image.fromarray(coarse).resize((FINE, FINE), Image.Resampling.BICUBIC))


def blurred(values: np.ndarray, radius: float) -> np.ndarray:
    kernel = np.exp(-0.5 * ((U[0][:, None] - U[0]) / radius) ** 2)
    kernel /= kernel.sum(axis=1, keepdims=True)
    return kernel @ values @ kernel.T


class Surface:
    def __init__(self, color: str) -> None:
        self.color = np.zeros((FINE, FINE, 3))
        self.height = np.zeros((FINE, FINE))
        self.glow = np.zeros((FINE, FINE, 3))
        self.paint(np.ones_like(U), color)

    def paint(self, shape: np.ndarray, color: str, tone: np.ndarray | float = 1) -> None:
        inside = shape > 0
        self.color[inside] = linear(color) * np.broadcast_to(tone, U.shape)[inside, None]

    def lift(self, shape: np.ndarray, height: float, bevel: float = 0.004) -> None:
        self.height += height * np.sin(np.clip(shape / bevel, 0, 1) * np.pi / 2)

    def solid(
        self, shape: np.ndarray, color: str, height: float, tone: np.ndarray | float = 1
    ) -> None:
        """Something that stands in front of whatever is there."""
        self.paint(shape, color, tone)
        self.height[shape > 0] = 0
        self.lift(shape, height)

    def shine(self, amount: np.ndarray, color: str) -> None:
        self.glow += amount[..., None] * linear(color)

    def finish(self, lamp_v: float) -> Image.Image:
        """Light it from a lamp above the point (0.5, lamp_v), and darken the room's corners."""
        down, across = np.gradient(blurred(self.height, 0.001), 1 / FINE)
        bevels = 1 + 0.42 * np.tanh(0.8 * down + 0.3 * across)
        hollows = np.clip(blurred(self.height, 0.008) - self.height, 0, None)
        corners = np.prod([1 - 0.36 * np.exp(-wave(axis) / 0.06) for axis in (U, V)], axis=0)
        lamp = 0.72 + 0.42 * np.exp(-((U - 0.5) ** 2 + (V - lamp_v) ** 2) / 0.22)
        light = bevels * corners * lamp / (1 + 170 * hollows)
        lit = self.color * (light[..., None] * (1.0, 0.96, 0.88) + self.glow)
        mean = lit.reshape(SIZE, 2, SIZE, 2, 3).mean(axis=(1, 3))
        return Image.fromarray(np.round(srgb_from_linear(mean) * 255).astype(np.uint8))


def linear(color: str) -> np.ndarray:
    return linear_from_srgb(np.array(ImageColor.getrgb(color)) / 255)


def grain(seed: int, shift: np.ndarray | float = 0) -> np.ndarray:
    """The tone of wood whose fibres run down the picture."""
    rings = np.sin(U * 520 + 9 * noise(seed, 22, 4) + shift)
    return 1 + 0.07 * rings + 0.1 * noise(seed + 1, 220, 7) + 0.07 * noise(seed + 2, 16, 3)


def floor() -> Image.Image:
    surface = Surface(WALNUT)
    random = np.random.default_rng(1)
    boards = 14
    column = (U * boards).astype(int)
    along = V * 2 + random.random(boards)[column]
    tone = random.uniform(0.72, 1.2, (boards, 3))[column, along.astype(int)]
    board = np.minimum(wave(U * boards) / boards, wave(along) / 2) - 0.0012
    surface.paint(board, "#b58250", tone * grain(2, tone * 90))
    surface.lift(board, 0.001, 0.002)
    add_rug(surface)
    return surface.finish(lamp_v=0.5)


def add_rug(surface: Surface) -> None:
    rug = box(0.2, 0.24, 0.8, 0.76)
    fringe = np.minimum(box(0.178, 0.245, 0.822, 0.755), 0.3 - wave(V * 130))
    pile = 1 + 0.09 * noise(5, 12, 90)
    surface.paint(fringe, CREAM)
    surface.solid(rug, RUST, 0.004, pile)
    for inset, color in [(0.008, CREAM), (0.014, NAVY), (0.066, OCHRE), (0.072, RUST)]:
        surface.paint(rug - inset, color, pile)
    studs = wave((U - 0.24) / 0.04) + wave((V - 0.28) / 0.04)
    border = 0.02 - abs(rug - 0.04)
    surface.paint(np.minimum(border, 0.4 - studs), CREAM, pile)
    surface.paint(np.minimum(border, 0.2 - studs), RUST, pile)
    surface.paint(np.minimum(rug - 0.082, 0.13 - studs), OCHRE, pile)
    steps = np.round(abs(U - 0.5) * 100) / 19 + np.round(abs(V - 0.5) * 100) / 15
    for reach, color in [(1, CREAM), (0.9, NAVY), (0.62, OCHRE), (0.5, RUST), (0.25, CREAM)]:
        surface.paint(reach - steps, color, pile)


def ceiling() -> Image.Image:
    surface = Surface("#dedad0")
    edge = box(0, 0, 1, 1)
    for width in (0.02, 0.045, 0.06):
        surface.lift(width - edge, 0.004, 0.008)
    surface.lift(0.006 - abs(edge - 0.13), 0.004, 0.006)
    radius = -disc(0.5, 0.5, 0)
    petals = 0.012 * abs(np.cos(10 * np.arctan2(V - 0.5, U - 0.5)))
    surface.lift(0.008 - abs(radius - 0.185), 0.005, 0.008)
    surface.lift(0.145 + petals - radius, 0.004, 0.012)
    surface.solid(disc(0.5, 0.5, 0.108), BRASS, 0.012)
    surface.paint(disc(0.5, 0.5, 0.094), "#fff6e0")
    surface.paint(disc(0.5, 0.5, 0.012), BRASS, 0.3)
    surface.shine(np.where(radius < 0.094, 1.1 - 11 * radius, 0), "#ffe2b0")
    surface.shine(0.22 * np.exp(-((radius / 0.2) ** 2)), "#ffd9a0")
    return surface.finish(lamp_v=0.5)


def papered_wall() -> Surface:
    """Wallpaper over panelling, between a cornice and a skirting board."""
    surface = Surface("#6f948c")
    surface.paint(0.035 - wave(U * 12), "#8fafa2")
    across, down = wave(U * 12 + 0.5), wave(V * 9 + 0.5 * np.floor(U * 12))
    for reach, color in [(0.27, "#b5c4a8"), (0.19, "#6f948c"), (0.09, "#d9c98f")]:
        surface.paint(reach - (across**0.8 + down**0.8) ** 1.25, color)
    surface.solid(band(DADO, 2), PAINT, 0.004, 0.92)
    panel = np.minimum(0.078 - wave(U * 5 + 0.5) / 5, band(DADO + 0.05, SKIRTING - 0.035))
    add_panel(surface, panel)
    surface.lift(band(DADO, DADO + 0.022), 0.006, 0.009)
    surface.solid(band(SKIRTING, 2), PAINT, 0.01)
    surface.lift(band(SKIRTING + 0.014, 2), 0.003)
    surface.solid(band(-1, CORNICE), PAINT, 0.006)
    surface.lift(np.minimum(band(0.02, 0.046), (0.3 - wave(U * 44)) / 44), 0.003)
    surface.lift(band(-1, 0.026), 0.005, 0.01)
    return surface


def add_panel(surface: Surface, shape: np.ndarray) -> None:
    surface.lift(shape, -0.006, 0.006)
    surface.lift(shape - 0.014, 0.004, 0.008)


def add_frame(surface: Surface, shape: np.ndarray, color: str) -> np.ndarray:
    """Hang a frame with a mount, and give the shape that is left for the picture."""
    surface.solid(shape, color, 0.012)
    surface.lift(shape - 0.008, -0.005, 0.006)
    surface.paint(shape - 0.014, "#f4efe2")
    return shape - 0.03


def add_landscape(surface: Surface, canvas: np.ndarray, horizon: float) -> None:
    surface.paint(canvas, "#f2c894", np.clip(1 + 2.5 * (V - horizon), 0, 1))
    surface.paint(np.minimum(canvas, disc(0.57, horizon - 0.035, 0.024)), "#fff3d0")
    for index, color in enumerate(["#b98f86", "#7d7a8c", "#4c6270", "#2c4546"]):
        ridge = horizon + 0.027 * index + 0.02 * noise(index, 14, 1) + 0.003 * noise(9, 80, 1)
        surface.paint(np.minimum(canvas, V - ridge), color)


def add_sconce(surface: Surface, u: float, v: float) -> None:
    surface.solid(disc(u, v + 0.075, 0.016), BRASS, 0.006)
    surface.solid(box(u - 0.004, v, u + 0.004, v + 0.075), BRASS, 0.01)
    shade = np.minimum(band(v - 0.035, v + 0.035), 0.032 + 0.28 * (V - v) - abs(U - u))
    surface.solid(shade, "#ffeec8", 0.004)
    beam = 1 / (1 + np.exp((abs(U - u) - 0.7 * abs(V - v)) / 0.012))
    halo = np.exp(-((disc(u, v, 0) / 0.13) ** 2))
    surface.shine(np.where(shade > 0, 0.3 + 30 * shade, halo * (0.25 + beam)), "#ffcf8c")


def side_wall() -> Image.Image:
    surface = papered_wall()
    add_landscape(surface, add_frame(surface, box(0.3, 0.29, 0.7, 0.57), BRASS), horizon=0.42)
    add_sconce(surface, 1 / 6, 0.37)
    add_sconce(surface, 5 / 6, 0.37)
    return surface.finish(lamp_v=0.3)


def add_door(surface: Surface, left: float, right: float, top: float) -> None:
    casing = box(left, top, right, 2)
    surface.solid(casing, PAINT, 0.014)
    surface.lift(casing - 0.012, -0.003, 0.008)
    surface.lift(casing - 0.03, -0.008)
    surface.paint(casing - 0.032, "#2a1a10")
    surface.paint(casing - 0.035, "#8c5632", grain(11))
    columns = 0.04 - abs(abs(U - (left + right) / 2) - 0.055)
    for start, end in [(0.075, 0.19), (0.22, 0.45), (0.52, 0.94 - top)]:
        add_panel(surface, np.minimum(columns, band(top + start, top + end)))
    knob = disc(right - 0.056, top + 0.485, 0.012)
    surface.paint(knob, "#f0c868")
    surface.lift(knob, 0.01, 0.012)


def add_bookcase(surface: Surface, left: float, right: float, top: float) -> None:
    random = np.random.default_rng(4)
    surface.solid(box(left, top, right, 2), WALNUT, 0.02, 1.5 * grain(21))
    surface.solid(box(left - 0.01, top - 0.012, right + 0.01, top + 0.006), WALNUT, 0.024, 1.7)
    for shelf in np.linspace(top + 0.125, 0.96, 3):
        surface.solid(box(left + 0.014, shelf - 0.108, right - 0.014, shelf), "#33200f", 0)
        edges = left + 0.016 + np.cumsum([0, *random.uniform(0.011, 0.024, 30)])
        edges = edges[edges < right - random.uniform(0.016, 0.06)]
        for start, end in np.column_stack([edges[:-1], edges[1:]]):
            head = shelf - random.uniform(0.066, 0.098)
            cloth = str(random.choice([RUST, NAVY, OCHRE, MOSS, CREAM, RUST]))
            surface.solid(box(start, head, end, shelf), cloth, 0.006, random.uniform(1, 1.7))
            surface.paint(box(start + 0.003, head + 0.012, end - 0.003, head + 0.019), CREAM)


def back_wall() -> Image.Image:
    surface = papered_wall()
    add_door(surface, 0.14, 0.48, top=0.2)
    add_bookcase(surface, 0.57, 0.91, top=0.59)
    canvas = add_frame(surface, box(0.57, 0.29, 0.73, 0.5), WALNUT)
    surface.paint(canvas, CREAM)
    surface.paint(np.minimum(canvas, disc(0.665, 0.365, 0.03)), RUST)
    surface.paint(np.minimum(canvas, disc(0.62, 0.48, 0.075)), NAVY)
    canvas = add_frame(surface, box(0.76, 0.32, 0.91, 0.47), BRASS)
    surface.paint(canvas, NAVY)
    surface.paint(np.minimum(disc(0.835, 0.395, 0.03), -disc(0.848, 0.387, 0.026)), OCHRE)
    return surface.finish(lamp_v=0.3)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for painter in (floor, ceiling, side_wall, back_wall):
        painter().save(folder / f"{painter.__name__}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "textures")
