"""Interior mapping: rooms behind every window, with no geometry inside.

    import viewer
    scene = viewer.load_scene("cube", {"camera.fov": 40})
    pixels = viewer.render_scene(scene, size=(640, 360))

The names here are the whole public API. The modules below them may change.
"""

import importlib
from typing import TYPE_CHECKING, Any

from viewer.errors import InputError

if TYPE_CHECKING:
    from viewer.api import render_scene
    from viewer.export import export_scene
    from viewer.scene.load import load_scene

__all__ = ["InputError", "export_scene", "load_scene", "render_scene"]

_HOMES = {
    "export_scene": "viewer.export",
    "load_scene": "viewer.scene.load",
    "render_scene": "viewer.api",
}


def __getattr__(name: str) -> Any:
    # Late, because pytest imports this package for its plugin in every run.
    if name in _HOMES:
        return getattr(importlib.import_module(_HOMES[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
