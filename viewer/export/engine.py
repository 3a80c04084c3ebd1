"""What three.js and Godot both need of a Job: meshes with Y up, and what goes with each."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from viewer.camera import View
from viewer.export.job import Job
from viewer.render.passes import maps
from viewer.render.passes.base import Pass
from viewer.texels import LayerSet, Picture, Table
from viewer.world.fitted import Fitted
from viewer.world.grid import Grid
from viewer.world.painted import Copies
from viewer.world.records import REFLECTIONS_SIDE
from viewer.world.streets.planted import Planted
from viewer.world.world import World

ENGINE_FROM_SCENE = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
"""East stays X, up becomes Y, and north becomes -Z."""

_SHARED_SHADERS = (
    "custom.glsl",
    "interior/",
    "export/",
    "fitted/paint.glsl",
    "fitted/ground.glsl",
    "fitted/light_ground.glsl",
)


@dataclass(frozen=True, eq=False)
class Part:
    """One mesh with one material. Every three vertices are a triangle, anticlockwise from outside.

    Painted parts and the fitted part share the uniforms, textures and features of `World.fitted`;
    a part holds only those that are its own. What can be seen through of a painted mesh is a part
    of its own, with the feature CLEAR.
    """

    kind: Literal["fitted", "painted", "grid"]
    attributes: dict[str, np.ndarray]  # float32: position and normal; face, or uvs and tint
    placement: np.ndarray  # (4, 4): the engine's space from the mesh's, both with Y up
    uniforms: dict[str, Any] = field(default_factory=dict)
    textures: Mapping[str, Table | Picture] = field(default_factory=dict)
    layers: tuple[LayerSet, ...] = ()
    features: tuple[str, ...] = ()
    copies: np.ndarray | None = None  # (K, 3, 4) float32: where a painted mesh is drawn

    @property
    def is_clear(self) -> bool:
        return "CLEAR" in self.features


def y_up(vectors: Any) -> np.ndarray:
    return np.asarray(vectors) @ ENGINE_FROM_SCENE.T


def parts(world: World) -> list[Part]:
    found = [_grid(grid) for grid in world.grids]
    if fitted := world.fitted:
        found += [_fitted(fitted)] if fitted.has_faces else []
        found += [part for each in fitted.painted for part in _painted(each, fitted.origin)]
        found += [_planted(each, fitted.origin) for each in fitted.streets.planted]
    return found


def light_passes(world: World) -> list[tuple[Pass, tuple[int, int]]]:
    """What a host draws, in order, whenever the light changes; and the size of each target."""
    assert world.fitted
    sizes = [(REFLECTIONS_SIDE, REFLECTIONS_SIDE), *[world.fitted.light_map_size] * 2]
    return list(zip((maps.REFLECTIONS, maps.DIRECT_LIGHT, maps.BOUNCED_LIGHT), sizes, strict=True))


def camera_placement(view: View) -> np.ndarray:
    """(4, 4): the engine's space from that of a camera which looks along -Z."""
    placement = np.eye(4)
    placement[:3] = y_up([*view.axes() * [[1], [1], [-1]], view.position]).T
    return placement


def left_out(job: Job, shaders_used: Collection[str] = (), *, whole: bool = False) -> list[str]:
    """What no engine shows of this scene. `shaders_used` are those beyond the library that do.

    With `whole`, the export also has bloom.
    """
    scene, missing = job.world.scene, []
    if job.world.fitted and scene.light.bloom > 0 and not whole:
        missing.append("bloom")
    shared = (*_SHARED_SHADERS, *shaders_used)
    if edited := [name for name in job.edited_shaders() if not name.startswith(shared)]:
        missing.append(f"your edits to {', '.join(edited)}; move them to custom.glsl")
    return missing


def _placement(origin: np.ndarray, turn: np.ndarray | None = None) -> np.ndarray:
    placement = np.eye(4)
    placement[:3, 3] = y_up(origin)
    if turn is not None:
        placement[:3, :3] = ENGINE_FROM_SCENE @ turn @ ENGINE_FROM_SCENE.T
    return placement


def _attributes(position: np.ndarray, normal: np.ndarray, **others: np.ndarray) -> dict[str, Any]:
    columns = {"position": y_up(position), "normal": y_up(normal), **others}
    return {name: np.ascontiguousarray(values, np.float32) for name, values in columns.items()}


def _fitted(fitted: Fitted) -> Part:
    position, face = fitted.mesh.vertices["position"], fitted.mesh.vertices["face"]
    attributes = _attributes(position, fitted.faces["normal"][face.astype(int)], face=face)
    return Part("fitted", attributes, _placement(fitted.origin))


def _painted(copies: Copies, origin: np.ndarray) -> list[Part]:
    position, normal, uvs, color = np.split(copies.mesh.vertices, [3, 6, 10], axis=1)
    transforms = ENGINE_FROM_SCENE @ copies.transforms
    transforms[..., :3] = y_up(transforms[..., :3])
    solid = Part(
        "painted",
        _attributes(position, normal, uvs=uvs, tint=color),
        _placement(origin),
        uniforms=copies.mesh.paint.uniforms | {"two_sided": copies.two_sided},
        textures=copies.mesh.paint.textures,
        copies=transforms.astype(np.float32),
    )
    features = {"painted": (), "trim": ("MATTE",), "clear": ("CLEAR",)}
    return [
        replace(solid, features=own) for group, own in features.items() if group in copies.groups
    ]


def _planted(planted: Planted, origin: np.ndarray) -> Part:
    copies = Copies(planted.meshes[planted.exported_level], planted.transforms, two_sided=True)
    return replace(_painted(copies, origin)[0], features=("PLANTED",))


def _grid(grid: Grid) -> Part:
    """Its uniforms are the fields of `Grid` in shaders/export/grid.glsl, with grid_ in front."""
    values = grid.uniforms(grid.anchor(grid.middle))
    columns = values.pop("uv_from_wall").T
    values |= dict(zip(("u_scale", "v_scale", "u_offset", "v_offset"), columns, strict=True))
    return Part(
        "grid",
        _attributes(*np.split(grid.mesh.vertices, 2, axis=1)),
        _placement(grid.middle, grid.placed.turn),
        uniforms={f"grid_{name}": value for name, value in values.items()},
        textures={"facade_picture": grid.facade} if grid.facade else {},
        layers=(grid.walls,),
        features=grid.features,
    )
