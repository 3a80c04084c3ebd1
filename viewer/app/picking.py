"""What a ray meets first. A pass of the renderer would tell what is seen through the glass."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from viewer.app.governor import Size
from viewer.camera import View, backed_off, vector
from viewer.render.sample import make_sample
from viewer.scene.schema import Scene
from viewer.world.placing import Placed
from viewer.world.world import World

Entry = tuple[str, int]
"""A table of the scene file: "building", "prop" or "rule", and which one."""


@dataclass(frozen=True)
class Hit:
    point: np.ndarray
    entry: Entry


@dataclass(frozen=True)
class _Body:
    """Triangles, and the entries of one list that place a copy of them."""

    name: str
    indices: tuple[int, ...]
    parts: list[np.ndarray]
    transforms: np.ndarray  # (K, 3, 4), scene from model
    boxes: np.ndarray  # (K, 2, 3)


def pixel_ray(view: View, size: Size, pixel: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    """Origin and direction, for a pixel counted from the top left."""
    sample = make_sample(view, size, np.ones((1, 2, 3)))
    place = (pixel[0] + 0.5, size[1] - pixel[1] - 0.5, 1)
    return sample.eye + sample.origin_from_pixel @ place, sample.direction_from_pixel @ place


def placed_entries(world: World) -> dict[Entry, Placed]:
    layouts = {
        "fitted": iter(world.fitted.buildings if world.fitted else ()),
        "grid": (grid.placed for grid in world.grids),
    }
    scene = world.scene
    return {
        ("building", index): next(layouts[scene.material_of(building).layout])
        for index, building in enumerate(scene.building)
    }


def entry_bounds(world: World, entry: Entry) -> np.ndarray:
    """(2, 3), of a building or a prop."""
    name, index = entry
    body = next(each for each in _bodies(world) if each.name == name and index in each.indices)
    return body.boxes[body.indices.index(index)]


def first_hit(world: World, origin: np.ndarray, direction: np.ndarray) -> Hit | None:
    nearest, found = np.inf, None
    for body in _bodies(world):
        for copy in np.flatnonzero(_crosses(body.boxes, origin, direction)):
            linear, position = body.transforms[copy, :, :3], body.transforms[copy, :, 3]
            ray = np.linalg.solve(linear, np.column_stack([origin - position, direction])).T
            distance = min(ray_distance(triangles, *ray) for triangles in body.parts)
            if distance < nearest:
                nearest, found = distance, (body.name, body.indices[copy])
    hit = found and Hit(origin + nearest * direction, found)
    return _on_trim(world, origin, direction, nearest) or hit


def _on_trim(world: World, origin: np.ndarray, direction: np.ndarray, within: float) -> Hit | None:
    """A balcony stands for the room behind it, and what is on a roof for that roof."""
    fitted, hit = world.fitted, None
    if not fitted:
        return None
    origin = origin - fitted.origin
    entries = [entry for entry in placed_entries(world) if not is_grid(world.scene, entry)]
    for trim in fitted.trim:
        for chunk in np.flatnonzero(_crosses(trim.chunks.boxes, origin, direction)):
            first, end = trim.chunks.starts[chunk : chunk + 2] // 3
            distances = _ray_distances(trim.triangles[first:end], origin, direction)
            if distances.min() < within:
                within, quad = distances.min(), (first + distances.argmin()) // 2
                entry = entries[fitted.site.entry[trim.building[quad]]]
                hit = Hit(trim.anchor[quad] + fitted.origin, entry)
    return hit


def is_grid(scene: Scene, entry: Entry) -> bool:
    return entry[0] == "building" and scene.material_of(scene.building[entry[1]]).layout == "grid"


def clear_view(world: World, view: View, bounds: np.ndarray, aspect: float) -> View:
    """A view of a box with some of its surroundings: as `view` looks, unless that is blocked."""
    middle, sight = bounds.mean(axis=0), view.axes()[2]
    around = bounds + np.array([[-1], [1]]) * (3 + 0.1 * np.ptp(bounds, axis=0))
    heading = math.atan2(sight[1], sight[0]) + np.radians([0, 45, -45, 90, -90, 135, -135, 180])
    sights = [(math.cos(a), math.sin(a), -drop) for drop in (0.15, 0.8, 2) for a in heading]
    views = [
        backed_off(
            replace(view, position=vector(middle - way), target=vector(middle)), around, aspect
        )
        for way in (sight, *sights)
    ]
    for each in views:
        eye = np.array(each.position)
        hit = first_hit(world, eye, middle - eye)
        point = middle if hit is None or (hit.point - middle) @ (middle - eye) > 0 else hit.point
        if eye[2] > world.bounds[0, 2] + 1 and np.allclose(point.clip(*bounds), point, 0, 0.5):
            return each
    return views[0]


def ray_distance(triangles: np.ndarray, origin: np.ndarray, direction: np.ndarray) -> float:
    """To the nearest of (T, 3, 3) triangles, in lengths of `direction`. Infinite for a miss."""
    return float(_ray_distances(triangles, origin, direction).min(initial=np.inf))


def _ray_distances(triangles: np.ndarray, origin: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """To each of them.

    Seen along the ray, a triangle is hit if it holds the origin. Two that share an edge compute
    the same area for it, so no ray slips between them (Woop, Benthin and Wald, 2013).
    """
    axes = np.linalg.svd(direction[None])[2][1:]  # two that are square to the ray
    flat = ((triangles.reshape(-1, 3) - origin) @ axes.T).reshape(-1, 3, 2)
    x, y = flat[..., 0], flat[..., 1]
    areas = x[:, [1, 2, 0]] * y[:, [2, 0, 1]] - x[:, [2, 0, 1]] * y[:, [1, 2, 0]]
    total = areas.sum(axis=1, keepdims=True)
    inside = ((areas * total >= 0) & (total != 0)).all(axis=1)
    points = np.einsum("tc,tcx->tx", areas[inside] / total[inside], triangles[inside] - origin)
    distances = np.zeros(len(triangles))
    distances[inside] = points @ direction / (direction @ direction)
    return np.where(distances > 0, distances, np.inf)


def _bodies(world: World) -> Iterator[_Body]:
    for (name, index), placed in placed_entries(world).items():
        parts = [placed.shell.triangles, *(part.triangles for part in placed.shell.painted)]
        transform = np.column_stack([placed.turn, placed.position])
        yield _Body(name, (index,), parts, transform[None], placed.bounds[None])
    for props in world.props:
        parts = [part.triangles for part in props.parts]
        yield _Body("prop", props.entries, parts, props.transforms, props.boxes)


def _crosses(boxes: np.ndarray, origin: np.ndarray, direction: np.ndarray) -> np.ndarray:
    slack = np.array([[-1e-3], [1e-3]])  # a lone wall's box has no thickness
    ends = (boxes + slack - origin) / np.where(direction == 0, 1e-30, direction)
    enters, leaves = ends.min(axis=1).max(axis=1), ends.max(axis=1).min(axis=1)
    return leaves >= np.maximum(enters, 0)
