"""What a reader of cities is asked, and what it gives."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from viewer.buildings.footprints import Footprints
from viewer.buildings.surroundings import Surroundings
from viewer.scene.schema import Building

if TYPE_CHECKING:
    from viewer.buildings.read.cityjson import CityTriangles

Origin = tuple[float, float]  # longitude and latitude
Box = tuple[float, float, float, float]  # west, south, east and north


@dataclass(frozen=True)
class Request:
    path: Path
    building: Building
    storey: float  # the height of a level
    version: int  # the scene's
    origin: Origin | None


@dataclass(frozen=True)
class City:
    """In metres. Only the surroundings are scaled yet. The last four are as in `Shell`."""

    shapes: "Footprints | CityTriangles"
    features: list[dict[str, Any]]
    surroundings: Surroundings
    anchor: Origin | str | None
    credits: tuple[str, ...]
