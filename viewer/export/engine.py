"""What three.js and Godot both need of a Job: meshes with Y up, and what goes with each."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from viewer.camera import View
from viewer.export.job import Job
from viewer.texels import LayerSet, Picture, Table
from viewer.world.fitted import Fitted, PaintedMesh
from viewer.world.grid import Grid
from viewer.world.world import World

ENGINE_FROM_SCENE = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
"""East stays X, up becomes Y, and north becomes -Z."""

_SHARED_SHADERS = ("custom.glsl", "interior/", "export/")


@dataclass(frozen=True, eq=False)
class Part:
    """One mesh with one material. Every three vertices are a triangle, anticlockwise from outside.

    Painted parts are seen from both sides. They and the fitted part share the uniforms, textures
    and features of `World.fitted`; a part holds only those that are its own.
    """

    kind: Literal["fitted", "painted", "grid"]
    attributes: dict[str, np.ndarray]  # float32: position and normal; face, or uv and color
    placement: np.ndarray  # (4, 4): the engine's space from the mesh's, both with Y up
    uniforms: dict[str, Any] = field(default_factory=dict)
    textures: Mapping[str, Table | Picture] = field(default_factory=dict)
    layers: tuple[LayerSet, ...] = ()
    features: tuple[str, ...] = ()


def y_up(vectors: Any) -> np.ndarray:
    return np.asarray(vectors) @ ENGINE_FROM_SCENE.T


def parts(world: World) -> list[Part]:
    found = [_grid(grid) for grid in world.grids]
    if fitted := world.fitted:
        found += [_fitted(fitted)] if len(fitted.faces) else []
        found += [_painted(mesh, fitted.origin) for mesh in fitted.painted]
    return found


def camera_placement(view: View) -> np.ndarray:
    """(4, 4): the engine's space from that of a camera which looks along -Z."""
    placement = np.eye(4)
    placement[:3] = y_up([*view.axes() * [[1], [1], [-1]], view.position]).T
    return placement


def left_out(job: Job, shaders_used: Collection[str] = (), *, whole: bool = False) -> list[str]:
    """What no engine shows of this scene. `shaders_used` are those beyond the library that do.

    With `whole`, the export also has the ground and bloom.
    """
    scene, missing = job.world.scene, []
    if job.world.fitted and scene.ground.visible and not whole:
        missing.append("the ground and its streets" if scene.ground.block else "the ground")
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


def _painted(mesh: PaintedMesh, origin: np.ndarray) -> Part:
    position, normal, uv, color = np.split(mesh.vertices, [3, 6, 8], axis=1)
    attributes = _attributes(position, normal, uv=uv, color=color)
    return Part("painted", attributes, _placement(origin), textures={"base_color": mesh.base_color})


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
