"""What every kind of building becomes: triangles, the flat faces they lie in, and room cells.

All of it is in the frame of its `[[building]]` entry: after `scale`, before `rotation` and
`position`. Z is up, and lengths are float64 metres.

A *wall* is a run of `columns` rooms, `storeys` high. A flat wall is one face. A curved wall is
several faces that share its cells, each with an `origin` placed so that the distance along its
`right` axis continues the distance along the wall.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any

import numpy as np

from viewer.arrays import group_sum
from viewer.buildings.plane import plan
from viewer.buildings.surroundings import Surroundings
from viewer.models.model import Painted

if TYPE_CHECKING:
    from viewer.buildings.glass.picking import Glazing
    from viewer.buildings.tagged.fronts import Fronts


class Kind(IntEnum):
    """What a face shows."""

    WALL = 0  # a facade with rooms behind it; masonry outside its cells
    PANE = 1  # modelled glass: rooms, and no facade
    MASONRY = 2
    ROOF = 3
    GROUND = 4


FACE = np.dtype(
    [
        ("kind", "u1"),
        ("building", "i4"),  # index into Shell.buildings
        ("origin", "f8", 3),  # in the face's plane; of a wall, where column 0 and storey 0 start
        ("normal", "f8", 3),  # unit, outward; a wall may lean a little
        ("right", "f8", 2),  # unit and level, as seen from outside; inward is (-y, x)
        ("room_width", "f8"),  # measured along the wall
        ("storey_height", "f8"),
        ("columns", "i4"),  # 0 on faces that have no rooms
        ("storeys", "i4"),
        ("first_cell", "i4"),  # cells[first_cell + column + storey * storey_stride]
        ("storey_stride", "i4"),  # `columns`, or 0 where all storeys are alike
        ("glass", "i4"),  # of a pane: its material, as an index into Shell.glass_names
    ]
)
"""Heights along a wall are measured in Z from `origin`. Storey 0 is the building's lowest.

Masonry whose `glass` is 1 is dark glazing with nothing behind it, as in a church."""

CELL = np.dtype(
    [
        ("start", "f8", 2),  # in plan, the left end of the room's straight front, at origin's Z
        ("right", "f8", 2),  # unit, along that front: the chord, where the wall curves
        ("width", "f4"),  # of that front
        ("depth", "f4"),  # how deep a room fits here; 0 leaves the cell masonry
        ("room", "i4"),  # plus the storey: this room's number within its building, from 0
        ("turn", "u1"),  # which side of the room this wall is: 0 front, 1 right, 2 back, 3 left
        ("open", "u1"),  # its other sides that are outer walls: 2 right, 4 back, 8 left
    ]
)
"""A room that is open on another side is a corner room. Its cells on the different walls have
the same `room`, and its `depth` is exact: the `width` of its cell on the next wall. Its front is
the wall with `turn` 0; the next wall to the right, around the corner, has `turn` 1.
`open` is as seen from outside through the cell's own wall."""

BUILDING = np.dtype(
    [
        ("base", "f8"),  # Z of storey 0's floor
        ("height", "f8"),
        ("rooms", "i8"),  # every room number is below this
        ("family", "i4"),  # the parts of one building share this, and so its style
        ("raised", "?"),  # starts above street level, as a building part may
        ("use", "u1"),  # index into USES
        ("feature", "i4"),  # index into Shell.features, if it has any
        ("outline", "i4"),  # the same, of the whole building that this is a part of
    ]
)

USES = (None, "home", "office", "shop")
"""What a building's file says it is for, if anything."""


@dataclass(frozen=True)
class Shell:
    """The outside of one or many buildings."""

    triangles: np.ndarray  # (T, 3, 3), anticlockwise from outside
    face: np.ndarray  # (T,) index into `faces`
    faces: np.ndarray  # of FACE
    cells: np.ndarray  # of CELL
    buildings: np.ndarray  # of BUILDING
    painted: tuple[Painted, ...] = ()
    glass_names: tuple[str, ...] = ()
    glazing: "Glazing | None" = None  # of a model or a CityJSON file: see glass/picking.py
    features: Sequence[dict[str, Any]] = ()  # the tags in a city's file, with the id as "@id"
    looks: np.ndarray | None = None  # of tagged.looks.LOOK. These two: of a map, in version 2
    fronts: "Fronts | None" = None
    surroundings: Surroundings = field(default_factory=Surroundings)
    # Of a map of the Earth: the longitude and latitude of (0, 0), or the name of its own grid.
    anchor: tuple[float, float] | str | None = None
    credits: tuple[str, ...] = ()  # whom a map's data comes from, where that can be told

    def places(self) -> np.ndarray:
        """Roughly where each building is, as a point in plan: the mean of its faces' origins."""
        count, owner = len(self.buildings), self.faces["building"]
        total = group_sum(owner, plan(self.faces["origin"]), count)
        return total / np.bincount(owner, minlength=count).clip(1)
