"""`interiors record`: a moving scene into a video."""

import logging
import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal

import numpy as np

from viewer.camera import View, resolve
from viewer.errors import InputError
from viewer.progress import bar
from viewer.render.renderer import Renderer
from viewer.scene.schema import Scene
from viewer.snapshot.motion import Flight, at_hour, clear_of, is_loop, later, orbit
from viewer.snapshot.output import implied_pass
from viewer.snapshot.timeline import Clock, arrivals
from viewer.snapshot.video import frame_path, writer_for
from viewer.world.world import World

log = logging.getLogger(__name__)

Motion = Literal["orbit", "day", "path"]
Shot = Callable[[int], tuple[View, Scene]]  # what a frame shows, by its number

SECONDS = 8.0
MAX_FRAMES = 10_000_000
MAX_FPS = 1000


def record(
    scene: Scene,
    output: Path,
    *,
    motion: Motion | None,
    size: tuple[int, int],
    seconds: float | None,
    fps: float,
    frames: str | None,
    samples: int,
    shaders: Path | None,
    transparent: bool = False,
) -> None:
    """Render `seconds` of the motion, or only the frames "A:B" of it: from A up to but not B.

    With no `seconds`, a path lasts until its last bookmark's time, if that has one.
    """
    chosen = _chosen_motion(scene, motion)
    count = _length(scene, chosen, seconds, fps)
    numbers = frame_range(frames, count)
    write = writer_for(output, size, fps, transparent=transparent)
    pass_name = implied_pass(frame_path(output, 0))
    with Renderer.headless() as renderer:
        renderer.load(scene, shaders=shaders)
        shot = _SHOTS[chosen](scene, renderer.world, size[0] / size[1], count, fps)

        def rendered(progress: Any) -> Iterator[tuple[int, np.ndarray]]:
            shown = scene
            for number in numbers:
                (view, wanted), renderer.seconds = shot(number), number / fps
                if wanted.light != shown.light:
                    renderer.load(shown := wanted, shaders=shaders)
                yield number, renderer.read(view, size, pass_name, samples, transparent=transparent)
                progress.update()

        with bar(f"Recording {len(numbers)} frames of the {chosen}", len(numbers)) as progress:
            write(output, rendered(progress), size, fps)


def _orbit(scene: Scene, world: World, aspect: float, count: int, fps: float) -> Shot:
    own = resolve(scene.camera, world.bounds, aspect)
    if (view := clear_of(world.boxes, own)) != own:
        start, pivot = np.round([view.position, view.target], 1).tolist()
        log.info("To clear the buildings, the orbit starts at %s and circles %s", start, pivot)
    return lambda number: (orbit(view, number / count), scene)


def _day(scene: Scene, world: World, aspect: float, count: int, fps: float) -> Shot:
    view = resolve(scene.camera, world.bounds, aspect)
    return lambda number: (view, later(scene, number / count))


def _path(scene: Scene, world: World, aspect: float, count: int, fps: float) -> Shot:
    marks = scene.bookmark
    # A loop stops one frame short of its start; an open path ends on its last bookmark.
    views = [resolve(mark, world.bounds, aspect) for mark in marks]
    times = arrivals(marks, (count if is_loop(views) else max(count - 1, 1)) / fps)
    if times[-1] > (count + 1) / fps:
        log.info("--seconds ends the recording before the last bookmark, at %g s", times[-1])
    if scene.light.sun and any(mark.hour is not None for mark in marks):
        log.info("light.sun holds the sun still; remove it to follow the bookmarks' hours")
    flight, clock = Flight(views, times), Clock(marks, times, scene.light.hour)
    return lambda number: (flight.at(number / fps), at_hour(scene, clock.at(number / fps)))


_SHOTS = {"orbit": _orbit, "day": _day, "path": _path}


def _length(scene: Scene, motion: Motion, seconds: float | None, fps: float) -> int:
    """In frames."""
    if seconds is not None or motion != "path" or not scene.bookmark[-1].time:
        return frame_count(SECONDS if seconds is None else seconds, fps)
    first, last = (scene.bookmark[i].model_dump(exclude={"time", "hour"}) for i in (0, -1))
    loops = len(scene.bookmark) > 2 and first == last
    return frame_count(scene.bookmark[-1].time, fps) + (not loops)


def frame_count(seconds: float, fps: float) -> int:
    if not (math.isfinite(seconds) and seconds > 0):
        raise InputError(f"--seconds must be a number above 0, not {seconds:g}")
    if not 0 < fps <= MAX_FPS:
        raise InputError(f"--fps must be above 0 and at most {MAX_FPS}, not {fps:g}")
    if seconds * fps > MAX_FRAMES:
        raise InputError(f"more than {MAX_FRAMES:,} frames; lower --seconds or --fps")
    return max(1, round(seconds * fps))


def frame_range(text: str | None, count: int) -> range:
    """B may lie past the end, so that a farm can cut any job into equal parts."""
    if text is None:
        return range(count)
    match = re.fullmatch(r"\s*(\d{0,12})\s*:\s*(\d{0,12})\s*", text)
    if not match:
        raise InputError(f"--frames {text}: write A:B, as in --frames 0:48 for frames 0 to 47")
    numbers = range(int(match[1] or 0), min(int(match[2] or count), count))
    if not numbers:
        raise InputError(
            f"--frames {text}: that holds no frame. A:B runs from A up to but not including B, "
            f"and the whole recording is 0:{count}"
        )
    return numbers


def _chosen_motion(scene: Scene, motion: Motion | None) -> Motion:
    has_path = len(scene.bookmark) >= 2
    if motion == "path" and not has_path:
        raise InputError(
            f"a path needs two or more bookmarks, and the scene has {len(scene.bookmark)}; "
            "save them in the viewer, or add [[bookmark]] tables"
        )
    grids = all(scene.material_of(building).layout == "grid" for building in scene.building)
    if motion == "day" and grids and not scene.prop:
        raise InputError(
            'the grid layout has no daylight; use layout = "fitted", or record an orbit'
        )
    if motion == "day" and (scene.light.sun or scene.light.lit is not None):
        log.info("light.sun and light.lit are ignored, so that sun and lamps follow the hour")
    return motion or ("path" if has_path else "orbit")
