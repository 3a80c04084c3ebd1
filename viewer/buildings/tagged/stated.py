"""What each feature's tags say of its roof and its levels."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from viewer.arrays import Rows
from viewer.buildings.read import tags as keys
from viewer.buildings.read.tags import MAX_HEIGHT, largest
from viewer.buildings.roofs.shapes import Shape
from viewer.buildings.tagged.columns import TagColumns, by_word
from viewer.buildings.tagged.kinds import sorts
from viewer.units import parse_length, parse_number

UNSTATED = -1
_SHAPES = by_word(
    {
        Shape.FLAT: "flat",
        Shape.SKILLION: "skillion lean_to shed monopitch",
        Shape.GABLED: "gabled gable pitched crosspitched gabled_height_moved",
        Shape.HALF_HIPPED: "half_hipped side_half_hipped hipped_and_gabled",
        Shape.SALTBOX: "saltbox",
        Shape.GAMBREL: "gambrel double_saltbox",
        Shape.ROUND: "round barrel arched",
        Shape.HIPPED: "hipped hip side_hipped",
        Shape.MANSARD: "mansard quadruple_saltbox",
        Shape.PYRAMIDAL: "pyramidal pyramid cone conical spire",
        Shape.DOME: "dome spherical",
        Shape.ONION: "onion",
    }
)
_COMPASS = "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw"
_BEARINGS = {point: 22.5 * index for index, point in enumerate(_COMPASS.split())}


@dataclass(frozen=True)
class Stated(Rows):
    """A number that is not stated is NaN."""

    sort: np.ndarray
    has_height: np.ndarray  # which then includes the roof; levels do not
    levels: np.ndarray  # above its own bottom
    shape: np.ndarray
    rise: np.ndarray
    roof_levels: np.ndarray
    pitch: np.ndarray
    bearing: np.ndarray  # in which the roof falls
    across: np.ndarray  # 1 if the ridge lies across its length, 0 if along
    year: np.ndarray


def read_stated(tags: TagColumns, height_property: str | None) -> Stated:
    def measure(names: tuple[str, ...], parse: Callable[[str], float], most: float) -> np.ndarray:
        def value(text: str) -> float:
            number = largest(text.removesuffix("°"), parse)
            return number if 0 <= number <= most else math.nan

        return tags.numbers(names, value)

    named = (height_property or "").strip().lower()
    levels = measure(keys.LEVELS, parse_number, MAX_HEIGHT)
    skipped = np.nan_to_num(measure(keys.MIN_LEVEL, parse_number, MAX_HEIGHT))
    return Stated(
        sort=sorts(tags),
        has_height=measure((named, *keys.HEIGHT), parse_length, MAX_HEIGHT) > 0,
        levels=np.where(levels > skipped, levels - skipped, levels),
        shape=roof_shapes(tags),
        rise=measure(("roof:height",) * (named != "roof:height"), parse_length, MAX_HEIGHT),
        roof_levels=measure(("roof:levels",), parse_number, 100),
        pitch=measure(("roof:angle",), parse_number, 88),
        bearing=tags.numbers(("roof:direction", "roof:slope:direction"), _bearing),
        across=tags.coded(("roof:orientation",), {"along": 0, "across": 1}, UNSTATED),
        year=years(tags),
    )


def roof_shapes(tags: TagColumns) -> np.ndarray:
    return tags.coded(("roof:shape", "building:roof:shape"), _SHAPES, UNSTATED)


def years(tags: TagColumns) -> np.ndarray:
    """The first in a date such as "1890s" or "before 1905..1908", or NaN."""

    def year(text: str) -> float:
        found = re.search(r"(?<!\d)[12]\d{3}(?!\d)", text)
        return float(found[0]) if found else math.nan

    return tags.numbers(("start_date", "building:start_date", "yearofconstruction"), year)


def _bearing(text: str) -> float:
    for word in ("north", "east", "south", "west"):
        text = text.replace(word, word[0])
    degrees = _BEARINGS.get(text.replace("-", "").replace(" ", ""))
    try:
        degrees = parse_number(text.removesuffix("°")) if degrees is None else degrees
    except ValueError:
        return math.nan
    return degrees if abs(degrees) <= 720 else math.nan
