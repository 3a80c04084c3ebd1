"""The window on the desktop, and its events as plain data."""

import contextlib
import functools
from collections import deque
from collections.abc import Callable
from typing import Any

import glfw
import moderngl
from moderngl_window.context.glfw import Window

from viewer.errors import InputError
from viewer.gpu.context import DRIVER_ADVICE

Event = tuple[str, tuple[Any, ...]]
"""The name of a GLFW callback, and its arguments without the window."""

_CALLBACKS = (
    *("key", "char", "cursor_pos", "cursor_enter", "mouse_button", "scroll", "drop"),
    *("window_focus", "window_refresh", "window_content_scale", "framebuffer_size"),
)


class Display:
    """Sizes are in pixels. The mouse and the panel use points, which a HiDPI screen enlarges."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._window = _open(size)
        self._handle = glfw.get_current_context()
        self._events: deque[Event] = deque()
        self.ctx = self._window.ctx
        # moderngl-window's own callbacks round the mouse, and omit focus, drops and redraws.
        for name in _CALLBACKS:
            getattr(glfw, f"set_{name}_callback")(self._handle, self._enqueuer(name))
        self.measure()

    def measure(self) -> None:
        self.size: tuple[int, int] = glfw.get_framebuffer_size(self._handle)
        self.scale: float = glfw.get_window_content_scale(self._handle)[0] or 1.0
        self.points = (self.size[0] / self.scale, self.size[1] / self.scale)
        # The cursor is reported in pixels on X11 and Windows, and in points on macOS and Wayland.
        self._points_per_unit = self.points[0] / max(glfw.get_window_size(self._handle)[0], 1)

    @property
    def aspect(self) -> float:
        return max(self.size[0], 1) / max(self.size[1], 1)

    @property
    def closing(self) -> bool:
        return bool(self._window.is_closing)

    def in_points(self, x: float, y: float) -> tuple[float, float]:
        return x * self._points_per_unit, y * self._points_per_unit

    def cursor(self) -> tuple[float, float]:
        return self.in_points(*glfw.get_cursor_pos(self._handle))

    def clipboard(self) -> str:
        return _text(glfw.get_clipboard_string(None) or "")  # type: ignore[arg-type]

    def wait(self, seconds: float) -> list[Event]:
        """The events so far. If there are none, sleep until one comes or the time is up."""
        if seconds > 0 and not self._events:
            glfw.wait_events_timeout(seconds)
        else:
            glfw.poll_events()
        return [self._events.popleft() for _ in range(len(self._events))]

    def swap(self) -> None:
        glfw.swap_buffers(self._handle)

    def capture_mouse(self, captured: bool) -> None:
        self._window.mouse_exclusivity = captured

    def toggle_fullscreen(self) -> None:
        self._window.fullscreen = not self._window.fullscreen

    def set_title(self, title: str) -> None:
        if title != self._window.title:
            self._window.title = title

    def close(self) -> None:
        self._window.close()

    def destroy(self) -> None:
        self._window.destroy()

    def _enqueuer(self, name: str) -> Callable[..., None]:
        return lambda _window, *arguments: self._events.append((name, arguments))


class _GlfwLoader:
    """Finds OpenGL's functions through GLFW, which knows whether it chose GLX, EGL or WGL."""

    def load_opengl_function(self, name: str) -> Any:
        return glfw.get_proc_address(name) or 0


def _text(value: str | bytes) -> str:
    """GLFW's bindings promise text, and give bytes."""
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def _context() -> moderngl.Context:
    moderngl.init_context(_GlfwLoader())
    return moderngl.get_context()


def _open(size: tuple[int, int]) -> Window:
    complaints: list[str] = []
    glfw.set_error_callback(lambda _, text: complaints.append(_text(text)))
    glfw.init_hint(glfw.COCOA_CHDIR_RESOURCES, False)  # relative paths must keep their meaning
    try:
        if not glfw.init():
            raise InputError(
                f"there is no display to open a window on ({'; '.join(complaints)}); run this on "
                "a desktop, or render to a file with: interiors snapshot -o picture.png"
            )
        window = functools.partial(
            Window, title="Interiors", size=size, context_creation_func=_context
        )
        with contextlib.suppress(ValueError):  # compute shaders are welcome, but not needed
            return window(gl_version=(4, 3))
        complaints.clear()
        return window(gl_version=(3, 3))
    except ValueError as error:
        cause = "; ".join(complaints) or error
        raise InputError(f"no window with OpenGL 3.3 ({cause}); {DRIVER_ADVICE}") from error
    finally:
        # What may fail later is harmless, such as asking Wayland where the window is.
        glfw.set_error_callback(lambda *_: None)
