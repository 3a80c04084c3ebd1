"""One scene against its golden."""

import contextlib
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np

from viewer import files
from viewer.camera import resolve
from viewer.errors import InputError
from viewer.render.renderer import Renderer
from viewer.scene.load import load_scene
from viewer.scene.schema import Snapshot
from viewer.snapshot.compare import PATCH, Difference, compare, flip_map
from viewer.snapshot.golden import Shot, read_golden
from viewer.version import VERSION


@dataclass(frozen=True)
class Evidence:
    """What a report shows of a failure. The pictures are PNGs, so that many fit in memory."""

    pictures: dict[str, bytes]  # by caption; the expected one first, if there is one
    size: tuple[int, int]
    worst: tuple[int, int, int] | None = None  # left, top and side of the worst patch


@dataclass(frozen=True)
class Outcome:
    name: str
    status: Literal["passed", "updated", "failed", "error"]
    message: str = ""
    evidence: Evidence | None = None
    seconds: float = 0.0

    @property
    def good(self) -> bool:
        return self.status in ("passed", "updated")


def check_scene(
    renderer: Renderer, path: Path, *, update: bool, shaders: Path | None, to_update: str
) -> Outcome:
    """Render a scene file, and compare it with the PNG beside it or else write that.

    `to_update` is the command that would write it, for a message to name.
    """
    started = time.perf_counter()
    golden = path.with_suffix(".png")
    try:
        actual, limits = _render(renderer, path, golden, shaders)
        fitted = renderer.world.fitted is not None  # a grid looks the same in every version
        if update:
            outcome = _update(str(path), golden, actual, fitted=fitted)
        else:
            outcome = _judge(str(path), golden, actual, limits, to_update, fitted=fitted)
    except InputError as error:
        outcome = Outcome(str(path), "error", str(error))
    return replace(outcome, seconds=time.perf_counter() - started)


def _render(
    renderer: Renderer, path: Path, golden: Path, shaders: Path | None
) -> tuple[Shot, Snapshot]:
    with files.recording() as inputs:
        scene = load_scene(path)
        renderer.load(scene, shaders=shaders)
    if golden.exists() and any(each.exists() and golden.samefile(each) for each in inputs):
        raise InputError(
            f"{golden}: the scene reads this file, so it cannot be its golden; rename one"
        )
    size = scene.snapshot.size
    view = resolve(scene.camera, renderer.bounds, size[0] / size[1])
    pixels = renderer.read(view, size, "color", scene.snapshot.samples)
    return Shot(pixels, renderer.name, VERSION), scene.snapshot


def _update(name: str, golden: Path, actual: Shot, *, fitted: bool) -> Outcome:
    # A missing or broken golden is simply replaced.
    with contextlib.suppress(InputError), files.as_earlier_output():
        old = read_golden(golden)
        made_alike = old.renderer == actual.renderer and (old.look == actual.look or not fitted)
        if made_alike and np.array_equal(old.pixels, actual.pixels):
            return Outcome(name, "passed", "the golden is up to date")
    files.write_bytes(golden, actual.png())
    return Outcome(name, "updated", f"wrote {golden}")


def _judge(
    name: str, golden: Path, actual: Shot, limits: Snapshot, to_update: str, *, fitted: bool
) -> Outcome:
    if not golden.exists():
        evidence = Evidence({"Actual": actual.png()}, actual.size)
        return Outcome(name, "failed", f"the golden {golden} is missing", evidence)
    expected = read_golden(golden)
    if expected.size != actual.size:
        message = "the golden is {}x{}, but snapshot.size is {}x{}"
        evidence = Evidence({"Expected": expected.png(), "Actual": actual.png()}, actual.size)
        return Outcome(name, "failed", message.format(*expected.size, *actual.size), evidence)
    difference = compare(
        expected.pixels, actual.pixels, tolerance=limits.tolerance, outliers=limits.outliers
    )
    if not difference.faults:
        return Outcome(name, "passed")
    notes = [*difference.faults, *_renderer_notes(expected, actual)]
    if fitted and expected.look != actual.look:
        notes.append(_look_note(expected, to_update))
    message = "; ".join(notes)
    return Outcome(name, "failed", message, _evidence(expected, actual, difference))


def _renderer_notes(expected: Shot, actual: Shot) -> list[str]:
    if expected.renderer in (None, actual.renderer):
        return []
    return [
        f'the renderers differ: the golden was made on "{expected.renderer}", '
        f'and this is "{actual.renderer}"'
    ]


def _look_note(expected: Shot, to_update: str) -> str:
    made = f"was made by version {expected.version}"
    if not expected.version:
        made = "names no version, like those of 0.1"
    return (
        f"the look of fitted scenes has changed: the golden {made}, and this is {VERSION}. "
        f"If the new picture is right, run: {to_update}"
    )


def _evidence(expected: Shot, actual: Shot, difference: Difference) -> Evidence:
    dimmed = actual.pixels[..., 1:2] // 3
    marked = np.where(difference.differing[..., None], np.array([255, 60, 90], np.uint8), dimmed)
    pictures = {"Expected": expected.png(), "Actual": actual.png()}
    with contextlib.suppress(ImportError):  # it comes with the extra "flip"
        pictures["FLIP map"] = Shot(flip_map(expected.pixels, actual.pixels)).png()
    pictures["Pixels that differ"] = Shot(marked).png()
    return Evidence(pictures, actual.size, (*difference.patch, PATCH))
