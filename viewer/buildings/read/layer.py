"""A map as its file has it: what every reader of two-dimensional maps gives."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from pyproj import CRS

BROKEN = "with broken coordinates"
NOWHERE = 1e300  # stands for a coordinate that is no number, with which a ring could not close
MAX_FEATURES = 1_500_000
TOO_MANY = f"has over {MAX_FEATURES:,} features; choose a part of it with `crop`"


@dataclass(frozen=True)
class Layer:
    """Single points, lines and polygons in the file's coordinates. They need not be valid."""

    geometry: np.ndarray
    feature: np.ndarray  # of each geometry, its index into `tags`
    tags: list[dict[str, Any]]  # with the id as "@id", and any named layer's kind as "@layer"
    system: "str | CRS | None"  # the coordinate system that the file names
    skipped: Counter[str] = field(default_factory=Counter)
    osm: bool = False  # the format itself says that the tags are OpenStreetMap's
    notice: str = ""  # what the file says of its copyright
    uncropped: np.ndarray | None = None  # bounds of all that the file has, if only a part was read

    @property
    def credits_osm(self) -> bool:
        return self.osm or "openstreetmap" in self.notice.lower()
