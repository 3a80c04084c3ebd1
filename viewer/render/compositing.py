"""Frames for a compositor: the light before the film, and pictures with a clear background."""

import functools
from dataclasses import replace

from viewer.render import frame
from viewer.render.passes import geometry
from viewer.render.passes.base import BACKDROP, Pass

_BEHIND = ("sky", "ground", "backdrop")
_FIRST_OF_FILM = "shrink"
_SMOOTHED = {"sample_width": 0.0, "smooth_outlines": False}  # the second is for version 1's film


@functools.lru_cache(maxsize=4)
def summing_passes(
    color: tuple[Pass, ...], samples: int, *, linear: bool, transparent: bool
) -> list[Pass]:
    """From a frame's colour passes, those that add one sample to "data", multiplied by alpha."""
    names = [step.name for step in color]
    sighted = any("sightings" in step.outputs for step in color)
    if _FIRST_OF_FILM in names:
        film = names.index(_FIRST_OF_FILM)
        light = [step for step in color[:film] if not (transparent and step.name in _BEHIND)]
        if transparent:  # or the shade on the ground would be left in the clear background
            light = [_groundless(step) if "contact" in step.name else step for step in light]
        finish = [_from_resolved(step) for step in color[film:]]
    else:  # grids alone have no film, and go straight to the display
        light = frame.cleared([geometry.grids("light", "AMONG_FITTED")], "light", "faces", "depth")
        finish = list(color)
    resolve = Pass(
        "resolve",
        "post/resolve.frag",
        ("resolved",),
        {"picture": "light", "faces": "faces", **({"sightings": "sightings"} if sighted else {})},
        defines=("SIGHTINGS",) * sighted,
        uniforms={"backdrop": (0, 0, 0, 0) if transparent else (*BACKDROP, 1)},
    )
    add = Pass(
        "premultiply",
        "post/premultiply.frag",
        ("data",),
        {"picture": "resolved" if linear else "display", "coverage": "resolved"},
        uniforms={"weight": 1 / samples},
        clears=("data",) * (samples == 1),  # so late that it is not there beside all the others
        blend="add",
    )
    return [*light, resolve, *([] if linear else finish), add]


def _groundless(step: Pass) -> Pass:
    return replace(step, uniforms={"has_ground": False})


def _from_resolved(step: Pass) -> Pass:
    """The film's curve must act on a surface's own colour, not on that times its coverage."""
    inputs = {key: "resolved" if name == "light" else name for key, name in step.inputs.items()}
    return replace(step, inputs=inputs, uniforms={**step.uniforms, **_SMOOTHED})
