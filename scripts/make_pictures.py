"""Draws the README's picture and animation, and the steps in docs/method.md."""

from pathlib import Path

import numpy as np
from PIL import Image

from viewer import load_scene, render_scene
from viewer.cli import main
from viewer.render.outputs import preview

IMAGES = Path(__file__).parents[1] / "docs" / "images"
STEPS = ("floor", "wall", "uv", "color")


def draw() -> None:
    tower = render_scene(load_scene("tower"), size=(1600, 900), samples=8)
    Image.fromarray(tower).save(IMAGES / "tower.jpg", quality=85, optimize=True)

    cube = load_scene("cube", {"material.classic.facade": "none"})
    steps = [preview(name, render_scene(cube, size=(250, 280), pass_name=name)) for name in STEPS]
    Image.fromarray(np.hstack(steps)).save(IMAGES / "steps.png", optimize=True)

    options = ["--size", "512x288", "--samples", "4", "--seconds", "3", "--fps", "12"]
    main(["record", str(IMAGES / "parallax.toml"), "-o", str(IMAGES / "parallax.webp"), *options])


if __name__ == "__main__":
    draw()
