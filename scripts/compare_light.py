"""Path trace a street of real triangles with Mitsuba, and measure our light against it."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from pathtrace import survey
from pathtrace.tracing import Street
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import uniform_filter

from viewer.camera import View, resolve
from viewer.images import srgb_from_linear
from viewer.render.renderer import Renderer

LIGHTS: dict[str, dict[str, Any]] = {
    "Noon": {"light.hour": 12, "light.north": 30},
    "A low sun": {"light.hour": 17, "light.sun": (115, 12)},
    "Night": {"light.hour": 21.5},
}
LOOKING_BACK = View((-40, 3, 1.7), (0, -2, 6), fov=58)  # from the street's other end
# No share in the shaders was fitted to these. Keep it so, as they tell how far the fit carries.
ELSEWHERE = View((48, 6, 5), (0, -6, 6), fov=58)
OTHER_LIGHTS: dict[str, dict[str, Any]] = {
    "Morning": {"light.hour": 9.5, "light.north": -20},
    "Afternoon": {"light.hour": 15, "light.north": 100},
    "Dusk": {"light.hour": 19},
}
SIZE = (400, 225)
TOLERANCE = 0.2
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
CAPTION = 26


def shown(linear: np.ndarray, middle: float) -> np.ndarray:
    """A plain curve, with no bloom, that both sides share."""
    return srgb_from_linear(linear / (linear + 4 * middle))


def ratio_of(ours: np.ndarray, traced: np.ndarray, counted: np.ndarray, side: int) -> np.ndarray:
    """Of luminance, over the counted pixels in a square around each."""
    mine, theirs = (uniform_filter((each @ LUMINANCE) * counted, side) for each in (ours, traced))
    return mine / np.maximum(theirs, 1e-9)


def misses(ratio: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """Red where ours is too bright, blue where it is too dark, and grey where it is not judged."""
    colors = np.where(counted[..., None], 1.0, 0.72) * np.ones(3)
    colors[counted & (ratio > 1 + TOLERANCE)] = (0.84, 0.19, 0.15)
    colors[counted & (ratio < 1 - TOLERANCE)] = (0.15, 0.35, 0.8)
    return colors


def row_of(panels: dict[str, np.ndarray]) -> Image.Image:
    row = Image.new("RGB", (3 * (SIZE[0] + 4), SIZE[1] + CAPTION), "white")
    draw, font = ImageDraw.Draw(row), ImageFont.load_default(15)
    for column, (text, pixels) in enumerate(panels.items()):
        left = column * (SIZE[0] + 4)
        draw.text((left + 4, 5), text, "black", font)
        row.paste(Image.fromarray((255 * pixels + 0.5).astype(np.uint8)), (left + 2, CAPTION))
    return row


def judged(
    street: Street, light: str, view: View, samples: int, label: str
) -> dict[str, np.ndarray]:
    """Print the figures, and give the three pictures by their captions."""
    renderer = street.renderer
    counted = survey.walls_and_ground(renderer, view, SIZE)
    settings = (LIGHTS | OTHER_LIGHTS)[light]
    traced = street.trace(settings, view, SIZE, samples)
    renderer.load(survey.street(settings), survey.FOLDER)
    ours = renderer.read(view, SIZE, "linear", 16)
    sharp, ratio = (ratio_of(ours, traced, counted, side) for side in (1, 3))
    each, share = ((abs(at[counted] - 1) <= TOLERANCE).mean() for at in (sharp, ratio))
    verdict = f"{share:.0%} of walls and ground within {TOLERANCE:.0%}"
    median = np.median(ratio[counted])
    print(f"{label}: {verdict}, {each:.0%} unfiltered; median ratio {median:.2f}", flush=True)
    middle = np.median((traced @ LUMINANCE)[counted])
    panels = {f"{light}: ours": shown(ours, middle), "Mitsuba": shown(traced, middle)}
    return panels | {verdict: misses(ratio, counted)}


def compare(samples: int, output: Path) -> None:
    with Renderer.headless() as renderer:
        street = Street(renderer)
        view = resolve(street.scene.camera, renderer.bounds, SIZE[0] / SIZE[1])
        rows = [row_of(judged(street, light, view, samples, light)) for light in LIGHTS]
        Image.fromarray(np.vstack([np.asarray(row) for row in rows])).save(output, quality=88)
        for light in LIGHTS:
            judged(street, light, LOOKING_BACK, samples, f"{light}, looking back")
        for light in OTHER_LIGHTS:
            judged(street, light, ELSEWHERE, samples, f"{light}, elsewhere")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=256, help="paths a pixel; default: 256")
    default = Path(__file__).parents[1] / "docs" / "images" / "light.jpg"
    parser.add_argument("-o", "--output", type=Path, default=default, metavar="JPG")
    compare(**vars(parser.parse_args()))
