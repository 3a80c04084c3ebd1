"""What the ground of version 1 was drawn from: a grid of streets, and a plan of the buildings."""

from typing import Any

import numpy as np

from viewer.texels import Picture
from viewer.world.outdoors.skyline import Square, skyline
from viewer.world.placing import extent
from viewer.world.site import standing_triangles
from viewer.world.world import World

_MARGIN = 90.0  # metres of ground around the buildings that know of them
_SIDE = 1024


def old_ground(world: World) -> dict[str, Any]:
    ground, bounds = world.scene.ground, _bounds(world)
    block, middle = np.array(ground.block or (1, 1)), bounds.mean(axis=0)[:2]
    low, high = bounds[:, :2] / block
    return {
        "streets": (*ground.block, ground.street) if ground.block else (1.0, 1.0, 0.0),
        "ground_origin": middle % block if ground.block else (0.0, 0.0),
        # The lowest and highest corner of the street blocks that hold the buildings.
        "town": (np.array([np.floor(low), np.ceil(high)]) * block - middle).ravel(),
        "plan_from_scene": (*[1 / _plan_width(world)] * 2, 0.5, 0.5),
    }


def old_plan(world: World) -> Picture:
    """White where a building stands."""
    assert world.fitted
    width, below = _plan_width(world), world.fitted.uniforms["ground_level"] - 1
    triangles = standing_triangles(world.fitted.site, [grid.placed for grid in world.grids])
    heights, _ = skyline(triangles, Square(np.full(2, -width / 2), _SIDE, width / _SIDE), below)
    built = heights[: _SIDE**2].reshape(_SIDE, _SIDE, 1) > 0
    return Picture(built.repeat(4, axis=2).astype(np.float32), repeats_up=False)


def _bounds(world: World) -> np.ndarray:
    assert world.fitted
    return extent(np.array([each.bounds for each in world.fitted.buildings] or [world.bounds]))


def _plan_width(world: World) -> float:
    return float(1.05 * np.ptp(_bounds(world), axis=0).max() + 2 * _MARGIN)
