"""The viewer's main loop."""

import contextlib
import logging
import math
import time
from pathlib import Path
from typing import Any

from viewer.app.display import Display
from viewer.app.gui import Gui
from viewer.app.inputs import Inputs
from viewer.app.picture import Request
from viewer.app.screen import Screen
from viewer.app.viewport import Viewport
from viewer.app.watcher import POLL_SECONDS
from viewer.app.workbench import Workbench, report_unsaved
from viewer.errors import InputError
from viewer.render.renderer import MAX_PIXELS
from viewer.scene.load import load_scene
from viewer.scene.values import MAX_IMAGE_SIDE

log = logging.getLogger(__name__)

REST_SECONDS = 0.15
DRAG_REST_SECONDS = 0.7  # a hand that only pauses should not have to wait for a sharp frame
LONGEST_STEP_SECONDS = 1.0  # after a stall, do not hurl the camera out of the scene
SHORTEST_FRAME_SECONDS = 1 / 250  # where the driver does not wait for the monitor


def run_viewer(
    file: str, settings: dict[str, Any], *, size: tuple[int, int], shaders: Path | None
) -> None:
    """Show a scene until the window is closed. Raises InputError if it cannot start."""
    if max(size) > MAX_IMAGE_SIDE or size[0] * size[1] > MAX_PIXELS:
        raise InputError(f"size {size[0]}x{size[1]}: too large for a window; try 1280x720")
    load_scene(file, settings)  # a typing mistake should not flash a window
    with contextlib.ExitStack() as cleanup:
        display = Display(size)
        cleanup.callback(display.destroy)
        bench = Workbench(display, file, settings, shaders)
        cleanup.callback(bench.renderer.release)
        cleanup.callback(lambda: report_unsaved(bench.document))
        loop = Loop(bench)
        cleanup.callback(loop.gui.release)
        log.info("Drawing with %s. Tab opens the panel, and H lists the keys.", bench.renderer.name)
        while not display.closing:
            loop.turn()


class Loop:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._screen = Screen(bench.display.ctx)
        self.gui = Gui(bench, self._screen)
        self._inputs = Inputs(bench, self.gui)
        self._clock = time.perf_counter()
        self._sleep = 0.0
        self._first = True
        self._outline = bench.pointer.outline

    def turn(self) -> None:
        """Wait for something to happen, and then draw no more than it has changed."""
        bench = self._bench
        events = bench.display.wait(self._sleep)
        before, self._clock = self._clock, time.perf_counter()
        # First the time that has passed, with the keys that were down during it.
        bench.controller.advance(min(self._clock - before, LONGEST_STEP_SECONDS))
        for event in events:
            self._inputs.handle(event)
        if bench.document.watcher.changed(self._clock):
            bench.reload()
        if min(bench.display.size) > 0:  # a minimised window has no pixels
            self._draw()
        if bench.opening:
            bench.open(bench.opening)
            self.gui.wake()
        if bench.exporting:
            bench.export(bench.exporting)
            self.gui.wake()
        busy = bench.controller.flying or self.gui.settling or bench.picture.changing
        spare = self._clock + SHORTEST_FRAME_SECONDS - time.perf_counter()
        self._sleep = spare if busy else POLL_SECONDS

    def _draw(self) -> None:
        bench, display = self._bench, self._bench.display
        if bench.opening or bench.exporting:
            self.gui.settle()
        # The workbench has drawn a first picture. Show that before anything slower is drawn.
        redrawn, self._first = self._first or bench.update(rest=self._rest()), False
        viewport, request = bench.viewport, bench.request  # of that picture
        self.gui.update(redrawn=redrawn)
        reselected = self._outline is not bench.pointer.outline
        if not (redrawn or reselected or self.gui.changed or self._inputs.exposed):
            return
        self._outline = bench.pointer.outline
        self.gui.changed = self._inputs.exposed = False
        self._paint(viewport, request)
        display.swap()
        if redrawn:
            bench.frame_seconds = time.perf_counter() - self._clock
        unsaved = "*" if bench.document.edits else ""
        display.set_title(f"{bench.document.path.name}{unsaved} - Interiors")

    def _paint(self, viewport: Viewport, request: Request) -> None:
        bench, screen = self._bench, self._screen
        layers = [(bench.picture.texture, 0.0)]
        if bench.picture.real:
            layers.append((bench.picture.real.texture, bench.divider))
        screen.paint_picture(viewport, layers)
        if bench.panel_open and len(lines := bench.pointer.outline):
            screen.outline.draw(
                lines, bench.renderer.world, request.view, request.size, viewport.scale
            )
        screen.paint_shapes(viewport.window, viewport.scale)

    def _rest(self) -> float:
        """How long the picture must stay the same before it is sharpened."""
        if self._bench.controller.flying:
            return math.inf
        dragging = self._inputs.button is not None or self.gui.io.mouse_down[0]
        return DRAG_REST_SECONDS if dragging else REST_SECONDS
