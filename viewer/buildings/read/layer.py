"""A map as its file has it: what every reader of two-dimensional maps gives."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

BROKEN = "with broken coordinates"
NOWHERE = 1e300  # stands for a coordinate that is no number, with which a ring could not close


@dataclass(frozen=True)
class Layer:
    """Single points, lines and polygons in the file's coordinates. They need not be valid."""

    geometry: np.ndarray
    feature: np.ndarray  # of each geometry, its index into `tags`
    tags: list[dict[str, Any]]  # with the id as "@id"
    system: str | None  # the file's name for its coordinate system
    skipped: Counter[str] = field(default_factory=Counter)
    osm: bool = False  # the format itself says that the tags are OpenStreetMap's
