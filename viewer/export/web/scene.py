"""A World's triangles, textures, light and cameras, as the JSON that stage.js reads."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from viewer.camera import resolve
from viewer.export.assets import Bundle, Json, light_by_hour, numbers
from viewer.export.job import Job
from viewer.render.shadows import NEAR_REACH
from viewer.scene.schema import Camera
from viewer.world.fitted import Fitted
from viewer.world.grid import Grid
from viewer.world.painted import COPY, VERTEX, Copies
from viewer.world.streets.planted import Planted
from viewer.world.world import World

_TALLNESS = (1 / 16, 8.0)  # a window's height over its width, from the least to the most
_CAMERA_ERROR = 1e-4  # metres


def describe_scene(job: Job, bundle: Bundle) -> Json:
    world, scene = job.world, job.world.scene
    eye = np.array(job.view.position)
    return {
        "bounds": world.bounds.tolist(),
        "reach": world.reach.tolist(),
        "boxes": world.boxes.tolist(),
        "cameras": [_camera(each, world) for each in (scene.camera, *scene.bookmark)],
        "has_ground": bool(world.fitted) and scene.ground.visible,
        "hour": scene.light.hour,
        "light_by_hour": {name: rows.tolist() for name, rows in light_by_hour(world).items()},
        "fitted": world.fitted and _fitted(world.fitted, bundle),
        "grids": [_grid(grid, eye, bundle) for grid in world.grids],
    }


def _camera(camera: Camera, world: World) -> Json:
    """One that frames the scene stands further back for a taller window.

    `positions` pairs a window's tallness with the eye there. Between pairs it moves in a line.
    """

    def eye(tallness: float) -> np.ndarray:
        return np.array(resolve(camera, world.bounds, 1 / tallness).position)

    def bends(low: float, high: float) -> list[float]:
        middle = (low + high) / 2
        if abs(eye(middle) - (eye(low) + eye(high)) / 2).max() <= _CAMERA_ERROR:
            return []
        return [*bends(low, middle), middle, *bends(middle, high)]

    view, (least, most) = resolve(camera, world.bounds, 1), _TALLNESS
    return {
        "positions": [(each, eye(each).tolist()) for each in (least, *bends(least, most), most)],
        "target": view.target,
        "fov": view.fov,
        "ortho_height": view.ortho_height,
        "shift": view.shift,
        "upright": float(view.upright),
    }


def _fitted(fitted: Fitted, bundle: Bundle) -> Json:
    mesh = fitted.mesh
    return {
        "origin": fitted.origin.tolist(),
        "uniforms": _uniforms(fitted.uniforms),
        "flickers": fitted.flickers,
        "textures": bundle.textures(fitted.textures, fitted.layers),
        "faces": _mesh(bundle, mesh.vertices, position=3, face=1),
        "chunks": {"boxes": mesh.boxes.tolist(), "starts": mesh.starts.tolist()},
        "painted": [_painted(copies, bundle) for copies in fitted.painted],
        "planted": [_planted(each, bundle) for each in fitted.streets.planted],
        "shadow_reach": NEAR_REACH,
    }


def _painted(copies: Copies, bundle: Bundle) -> Json:
    mesh, places = copies.mesh, _mesh(bundle, copies.transforms, **COPY)
    return {
        "mesh": _mesh(bundle, mesh.vertices, **VERTEX) | {"copies": places},
        "textures": bundle.textures(mesh.paint.textures),
        "uniforms": _uniforms(mesh.paint.uniforms),
        "groups": copies.groups,
        "two_sided": copies.two_sided,
    }


def _planted(planted: Planted, bundle: Bundle) -> Json:
    paint = planted.meshes[0].paint
    return {
        "levels": [_mesh(bundle, mesh.vertices, **VERTEX) for mesh in planted.meshes],
        "sizes": planted.sizes,
        "copies": _mesh(bundle, planted.transforms, **COPY),
        "spheres": bundle.array(planted.spheres, 16),
        "textures": bundle.textures(paint.textures),
        "uniforms": _uniforms(paint.uniforms),
    }


def _grid(grid: Grid, eye: np.ndarray, bundle: Bundle) -> Json:
    """Its rooms are counted from the one nearest `eye`, wherever the page's camera goes."""
    anchor, facade = grid.anchor(eye), {"facade_picture": grid.facade} if grid.facade else {}
    return {
        "mesh": _mesh(bundle, grid.mesh.vertices, position=3, normal=3),
        "textures": bundle.textures(facade, [grid.walls]),
        "uniforms": _uniforms(grid.uniforms(anchor)),
        "features": grid.features,
        "turn": grid.placed.turn.tolist(),
        "middle": grid.middle.tolist(),
    }


def _mesh(bundle: Bundle, vertices: np.ndarray, **floats: int) -> Json:
    return {"vertices": bundle.array(vertices, 4 * sum(floats.values())), "attributes": floats}


def _uniforms(values: Mapping[str, Any]) -> Json:
    return {name: numbers(value) for name, value in values.items()}
