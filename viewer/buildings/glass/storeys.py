"""The storeys that each pane is on."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import (
    Rows,
    group_max,
    group_min,
    label_count,
    rows_by_label,
)
from viewer.buildings.glass.floors import floor_levels, sill_under, slab_levels
from viewer.buildings.glass.objects import Objects
from viewer.buildings.glass.surface import Patches, Surface
from viewer.buildings.glass.windows import LARGE

# In storeys.
STRADDLE = 0.1  # a window that reaches further into another storey is on a landing
KNEE = 0.4  # and so is one whose head is lower
HAIR = 1e-4  # a pane's edge is this far inside its room, whatever the rounding


@dataclass(frozen=True)
class Storeys(Rows):
    """Of each pane or room: those that it is on."""

    first: np.ndarray
    count: np.ndarray
    floor: np.ndarray
    ceiling: np.ndarray


def storeys_of(
    surface: Surface, panes: Patches, objects: Objects, window: np.ndarray, storey: float
) -> Storeys:
    """Of each pane. A window stays on one storey, unless it is too tall for one."""
    count, slabs = label_count(window), _slabs(surface, objects)
    bottom, top = group_min(window, panes.bottom, count), group_max(window, panes.top, count)
    whole = (top - bottom < LARGE * storey)[window]
    bottom = np.where(whole, bottom[window], panes.bottom)
    top = np.where(whole, top[window], panes.top)
    weight = panes.area / (top - bottom)

    first, last = np.zeros((2, len(panes)), int)
    low, high = np.zeros((2, len(panes)))
    for number, own in rows_by_label(objects.label[panes.triangle]):
        rise, levels = top[own] - bottom[own], np.zeros(0)
        if np.average(rise > LARGE * storey, weights=panes.area[own]) > 0.5:  # sheets show no rows
            levels = slab_levels(slabs.get(number, levels), top[own].max(), storey)
        if not len(levels):
            levels = floor_levels(bottom[own], top[own], weight[own], objects.base[number], storey)
        inset = np.where(rise > LARGE * storey, np.diff(levels).min() / 2, rise / 2)
        first[own], last[own] = (
            np.clip(np.searchsorted(levels, edge, "right") - 1, 0, len(levels) - 2)
            for edge in (bottom[own] + inset, top[own] - inset + HAIR * storey)
        )
        low[own], high[own] = levels[first[own]], levels[last[own] + 1]

    pitch = (high - low) / (last - first + 1)
    astray = (np.maximum(low - bottom, top - high) > STRADDLE * pitch) | (top < low + KNEE * pitch)
    landing = whole & (first == last) & astray & (first > 0)
    low = np.where(landing, bottom - sill_under(top - bottom, pitch), low)
    return Storeys(first, last - first + 1, low, np.where(landing, low + pitch, high))


def _slabs(surface: Surface, objects: Objects) -> dict[int, np.ndarray]:
    """By object: the heights of its ground, and of its large level patches."""
    level = surface.patches[surface.patches.normal[:, 2] > 0.999]
    owner = objects.label[level.triangle]
    large = level.area > 0.2 * group_max(owner, level.area, len(objects.base))[owner]
    heights = level.top[large]
    return {
        number: np.append(objects.base[number], heights[own])
        for number, own in rows_by_label(owner[large])
    }
