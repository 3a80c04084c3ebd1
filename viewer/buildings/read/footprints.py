"""A map's polygons and their tags to footprints with heights."""

from collections import Counter
from dataclasses import replace

import numpy as np
import shapely

from viewer.buildings.footprints import FORM, Footprints
from viewer.buildings.read.layer import BROKEN
from viewer.buildings.read.tags import CANOPY_THICKNESS

SMALLEST_AREA = 0.01
AREAS_FOR_LEVELS = (30, 120, 300, 700)  # square metres from which a default has 2, 3, 4, 5 levels


def sound_polygons(
    polygon: np.ndarray, feature: np.ndarray, skipped: Counter[str]
) -> tuple[np.ndarray, np.ndarray]:
    """The polygons that can stand, and the feature of each. None is one that lies on no map."""
    polygon, whole = polygon.copy(), ~shapely.is_missing(polygon)
    # A ring that only grazes itself is mended. One that crosses over has no clear inside.
    invalid = np.flatnonzero(whole & ~shapely.is_valid(polygon))
    mended = shapely.make_valid(polygon[invalid], method="structure", keep_collapsed=False)
    crossed = np.zeros(len(polygon), bool)
    hull = shapely.polygons(shapely.get_exterior_ring(polygon[invalid]))
    crossed[invalid] = shapely.area(mended) > 1.1 * shapely.area(hull)
    polygon[invalid] = mended
    sound = whole & ~crossed & (shapely.area(polygon) >= SMALLEST_AREA)
    lost = np.setdiff1d(feature, feature[sound])
    first = np.searchsorted(feature, lost)
    reasons = np.select([~whole, crossed], [BROKEN, "self-intersecting"], "with no area")
    skipped.update(reasons[first].tolist())
    pieces, source = shapely.get_parts(polygon[sound], return_index=True)
    return pieces, feature[sound][source]


def with_heights(
    polygon: np.ndarray, feature: np.ndarray, tags: np.ndarray, default: float | None, storey: float
) -> Footprints:
    bottom, top, usual_levels, use, part, canopy, _ = tags.T
    by_size = np.searchsorted(AREAS_FOR_LEVELS, shapely.area(polygon)) + 1
    guess = default or np.where(np.isnan(usual_levels), by_size, usual_levels) * storey
    guessed = np.isnan(top)
    top = np.where(guessed, np.maximum(guess, np.where(bottom > 0, bottom + storey, 0)), top)
    form = np.zeros(len(polygon), FORM)
    footprints = Footprints(
        polygon, bottom, top, feature, use.astype(int), part > 0, guessed, feature, feature, form
    )
    open_below = (canopy > 0) & (bottom == 0) & (top > 2 * CANOPY_THICKNESS)
    return replace(footprints, bottom=np.where(open_below, top - CANOPY_THICKNESS, bottom))
