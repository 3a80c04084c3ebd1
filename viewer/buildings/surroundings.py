"""What a map has besides its buildings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True, eq=False)
class Mapped:
    """Valid 2D shapely geometries, none of them multi-part, and the tags of each.

    Tags are spelt as in OpenStreetMap, whatever the file: keys are lower case, and values are
    text. The pieces of one feature share one dict.
    """

    geometry: np.ndarray = field(default_factory=lambda: np.empty(0, object))
    tags: Sequence[dict[str, str]] = ()

    def __len__(self) -> int:
        return len(self.geometry)


@dataclass(frozen=True, eq=False)
class Surroundings:
    """In the frame of the shell's triangles. `read/kinds.py` lists what is kept.

    Tunnels and other things underground are here too, with the tags that say so.
    """

    lines: Mapped = field(default_factory=Mapped)  # roads, paths, rails, streams, rows of trees
    areas: Mapped = field(default_factory=Mapped)  # water, land use, parks, squares, road surfaces
    points: Mapped = field(default_factory=Mapped)  # trees, lamps, crossings, shops, entrances
