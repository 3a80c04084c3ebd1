"""A scene compiled to plain arrays and pictures. Its readers decide nothing about the buildings."""

import logging
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from viewer.cache import Cache
from viewer.errors import inside
from viewer.scene.schema import Scene
from viewer.world.fitted import Fitted, build_fitted
from viewer.world.grid import Grid, build_grid
from viewer.world.maps import check_maps, owed_credit
from viewer.world.placing import extent, place
from viewer.world.props import Props, place_props
from viewer.world.trim.build import MARGIN

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class World:
    scene: Scene
    grids: list[Grid]
    fitted: Fitted | None
    props: tuple[Props, ...]
    bounds: np.ndarray  # (2, 3), of the buildings or, with none, the props. Its foot is the ground
    boxes: np.ndarray  # (N, 2, 3), which between them hold every triangle
    triangles: int
    owed_credit: str = ""  # whom the maps are known to come from

    @property
    def credit(self) -> str:
        """What pictures and exports show."""
        return self.owed_credit if self.scene.credit is True else self.scene.credit or ""

    @cached_property
    def reach(self) -> np.ndarray:
        """(2, 3): the bounds, with the trim, props, trees and lamp posts."""
        more = [each.boxes for each in self.props]
        more += self.fitted.trim_boxes if self.fitted else []
        return extent(np.concatenate([self.bounds[None], *more, _planted_boxes(self.fitted)]))

    def has(self, group: str) -> bool:
        """Whether anything is "planted", or any painted mesh is in this one of `Copies.groups`."""
        if group == "planted":
            return bool(self.fitted and self.fitted.streets.planted)
        return bool(self.fitted and any(group in each.groups for each in self.fitted.painted))


def build_world(scene: Scene, cache: Cache | None = None) -> World:
    """A part whose files and keys have not changed since `cache` saw them is the same object."""
    cache = cache or Cache()
    entries, grids = [], []
    for index, building in enumerate(scene.building):
        material = scene.material_of(building)
        with inside(f"building.{index}."):
            placed = place(building, material, cache, scene)
        entries.append((placed, material))
        if material.layout == "grid":
            with inside(f"material.{scene.material_name(building)}."):
                grids.append(build_grid(placed, material, cache))
    check_maps(scene, [placed for placed, _ in entries], cache)
    props = place_props(scene.prop, cache)
    boxes = np.array([placed.bounds for placed, _ in entries]).reshape(-1, 2, 3)
    bounds = extent(boxes) if entries else _around_props(props)

    in_fitted = [entry for entry in entries if entry[1].layout == "fitted"]
    if scene.rule and grids and not in_fitted:
        log.warning('rules match nothing in the grid layout; give a material layout = "fitted"')
    others = tuple(grid.placed for grid in grids)
    fitted = (
        build_fitted(in_fitted, others, props, scene, bounds, cache) if in_fitted or props else None
    )
    only_faces = in_fitted and not (grids or any(placed.shell.painted for placed, _ in entries))
    if fitted and only_faces and len(fitted.mesh.boxes) > len(boxes):
        boxes = fitted.mesh.boxes + fitted.origin  # a city is one entry, but many chunks
    trim = fitted.trim if fitted else ()
    boxes = boxes + MARGIN * bool(trim)
    boxes = np.concatenate([boxes, *(each.boxes for each in props), _planted_boxes(fitted)])
    triangles = sum(each.triangles for each, _ in entries) + sum(each.triangles for each in props)
    triangles += sum(len(each.triangles) for each in trim)
    owed = owed_credit([placed for placed, _ in entries])
    return World(scene, grids, fitted, props, bounds, boxes, triangles, owed)


def _planted_boxes(fitted: Fitted | None) -> np.ndarray:
    boxes = [each.box + fitted.origin for each in fitted.streets.planted] if fitted else []
    return np.reshape(boxes, (-1, 2, 3))


def _around_props(props: tuple[Props, ...]) -> np.ndarray:
    """Down to 0 at least, so that a prop which is lifted leaves the ground where it was."""
    bounds = extent(np.concatenate([each.boxes for each in props]))
    bounds[0, 2] = min(bounds[0, 2], 0)
    return bounds


def with_blank_rooms(world: World) -> World:
    """For a first look, before the rooms' pictures are unpacked: every far room is one grey."""
    if not world.fitted:
        return world
    layers = (world.fitted.library.blank_pictures(), *world.fitted.layers[1:])
    return replace(world, fitted=replace(world.fitted, layers=layers))
