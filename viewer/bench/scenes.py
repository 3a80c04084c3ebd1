"""The scenes and cameras that the benchmark draws."""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np

from viewer import files
from viewer.camera import View
from viewer.scene.schema import Scene

ROOM = (4.0, 5.0, 3.0)
FOV = 50.0

FROM_THE_STREET = View((4, -176, 1.7), (0, -100, 6), 56)  # in `city`
FROM_THE_AIR = View((260, -420, 260), (0, -60, 0), 56)

PICTURE_ROOMS = [{"back_wall": files.bundled("textures") / "back_wall.png"}]


def facade(
    rooms: float, aspect: float, material: dict[str, Any], **light: Any
) -> tuple[Scene, View]:
    """A wall that fills the picture with at least this many rooms, none of them at a corner."""
    storeys = math.ceil(math.sqrt(rooms * ROOM[0] / ROOM[2] / aspect))
    columns = math.ceil(storeys * ROOM[2] * aspect / ROOM[0]) + 2
    height = storeys * ROOM[2]
    scene = Scene.model_validate(
        {
            "light": {"haze": 0, "lit": 1, **light},
            "building": [{"box": (columns * ROOM[0], 20, height), "position": (0, 10, 0)}],
            "material": {"default": {"room_size": ROOM, "shops": False, **material}},
        }
    )
    distance = 0.999 * height / 2 / math.tan(math.radians(FOV) / 2)
    return scene, View((0, -distance, 0), (0, 0, 0), FOV)


def close_up(room_pixels: float, height: int, turn: float, tilt: float) -> View:
    """A view of `facade` from one side, with the rooms in its middle this many pixels wide."""
    distance = ROOM[0] / room_pixels * height / 2 / math.tan(math.radians(FOV) / 2)
    turn, tilt = math.radians(turn), math.radians(tilt)
    level = distance * math.cos(tilt)
    position = (level * math.sin(turn), -level * math.cos(turn), distance * math.sin(tilt))
    return View(position, (0, 0, 0), FOV)


def flight(frames: int) -> list[View]:
    """Up the street on the Y axis, then climbing into a turn that looks back over the roofs."""
    along = np.linspace(0, 1, frames)
    climb = np.clip(2 * along - 0.8, 0, None)
    y, z = -420 + 800 * along, 6 + 25 * along + 230 * climb**2
    heading = 0.5 * np.sin(9 * along) + 2.4 * climb**2
    eyes = np.column_stack([np.zeros(frames), y, z])
    targets = eyes + np.column_stack([np.sin(heading), np.cos(heading), 0.12 - 0.5 * climb])
    return [View(tuple(eye), tuple(at), 55) for eye, at in zip(eyes, targets, strict=True)]


def write_metropolis(path: Path, buildings: int) -> None:
    """Footprints in metres, on lots of 30 m either side of the Y axis, with a tall centre."""
    random = np.random.RandomState(7)
    side = 2 * math.ceil(math.sqrt(buildings) / 2)
    centres = (np.stack(np.divmod(np.arange(buildings), side), axis=1) - side / 2 + 0.5) * 30
    halves = random.uniform(7, 11.5, (buildings, 1, 2))
    rings = centres[:, None] + halves * [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
    downtown = 1 + 3 * np.exp(-((centres / 600) ** 2).sum(axis=1))
    heights = np.maximum(random.lognormal(2.8, 0.45, buildings) * downtown, 6)
    features = [
        {
            "type": "Feature",
            "properties": {"building": "yes", "height": height},
            "geometry": {"type": "Polygon", "coordinates": [ring]},
        }
        for ring, height in zip(rings.round(2).tolist(), heights.round(1).tolist(), strict=True)
    ]
    files.write_bytes(
        path, json.dumps({"type": "FeatureCollection", "features": features}).encode()
    )
