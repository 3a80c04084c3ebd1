"""What the viewer holds, and what a user can do to it. The keys and the panel both call this."""

import contextlib
import json
import logging
import math
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, replace
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from viewer import files
from viewer.app import edits
from viewer.app.controller import Controller
from viewer.app.display import Display
from viewer.app.document import Document
from viewer.app.governor import Governor
from viewer.app.labels import changed_keys
from viewer.app.messages import Messages
from viewer.app.picking import clear_view, first_hit, is_grid, pixel_ray
from viewer.app.picture import Picture, Request
from viewer.app.pointer import Pointer, Tool
from viewer.app.probe import Probe, read_probe
from viewer.app.question import Question
from viewer.app.viewport import Viewport
from viewer.camera import resolve
from viewer.errors import InputError
from viewer.export import SUFFIXES, export_scene
from viewer.render.credit import with_credit
from viewer.render.outputs import PASSES
from viewer.render.renderer import Renderer
from viewer.rooms.layout import UnknownFormatError
from viewer.scene.load import ROOM_SUFFIXES
from viewer.scene.save import unused_path
from viewer.scene.schema import Camera, Scene
from viewer.world.placing import extent

log = logging.getLogger(__name__)

SOFTWARE_FIRST_STEP = 3  # without a GPU, lit facades start at an eighth of the pixels


class Tab(Enum):
    SELECTION = "Selection"
    SCENE = "Scene"
    SETTINGS = "Settings"
    METHOD = "Method"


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
        self.finding = self.browsing = False
        """These ask the panel to put the cursor in its search box, or to show the file picker."""
        self.opening: str | None = None
        """A file to open as soon as the window has said so."""
        self.exporting: str | None = None
        """A target to export to, likewise."""
        self.question: Question | None = None
        self.probe: Probe | None = None
        self.messages = Messages()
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
    def viewport(self) -> Viewport:
        return Viewport(self.display.size, self.display.scale, self.panel_open)

    @property
    def request(self) -> Request:
        view, size = self.viewport.showing(self.controller.view), self.viewport.size
        return Request(view, size, self.pass_name, self.comparing, self._seconds)

    def update(self, *, rest: float) -> bool:
        """Bring the picture and the probe up to date. True if anything was drawn."""
        self.messages.expire()
        probe, request = self.probe, self.request
        if probe and (self.tab, probe.view, probe.size) != (Tab.METHOD, request.view, request.size):
            self.probe = None
        if self.renderer.animated:
            self._seconds = time.perf_counter() - self._opened_at
        with files.recording() as seen:
            drawn = self._draw(rest)
        if seen:  # the shaders of a pass are read when it is first drawn
            self.document.watcher.watch_too(seen)
        return drawn

    def open_soon(self, file: str) -> None:
        self.opening = file
        self.messages.say(f"Opening {Path(file).name}...")

    def open(self, file: str, room_keys: Mapping[str, Any] | None = None) -> None:
        """`room_keys` say how to read a room picture."""
        self.opening, self.messages.notice = None, ""
        left = self.document
        settings = {f"material.default.rooms.0.{k}": v for k, v in (room_keys or {}).items()}
        with self.messages.reporting(), self._asking(file, lambda keys: self.open(file, keys)):
            self._open(file, settings)
        if self.document is not left:
            report_unsaved(left)

    def reload(self) -> None:
        with self._following():
            lost = self.document.reload()
        if lost:
            self.messages.announce(f"Changed on disk, in place of your edit: {', '.join(lost)}")
        elif not self.document.error:
            log.info("Reloaded %s", self.document.path)

    def edit(self, changes: Mapping[str, Any]) -> None:
        with self._changing():
            self.document.edit(edits.keeping_materials(self.document.scene, dict(changes)))

    def use_room(self, room: dict[str, Any], changes: Callable[[Any], Mapping[str, Any]]) -> None:
        """Make the `changes` for a room file, once its format is known."""
        asking = self._asking(room["file"], lambda more: self.use_room(room | more, changes))
        with self._changing(), asking:
            self.document.edit(changes(room))

    def undo(self, *, back: bool = True) -> None:
        before, verb = self.document.scene, "undo" if back else "redo"
        with self._changing():
            keys = self.document.undo(back=back)
            what = changed_keys(keys, before, self.document.scene)
            said = f"{verb.title()}: {what}" if keys else f"Nothing to {verb}"
            self.messages.say(said, seconds=1.5)

    def revert(self) -> None:
        with self._changing():
            self.document.revert()

    def save(self, path: Path | None = None) -> None:
        with self.messages.reporting():
            self.messages.announce(f"Saved {self.document.save(Path.cwd(), path)}")

    def export_soon(self, target: str) -> None:
        self.exporting = target
        self.messages.say("Exporting...")

    def export(self, target: str) -> None:
        """The scene with its unsaved edits, under a new name in the working folder."""
        self.exporting, scene = None, self.document.scene
        if self._shaders:
            scene = scene.model_copy(update={"shaders": self._shaders})
        suffix = SUFFIXES[target][0] if target in SUFFIXES else ""
        stem = self.document.path.stem + ("" if suffix else f"-{target}")
        with self.messages.reporting():
            export_scene(scene, path := unused_path(Path.cwd(), stem, suffix), to=target)
            self.messages.announce(f"Exported {path}")

    def screenshot(self) -> None:
        whole = replace(self.request, view=self.controller.view, size=self.display.size)
        with self.messages.reporting():
            path = unused_path(Path.cwd(), f"interiors-{self.document.path.stem}", ".png")
            pixels = with_credit(self.picture.pixels(whole), self.renderer.world.credit)
            with files.replacing(path) as temporary:
                Image.fromarray(pixels).save(temporary)
            self.messages.announce(f"Saved {path}")

    def go_to(self, camera: Camera) -> None:
        with self.messages.reporting():
            self.controller.view = resolve(camera, self.renderer.bounds, self.display.aspect)

    def start_here(self) -> None:
        """Make the present view the scene's camera."""
        self.edit({f"camera.{key}": value for key, value in self._camera_keys().items()})

    def add_bookmark(self) -> None:
        here = {key: value for key, value in self._camera_keys().items() if value is not None}
        self.edit(edits.added(self.document.scene, "bookmark", here))
        self.messages.say(f"Bookmark {len(self.document.scene.bookmark)}; Ctrl+S saves it")

    def remove_bookmark(self, index: int) -> None:
        self.edit(edits.removed(self.document.scene, "bookmark", index))

    def show_pass(self, name: str) -> None:
        self.pass_name, self.comparing = name, False

    def step_pass(self, step: int) -> None:
        names = list(PASSES)
        self.show_pass(names[(names.index(self.pass_name) + step) % len(names)])
        self.messages.say(f"{self.pass_name}: {PASSES[self.pass_name].description}")

    def toggle_panel(self) -> None:
        self.panel_open, self.probe = not self.panel_open, None

    def toggle_help(self) -> None:
        self.help_open = not self.help_open

    def find(self) -> None:
        self.panel_open = self.finding = True
        self.tab = Tab.SETTINGS

    def browse(self) -> None:
        self.panel_open = self.browsing = True

    def toggle_comparison(self) -> None:
        self.pass_name, self.comparing = "color", not self.comparing

    def click(self, point: tuple[float, float]) -> None:
        """Select what is under a point of the window. Probe it, if that is what the panel shows."""
        if not (pixel := self.viewport.pixel(point)):
            return
        request, world = self.request, self.renderer.world
        hit = first_hit(world, *pixel_ray(request.view, request.size, pixel))
        # The grid layout takes no rules, so all that there is to do with it is to probe.
        on_grid = not world.fitted or (hit and is_grid(world.scene, hit.entry))
        with self.messages.reporting():
            if self.panel_open and (self.tab == Tab.METHOD or (on_grid and self.tab != Tab.SCENE)):
                self.tab = Tab.METHOD
                self.probe = read_probe(self.renderer, request.view, request.size, pixel)
                self.probe.print()
            elif self.panel_open or (hit and not on_grid):
                if not (self.panel_open and self.tab == Tab.SELECTION):
                    self.pointer.tool = Tool.SELECT  # a tool that is out of sight must not edit
                self.panel_open = True
                self.pointer.click(hit)
                if hit and self.tab != Tab.SCENE:
                    self.tab = Tab.SELECTION if hit.entry[0] == "building" else Tab.SCENE

    def ground_in_view(self) -> np.ndarray:
        """Where the ground is in the lower middle of the picture, or else under its target."""
        (width, height), view = self.request.size, self.request.view
        origin, direction = pixel_ray(view, (width, height), (width // 2, 3 * height // 4))
        level = self.renderer.bounds[0, 2]
        if direction[2] * (level - origin[2]) <= 0:
            return np.array([*view.target[:2], level])
        return origin + direction * (level - origin[2]) / direction[2]

    def show_selection(self) -> None:
        if len(lines := self.pointer.outline):
            world, controller = self.renderer.world, self.controller
            controller.view = clear_view(world, controller.view, extent(lines), self.display.aspect)

    def _draw(self, rest: float) -> bool:
        try:
            if not self.picture.update(self.request, rest=rest):
                return False
            if (probe := self.probe) and self.picture.finished:
                self.probe = read_probe(self.renderer, probe.view, probe.size, probe.pixel)
        except InputError as error:
            if str(error) != self._draw_error:
                log.error("%s", error)
            self._draw_error = str(error)
            return False
        self._draw_error = None
        return True

    def _open(self, file: str, settings: Mapping[str, Any]) -> None:
        self.document = Document(file, settings, self._show)
        scene, bounds = self.document.scene, self.renderer.bounds
        self.controller = Controller(resolve(scene.camera, bounds, self.display.aspect), bounds)
        self._measure_scene()
        slow = self.renderer.world.fitted and self.renderer.software
        self.picture.governor = Governor(SOFTWARE_FIRST_STEP if slow else 0)
        self.pointer = Pointer(self.renderer.world, self.edit)
        self.tab = Tab.SELECTION if self.renderer.world.fitted else Tab.SETTINGS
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
    def _changing(self) -> Iterator[None]:
        with self.messages.reporting(), self.messages.showing_warnings(), self._following():
            yield

    @contextlib.contextmanager
    def _following(self) -> Iterator[None]:
        """View and selection stay when the scene changes, but for the camera keys that changed."""
        before = self.document.scene.camera
        yield
        after = self.document.scene.camera
        self._measure_scene()
        self.pointer.follow(self.renderer.world)
        if (after.position, after.target) != (before.position, before.target):
            self.go_to(after)
        for key in "fov", "ortho_height", "shift", "upright":
            if getattr(after, key) != getattr(before, key):
                self.controller.view = replace(self.controller.view, **{key: getattr(after, key)})

    @contextlib.contextmanager
    def _asking(self, file: str, answer: Callable[[dict[str, Any]], None]) -> Iterator[None]:
        try:
            yield
        except UnknownFormatError as unknown:
            if Path(file).suffix.lower() not in ROOM_SUFFIXES:  # a scene must say so itself
                raise
            self.question = Question(Path(file).name, unknown, answer)

    def _camera_keys(self) -> dict[str, Any]:
        """The present view, to a tenth of a millimetre."""
        keys, camera = asdict(self.controller.view), self.document.scene.camera
        lens = {"shift": keys.pop("shift"), "upright": bool(keys.pop("upright"))}
        changed = {key: value for key, value in lens.items() if value != getattr(camera, key)}
        return {key: value and np.round(value, 4).tolist() for key, value in keys.items()} | changed


def report_unsaved(document: Document) -> None:
    """Print the edits that are being left behind, so that a slip of a finger loses nothing."""
    if document.edits:
        lines = [
            f"  {key} = {json.dumps(value, default=str)}" for key, value in document.edits.items()
        ]
        log.warning("Edits to %s that were not saved:\n%s", document.path.name, "\n".join(lines))
