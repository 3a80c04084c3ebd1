"""Buildings with the roofs and storeys that their tags state, or that their kind suggests."""

from dataclasses import replace

import numpy as np
import shapely

from viewer.arrays import group_max
from viewer.buildings.footprints import Footprints
from viewer.buildings.mend.parts import arrange
from viewer.buildings.read.tags import CANOPY_THICKNESS, MAX_HEIGHT
from viewer.buildings.rings import Rings
from viewer.buildings.roofs.build import MAX_CORNERS, smoothed
from viewer.buildings.roofs.shapes import WITH_GABLES, Shape, half_width, usual_rise
from viewer.buildings.roofs.slopes import along_the_walls
from viewer.buildings.structure import Structure
from viewer.buildings.tagged.columns import TagColumns
from viewer.buildings.tagged.kinds import Sort
from viewer.buildings.tagged.neighbours import (
    among_blocks,
    as_high_as_neighbours,
    roof_as_neighbours,
)
from viewer.buildings.tagged.stated import UNSTATED, Stated, read_stated
from viewer.scene.schema import Building

_SQUARE_TO_WALLS = 23  # degrees. A compass point, at its coarsest, is good to half of 45
_BOXY = 0.82  # of the rectangle round it, a footprint that fills this has a single ridge
_HOUSE_AREA = 35, 220  # square metres
_STOREY_LIMITS = 0.65, 2.5  # in rooms' heights
_LOWEST_UNDER_EAVES = 0.8  # in rooms' heights. Under it, a survey has counted the attic too


def tagged_footprints(
    footprints: Footprints, tags: TagColumns, building: Building, storey: float
) -> Footprints:
    """Arranged, as by `arrange`. `storey` is the height of a level."""
    stated = read_stated(tags, building.height_property)
    own = stated[footprints.feature]
    if building.default_height is None:
        footprints = as_high_as_neighbours(footprints, own, storey)
    else:
        own = replace(own, has_height=own.has_height | footprints.guessed)
    footprints = _with_storeys(_with_roofs(footprints, own, storey), own, storey)
    footprints = arrange(footprints)

    # A part that is of no kind has that of the whole: a church's tower has no flats.
    sort, whole = stated.sort[footprints.feature], stated.sort[footprints.outline]
    sort = np.where(sort > Sort.UNKNOWN, sort, whole)
    footprints.form["windowless"] = sort >= Sort.CHURCH
    footprints.form["lancets"] = np.isin(sort, (Sort.CHURCH, Sort.TEMPLE))
    if building.default_height is None:
        roof_as_neighbours(footprints, stated[footprints.feature], storey)
    return footprints


def with_levels(structure: Structure, stated: Stated, storey: float) -> Structure:
    """For surveyed solids: the stated storeys up to the eaves, or none in a kind with no rooms."""
    base, walls = structure.buildings["base"], structure.panels
    walls = walls[walls.length >= storey]  # and not those of chimneys
    eaves = group_max(walls.building, walls.eaves - base[walls.building], len(base))
    count = np.floor(np.nan_to_num(stated.levels) + 0.4)
    height = eaves / np.maximum(count, 1)
    believed = (count > 0) & (height >= _LOWEST_UNDER_EAVES * storey)
    height = np.where(believed, np.minimum(height, _STOREY_LIMITS[1] * storey), 0)
    levels = np.column_stack([height, base + count * height])
    windowless = stated.sort >= Sort.CHURCH
    levels[windowless, 0], levels[windowless, 1] = storey, base[windowless]
    return replace(structure, levels=levels)


def _shapes(footprints: Footprints, stated: Stated, storey: float) -> np.ndarray:
    """As stated. Otherwise gabled if other tags imply a pitch, or if it is a house or the like."""
    area, low = shapely.area(footprints.polygon), footprints.top <= 4 * storey
    small = (area >= _HOUSE_AREA[0]) & (area <= _HOUSE_AREA[1]) & (footprints.top <= 2 * storey)
    usual = ((stated.sort == Sort.HOUSE) & low) | np.isin(stated.sort, (Sort.CHURCH, Sort.BARN))
    usual |= (
        (stated.sort == Sort.UNKNOWN)
        & small
        & ~stated.has_height
        & ~among_blocks(footprints, storey)
    )
    usual &= ~footprints.part & (stated.rise != 0) & (stated.pitch != 0)
    implied = (stated.rise > 0) | (stated.roof_levels > 0) | (stated.pitch > 0)
    guess = np.select([usual, implied], [Shape.GABLED, Shape.DECKED], Shape.FLAT)
    shape = np.where(stated.shape == UNSTATED, guess, stated.shape)
    hidden = footprints.top <= footprints.bottom
    return np.where(hidden | (stated.rise == 0), Shape.FLAT, shape)


def _with_roofs(footprints: Footprints, stated: Stated, storey: float) -> Footprints:
    form, bottom, top = footprints.form.copy(), footprints.bottom.copy(), footprints.top.copy()
    form["shape"] = _shapes(footprints, stated, storey)
    attics = (form["shape"] == Shape.FLAT) & ~stated.has_height & (top > bottom)
    top[attics] += np.nan_to_num(stated.roof_levels[attics]) * storey

    rows = np.flatnonzero(form["shape"] != Shape.FLAT)
    shape, stated, polygon = form["shape"][rows], stated[rows], footprints.polygon[rows]
    rings = Rings.of(polygon)
    form["downhill"][rows] = downhill = _downhill(rings, shape, stated)
    run = _runs(polygon, rings, shape, downhill, exact=stated.pitch > 0)
    usual = usual_rise(shape, run)
    rise = np.select(
        [stated.rise > 0, stated.pitch > 0, stated.roof_levels > 0],
        [stated.rise, run * np.tan(np.radians(stated.pitch)), stated.roof_levels * storey],
        np.nan,
    )

    # A stated height includes the roof. An unstated roof takes what the levels leave of it.
    canopy = np.isclose(top - bottom, CANOPY_THICKNESS)[rows]
    height = top[rows] - np.where(canopy, 0, bottom[rows])
    most = np.where(footprints.part[rows], height, height / 2)
    most = np.where(stated.levels > 0, height - stated.levels * storey, most)
    usual = np.where(stated.has_height, np.minimum(usual, np.maximum(most, height / 6)), usual)
    rise = np.where(np.isnan(rise), usual, rise)
    form["rise"][rows] = rise = np.minimum(rise, np.where(stated.has_height, height, MAX_HEIGHT))
    top[rows] -= rise * stated.has_height
    bottom[rows[canopy]] = np.maximum(top[rows[canopy]] - CANOPY_THICKNESS, 0)
    return replace(footprints, form=form, bottom=bottom, top=np.maximum(top, bottom))


def _downhill(rings: Rings, shape: np.ndarray, stated: Stated) -> np.ndarray:
    """As in FORM. A stated direction that is nearly square to the walls is made so."""
    axis = rings.long_axes()
    given = 1j * np.exp(-1j * np.radians(np.nan_to_num(stated.bearing)))
    askew = np.angle((given / axis) ** 4) / 4
    given *= np.exp(-1j * askew * (np.abs(askew) < np.radians(_SQUARE_TO_WALLS)))
    downhill = np.where(stated.across == 1, axis, -1j * axis)
    downhill = np.where(np.isnan(stated.bearing), downhill, given)
    boxy = rings.areas > _BOXY * rings.width(axis) * rings.width(1j * axis)
    boxy &= np.bincount(rings.ring_owner) == 1
    single = boxy | (shape == Shape.SKILLION) | (stated.across == 1) | ~np.isnan(stated.bearing)
    return downhill * (single & np.isin(shape, WITH_GABLES))


def _runs(
    polygon: np.ndarray, rings: Rings, shape: np.ndarray, downhill: np.ndarray, exact: np.ndarray
) -> np.ndarray:
    """The level distance from each roof's eaves to its top."""
    run = half_width(polygon)
    rows = np.flatnonzero(exact & (downhill == 0) & (np.bincount(rings.owner) <= MAX_CORNERS))
    if len(rows):
        found = along_the_walls(Rings.of(smoothed(polygon[rows])), gables=False)[1]
        run[rows] = np.where(found > 0, found, run[rows])
    width = rings.width(downhill)
    return np.where(downhill == 0, run, np.where(shape == Shape.SKILLION, width, width / 2))


def _with_storeys(footprints: Footprints, stated: Stated, storey: float) -> Footprints:
    """Walls too high for their levels are blank above them. Too many levels are not believed."""
    form, flat = footprints.form.copy(), footprints.form["shape"] == Shape.FLAT
    count = np.floor(stated.levels + np.nan_to_num(stated.roof_levels) * flat + 0.4)
    height = (footprints.top - footprints.bottom) / np.maximum(count, 1)
    believed = (count > 0) & (height >= _STOREY_LIMITS[0] * storey)
    form["storey"] = np.where(believed, np.minimum(height, _STOREY_LIMITS[1] * storey), 0)
    form["ceiling"] = np.where(believed, footprints.bottom + count * form["storey"], 0)
    return replace(footprints, form=form)
