"""Building parts and overlapping footprints, arranged so that no two walls coincide."""

from dataclasses import replace

import numpy as np
import shapely

from viewer.arrays import components, group_best, group_max, label_count
from viewer.buildings.footprints import Footprints
from viewer.buildings.mend.piles import near_pairs

SLIVER = 0.15  # metres: what is left of a footprint must be twice as wide as this
MOSTLY = 0.9
GRAZING = 0.02  # surveyed neighbours overlap by this share of their area, and are left alone


def arrange(footprints: Footprints) -> Footprints:
    """Let parts replace their outlines, join them into families, and remove overlaps."""
    one, other, shared = _overlaps(footprints)
    area = shapely.area(footprints.polygon)
    within = shared > 0.5 * area[one]
    count = label_count(footprints.family)
    kin = within & (footprints.part[one] | (shared > MOSTLY * area[one]))
    family = components(count, footprints.family[one[kin]], footprints.family[other[kin]])
    family = family[footprints.family]
    known_use = group_max(family, footprints.use, count)[family].astype(int)
    use = np.where(footprints.use > 0, footprints.use, known_use)
    whole = footprints.feature[group_best(family, count, ~footprints.part, area)[family]]
    outline = np.where(footprints.part, whole, footprints.feature)
    footprints = replace(footprints, family=family, use=use, outline=outline)

    inside = within & footprints.part[one] & ~footprints.part[other]
    footprints = _replace_outlines(footprints, one[inside], other[inside])
    footprints = _separate(footprints, one, other)
    pieces, source = shapely.get_parts(footprints.polygon, return_index=True)
    footprints = replace(footprints[source], polygon=pieces)
    tall = footprints.top + footprints.form["rise"] > footprints.bottom
    footprints = footprints[(shapely.area(pieces) > 0) & tall]
    return replace(footprints, family=np.unique(footprints.family, return_inverse=True)[1])


def _overlaps(footprints: Footprints) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each pair that overlaps, both ways round, and the area that it shares."""
    polygon, (one, other) = footprints.polygon, near_pairs(footprints)
    area, bounds = shapely.area(polygon), shapely.bounds(polygon)
    least = GRAZING * np.minimum(area[one], area[other])
    low = np.maximum(bounds[one, :2], bounds[other, :2])
    likely = (np.minimum(bounds[one, 2:], bounds[other, 2:]) - low).prod(axis=1) > least
    one, other, least = one[likely], other[likely], least[likely]
    likely = shapely.relate_pattern(polygon[one], polygon[other], "T********")
    one, other, least = one[likely], other[likely], least[likely]
    shared = shapely.area(shapely.intersection(polygon[one], polygon[other]))
    one, other, shared = one[shared > least], other[shared > least], shared[shared > least]
    return np.append(one, other), np.append(other, one), np.tile(shared, 2)


def _groups(key: np.ndarray, values: np.ndarray) -> list[tuple[int, np.ndarray]]:
    order = np.argsort(key, kind="stable")
    keys, first = np.unique(key[order], return_index=True)
    return list(zip(keys.tolist(), np.split(values[order], first[1:]), strict=False))


def _without(polygon: shapely.Geometry, others: np.ndarray) -> shapely.Geometry:
    rest = polygon.difference(shapely.union_all(others))
    with np.errstate(divide="ignore", invalid="ignore"):  # in GEOS, on edges of no length
        return rest.buffer(-SLIVER, join_style="mitre").buffer(SLIVER, join_style="mitre")


def _replace_outlines(footprints: Footprints, part: np.ndarray, outline: np.ndarray) -> Footprints:
    """An outline stays only where its parts leave it, or under parts that would hang in the air."""
    polygon, top = footprints.polygon.copy(), footprints.top.copy()
    bottom, form = footprints.bottom, footprints.form.copy()
    inherits = footprints.guessed[part] & (top[outline] > bottom[part])
    top[part[inherits]] = top[outline[inherits]]
    for index, parts in _groups(outline, part):
        standing = parts[bottom[parts] <= bottom[index]]
        covered = _without(polygon[index], polygon[parts]).area < (1 - MOSTLY) * polygon[index].area
        if covered:
            top[index], form["shape"][index], form["rise"][index] = bottom[parts].min(), 0, 0
        elif len(standing):
            polygon[index] = _without(polygon[index], polygon[standing])
    return replace(footprints, polygon=polygon, top=top, form=form)


def _separate(footprints: Footprints, low: np.ndarray, high: np.ndarray) -> Footprints:
    """Stand a tower on the podium that it is within; else cut it out of the lower building."""
    polygon, bottom, top = footprints.polygon.copy(), footprints.bottom.copy(), footprints.top
    area = shapely.area(polygon)
    rank = np.argsort(np.lexsort((area, top)))
    clash = (rank[low] < rank[high]) & (top[low] > np.maximum(bottom[low], bottom[high]))
    low, high = low[clash], high[clash]
    shared = shapely.area(shapely.intersection(polygon[low], polygon[high]))
    stands = (shared > 0.99 * area[high]) & (bottom[low] <= bottom[high])
    best = group_best(high[stands], len(top), top[low[stands]])
    bottom[best >= 0] = top[low[stands][best[best >= 0]]]
    cuts = (shared > GRAZING * np.minimum(area[low], area[high])) & (bottom[high] <= bottom[low])
    # A dome or a dormer within a building keeps its roof, which may show above the other's.
    peak = top + footprints.form["rise"]
    shows = cuts & (shared > 0.99 * area[low]) & (peak[low] > top[high])
    bottom[low[shows]] = top[low[shows]]
    cuts &= ~shows
    for index, towers in _groups(low[cuts], high[cuts]):
        polygon[index] = _without(polygon[index], footprints.polygon[towers])
    return replace(footprints, polygon=polygon, bottom=bottom)
