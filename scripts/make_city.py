"""Write the footprints of the bundled scene `city`: python scripts/make_city.py [OUT]"""

import json
import math
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import shapely
from shapely import Polygon

OUT = Path(__file__).parents[1] / "viewer" / "scene" / "bundled" / "city.geojson"
SEED = 11
# These two agree with [ground] in city.toml.
BLOCK = (96, 72)
STREET = 12
PAVEMENT = 3.5
STOREY = 3.4  # the height in city.toml's room_size
BLOCKS = (5, 6)  # each way from the origin
RADIUS = 470
PLAZAS = {(0, -2), (-2, 1)}
LANDMARKS = {(-1, 0): ("setbacks", 58), (0, 0): ("round", 47), (1, -1): ("chamfered", 39)}


@dataclass(frozen=True)
class Part:
    """A footprint between two storeys."""

    shape: Polygon
    bottom: float
    top: float


Design = tuple[str, list[Part]]
"""A building's kind, as OpenStreetMap names it, and its parts."""


class Town:
    def __init__(self, seed: int) -> None:
        # Only random() gives the same numbers in every version of Python.
        self.chance = random.Random(seed).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.chance()

    def whole(self, low: int, high: int) -> int:
        return int(self.between(low, high + 1))

    def designs(self) -> Iterator[Design]:
        margin = STREET / 2 + PAVEMENT
        for row in range(-BLOCKS[1], BLOCKS[1]):
            for column in range(-BLOCKS[0], BLOCKS[0]):
                x, y = column * BLOCK[0], row * BLOCK[1]
                plot = shapely.box(x, y, x + BLOCK[0], y + BLOCK[1])
                if math.hypot(*plot.centroid.coords[0]) < RADIUS * self.between(0.9, 1.05):
                    yield from self.block(inset(plot, margin), (column, row))

    def block(self, plot: Polygon, place: tuple[int, int]) -> Iterator[Design]:
        distance = math.hypot(*plot.centroid.coords[0])
        peak = math.exp(-((distance / 215) ** 2))
        if place in PLAZAS:
            pavilion = split(split(plot, 0, 0.22)[0], 1, 0.7)[1]
            yield "retail", [Part(pavilion, 0, 1)]
        elif place in LANDMARKS:
            style, storeys = LANDMARKS[place]
            lot, rest = split(plot, 0, 0.66)
            yield self.tower(lot, storeys, style)
            for half in split(rest, 1, 0.5):
                yield self.midrise(half, self.whole(6, 13))
        elif self.chance() < 1.7 * peak:
            yield from self.downtown(plot, peak)
        elif self.chance() < 0.2:
            yield self.courtyard(plot, self.whole(4, 6) + round(6 * peak))
        else:
            yield from self.rows(plot, 3 + round(16 * peak + 2 * (distance < 380)))

    def downtown(self, plot: Polygon, peak: float) -> Iterator[Design]:
        halves = split(plot, 0, self.between(0.42, 0.58))
        tall = self.whole(0, 1)
        for index, lot in enumerate(halves):
            if index == tall or self.chance() < 0.45 * peak:
                styles = ("setbacks", "setbacks", "slab", "chamfered", "round", "ell", "cross")
                storeys = round((12 + 27 * peak) * self.between(0.6, 1.15))
                yield self.tower(lot, storeys, styles[self.whole(0, len(styles) - 1)])
            else:
                for half in split(lot, 1, self.between(0.4, 0.6)):
                    yield self.midrise(half, round((6 + 9 * peak) * self.between(0.6, 1.3)))

    def tower(self, lot: Polygon, storeys: int, style: str) -> Design:
        podium = self.whole(3, 6)
        west, south, east, north = lot.bounds
        side = min(east - west, north - south) - 7
        x, y = lot.centroid.coords[0]
        square = shapely.box(x - side / 2, y - side / 2, x + side / 2, y + side / 2)
        shaft = {
            "setbacks": inset(lot, 3),
            "slab": shapely.box(x - side / 3, south + 3, x + side / 3, north - 3),
            "chamfered": square.buffer(-5).buffer(5, join_style="bevel"),
            "round": lot.centroid.buffer(side / 2, quad_segs=12),
            "ell": without_corner(inset(lot, 3), self.whole(0, 3), 0.45),
            "cross": notched(inset(lot, 3), 4.5),
        }[style]
        shares = {"setbacks": (0.5, 0.72, 0.88, 1), "slab": (1,), "ell": (1,)}.get(style, (0.88, 1))
        parts = [Part(lot, 0, podium)]
        for share in shares:
            top = max(round(storeys * share), parts[-1].top + 2)
            parts.append(Part(shaft, parts[-1].top, top))
            shaft = inset(shaft, 3)
            if shaft.area < 110:
                break
        if storeys > 50:
            mast = lot.centroid.buffer(0.5, quad_segs=1)
            crown, top = inset(parts[-1].shape, 4.5), parts[-1].top
            return "office", [*parts, Part(crown, top, top + 3), Part(mast, top + 3, top + 11)]
        return "office" if self.chance() < 0.65 else "apartments", self.with_plant(parts)

    def midrise(self, lot: Polygon, storeys: int) -> Design:
        parts = [Part(lot, 0, storeys)]
        if storeys > 7 and self.chance() < 0.5:
            parts = [Part(lot, 0, storeys - 2), Part(inset(lot, 2.5), storeys - 2, storeys)]
        return "office" if self.chance() < 0.4 else "apartments", self.with_plant(parts)

    def courtyard(self, plot: Polygon, storeys: int) -> Design:
        ring = plot.buffer(-4).buffer(4, join_style="bevel").difference(inset(plot, 13))
        return "apartments", self.with_plant([Part(ring, 0, storeys)])

    def rows(self, plot: Polygon, storeys: int) -> Iterator[Design]:
        """Two terraces, back to back across their yards."""
        west, south, east, north = plot.bounds
        for front, inward in ((south, 1), (north, -1)):
            left = west
            while left < east:
                right = left + 4 * self.whole(3, 6)
                right = east if east - right < 11 else right
                depth = 22 if left == west or right == east else self.whole(13, 19)
                lot = shapely.box(left, front, right, front + inward * depth)
                parts = [Part(lot, 0, max(2, round(storeys * self.between(0.65, 1.35))))]
                yield "apartments", self.with_plant(parts) if self.chance() < 0.6 else parts
                left = right

    def with_plant(self, parts: list[Part]) -> list[Part]:
        """Add lift heads and air handlers, too low to have rooms."""
        roof, boxes = parts[-1], list[Polygon]()
        west, south, east, north = roof.shape.bounds
        for _ in range(6):
            x, y = round(self.between(west, east)), round(self.between(south, north))
            box = shapely.box(x, y, x + self.whole(2, 7), y + self.whole(2, 5))
            free = not any(box.distance(other) < 1 for other in boxes)
            if (
                free
                and len(boxes) < 1 + roof.shape.area // 400
                and inset(roof.shape, 1).covers(box)
            ):
                boxes.append(box)
        return parts + [Part(box, roof.top, roof.top + self.between(0.3, 0.48)) for box in boxes]


def inset(shape: Polygon, distance: float) -> Polygon:
    return shape.buffer(-distance, join_style="mitre")


def split(lot: Polygon, axis: int, share: float) -> tuple[Polygon, Polygon]:
    first, second = list(lot.bounds), list(lot.bounds)
    first[axis + 2] = second[axis] = round(first[axis] + share * (first[axis + 2] - first[axis]))
    return shapely.box(*first), shapely.box(*second)


def without_corner(shape: Polygon, corner: int, share: float) -> Polygon:
    size = share * math.sqrt(shape.area)
    return shape.difference(
        shapely.Point(shape.exterior.coords[corner]).buffer(size, cap_style="square")
    )


def notched(shape: Polygon, size: float) -> Polygon:
    return shape.difference(
        shapely.MultiPoint(shape.exterior.coords).buffer(size, cap_style="square")
    )


def number(value: float) -> float:
    return int(value) if round(value, 2) == int(value) else round(value, 2)


def feature(kind: str, part: Part, *, first: bool) -> dict[str, Any]:
    """Upper parts lie within the first, and that makes them one building."""
    shape = shapely.orient_polygons(shapely.normalize(part.shape))
    rings = [[[number(x), number(y)] for x, y in ring.coords] for ring in shapely.get_rings(shape)]
    properties: dict[str, Any] = {"building:part": kind, "height": number(part.top * STOREY)}
    if not first:
        properties["min_height"] = number(part.bottom * STOREY)
    geometry = {"type": "Polygon", "coordinates": rings}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def city_text(seed: int = SEED) -> str:
    lines = [
        json.dumps(feature(kind, part, first=index == 0), separators=(",", ":"))
        for kind, parts in Town(seed).designs()
        for index, part in enumerate(parts)
    ]
    return '{"type":"FeatureCollection","features":[\n' + ",\n".join(lines) + "\n]}\n"


if __name__ == "__main__":
    Path(sys.argv[1] if len(sys.argv) > 1 else OUT).write_text(city_text(), newline="\n")
