"""Pictures that are made of several frames: one that moves, and one that stands still."""

import functools

import moderngl
import numpy as np

from viewer.camera import View
from viewer.gpu.targets import Size
from viewer.render.passes import gathering
from viewer.render.passes.base import Pass
from viewer.render.renderer import Renderer
from viewer.render.sample import make_sample

_still_frames = functools.lru_cache(maxsize=2)(gathering.still_frames)


class Moving:
    """Mixes each picture with those before it, for as long as only the camera changes.

    The first after a load, at a new size or at another `time` is a snapshot's.
    """

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._stage: object = None
        self._frames: dict[str, list[Pass]] = {}
        self._shows: object = None
        self._count = 0
        self._last_clip_from_world = np.eye(4)

    def draw(self, view: View, size: Size) -> moderngl.Texture:
        """As `Renderer.draw`."""
        renderer = self._renderer
        stage, targets = renderer.stage, renderer.targets(size)
        if stage is not self._stage:
            self._stage, self._frames = stage, gathering.moving_frames(stage.color_passes)
        shows = (stage, targets, renderer.seconds * renderer.animated)
        if shows != self._shows:
            self._shows, self._count = shows, 0
        if not (stage.world.fitted and stage.keeps_history):
            return renderer.draw(view, size)
        sample = make_sample(view, size, stage.world.boxes)
        last = {"has_history": self._count > 0, "last_clip_from_world": self._last_clip_from_world}
        stage.draw(sample, targets, self._frames["odd" if self._count % 2 else "even"], last)
        self._last_clip_from_world = sample.clip_from(stage.world.fitted.origin)
        self._count += 1
        return targets["display"]


class Still:
    """Takes the picture that was drawn last to that of a snapshot, a sample at a time."""

    def __init__(self, renderer: Renderer, view: View, size: Size, samples: int) -> None:
        self._renderer, self._view, self._samples = renderer, view, samples
        self._targets, self._seconds = renderer.targets(size), renderer.seconds
        self._frames = _still_frames(tuple(renderer.stage.color_passes), samples)
        self._taken = 0
        self._subtracted = False

    @property
    def finished(self) -> bool:
        return self._taken == self._samples

    def refine(self) -> None:
        if not self._taken:
            self._draw("start", self._seconds)
        index, self._taken = self._taken, self._taken + 1
        self._draw("add", self._seconds, 1 - self._taken / self._samples, index, self._samples)

    def show_at(self, seconds: float) -> None:
        """The finished picture at another time, for the price of one sample."""
        if not self._subtracted:
            self._draw("subtract", self._seconds)
            self._subtracted = True
        self._draw("again", seconds)

    def _draw(
        self, frame: str, seconds: float, rough_share: float = 1, index: int = 0, samples: int = 1
    ) -> None:
        renderer, targets = self._renderer, self._targets
        renderer.seconds = seconds
        sample = make_sample(self._view, targets.size, renderer.world.boxes, index, samples)
        renderer.stage.draw(sample, targets, self._frames[frame], {"rough_share": rough_share})
