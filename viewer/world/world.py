"""A scene compiled to plain arrays and pictures. Its readers decide nothing about the buildings."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.cache import Cache
from viewer.errors import inside
from viewer.scene.schema import Scene
from viewer.world.fitted import Fitted, build_fitted
from viewer.world.grid import Grid, build_grid
from viewer.world.placing import extent, place


@dataclass(frozen=True, eq=False)
class World:
    scene: Scene
    grids: list[Grid]
    fitted: Fitted | None
    bounds: np.ndarray  # (2, 3), of all buildings
    boxes: np.ndarray  # (N, 2, 3), which between them hold every triangle
    triangles: int


def build_world(scene: Scene, cache: Cache | None = None) -> World:
    """A part whose files and keys have not changed since `cache` saw them is the same object."""
    cache = cache or Cache()
    entries, grids = [], []
    for index, building in enumerate(scene.building):
        material = scene.material_of(building)
        with inside(f"building.{index}."):
            placed = place(building, material, cache)
        entries.append((placed, material))
        if material.layout == "grid":
            with inside(f"material.{scene.material_name(building)}."):
                grids.append(build_grid(placed, material, cache))
    boxes = np.array([placed.bounds for placed, _ in entries])
    bounds = extent(boxes)

    in_fitted = [entry for entry in entries if entry[1].layout == "fitted"]
    fitted = build_fitted(in_fitted, scene, bounds[0, 2], cache) if in_fitted else None
    if fitted and not (grids or fitted.painted) and len(fitted.mesh.boxes) > len(boxes):
        boxes = fitted.mesh.boxes + fitted.origin  # a city is one entry, but many chunks
    return World(scene, grids, fitted, bounds, boxes, sum(each.triangles for each, _ in entries))


def with_blank_rooms(world: World) -> World:
    """For a first look, before the rooms' pictures are unpacked: every far room is one grey."""
    if not world.fitted:
        return world
    layers = (world.fitted.library.blank_pictures(), *world.fitted.layers[1:])
    return replace(world, fitted=replace(world.fitted, layers=layers))
