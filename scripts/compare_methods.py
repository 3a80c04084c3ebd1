"""Draw one bundled room by each method, and measure each against the room's own triangles."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from furnish.export import to_glb
from furnish.layouts import LAYOUTS, furnish
from PIL import Image, ImageDraw, ImageFont

from viewer import files, load_scene
from viewer.camera import View, resolve
from viewer.render.renderer import Renderer, read_picture
from viewer.rooms.bake import bake_file
from viewer.rooms.bake.model import read_model
from viewer.rooms.bake.rays import Tracer
from viewer.scene.schema import Camera, RoomFormat, Scene

ROOT = Path(__file__).parents[1]
SIZE = (440, 330)
TOLERANCE = 0.05  # metres
WINDOW = np.array([0, -7.5, 0])  # the middle of the middle room of a 12 x 15 x 9 m building
ANGLES = [(0, 0), (30, 15), (-35, -20), (60, 0), (-60, 0), (0, 60), (0, -60), (45, 45), (-45, -45)]
SHOWN = Camera(position=(0.95, -9.3, 0.35), target=(-0.35, -4.5, -0.55), fov=42)
PICTURES: dict[str, RoomFormat] = {"Cubemap": "cubemap", "Window box": "windowbox"}
CAPTION = 34


def scene_with(room: dict[str, str]) -> Scene:
    material = {"facade": "none", "variation": False, "rooms": [room]}
    settings = {"building": [{"box": [12, 15, 9]}], "material": {"default": material}}
    return load_scene("cube", settings | {"light.hour": 22, "light.lit": 1, "light.bloom": 0})


def camera_at(across: float, up: float) -> Camera:
    a, b = np.radians([across, up])
    away = np.array([np.sin(a) * np.cos(b), -np.cos(a) * np.cos(b), np.sin(b)])
    return Camera(position=tuple(WINDOW + 9 * away), target=tuple(WINDOW), fov=27)


def errors(renderer: Renderer, view: View, model: Tracer) -> np.ndarray:
    """(H, W) metres from each pixel's position to the model's. NaN outside the room's window."""
    eyes, rays = (np.broadcast_to(a, (*SIZE[::-1], 3)).reshape(-1, 3) for a in view.rays(SIZE))
    hits = model.cast(eyes, rays)
    real = np.full(rays.shape, np.nan)
    real[hits.rays] = eyes[hits.rays] + rays[hits.rays] * hits.distances[:, None]
    entry = eyes + rays * (WINDOW[1] - eyes[:, 1:2]) / rays[:, 1:2]
    real[(abs(entry[:, 0]) > 1.99) | (abs(entry[:, 2]) > 1.49)] = np.nan
    drawn = np.nan_to_num(renderer.read(view, SIZE, "position"), nan=1e6)  # a hole is wrong too
    return np.linalg.norm(drawn - real.reshape(drawn.shape), axis=-1)


def share_off(distances: np.ndarray) -> float:
    return float((distances > TOLERANCE).sum() / np.isfinite(distances).sum())


def panel(title: str, picture: np.ndarray, distances: np.ndarray, caption: str) -> Image.Image:
    """The picture, above a copy that is red where it is wrong."""
    width, height = SIZE
    faded = np.repeat(140 + 0.42 * picture.mean(axis=-1, keepdims=True), 3, axis=-1)
    faded[distances > TOLERANCE] = (214, 48, 38)
    image = Image.new("RGB", (width + 6, 2 * (height + CAPTION) + 3), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(19)
    for row, (text, pixels) in enumerate(((title, picture), (caption, faded))):
        top = row * (height + CAPTION)
        draw.text((8, top + 7), text, "black", font)
        image.paste(Image.fromarray(pixels.astype(np.uint8)), (3, top + CAPTION))
    return image


def compare(name: str, folder: Path, renderer: Renderer) -> list[Image.Image]:
    files.write_bytes(folder / "room.glb", to_glb(furnish(name)))
    mesh, _ = read_model(folder / "room.glb", "y")
    model = Tracer(mesh.corners + WINDOW - (2, 0, 1.5))
    baked = ROOT / "textures" / "rooms" / f"{name}.room"
    methods = {}
    for title, format in PICTURES.items():
        bake_file(baked, folder / f"{format}.exr", format=format)
        methods[title] = {"file": str(folder / f"{format}.exr"), "format": format}
    methods["Traced furniture"] = {"file": str(baked)}

    panels = []
    print("| Method | Mean of the views | Worst view |")
    for title, room in methods.items():
        renderer.load(scene_with(room))
        cameras = [SHOWN, *(camera_at(*angles) for angles in ANGLES)]
        shown, *views = (resolve(each, renderer.bounds, SIZE[0] / SIZE[1]) for each in cameras)
        shares = [share_off(errors(renderer, view, model)) for view in views]
        print(f"| {title} | {np.mean(shares):.3%} | {max(shares):.3%} |")
        distances = errors(renderer, shown, model)
        caption = f"{share_off(distances):.2%} of pixels over 5 cm off"
        panels.append(panel(title, renderer.read(shown, SIZE, "color", 9), distances, caption))

    large = Image.fromarray(
        read_picture(renderer.compare(shown, (3 * SIZE[0], 3 * SIZE[1])).texture)
    )
    caption = f"The reference: {len(mesh):,} triangles a room"
    return [
        *panels,
        panel("Real geometry", np.asarray(large.reduce(3)), np.zeros(SIZE[::-1]), caption),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("room", nargs="?", default="living_classic", choices=LAYOUTS)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs/images/methods.jpg")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Renderer.headless() as renderer:
        panels = compare(arguments.room, Path(folder), renderer)
    with files.replacing(arguments.output) as temporary:
        Image.fromarray(np.hstack([np.asarray(each) for each in panels])).save(
            temporary, quality=86
        )


if __name__ == "__main__":
    main()
