"""Which panels continue one another as a wall, and where walls meet at an angle."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import coarse, components, group_best, group_sum, label_count
from viewer.buildings.measures import RoomSize
from viewer.buildings.structure import Panels

# Angles are in degrees and lengths in room widths. They lie off the values that regular polygons
# and round sizes give, so that float noise cannot tip a decision.
STRAIGHT = 3.1
CURVES = ((16, 2.03), (31, 0.76), (61, 0.49))  # a bend up to this, between facets shorter than that
LONG_WALL = 1.52  # it keeps its own rooms beside a tight curve
TIGHT_RADIUS = 3.03
JOG = 0.061  # a step or bevel that rooms may ignore


@dataclass(frozen=True)
class Chains:
    """Of each panel."""

    wall: np.ndarray  # numbered from 0
    distance: np.ndarray  # along its wall, to its left end
    following: np.ndarray  # as in Panels, but passing over jogs
    bend: np.ndarray  # to that panel, in radians; positive round a convex corner
    jog: np.ndarray


def chain_panels(panels: Panels, room_size: RoomSize) -> Chains:
    following = panels.following
    smooth = _smooth(panels, following, room_size)
    following, jog = _pass_over_jogs(panels, smooth, room_size[0])
    straight = np.degrees(np.abs(_bend(panels, following))) < STRAIGHT
    passes = (following != panels.following) & straight & _level(panels, following, room_size[2])
    smooth = (smooth | passes) & (following >= 0)
    wall = _runs(following, smooth)
    smooth[np.isin(following, _loop_starts(panels, wall, smooth))] = False
    distance = _distances(following, smooth, panels.length)
    return Chains(wall, distance, following, _bend(panels, following), jog)


def _bend(panels: Panels, following: np.ndarray) -> np.ndarray:
    direction = panels.direction
    return np.where(following >= 0, np.angle(direction[following] * direction.conj()), 0)


def _level(panels: Panels, following: np.ndarray, storey: float) -> np.ndarray:
    """Whether a panel and the next span much the same heights."""
    overlap = np.minimum(panels.top, panels.top[following]) - np.maximum(
        panels.bottom, panels.bottom[following]
    )
    span = panels.top - panels.bottom
    return (following >= 0) & (np.maximum(span, span[following]) - overlap < 0.71 * storey)


def _smooth(panels: Panels, following: np.ndarray, room_size: RoomSize) -> np.ndarray:
    length = panels.length / room_size[0]
    shorter, longer = np.minimum(length, length[following]), np.maximum(length, length[following])
    bend = np.abs(_bend(panels, following))
    degrees = np.degrees(bend)
    smooth = degrees < STRAIGHT
    for (angle, facet), size in zip(CURVES, (shorter, shorter, longer), strict=True):
        smooth |= (degrees < angle) & (size < facet)
    # A tangent meets the first facet of an arc at half the angle between facets.
    enters_tight_curve = (longer > LONG_WALL) & (shorter < 2 * bend * TIGHT_RADIUS)
    return smooth & ~enters_tight_curve & _level(panels, following, room_size[2])


def _runs(following: np.ndarray, joined: np.ndarray) -> np.ndarray:
    return components(len(following), np.flatnonzero(joined), following[joined])


def _pass_over_jogs(
    panels: Panels, smooth: np.ndarray, width: float
) -> tuple[np.ndarray, np.ndarray]:
    following = panels.following
    run = _runs(following, smooth)
    jog = (group_sum(run, panels.length, label_count(run)) < JOG * width)[run]
    after_run = np.full(label_count(run), -1)
    after_run[run[~smooth]] = following[~smooth]
    beyond = np.where((following >= 0) & jog[following], after_run[run[following]], following)
    return np.where(jog | jog[beyond], -1, beyond), jog


def _loop_starts(panels: Panels, wall: np.ndarray, smooth: np.ndarray) -> np.ndarray:
    """Where the rooms of each closed curve begin: at a point that its shape singles out.

    A regular polygon has none. It starts due +X of its centre, or else where the file does.
    """
    count = label_count(wall)
    looped = np.flatnonzero(group_sum(wall, ~smooth, count)[wall] == 0)
    ring, loop = panels[looped], wall[looped]
    moment = group_sum(loop, (ring.left + ring.right) / 2 * ring.length, count)
    spoke = ring.left - moment[loop] / group_sum(loop, ring.length, count)[loop]
    due_x = np.abs(np.angle(spoke)) < 1e-4
    scores = coarse(np.abs(spoke), 0.03), coarse(ring.length, 0.03), due_x, -ring.rank
    best = group_best(loop, count, *scores)
    return looped[best[best >= 0]]


def _distances(following: np.ndarray, joined: np.ndarray, length: np.ndarray) -> np.ndarray:
    """Sum the lengths before each panel, doubling the reach of every pointer at each step."""
    before = np.full(len(following), -1)
    before[following[joined]] = np.flatnonzero(joined)
    distance = np.where(before >= 0, length[before], 0)
    while len(going := np.flatnonzero(before >= 0)):
        distance[going] += distance[before[going]]
        before[going] = before[before[going]]
    return distance
