"""What buildings.gd builds its nodes from: JSON, the bundle that it points into, and shaders."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from viewer.export import engine
from viewer.export.assets import Bundle, Json, light_by_hour, numbers
from viewer.export.godot.shaders import samplers, translated, with_hints
from viewer.export.job import Job
from viewer.render.passes.base import BLOOM_HEIGHT, Pass

FAR_FROM_ORIGIN = 4000.0  # metres. Godot's float32 holds a position there to half a millimetre


class Manifest:
    def __init__(self, job: Job) -> None:
        world, fitted = job.world, job.world.fitted
        self._job, self.bundle = job, Bundle()
        self.shaders: dict[str, str] = {}
        self.origin = _origin(world.bounds)
        """The point of the scene that the node is at."""
        self._users: dict[str, Json] = {}
        self._textures = self.bundle.textures(fitted.textures, fitted.layers) if fitted else {}
        self._features = fitted.features if fitted else ()
        self.contents: Json = {
            "hour": world.scene.light.hour,
            "has_film": fitted is not None,
            "uniforms": _uniforms(fitted.uniforms if fitted else {"exposure": 1}),
            "by_hour": {name: rows.tolist() for name, rows in light_by_hour(world).items()},
            "user_uniforms": self._users,
            "parts": [self._part(part) for part in engine.parts(world)],
        }
        if fitted:
            self.contents["sky"] = self._material("sky", self._features, self._textures)
            self.contents["maps"] = [self._map(*each) for each in engine.light_passes(world)]
        if fitted and world.scene.light.bloom > 0:
            texel = _uniforms({"bloom_texel": 1 / BLOOM_HEIGHT})
            self.contents["bloom"] = self._material("bloom", (), {}) | {"uniforms": texel}
        if fitted and world.scene.ground.visible:
            self.contents["ground"] = self._material("ground", self._features, self._textures) | {
                "middle": numbers(engine.y_up(fitted.origin - self.origin)),
            }

    def _map(self, step: Pass, size: tuple[int, int]) -> Json:
        kind, features = PurePosixPath(step.fragment).stem, (*self._features, *step.defines)
        material = self._material(kind, features, self._textures)
        return material | {"name": step.outputs[0], "size": size}

    def _part(self, part: engine.Part) -> Json:
        features = part.features if part.kind == "grid" else (*self._features, *part.features)
        own = self.bundle.textures(part.textures, part.layers)
        placement = part.placement[:3].copy()
        placement[:, 3] -= engine.y_up(self.origin)
        return self._material(part.kind, features, self._textures | own) | {
            "uniforms": _uniforms(part.uniforms),
            "placement": numbers(placement),
            "mesh": {name: self._attribute(values) for name, values in part.attributes.items()},
            "copies": None if part.copies is None else self.bundle.array(part.copies, 48),
            "casts": not part.is_clear,
        }

    def _material(self, kind: str, features: Sequence[str], textures: Mapping[str, Json]) -> Json:
        name = "_".join([kind, *features]).lower() if kind == "grid" else kind
        name += "".join(
            f"_{each.lower()}"
            for each in ("CLEAR", "BOUNCES", "PLANTED", "MATTE")
            if each in features
        )
        if name not in self.shaders:
            text, users = translated(self._job, kind, features)
            self.shaders[name] = with_hints(text, textures)
            self._users |= {key: asdict(uniform) for key, uniform in users.items()}
        read = {key: textures[key] for key in samplers(self.shaders[name]) if key in textures}
        return {"shader": name, "uniforms": {}, "textures": read}

    def _attribute(self, values: np.ndarray) -> Json:
        clockwise = values.reshape(len(values) // 3, 3, -1)[:, ::-1]  # as Godot's fronts are
        return self.bundle.array(clockwise, stride=values[0].nbytes)


def _uniforms(values: Mapping[str, Any]) -> Json:
    return {name: numbers(value) for name, value in values.items()}


def _origin(bounds: np.ndarray) -> np.ndarray:
    """The scene's own, unless the buildings are far from it, as in a national grid."""
    middle = np.array([*bounds.mean(axis=0)[:2], bounds[0, 2]])
    return middle if np.linalg.norm(middle) > FAR_FROM_ORIGIN else np.zeros(3)
