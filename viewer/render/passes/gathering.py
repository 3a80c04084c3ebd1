"""Samples gathered over time, for the window and the web page. No snapshot runs these."""

from collections.abc import Sequence
from dataclasses import replace

from viewer.render.passes.base import Pass
from viewer.render.passes.film import copy

STILL_SAMPLES = 16

_KEEP = copy("display", "rough")
_FADE = Pass("fade", "post/fade.frag", ("display",), {"sum": "sum", "rough": "rough"})


def moving_frames(color: Sequence[Pass]) -> dict[str, list[Pass]]:
    """From a frame's colour passes, two that take turns. Each reads the history of the other."""

    def gathering(film: Pass, last: str, kept: str) -> Pass:
        return replace(
            film,
            outputs=(*film.outputs, f"{kept} history"),
            inputs={**film.inputs, "depth": "depth", "history": f"{last} history"},
            defines=(*film.defines, "MOVING"),
        )

    return {
        kept: [gathering(step, last, kept) if step.name == "film" else step for step in color]
        for last, kept in (("odd", "even"), ("even", "odd"))
    }


def still_frames(color: Sequence[Pass], samples: int) -> dict[str, list[Pass]]:
    """After "start", each "add" shows the sum so far and `rough_share` of the picture before.

    To show the same at another time, "subtract" once leaves in the sum what the samples add to a
    single one, which hardly changes as a screen flickers. Then "again" takes only that one.
    """
    return {
        "start": [replace(_KEEP, clears=("sum",))],
        "add": [*color, copy("display", "sum", 1 / samples, "add"), _FADE],
        "subtract": [*color, copy("display", "sum", -1, "add")],
        "again": [*color, _KEEP, _FADE],
    }
