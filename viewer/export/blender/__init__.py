"""For Blender: the glTF model, the rooms as pictures, and a script that wires them together."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from viewer import images
from viewer.export.blender.rooms import BACK_WALL, TracedWindows
from viewer.export.glb import Glb
from viewer.export.gltf.materials import Textures
from viewer.export.gltf.model import add_scene, left_out, origin_of
from viewer.export.job import Job
from viewer.world.fitted import Fitted

_SCRIPT = Path(__file__).with_name("script.py")


def build(job: Job) -> dict[str, bytes]:
    glb, fitted = Glb(), job.world.fitted
    textures = Textures(glb)
    windows = TracedWindows(job.world, textures)
    add_scene(glb, job, textures, windows)
    origin = origin_of(job.world)
    settings = {
        "origin": origin,
        "credit": job.world.credit,
        "ortho_height": job.view.ortho_height,
        "shift": job.view.shift,
        "rooms": windows.settings | {"back_wall": BACK_WALL},
        "light": _light(job, fitted, origin) if fitted else None,
    }
    contents = {
        "build.py": _SCRIPT.read_bytes(),
        "scene.json": json.dumps(settings, indent=2, default=lambda each: each.tolist()).encode(),
        "scene.glb": glb.to_bytes(),
        **windows.pictures,
    }
    if fitted and fitted.sky_picture:
        contents["sky.exr"] = _exr(fitted.sky_picture.picture.pixels[..., :3])
    job.left_out.extend(_not_shown(job))
    return contents


def _light(job: Job, fitted: Fitted, origin: np.ndarray) -> dict[str, Any]:
    values, scene = fitted.uniforms, job.world.scene
    ground = {"color": values["ground_color"], "level": job.world.bounds[0, 2] - origin[2]}
    picture = {"gain": values["sky_gain"], "turn": values["sky_turn"]}
    return {
        "to_sun": values["sky_to_sun"],
        "sun": values["sun_color"],
        "zenith": values["sky_zenith"],
        "horizon": (values["sky_horizon_near"] + 3 * values["sky_horizon_far"]) / 4,
        "sky_picture": picture if fitted.sky_picture else None,
        "ground": ground if scene.ground.visible else None,
        "daylight": values["room_daylight"],
        "lamps": values["lamp_power"],
        "exposure": scene.light.exposure,
    }


def _exr(pixels: np.ndarray) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        images.write_image(path := Path(folder, "sky.exr"), pixels)
        return path.read_bytes()


def _not_shown(job: Job) -> list[str]:
    scene, fitted = job.world.scene, job.world.fitted
    if not fitted:
        return left_out(job)
    has = {
        "solid furniture": fitted.rooms and fitted.library.pieces,
        "the view through corner rooms": fitted.cells["open"].any(),
        "the light of street lamps": len(fitted.streets.layout.lamps),
        "clouds": scene.light.clouds and not scene.light.sky,
        "haze": scene.light.haze,
        "bloom": scene.light.bloom,
    }
    return [name for name, present in has.items() if present] + left_out(job)
