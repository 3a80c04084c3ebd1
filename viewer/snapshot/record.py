"""`interiors record`: a moving scene into a video."""

import logging
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import numpy as np

from viewer.camera import resolve
from viewer.errors import InputError
from viewer.progress import bar
from viewer.render.renderer import Renderer
from viewer.scene.schema import Scene
from viewer.snapshot.motion import Flight, clear_of, later, orbit
from viewer.snapshot.video import writer_for

log = logging.getLogger(__name__)

Motion = Literal["orbit", "day", "path"]

MAX_FRAMES = 10_000_000
MAX_FPS = 1000


def record(
    scene: Scene,
    output: Path,
    *,
    motion: Motion | None,
    size: tuple[int, int],
    seconds: float,
    fps: float,
    frames: str | None,
    samples: int,
    shaders: Path | None,
) -> None:
    """Render `seconds` of the motion, or only the frames "A:B" of it: from A up to but not B."""
    count = frame_count(seconds, fps)
    numbers = frame_range(frames, count)
    chosen = _chosen_motion(scene, motion)
    write = writer_for(output, size, fps)
    with Renderer.headless() as renderer:
        renderer.load(scene, shaders=shaders)
        aspect = size[0] / size[1]
        cameras = scene.bookmark if chosen == "path" else [scene.camera]
        views = [resolve(camera, renderer.bounds, aspect) for camera in cameras]
        flight = Flight(views) if chosen == "path" else None
        if chosen == "orbit" and (moved := clear_of(renderer.world.boxes, views[0])) != views[0]:
            start, pivot = np.round([moved.position, moved.target], 1).tolist()
            log.info("To clear the buildings, the orbit starts at %s and circles %s", start, pivot)
            views = [moved]

        def render(number: int) -> np.ndarray:
            # A loop stops one frame short of its start; an open path ends on its last bookmark.
            view, renderer.seconds = views[0], number / fps
            if flight:
                view = flight.at(number / (count if flight.closed else max(count - 1, 1)))
            elif chosen == "orbit":
                view = orbit(view, number / count)
            else:
                renderer.load(later(scene, number / count), shaders=shaders)
            return renderer.read(view, size, "color", samples)

        with bar(f"Recording {len(numbers)} frames of the {chosen}", len(numbers)) as progress:

            def rendered() -> Iterator[tuple[int, np.ndarray]]:
                for number in numbers:
                    yield number, render(number)
                    progress.update()

            write(output, rendered(), size, fps)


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
