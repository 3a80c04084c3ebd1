"""Gives each event to the panel or to the camera, never to both."""

import math
import sys
from collections.abc import Callable

import glfw
from slimgui import imgui

from viewer.app.controller import HELD_ACTIONS
from viewer.app.display import Event
from viewer.app.gui import Gui
from viewer.app.keys import Action, action_for
from viewer.app.workbench import Workbench

CLICK_SLACK = 4.0  # points that a click may wander before it is a drag
_NOWHERE = (-3.4e38, -3.4e38)  # Dear ImGui's position for a mouse that is away
_COMMAND = glfw.MOD_CONTROL | (glfw.MOD_SUPER if sys.platform == "darwin" else 0)

_KEY_NAMES = {code: name[4:] for name, code in vars(glfw).items() if name.startswith("KEY_")}
_EDITING_KEYS = {
    **{name: f"KEY_{name}" for name in [*"ACVXYZ", "TAB", "HOME", "END", "SPACE", "ESCAPE"]},
    **{name: f"KEY_{name}" for name in ["BACKSPACE", "DELETE", "ENTER"]},
    **{name: f"KEY_{name}_ARROW" for name in ["LEFT", "RIGHT", "UP", "DOWN"]},
    "KP_ENTER": "KEY_KEYPAD_ENTER",
}
_MODIFIERS = {"CONTROL": "MOD_CTRL", "SHIFT": "MOD_SHIFT", "ALT": "MOD_ALT", "SUPER": "MOD_SUPER"}


class Inputs:
    """A drag belongs to whichever it began on, and keys are the panel's only while one types."""

    def __init__(self, bench: Workbench, gui: Gui) -> None:
        self._bench = bench
        self._gui = gui
        self._display = bench.display
        self._cursor = self._pressed_at = bench.display.cursor()
        self._clicking = False
        self.button: int | None = None
        """The mouse button that is steering the camera."""
        self.exposed = False
        """The system wants the window painted again."""
        self._commands: dict[Action, Callable[[], object]] = {
            Action.FRAME: lambda: bench.controller.frame(bench.display.aspect),
            Action.HOME: lambda: bench.go_to(bench.document.scene.camera),
            Action.BOOKMARK: bench.add_bookmark,
            Action.PANEL: bench.toggle_panel,
            Action.FIND: bench.find,
            Action.PREVIOUS_PASS: lambda: bench.step_pass(-1),
            Action.NEXT_PASS: lambda: bench.step_pass(1),
            Action.COMPARE: bench.toggle_comparison,
            Action.SELECT_WINDOW: lambda: bench.pointer.widen("window"),
            Action.SELECT_STOREY: lambda: bench.pointer.widen("storey"),
            Action.SELECT_WALL: lambda: bench.pointer.widen("wall"),
            Action.SELECT_BUILDING: lambda: bench.pointer.widen("building"),
            Action.UNDO: bench.undo,
            Action.REDO: lambda: bench.undo(back=False),
            Action.OPEN: bench.browse,
            Action.SAVE: bench.save,
            Action.SCREENSHOT: bench.screenshot,
            Action.FULLSCREEN: bench.display.toggle_fullscreen,
            Action.HELP: bench.toggle_help,
            Action.ESCAPE: self._escape,
        }

    def handle(self, event: Event) -> None:
        name, arguments = event
        getattr(self, f"_on_{name}")(*arguments)

    def _on_key(self, key: int, _scancode: int, state: int, mods: int) -> None:
        if state == glfw.REPEAT:
            return
        name, pressed = _KEY_NAMES.get(key, ""), state == glfw.PRESS
        typing = self._gui.wants_keys
        if name in _EDITING_KEYS and (typing or not pressed):
            self._set_modifiers(mods)
            if pressed and name == "V" and mods & _COMMAND:
                imgui.set_clipboard_text(self._display.clipboard())
            self._gui.io.add_key_event(imgui.Key[_EDITING_KEYS[name]], pressed)
            if typing:
                self._gui.settle()
        if not pressed:
            if action := action_for(name):
                self._bench.controller.release(action)
        elif not mods & (glfw.MOD_ALT | glfw.MOD_SUPER) & ~_COMMAND:  # those are the desktop's
            action = _shortcut(key, name, mods) if mods & _COMMAND else action_for(name)
            if typing and action == Action.SAVE:
                self._finish_typing()
            if action and (not typing or action == Action.SAVE):
                self._act(action)

    def _finish_typing(self) -> None:
        self._set_modifiers(0)
        for pressed in True, False:
            self._gui.io.add_key_event(imgui.Key.KEY_ENTER, pressed)
            self._gui.settle()

    def _act(self, action: Action) -> None:
        if action in HELD_ACTIONS:
            self._bench.controller.press(action)
        else:
            self._commands[action]()
            self._gui.settle()

    def _escape(self) -> None:
        if self.button is not None:
            self._end_drag()
        elif self._bench.panel_open and self._bench.pointer.selection:
            self._bench.pointer.clear()
        else:
            self._display.close()

    def _on_char(self, code: int) -> None:
        if self._gui.wants_keys:
            self._set_modifiers(0)  # what arrives as a character is no shortcut
            self._gui.io.add_input_character(code)
            self._gui.lay_out()
            self._gui.wake()

    def _on_cursor_pos(self, x: float, y: float) -> None:
        before, self._cursor = self._cursor, self._display.in_points(x, y)
        if self.button is None:
            self._gui.io.add_mouse_pos_event(*self._cursor)
            self._gui.wake()
            return
        if self._clicking:
            if math.dist(self._cursor, self._pressed_at) < CLICK_SLACK:
                return
            before, self._clicking = self._pressed_at, False
        dx, dy = self._cursor[0] - before[0], self._cursor[1] - before[1]
        controller = self._bench.controller
        if self.button == glfw.MOUSE_BUTTON_LEFT:
            controller.orbit(dx, dy)
        elif self.button == glfw.MOUSE_BUTTON_MIDDLE:
            controller.pan(
                dx, dy, window_height=self._display.points[1] / self._bench.viewport.zoom
            )
        elif dx or dy:
            controller.look(dx, dy)

    def _on_cursor_enter(self, entered: int) -> None:
        if not entered and not self._gui.io.mouse_down[0]:
            self._gui.io.add_mouse_pos_event(*_NOWHERE)
            self._gui.wake()

    def _on_mouse_button(self, button: int, state: int, mods: int) -> None:
        if button > glfw.MOUSE_BUTTON_MIDDLE:
            return
        pressed = state == glfw.PRESS
        if pressed and self.button is not None:
            return
        over_gui = self._over_gui()
        if pressed and not over_gui:
            self._begin_drag(button)
        elif button == self.button:
            if self._clicking:
                self._bench.click(self._pressed_at)
            self._end_drag()
        # A click on the picture reaches no control, but it does end the typing in one.
        self._set_modifiers(mods)
        self._gui.io.add_mouse_button_event(button, pressed)
        self._gui.settle()

    def _begin_drag(self, button: int) -> None:
        self.button, self._pressed_at = button, self._cursor
        self._clicking = button == glfw.MOUSE_BUTTON_LEFT
        if button == glfw.MOUSE_BUTTON_RIGHT:
            self._display.capture_mouse(True)

    def _end_drag(self) -> None:
        if self.button == glfw.MOUSE_BUTTON_RIGHT:
            self._display.capture_mouse(False)
            self._cursor = self._display.cursor()
        self.button, self._clicking = None, False

    def _on_scroll(self, dx: float, dy: float) -> None:
        if self.button is None and self._over_gui():
            self._gui.io.add_mouse_wheel_event(dx, dy)
            self._gui.wake()
        else:
            self._bench.controller.change_speed(dy)
            self._bench.messages.say(f"Speed {self._bench.controller.speed:.3g} m/s", seconds=1)

    def _on_drop(self, paths: list[str]) -> None:
        if paths:
            self._bench.open_soon(paths[0])

    def _on_window_focus(self, focused: int) -> None:
        self._gui.io.add_focus_event(bool(focused))
        self._gui.wake()
        if not focused:
            self._bench.controller.release_all()
            self._end_drag()

    def _on_window_refresh(self) -> None:
        self.exposed = True

    def _on_framebuffer_size(self, *_size: float) -> None:
        self._display.measure()
        self._gui.wake()
        self.exposed = True

    _on_window_content_scale = _on_framebuffer_size

    def _over_gui(self) -> bool:
        """Also lets a dragged control catch up: the mouse may have moved since the last frame."""
        self._gui.io.add_mouse_pos_event(*self._cursor)
        self._gui.lay_out()
        return self._gui.io.want_capture_mouse

    def _set_modifiers(self, mods: int) -> None:
        for name, key in _MODIFIERS.items():
            self._gui.io.add_key_event(imgui.Key[key], bool(mods & getattr(glfw, f"MOD_{name}")))


def _shortcut(key: int, name: str, mods: int) -> Action | None:
    """With Ctrl a key goes by its letter, or a German keyboard would swap undo and redo."""
    letter = (glfw.get_key_name(key, 0) or "").upper() if name else ""
    action = action_for(letter if letter.isascii() and letter.isalpha() else name, ctrl=True)
    return Action.REDO if action == Action.UNDO and mods & glfw.MOD_SHIFT else action
