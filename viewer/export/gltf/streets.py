"""The ground as one picture with its markings on top, and its trees and lamp posts as props."""

import numpy as np

from viewer.arrays import ceil, ranges
from viewer.buildings.plane import lifted, xy
from viewer.models.model import ModelMaterial, Painted, Texture
from viewer.scene.schema import Ground
from viewer.world.fitted import Fitted
from viewer.world.props import Props
from viewer.world.records import DASH, PAINT_ALBEDO, Shape
from viewer.world.streets import cover
from viewer.world.streets.edges import Edges
from viewer.world.streets.raster import Grid

_TEXEL = 0.25  # metres, until the picture is as large as glTF's viewers all take
_LARGEST = 4096
_LIFT = 0.02  # metres, of paint over the ground, so that the two do not flicker
_QUAD = np.array([[0, 1, 2], [0, 2, 3]])


def street_props(fitted: Fitted, ground: Ground) -> list[Props]:
    """Nothing where the ground is plain. They are placed in the scene."""

    def props(name: str, parts: list[Painted], transforms: np.ndarray) -> Props:
        in_scene = transforms + np.insert(np.zeros((3, 3)), 3, fitted.origin, axis=1)
        return Props(name, tuple(parts), in_scene, np.zeros((0, 2, 3)), ())

    if not (ground.visible and len(fitted.streets.layout.edges)):
        return []
    level, paint = fitted.uniforms["ground_level"], _markings(fitted.streets.layout.edges)
    white = ModelMaterial("road_markings", (*[PAINT_ALBEDO] * 3, 1))
    parts = [
        _ground(fitted, ground, level),
        *[_flat(paint, level + _LIFT, white)] * bool(len(paint)),
    ]
    return [
        props("ground", parts, np.eye(3, 4)[None]),
        *(
            props(each.name, [each.parts[each.exported_level]], each.transforms)
            for each in fitted.streets.planted
        ),
    ]


def _ground(fitted: Fitted, ground: Ground, level: float) -> Painted:
    layout = fitted.streets.layout
    low, metres = layout.plan.grid.low, layout.plan.grid.step * layout.plan.grid.columns
    side = min(int(2 ** np.ceil(np.log2(metres / _TEXEL))), _LARGEST)
    covers = cover.covers(layout.edges, Grid(low, metres / side, side, side))
    picture = Texture(cover.colored(covers, layout.paving, ground), wrap=("clamp", "clamp"))
    (west, south), (east, north) = layout.box
    corners = np.array([[west, east, east, west]]) + 1j * np.array([south, south, north, north])
    material = ModelMaterial("ground", (1, 1, 1, 1), base_color_map=picture)
    return _flat(corners, level, material, (corners - low) / metres)


def _flat(
    quads: np.ndarray, level: float, material: ModelMaterial, uv: np.ndarray | None = None
) -> Painted:
    """`quads` is (N, 4), anticlockwise."""
    plan, uv = (each[:, _QUAD].reshape(-1, 3) for each in (quads, 0 * quads if uv is None else uv))
    return Painted(
        lifted(plan, level),
        np.broadcast_to(np.array([0, 0, 1], np.float32), (*plan.shape, 3)),
        xy(uv)[:, :, None].repeat(2, axis=2).astype(np.float32),
        np.ones((*plan.shape, 4), np.float32),
        material,
    )


def _markings(edges: Edges) -> np.ndarray:
    """(N, 4): the stripes of crossings and the dashes between lanes, as in street.glsl."""
    crossings = edges[edges.shape == Shape.CROSSING]
    most = ceil(crossings.length / 2 - 0.5)
    row, number = ranges(1 - most, most)
    middle = crossings.length[row] / 2 + number
    stripes = _strips(crossings[row], middle - 0.25, middle + 0.25, 0, crossings.half_width[row])

    roads = edges[edges.shape == Shape.ROAD]
    row, line = ranges(1, roads.lanes)
    roads, (dash, period) = roads[row], DASH
    aside, end = (
        (2 * line / roads.lanes - 1) * roads.half_width,
        np.minimum(roads.length, roads.until),
    )
    first = ceil(np.maximum((roads.since - dash) / period, 0))
    row, number = ranges(first, ceil((roads.since + end) / period))
    start = number * period - roads.since[row]
    dashes = _strips(roads[row], start.clip(0), (start + dash).clip(0, end[row]), aside[row], 0.065)
    quads = np.concatenate([stripes, dashes])
    return quads[abs(quads[:, 1] - quads[:, 0]) > 0.01]


def _strips(
    edges: Edges,
    start: np.ndarray,
    end: np.ndarray,
    aside: np.ndarray | float,
    half: np.ndarray | float,
) -> np.ndarray:
    right, left, end = 1j * (aside - half), 1j * (aside + half), np.maximum(start, end)
    corners = np.column_stack([start + right, end + right, end + left, start + left])
    return edges.start[:, None] + corners * edges.heading[:, None]
