"""Dear ImGui's context, its look, and the frames that it lays out."""

import time

from slimgui import imgui

from viewer.app import overlays
from viewer.app.panel import Panel
from viewer.app.panel.thumbnails import Thumbnails
from viewer.app.screen import Screen
from viewer.app.theme import apply_theme
from viewer.app.workbench import Workbench

AWAKE_SECONDS = 1.0  # tooltips appear a while after the mouse has stopped
_SETTLING_FRAMES = 3  # a window that fits its content finds its size over a few frames


class Gui:
    def __init__(self, bench: Workbench, screen: Screen) -> None:
        self._bench = bench
        self._screen = screen
        self._thumbnails = Thumbnails(screen)
        self._panel = Panel(bench, self._thumbnails)
        self._gesture = 0
        self._context = imgui.create_context()
        self.io = imgui.get_io()
        self.io.ini_filename = None
        self.io.backend_flags |= imgui.BackendFlags.RENDERER_HAS_TEXTURES
        self.io.config_flags |= imgui.ConfigFlags.NAV_ENABLE_KEYBOARD
        self.io.config_input_text_cursor_blink = False  # blinking would never let the window rest
        self.io.config_input_trickle_event_queue = False  # each click and key gets its own frame
        self.io.config_drag_click_to_input_text = True
        apply_theme()
        self._laid_out_at = self._awake_until = time.perf_counter()
        self._frames_owed = 0
        self._shown: object = None
        self.wants_keys = False
        """A text box or a menu is open."""
        self.changed = False
        """The shapes differ from those on screen."""

    @property
    def settling(self) -> bool:
        return self._frames_owed > 0

    def wake(self) -> None:
        self._awake_until = time.perf_counter() + AWAKE_SECONDS
        self._frames_owed = _SETTLING_FRAMES

    def update(self, *, redrawn: bool) -> None:
        """Lay out a frame if it could look different. A flight with the panel hidden needs none."""
        bench = self._bench
        shown = (bench.messages.notice, bench.error, bench.probe, bench.display.points)
        figures_changed = redrawn and (bench.panel_open or bench.comparing)
        if self._thumbnails.collect() or shown != self._shown or figures_changed:
            self._shown, self._frames_owed = shown, _SETTLING_FRAMES
        if self.settling or time.perf_counter() < self._awake_until or self.io.mouse_down[0]:
            self.lay_out()

    def lay_out(self) -> None:
        bench, now = self._bench, time.perf_counter()
        self.io.display_size = bench.display.points
        self.io.display_framebuffer_scale = (bench.display.scale, bench.display.scale)
        self.io.delta_time, self._laid_out_at = max(now - self._laid_out_at, 1e-4), now
        imgui.new_frame()
        # What a control does between being taken and being let go is one step of undo.
        self._gesture += not imgui.is_any_item_active() or imgui.is_mouse_clicked(
            imgui.MouseButton.LEFT
        )
        history = bench.document.history
        history.gesture = self._gesture
        if bench.panel_open:
            self._panel.draw()
        overlays.draw(bench)
        history.gesture = None
        menu_open = imgui.is_popup_open("", imgui.PopupFlags.ANY_POPUP)
        self.wants_keys = menu_open or (self.io.want_text_input and imgui.is_any_item_active())
        imgui.render()
        self.changed |= self._screen.take(imgui.get_draw_data())
        self._frames_owed = max(self._frames_owed - 1, 0)

    def settle(self) -> None:
        """Let a click or a key take its full effect, before the next event is routed."""
        self.wake()
        while self.settling:
            self.lay_out()

    def release(self) -> None:
        self._thumbnails.release()
        imgui.destroy_context(self._context)
