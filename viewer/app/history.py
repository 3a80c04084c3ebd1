"""Undo and redo. A scene is frozen, so a step is simply the scene as it was."""

from collections import deque
from collections.abc import Callable, Hashable

from viewer.scene.schema import Scene

MOST_STEPS = 200


class History:
    def __init__(self) -> None:
        self.gesture: Hashable = None
        """Changes made while this has one value, other than None, are one step: a slider's drag."""
        self.earlier: deque[Scene] = deque(maxlen=MOST_STEPS)
        self.later: deque[Scene] = deque(maxlen=MOST_STEPS)
        self._recorded: Hashable = None

    def record(self, before: Scene) -> None:
        if self.gesture is None or self.gesture != self._recorded:
            self.earlier.append(before)
        self._recorded = self.gesture
        self.later.clear()

    def step(self, present: Scene, restore: Callable[[Scene], None], *, back: bool) -> None:
        """If `restore` raises, as when a file has gone, the step is dropped to let the next by."""
        source, other = (self.earlier, self.later) if back else (self.later, self.earlier)
        self._recorded = None
        restore(source.pop())
        other.append(present)
