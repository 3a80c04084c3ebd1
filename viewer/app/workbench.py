"""What the viewer holds, and what a user can do to it. The keys and the panel both call this."""

import contextlib
import json
import logging
import math
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from viewer import files
from viewer.app.controller import Controller
from viewer.app.display import Display
from viewer.app.document import Document
from viewer.app.governor import Governor
from viewer.app.picture import Picture, Request
from viewer.app.question import Question
from viewer.camera import View, resolve
from viewer.errors import InputError
from viewer.export import SUFFIXES, export_scene
from viewer.render.outputs import PASSES
from viewer.render.renderer import Renderer
from viewer.rooms.layout import UnknownFormatError
from viewer.scene.load import ROOM_SUFFIXES
from viewer.scene.save import unused_path
from viewer.scene.schema import Camera, Scene

log = logging.getLogger(__name__)

NOTICE_SECONDS = 3.0
SOFTWARE_FIRST_STEP = 3  # without a GPU, lit facades start at an eighth of the pixels


@dataclass(frozen=True)
class Probe:
    """A clicked pixel, and what the renderer found there: None where there is no room."""

    pixel: tuple[int, int]
    values: Mapping[str, Any] | None


class Workbench:
    def __init__(
        self, display: Display, file: str, settings: Mapping[str, Any], shaders: Path | None
    ) -> None:
        self.display = display
        self.renderer = Renderer(display.ctx)
        self.picture = Picture(display.ctx, self.renderer)
        self._shaders = shaders
        self.pass_name = "color"
        self.comparing = False
        self.divider = 0.5
        self.panel_open = False
        self.help_open = False
        self.finding = False
        """Asks the panel to put the cursor in its search box."""
        self.opening: str | None = None
        """A file to open as soon as the window has said so."""
        self.exporting: str | None = None
        """A target to export to, likewise."""
        self.question: Question | None = None
        self.probe: Probe | None = None
        self._probed: tuple[View, tuple[int, int]] | None = None
        self.notice = ""
        self._notice_ends = 0.0
        self._draw_error: str | None = None
        self._opened_at, self._seconds = time.perf_counter(), 0.0
        self._open(file, settings)
        self.picture.update(self.request, rest=0)  # an error in the first frame is bad input
        self.frame_seconds = self.picture.gpu_seconds

    @property
    def error(self) -> str | None:
        """Why the picture is not what the files say."""
        return self.document.error or self._draw_error

    @property
    def request(self) -> Request:
        view, size = self.controller.view, self.display.size
        return Request(view, size, self.pass_name, self.comparing, self._seconds)

    def update(self, *, rest: float) -> bool:
        """Bring the picture and the probe up to date. True if anything was drawn."""
        if self.notice and time.perf_counter() > self._notice_ends:
            self.notice = ""
        if self.probe and self._probed != (self.controller.view, self.display.size):
            self.probe = None
        if self.renderer.animated:
            self._seconds = time.perf_counter() - self._opened_at
        with files.recording() as seen:
            drawn = self._draw(rest)
        if seen:  # the shaders of a pass are read when it is first drawn
            self.document.watcher.watch_too(seen)
        return drawn

    def say(self, text: str, *, seconds: float = NOTICE_SECONDS) -> None:
        self.notice, self._notice_ends = text, time.perf_counter() + seconds

    def open_soon(self, file: str) -> None:
        self.opening = file
        self.say(f"Opening {Path(file).name}...")

    def open(self, file: str, room_keys: Mapping[str, Any] | None = None) -> None:
        """`room_keys` say how to read a room picture."""
        self.opening, self.notice = None, ""
        left = self.document
        settings = {f"material.default.rooms.0.{k}": v for k, v in (room_keys or {}).items()}
        with self._reporting(), self._asking(file, lambda keys: self.open(file, keys)):
            self._open(file, settings)
        if self.document is not left:
            report_unsaved(left)

    def reload(self) -> None:
        with self._following_camera():
            lost = self.document.reload()
        if lost:
            self._announce(f"Changed on disk, in place of your edit: {', '.join(lost)}")
        elif not self.document.error:
            log.info("Reloaded %s", self.document.path)

    def edit(self, changes: Mapping[str, Any]) -> None:
        with self._reporting(), self._following_camera():
            self.document.edit(changes)

    def add_room(self, key: str, rooms: list[Any], room: dict[str, Any]) -> None:
        """Set a material's `key` to its `rooms` and one more."""
        asking = self._asking(room["file"], lambda more: self.add_room(key, rooms, room | more))
        with self._reporting(), asking:
            self.document.edit({key: [*rooms, room]})

    def revert(self) -> None:
        with self._reporting(), self._following_camera():
            self.document.revert()

    def save(self) -> None:
        with self._reporting():
            self._announce(f"Saved {self.document.save(Path.cwd())}")

    def export_soon(self, target: str) -> None:
        self.exporting = target
        self.say("Exporting...")

    def export(self, target: str) -> None:
        """The scene with its unsaved edits, under a new name in the working folder."""
        self.exporting, scene = None, self.document.scene
        if self._shaders:
            scene = scene.model_copy(update={"shaders": self._shaders})
        suffix = SUFFIXES[target][0] if target in SUFFIXES else ""
        stem = self.document.path.stem + ("" if suffix else f"-{target}")
        with self._reporting():
            export_scene(scene, path := unused_path(Path.cwd(), stem, suffix), to=target)
            self._announce(f"Exported {path}")

    def screenshot(self) -> None:
        with self._reporting():
            path = unused_path(Path.cwd(), f"interiors-{self.document.path.stem}", ".png")
            with files.replacing(path) as temporary:
                Image.fromarray(self.picture.pixels(self.request)).save(temporary)
            self._announce(f"Saved {path}")

    def go_to(self, camera: Camera) -> None:
        with self._reporting():
            self.controller.view = resolve(camera, self.renderer.bounds, self.display.aspect)

    def start_here(self) -> None:
        """Make the present view the scene's camera."""
        self.edit({f"camera.{key}": value for key, value in self._camera_keys().items()})

    def add_bookmark(self) -> None:
        here = {key: value for key, value in self._camera_keys().items() if value is not None}
        self.edit({"bookmark": [*self._bookmarks(), here]})
        self.say(f"Bookmark {len(self.document.scene.bookmark)}; Ctrl+S saves it")

    def remove_bookmark(self, index: int) -> None:
        bookmarks = self._bookmarks()
        del bookmarks[index]
        self.edit({"bookmark": bookmarks or None})

    def show_pass(self, name: str) -> None:
        self.pass_name, self.comparing = name, False

    def step_pass(self, step: int) -> None:
        names = list(PASSES)
        self.show_pass(names[(names.index(self.pass_name) + step) % len(names)])
        self.say(f"{self.pass_name}: {PASSES[self.pass_name].description}")

    def toggle_panel(self) -> None:
        self.panel_open, self.probe = not self.panel_open, None

    def toggle_help(self) -> None:
        self.help_open = not self.help_open

    def find(self) -> None:
        self.panel_open = self.finding = True

    def toggle_comparison(self) -> None:
        self.pass_name, self.comparing = "color", not self.comparing

    def probe_at(self, point: tuple[float, float]) -> None:
        x, y = (int(part * self.display.scale) for part in point)
        if 0 <= x < self.display.size[0] and 0 <= y < self.display.size[1]:
            with self._reporting():
                values = self._read_probe((x, y)).values or {}
                found = "; ".join(f"{name} = {as_text(value)}" for name, value in values.items())
                log.info("Pixel %d, %d: %s", x, y, found or "no room")

    def _draw(self, rest: float) -> bool:
        try:
            if not self.picture.update(self.request, rest=rest):
                return False
            if self.probe and self.picture.finished:
                self._read_probe(self.probe.pixel)
        except InputError as error:
            if str(error) != self._draw_error:
                log.error("%s", error)
            self._draw_error = str(error)
            return False
        self._draw_error = None
        return True

    def _read_probe(self, pixel: tuple[int, int]) -> Probe:
        self._probed = (self.controller.view, self.display.size)
        self.probe = Probe(pixel, self.renderer.probe(*self._probed, pixel))
        return self.probe

    def _open(self, file: str, settings: Mapping[str, Any]) -> None:
        self.document = Document(file, settings, self._show)
        scene, bounds = self.document.scene, self.renderer.bounds
        self.controller = Controller(resolve(scene.camera, bounds, self.display.aspect), bounds)
        self._measure_scene()
        slow = self.renderer.world.fitted and self.renderer.software
        self.picture.governor = Governor(SOFTWARE_FIRST_STEP if slow else 0)
        self.probe = None

    def _measure_scene(self) -> None:
        world = self.renderer.world
        grounded = world.fitted and self.document.scene.ground.visible
        self.controller.bounds = world.bounds
        self.controller.ground = float(world.bounds[0, 2]) if grounded else -math.inf

    def _show(self, scene: Scene) -> None:
        self.renderer.load(scene, self._shaders, sketch=self.renderer.software)
        self.picture.invalidate()

    @contextlib.contextmanager
    def _following_camera(self) -> Iterator[None]:
        """The view stays put when the scene changes, but for the camera keys that changed."""
        before = self.document.scene.camera
        yield
        after = self.document.scene.camera
        self._measure_scene()
        if (after.position, after.target) != (before.position, before.target):
            self.go_to(after)
        for key in "fov", "ortho_height", "shift", "upright":
            if getattr(after, key) != getattr(before, key):
                self.controller.view = replace(self.controller.view, **{key: getattr(after, key)})

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        """Bad input must not close a window that is open."""
        try:
            yield
        except InputError as error:
            if str(error) != self.notice:
                log.error("%s", error)
            self.say(str(error), seconds=3 * NOTICE_SECONDS)

    @contextlib.contextmanager
    def _asking(self, file: str, answer: Callable[[dict[str, Any]], None]) -> Iterator[None]:
        try:
            yield
        except UnknownFormatError as unknown:
            if Path(file).suffix.lower() not in ROOM_SUFFIXES:  # a scene must say so itself
                raise
            self.question = Question(Path(file).name, unknown, answer)

    def _announce(self, text: str) -> None:
        log.info("%s", text)
        self.say(text)

    def _camera_keys(self) -> dict[str, Any]:
        """The present view, to a tenth of a millimetre."""
        keys, camera = asdict(self.controller.view), self.document.scene.camera
        lens = {"shift": keys.pop("shift"), "upright": bool(keys.pop("upright"))}
        changed = {key: value for key, value in lens.items() if value != getattr(camera, key)}
        return {key: value and np.round(value, 4).tolist() for key, value in keys.items()} | changed

    def _bookmarks(self) -> list[dict[str, Any]]:
        return [mark.model_dump(exclude_unset=True) for mark in self.document.scene.bookmark]


def as_text(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(as_text, value))
    return f"{value:z.4f}" if isinstance(value, float) else str(value)


def report_unsaved(document: Document) -> None:
    """Print the edits that are being left behind, so that a slip of a finger loses nothing."""
    if document.edits:
        lines = [
            f"  {key} = {json.dumps(value, default=str)}" for key, value in document.edits.items()
        ]
        log.warning("Edits to %s that were not saved:\n%s", document.path.name, "\n".join(lines))
