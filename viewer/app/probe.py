"""A clicked pixel, and the numbers that the GPU computed there."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from viewer.app.governor import Size
from viewer.camera import View
from viewer.render.renderer import Renderer

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Probe:
    view: View
    size: Size
    pixel: tuple[int, int]
    values: Mapping[str, Any] | None
    """None where there is no room."""

    def print(self) -> None:
        found = (f"{name} = {as_text(value)}" for name, value in (self.values or {}).items())
        log.info("Pixel %d, %d: %s", *self.pixel, "; ".join(found) or "no room")


def read_probe(renderer: Renderer, view: View, size: Size, pixel: tuple[int, int]) -> Probe:
    return Probe(view, size, pixel, renderer.probe(view, size, pixel))


def as_text(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(as_text, value))
    return f"{value:z.4f}" if isinstance(value, float) else str(value)
