"""A Godot 4 project: a main scene, and in buildings/ a scene to drop into another project."""

import base64
import json
import string
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from viewer.camera import View, corners
from viewer.export import engine
from viewer.export.godot.manifest import Manifest
from viewer.export.job import Job
from viewer.images import srgb_from_linear
from viewer.render.passes.base import BACKDROP

_PROJECT = Path(__file__).with_name("project")
# The viewer's own shaders that Godot's include, so that a user's edits to them go along.
_VIEWER_SHADERS = ("fitted/lighting.glsl", "fitted/light_map.glsl")
_SHADOWS_BEYOND = 100.0  # metres past the furthest building, where they fall on the ground
_HORIZON = 4000.0  # metres, by which the ground has melted into the sky
_ORTHOGONAL, _FRUSTUM = 1, 2  # Camera3D.ProjectionType, in which 0 is perspective
_TEMPLATES = (".godot", ".tscn", ".tres")


def build(job: Job) -> dict[str, bytes]:
    manifest = Manifest(job)
    job.left_out.extend(engine.left_out(job, _VIEWER_SHADERS, whole=True))
    light = job.world.scene.light
    fields = {
        "name": quoted(job.name),
        "credit": quoted(job.world.credit),
        "hour": float(light.hour),
        "lit_share": -1.0 if light.lit is None else float(light.lit),
        **_main_scene(job, manifest.origin),
        **_assets(manifest),
    }
    shaders = {f"buildings/{name}.gdshader": text for name, text in manifest.shaders.items()}
    return {name: text.encode() for name, text in (dict(_project(fields)) | shaders).items()}


def quoted(text: str) -> str:
    """A string in Godot's text files. It keeps to one line, so no line can pass for a setting."""
    return json.dumps("".join(c if c.isprintable() else " " for c in text), ensure_ascii=False)


def _project(fields: dict[str, object]) -> Iterator[tuple[str, str]]:
    for path in sorted(_PROJECT.rglob("*.*")):
        text = path.read_text(encoding="utf-8")
        filled = string.Template(text).substitute(fields) if path.suffix in _TEMPLATES else text
        yield path.relative_to(_PROJECT).as_posix(), filled


def _assets(manifest: Manifest) -> dict[str, object]:
    line = '[ext_resource type="Shader" path="{0}.gdshader" id="{0}"]'
    return {
        "shader_files": "\n".join(map(line.format, manifest.shaders)),
        "shaders": ", ".join(map('"{0}": ExtResource("{0}")'.format, manifest.shaders)),
        "manifest": base64.b64encode(json.dumps(manifest.contents).encode()).decode(),
        "bundle": base64.b64encode(bytes(manifest.bundle)).decode(),
    }


def _main_scene(job: Job, origin: np.ndarray) -> dict[str, object]:
    view, world = job.view.unshifted() if job.view.ortho_height else job.view, job.world
    camera = engine.camera_placement(view)
    reach = 1.01 * float(np.linalg.norm(corners(world.reach) - view.position, axis=1).max())
    nearest = float(np.linalg.norm(np.clip(view.position, *world.reach) - view.position))
    transform = [*camera[:3, :3].ravel(), *camera[:3, 3] - engine.y_up(origin)]
    return {
        "camera": f"Transform3D({', '.join(f'{number:.9g}' for number in transform)})",
        **_lens(view, near=min(0.01 * reach, 0.25)),
        "far": 3 * reach if view.ortho_height else 40 * reach + _HORIZON * bool(world.fitted),
        "sky_fov": 0.1 if view.ortho_height else 0.0,  # parallel rays all see the same sky
        **_shadow_splits(nearest, reach),
        "has_sun": json.dumps(world.fitted is not None),
        "background": "Color({}, {}, {}, 1)".format(*srgb_from_linear(np.array(BACKDROP))),
    }


def _lens(view: View, near: float) -> dict[str, object]:
    """Godot shifts only a frustum camera, whose size and offset are measured on the near plane."""
    return {
        "projection": _ORTHOGONAL if view.ortho_height else _FRUSTUM * any(view.shift),
        "fov": float(view.fov),
        "size": float(view.ortho_height or 2 * view.half_height() * near),
        "frustum_offset": "Vector2({:.9g}, {:.9g})".format(*view.middle() * near),
        "near": near,
    }


def _shadow_splits(nearest: float, furthest: float) -> dict[str, float]:
    """Three of the sun's four shadow maps share the distances at which there are buildings."""
    whole = furthest + _SHADOWS_BEYOND
    ends = np.geomspace(max(nearest, furthest / 25), furthest, 4) / whole
    return {"shadow_distance": whole} | {f"split_{i}": float(ends[i]) for i in (1, 2, 3)}
