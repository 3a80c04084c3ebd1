"""Chooses the resolution at which a moving picture is drawn, from how long frames take."""

import math

BUDGET_SECONDS = 0.062
"""Drawing time for 15 frames a second, with some left over to put them on screen."""
FEWEST_PIXELS = 192 * 108
_LAST_STEP = 8

Size = tuple[int, int]


class Governor:
    """Each step halves the pixels. Steps are few, as a new size reallocates the render targets."""

    def __init__(self, step: int = 0) -> None:
        self._step = step
        self._previous: float | None = None

    def size(self, window: Size) -> Size:
        scale = 0.5 ** (self._step_for(window) / 2)
        return max(1, round(window[0] * scale)), max(1, round(window[1] * scale))

    def record(self, window: Size, seconds: float) -> None:
        """Take note of a frame drawn at `size(window)`."""
        previous, self._previous = self._previous, seconds
        if previous is None:
            return
        # Two frames must agree: one alone may have compiled a shader or lost the processor.
        step = self._step_for(window)
        faster, slower = sorted((previous, seconds))
        if faster > BUDGET_SECONDS:
            step += math.ceil(math.log2(faster / BUDGET_SECONDS))
        elif 2 * slower < 0.95 * BUDGET_SECONDS:  # the margin keeps it from going back and forth
            step -= 1
        step = min(max(step, 0), _LAST_STEP)
        if step != self._step:
            self._step, self._previous = step, None

    def _step_for(self, window: Size) -> int:
        halvings = math.log2(max(window[0] * window[1] / FEWEST_PIXELS, 1))
        return min(self._step, int(halvings))
