"""What a city's coordinates mean: degrees, a named grid, or metres that lie nowhere."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from viewer.errors import InputError

if TYPE_CHECKING:
    from pyproj import CRS

# No ordinary building is 0.02 degrees (2 km) across, and none is 0.02 m.
WIDEST_IN_DEGREES = 0.02
_CODE = re.compile(r"(?:(EPSG|ESRI)[:/]+(?:[\d.]+[:/]+)?|^)(\d{4,6})(?:\+(\d{4,6}))?\b", re.I)
_WGS84 = re.compile(r"\b(CRS:?84h?|WGS ?84)$", re.I)


@dataclass(frozen=True)
class System:
    crs: "CRS | None" = None  # degrees without one are on WGS 84
    in_degrees: bool = False
    doubt: str = ""  # how the file's own word was set aside, for a warning

    @property
    def is_on_earth(self) -> bool:
        return self.in_degrees or (self.crs is not None and self.crs.is_projected)

    @property
    def unit(self) -> float:
        """Metres in a unit of X and Y, of a grid."""
        is_grid = self.crs is not None and not self.in_degrees
        return self.crs.axis_info[0].unit_conversion_factor if self.crs and is_grid else 1.0

    @property
    def height_unit(self) -> float:
        """Metres in a unit of Z."""
        axes = self.crs.axis_info if self.crs else []
        return axes[2].unit_conversion_factor if len(axes) > 2 else self.unit

    def degrees(self, points: np.ndarray, *, inverse: bool = False) -> np.ndarray:
        """Longitude and latitude on WGS 84 from the file's X and Y, or the other way."""
        if self.crs is None:
            return points
        pair = ("EPSG:4326", self.crs) if inverse else (self.crs, "EPSG:4326")
        return transformed(points, *pair)


def find_system(
    name: "str | CRS | None", bounds: np.ndarray, *, is_geojson: bool = False
) -> System:
    """`bounds` has a row for each building. Their size outweighs a name that cannot be true.

    Only in GeoJSON does no name mean degrees.
    """
    width, depth = (bounds[:, 2:] - bounds[:, :2]).T
    sizes = np.maximum(np.minimum(width, np.abs(360 - width)), depth)  # across the date line
    sound = np.isfinite(sizes) & (sizes > 0)
    is_tiny = sound.any() and np.quantile(sizes[sound], 0.4, method="lower") < WIDEST_IN_DEGREES
    corners, crs = np.abs(bounds[sound, :2]), named(name)
    says_degrees = crs.is_geographic if crs else bool(_WGS84.search(str(name).strip()))
    label = f'its coordinate system "{crs.name if crs else name!s:.80}"'
    if is_tiny and (corners <= (360, 90)).all(axis=1).any():
        if says_degrees or (is_geojson and not name):
            return System(crs, in_degrees=True)
        label = label if name else "naming no coordinate system"
        return System(None, True, f"read as degrees by the size of its buildings, despite {label}")
    if is_tiny and (corners <= (90, 180)).all():
        raise InputError("has latitudes beyond 90 degrees; write longitude first, then latitude")
    if says_degrees and sound.any():
        return System(doubt=f"read as metres by the size of its buildings, despite {label}")
    if crs and (says_degrees or crs.is_projected or crs.is_engineering):
        return System(crs, says_degrees)
    return System(doubt=f"read as metres, as {label} is not a known grid" if name else "")


def named(name: "str | CRS | None") -> "CRS | None":
    """Of text, only a code is looked up: a full definition could name files."""
    if not isinstance(name, str):
        return name
    if not (found := _CODE.findall(name.strip())):
        return None
    from pyproj import CRS
    from pyproj.exceptions import CRSError

    authority, code, height = found[0]
    height = height or (found[1][1] if len(found) > 1 else "")
    code = "3857" if code == "900913" else code
    # ESRI's codes are often written as EPSG's. The two ranges do not overlap.
    for each in (authority.upper() or "EPSG", "ESRI"):
        with contextlib.suppress(CRSError):
            return CRS(f"{each}:{code}+{height}" if height else f"{each}:{code}")
    return None


def north_first(points: np.ndarray, name: str | None) -> bool | None:
    """Whether points are (north, east), or None if they could as well be (east, north).

    Many systems name north first, and only some programs obey them. The order that puts the city
    in the part of the world which the system covers is the file's.
    """
    crs = named(name)
    if crs is None or crs.area_of_use is None or crs.axis_info[0].direction != "north":
        return False
    from pyproj import Proj

    middle = np.median(points, axis=0)
    x, y = np.array([middle, middle[::-1]]).T
    longitude, latitude = Proj(crs)(x, y, inverse=True) if crs.is_projected else (x, y)
    west, south, east, north = crs.area_of_use.bounds
    past_west, before_east = longitude >= west, longitude <= east
    between = past_west & before_east if west < east else past_west | before_east  # the date line
    as_written, swapped = between & (latitude >= south) & (latitude <= north)
    return None if as_written and swapped else bool(swapped)


def transformed(points: np.ndarray, source: "str | CRS", target: "str | CRS") -> np.ndarray:
    """East comes first in both. What has no place in the target is infinite."""
    from pyproj import Transformer
    from pyproj.exceptions import ProjError

    try:
        with _offline():
            change = Transformer.from_crs(source, target, always_xy=True)
            return np.column_stack(change.transform(*points.T))
    except ProjError:
        raise InputError("its coordinate system cannot be converted; export it as WGS 84") from None


@contextlib.contextmanager
def _offline() -> Iterator[None]:
    """PROJ downloads the grids of datum shifts, if its environment allows that."""
    from pyproj import network

    allowed = network.is_network_enabled()
    network.set_network_enabled(False)
    try:
        yield
    finally:
        network.set_network_enabled(allowed)
