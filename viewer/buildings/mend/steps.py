"""Walls shaped like stairs, cut into upright strips.

Where a tower stands flush with its podium, the two have one flat wall. As strips, each part has
whole rooms right up to its own corners.
"""

import numpy as np

from viewer.buildings.plane import plan
from viewer.buildings.structure import Structure

MIN_STEP = 0.49  # in storeys: the side of a step is higher and longer than this; a reveal is not
NEAR = 0.01  # metres


def cut_at_steps(structure: Structure, storey: float) -> tuple[np.ndarray, ...] | None:
    """The new triangles, the old one that each is from, and its strip. None if nothing steps."""
    panels, outline = structure.panels, structure.outline
    length = panels.length
    # With the panels laid end to end, one sorted list holds every cut.
    offset = np.cumsum(length + 1) - length
    run, along = outline.end - outline.start, outline.start.real
    upright = (np.abs(run.real) < NEAR) & (np.abs(run.imag) > 0) & (outline.across >= 0)
    upright &= (along > 10 * NEAR) & (along < length[outline.panel] - 10 * NEAR)
    beside = panels[outline.across[upright]]
    tall = np.minimum(beside.top - beside.bottom, beside.length) > MIN_STEP * storey
    cuts = np.sort((along + offset[outline.panel])[upright][tall])
    cuts = cuts[np.diff(cuts, prepend=-np.inf) > 2 * NEAR]
    if not len(cuts):
        return None

    number = np.full(len(structure.faces), -1)
    number[panels.face] = np.arange(len(panels))
    panel = number[structure.face]
    seen = (plan(structure.triangles) - panels.left[panel, None]) / panels.direction[panel, None]
    place = np.where(panel[:, None] >= 0, seen.real + offset[panel, None], -1)
    triangles = np.concatenate([structure.triangles, place[..., None]], axis=2)
    source = np.arange(len(triangles))
    while True:
        first = np.searchsorted(cuts, triangles[..., 3].min(axis=1) + NEAR)
        last = np.searchsorted(cuts, triangles[..., 3].max(axis=1) - NEAR)
        crossed = first < last
        if not crossed.any():
            break
        pieces = _split(triangles[crossed], cuts[(first + last)[crossed] // 2])
        triangles = np.concatenate([triangles[~crossed], pieces])
        source = np.append(source[~crossed], np.tile(source[crossed], 3))
    stepped = np.isin(panel[source], np.searchsorted(offset, cuts) - 1)
    strip = np.where(stepped, np.searchsorted(cuts, triangles[..., 3].mean(axis=1)), -1)
    return triangles[..., :3], source, strip


def _split(triangles: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Three triangles from each, divided where the corners' last coordinate equals `at`."""
    beyond = triangles[..., 3] > at[:, None]
    lone = (beyond == (beyond.sum(axis=1) == 1)[:, None]).argmax(axis=1)
    a, b, c = (triangles[np.arange(len(lone)), (lone + step) % 3] for step in range(3))
    ab, ac = (a + (p - a) * ((at - a[:, 3]) / (p[:, 3] - a[:, 3]))[:, None] for p in (b, c))
    return np.concatenate([np.stack(t, axis=1) for t in ((a, ab, ac), (ab, b, c), (ab, c, ac))])
