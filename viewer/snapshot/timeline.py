"""When a path reaches each bookmark, and the time of day along the way."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from viewer.errors import InputError
from viewer.scene.schema import Bookmark


def arrivals(marks: Sequence[Bookmark], end: float) -> list[float]:
    """In seconds. With no `time`, the first is reached at 0, the last at `end`, others evenly."""
    stated = {index: mark.time for index, mark in enumerate(marks) if mark.time is not None}
    last = len(marks) - 1
    times = dict(sorted(({0: 0.0, last: end} | stated).items()))
    for before, index in pairwise(times):
        if times[index] > times[before]:
            continue
        if index not in stated:
            raise InputError(
                f"bookmark.{before}.time: the recording is over by {times[before]:g} s; "
                "give the last bookmark a time too, or raise --seconds"
            )
        raise InputError(
            f"bookmark.{index}.time: must be after the {times[before]:g} s of bookmark.{before}"
        )
    return list(np.interp(range(len(marks)), list(times), list(times.values())))


class Clock:
    """The hour only runs forward, through midnight if it must. It starts at the scene's `hour`."""

    def __init__(self, marks: Sequence[Bookmark], times: Sequence[float], hour: float) -> None:
        stated = {times[i]: mark.hour for i, mark in enumerate(marks) if mark.hour is not None}
        hours = {times[0]: hour} | stated
        self._times, self._hours = list(hours), np.array(list(hours.values()), float)
        self._hours[1:] += 24 * np.cumsum(np.diff(self._hours) < 0)

    def at(self, time: float) -> float:
        hour = float(np.interp(time, self._times, self._hours))
        return hour if hour <= 24 else hour % 24
