"""Scenes, as dictionaries, whose rooms are quick to export and easy to tell apart."""

import itertools

import numpy as np
import shapely
from PIL import Image

from tests.buildings import shapes
from viewer.camera import resolve
from viewer.render.renderer import Renderer

NATIONAL_GRID = np.array([385_000.25, 6_672_000.5, 12])
COLORS = np.array(list(itertools.product((0, 255), repeat=3))[1:], np.uint8)
"""Each is told by which channels it has, whatever light it is in."""

_WALLS = ("back_wall", "side_wall", "floor", "ceiling")
OPEN = {"facade": "none", "blinds": 0, "shops": False, "room_size": shapes.ROOM}


def passes(scene, size, *names):
    """As `render_scene` for each, but the scene is loaded once."""
    with Renderer.headless() as renderer:
        renderer.load(scene)
        view = resolve(scene.camera, renderer.bounds, size[0] / size[1])
        return [renderer.read(view, size, name) for name in names]


def two_toned_rooms(folder, count=3):
    """Every wall of room n is COLORS[2 n] on its left half, and the next colour on its right."""
    rooms = []
    for index in range(count):
        path = folder / f"room_{index}.png"
        Image.fromarray(np.tile(COLORS[2 * index : 2 * index + 2].repeat(16, 0), (32, 1, 1))).save(
            path
        )
        rooms.append(dict.fromkeys(_WALLS, path))
    return rooms


def grey_room(folder):
    Image.new("RGB", (8, 8), (128, 128, 128)).save(folder / "grey.png")
    return dict.fromkeys(_WALLS, folder / "grey.png")


def color_index(pixels):
    """Into COLORS."""
    has = pixels > 0.5 * pixels.max(axis=-1, keepdims=True)
    return has @ [4, 2, 1] - 1


def model(path, **groups):
    """A building's keys, for an OBJ with a material for each group of triangles."""
    lines, first = [], 1
    for name, triangles in groups.items():
        points = triangles.reshape(-1, 3).tolist()
        lines += [f"usemtl {name}", *(f"v {x!r} {y!r} {z!r}" for x, y, z in points)]
        lines += [f"f {i} {i + 1} {i + 2}" for i in range(first, first + len(points), 3)]
        first += len(points)
    path.write_text("\n".join(lines))
    return {"file": path, "up": "z"}


def street(folder, offset=(0, 0, 0), **material):
    """A round tower, a gable, and a wedge whose tip is too thin for rooms."""
    triangles = [
        shapes.prism(shapes.regular(28, 9), 12) + np.array([-22, 9, 0]),
        shapes.profile([(-9, 0), (7, 0), (7, 6), (-1, 13), (-9, 6)], 12),
        shapes.prism(shapely.Polygon([(10, 0), (42, 0), (10, 9)]), 12),
    ]
    building = model(folder / "street.obj", wall=np.concatenate(triangles) + offset)
    return {
        "camera": {
            "position": np.add(offset, [9, -44, 17]).tolist(),
            "target": np.add(offset, [5, 0, 6]).tolist(),
            "fov": 32,
        },
        "building": [building],
        "material": {"default": {**OPEN, "rooms": two_toned_rooms(folder), **material}},
    }


def wall(folder, columns=8, storeys=4, **material):
    """The front of a block, head on, without the corner rooms at its ends."""
    size = [4 * (columns + 2), 30, 3 * storeys]
    middle = [0, 0, size[2] / 2]
    return {
        "camera": {"position": [0, -40, middle[2]], "target": middle, "ortho_height": size[2]},
        "light": {"haze": 0, "bloom": 0},
        "building": [{"box": size, "position": [0, 15, middle[2]]}],
        "material": {"default": {**OPEN, "rooms": two_toned_rooms(folder), **material}},
    }


def house(folder):
    """A model with one pane of its own, and painted walls."""
    pane = np.array([(2, -0.01, 1), (4, -0.01, 1), (4, -0.01, 2), (2, -0.01, 2)])
    (folder / "house.mtl").write_text("newmtl paint\nKd 0.5 0.25 0.125\nnewmtl glass\nKd 0 0 1\n")
    parts = {"paint": shapes.block(0, 0, 8, 6, 3), "glass": pane[[[0, 1, 2], [0, 2, 3]]]}
    building = model(path := folder / "house.obj", **parts) | {"glass": ["glass"]}
    path.write_text(f"mtllib house.mtl\n{path.read_text()}")
    return {"building": [building], "material": {"default": {"rooms": two_toned_rooms(folder, 1)}}}


def facade_picture(folder):
    """For three rooms by two storeys, with no two windows alike."""
    pixels = np.full((2, 64, 3, 64, 4), (200, 60, 40, 255), np.uint8)
    for row, column in itertools.product(range(2), range(3)):
        pixels[row, 8 + 16 * row : 56, column, 8 : 56 - 12 * column] = 0
    Image.fromarray(pixels.reshape(128, 192, 4)).save(folder / "facade.png")
    return {"facade": folder / "facade.png", "facade_grid": (3, 2)}
