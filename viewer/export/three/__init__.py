"""`--to three`: an ES module that adds the buildings to a three.js scene, and an example page."""

import html
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from string import Template
from typing import Any

from viewer.export import assets, engine, glsl
from viewer.export.assets import Json, numbers
from viewer.export.job import Job
from viewer.export.three.names import renamed, without_unused_functions
from viewer.gpu.glsl import assemble
from viewer.render.passes.base import BACKDROP
from viewer.render.passes.maps import REFLECTIONS
from viewer.world.lighting import light_uniforms
from viewer.world.world import World

SUFFIX = "Ours"
"""Of every name that our shaders declare."""

_HERE = Path(__file__).parent
_COPIED = ("interiors.js", "drawing.js", "daylight.js", "loading.js", "example.js", "package.json")
_PRECISIONS = glsl.ES_HEADER.partition("\n")[2]  # three.js writes the #version line
_VIEWER_SHADERS = (
    REFLECTIONS.vertex,
    REFLECTIONS.fragment,
    "fitted/sky_source.glsl",
    "fitted/light_map.",
)


def build(job: Job) -> dict[str, bytes]:
    world, bundle, shaders = job.world, assets.Bundle(), _Shaders(job)
    fitted = world.fitted
    description = {
        "name": job.name,
        "camera": {
            "placement": numbers(engine.camera_placement(job.view)),
            "target": numbers(engine.y_up(job.view.target)),
            "fov": job.view.fov,
            "orthoHeight": job.view.ortho_height,
            "shift": job.view.shift,
        },
        "bounds": engine.y_up(world.bounds).tolist(),
        "reach": engine.y_up(world.reach).tolist(),
        "parts": [_part(part, bundle, shaders) for part in engine.parts(world)],
        "textures": bundle.textures(fitted.textures, fitted.layers) if fitted else {},
        **_light(world),
        "backdrop": BACKDROP,
        "sky": shaders.sky() if fitted else None,
        "ground": _ground(world, shaders),
        "shaders": shaders.description(),
    }
    for missing in engine.left_out(job, _VIEWER_SHADERS):
        job.left_out.append("bloom across outlines" if missing == "bloom" else missing)
    page = Template((_HERE / "index.html").read_text(encoding="utf-8"))
    texts = {"title": html.escape(job.name), "credit": html.escape(world.credit)}
    return {
        **{name: (_HERE / name).read_bytes() for name in _COPIED},
        "assets.js": assets.DECODER.read_bytes(),
        "index.html": page.substitute(texts).encode(errors="replace"),
        "assets/buildings.json": json.dumps(description, separators=(",", ":")).encode(),
        "assets/buildings.bin": bytes(bundle),
    }


class _Shaders:
    """The texts of one export, each once, and the user's uniforms that they declare."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._features = job.world.fitted.features if job.world.fitted else ()
        self._surfaces: dict[str, str] = {}
        self._uniforms: dict[str, glsl.UserUniform] = {}

    def surface(self, kind: str, features: tuple[str, ...] = ()) -> str:
        """Its key among the surfaces. host.frag makes a whole fragment shader of one."""
        key = " ".join((kind, *features))
        if key not in self._surfaces:
            self._surfaces[key] = self._text(f"export/three/{kind}.frag", features)
        return key

    def sky(self) -> Json:
        return {
            "surface": self.surface("sky"),
            "maps": [
                {
                    "name": step.outputs[0],
                    "size": size,
                    "shader": _PRECISIONS + self._text(step.fragment, step.defines),
                }
                for step, size in engine.light_passes(self._job.world)
            ],
            "screen": self._text(REFLECTIONS.vertex),
            # OutputPass compiles this as GLSL ES 1.00, which refuses the rest of color.glsl.
            "film": without_unused_functions(self._text("export/three/film.frag", suffix="OfFilm")),
        }

    def description(self) -> Json:
        return {
            "surfaces": self._surfaces,
            "hostVertex": (_HERE / "host.vert").read_text(encoding="utf-8"),
            "hostFragment": (_HERE / "host.frag").read_text(encoding="utf-8"),
            "hostShadow": (_HERE / "shadow.frag").read_text(encoding="utf-8"),
            "suffix": SUFFIX,
            "uniforms": {name: asdict(each) for name, each in self._uniforms.items()},
        }

    def _text(self, name: str, features: Iterable[str] = (), suffix: str = SUFFIX) -> str:
        source = assemble(name, self._job.shaders, (*self._features, *features))
        text, uniforms = glsl.portable(source.text, self._job.world.scene.uniforms)
        self._uniforms |= uniforms
        return renamed(glsl.compact(text), suffix)


def _part(part: engine.Part, bundle: assets.Bundle, shaders: _Shaders) -> Json:
    return {
        "kind": part.kind,
        "surface": shaders.surface(part.kind, part.features),
        "placement": numbers(part.placement),
        "attributes": {
            name: {"width": values[0].size, **bundle.array(values, values[0].nbytes)}
            for name, values in part.attributes.items()
        },
        "uniforms": _numbers(part.uniforms),
        "textures": bundle.textures(part.textures, part.layers),
        "copies": None if part.copies is None else bundle.array(part.copies, 48),
        "cutout": shaders.surface("cutout") if part.kind == "painted" else None,
        "clear": part.is_clear,
    }


def _ground(world: World, shaders: _Shaders) -> Json | None:
    if not (world.fitted and world.scene.ground.visible):
        return None
    return {
        "surface": shaders.surface("ground"),
        "origin": numbers(engine.y_up(world.fitted.origin)),
    }


def _light(world: World) -> Json:
    """The lamps follow the hour here, as the module applies the scene's `lit` itself."""
    scene, fitted = world.scene, world.fitted
    light = scene.light.model_copy(update={"lit": None})
    hourly = assets.light_by_hour(replace(world, scene=scene.model_copy(update={"light": light})))
    now = light_uniforms(light, scene.ground, fitted.sky_picture if fitted else None)
    return {
        "hour": scene.light.hour,
        "lit": scene.light.lit,
        "uniforms": _numbers((fitted.uniforms if fitted else {}) | now),
        "lightByHour": {name: rows.tolist() for name, rows in hourly.items()},
    }


def _numbers(uniforms: Mapping[str, Any]) -> dict[str, list[float]]:
    return {name: numbers(value) for name, value in uniforms.items()}
