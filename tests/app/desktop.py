"""Runs the real viewer on a display of its own, and works it as a user would."""

import json
import os
import subprocess
import sys
import time

import numpy as np
from PIL import ImageGrab

PATIENCE_SECONDS = 120  # reached only when a test fails

# The command itself, but for a line on standard output whenever it renders or shows a frame.
# xdotool cannot drag a file, so a link named "dropped" is handed to GLFW's drop callback.
# Where each labelled control is on screen is written to places.json.
WATCHED_VIEWER = """
import json, os, sys, glfw
from slimgui import imgui
from viewer.app.display import Display
from viewer.cli import main
from viewer.render.renderer import Renderer

def watch(owner, name):
    real = getattr(owner, name)
    def watched(*arguments, **options):
        result = real(*arguments, **options)
        print("called", name, flush=True)
        return result
    setattr(owner, name, watched)

def wait_for_a_drop(seconds, wait=glfw.wait_events_timeout):
    wait(seconds)
    if os.path.islink("dropped"):
        path = os.readlink("dropped")
        os.remove("dropped")
        on_drop[0](None, [path])

def note_place(name):
    real = getattr(imgui, name)
    def noted(label, *arguments, **options):
        result = real(label, *arguments, **options)
        if name == "begin_combo" and result:
            return result  # the last item is now its list
        (left, top), (right, bottom) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        head, height = imgui.get_window_pos()[1], imgui.get_window_height()
        places.setdefault(label, [(left + right) / 2, (top + bottom) / 2, head, head + height])
        return result
    setattr(imgui, name, noted)

def render(render=imgui.render):
    render()
    with open("places.new", "w") as file:
        json.dump(places, file)
    os.replace("places.new", "places.json")
    places.clear()

places = {}
imgui.render = render
for name in "button invisible_button selectable menu_item checkbox begin_combo text".split():
    note_place(name)
on_drop = []
glfw.set_drop_callback = lambda window, callback: on_drop.append(callback)
glfw.wait_events_timeout = wait_for_a_drop
watch(Display, "wait")
watch(Renderer, "draw")
watch(glfw, "swap_buffers")
watch(glfw, "wait_events_timeout")
sys.exit(main())
"""


def until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what()}"
        time.sleep(0.03)
    return result


def differing(one, other):
    """The share of pixels that differ visibly."""
    if one.shape != other.shape:
        return 1.0
    return (abs(one.astype(int) - other).max(axis=-1) > 4).mean()


class Viewer:
    def __init__(self, display, folder, arguments):
        self._display = display
        self._environment = os.environ | {"DISPLAY": display}
        self._environment.pop("WAYLAND_DISPLAY", None)
        self._places = folder / "places.json"
        self._log = folder / f"viewer-{time.monotonic_ns()}.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", WATCHED_VIEWER, *map(str, arguments)],
                cwd=folder,
                env=self._environment,
                stdout=log,
                stderr=log,
            )

    def wait_for_window(self):
        self.until(lambda: self.calls("swap_buffers"), "the first frame")
        self.window = self.do("search", "--sync", "--pid", self.process.pid).split()[-1]
        self.do("windowfocus", "--sync", self.window)
        self.point_at(0, 0)

    def do(self, *arguments):
        return subprocess.run(
            ["xdotool", *map(str, arguments)],
            env=self._environment,
            check=True,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        ).stdout

    def press(self, *keys):
        # GLFW takes a key that comes down again within 20 ms for the keyboard's own repeat.
        self.do("key", "--delay", 90, *keys)

    def enter(self, text):
        self.do("type", "--delay", 90, text)
        self.press("Return")

    def point_at(self, x, y):
        self.do("mousemove", "--window", self.window, x, y)

    def click(self, x, y):
        self.do("mousemove", "--window", self.window, x, y, "click", 1)

    def place(self, label):
        """The middle of a control, once it has stopped moving. The wheel brings it into view."""
        seen = [None]

        def steady():
            self._wait_for_loop()
            places = json.loads(self._places.read_text()) if self._places.exists() else {}
            shown = {name.split("##")[0]: place for name, place in reversed(places.items())}
            seen.append((shown | places).get(label))
            if seen[-1] is None or seen[-1] != seen[-2]:
                return None
            x, y, head, foot = map(int, seen[-1])
            if head < y < foot:
                return x, y
            self.point_at(x, foot - 20)
            self.do("click", 4 if y <= head else 5)

        return self.until(steady, f'the control "{label}"')

    def _wait_for_loop(self):
        """Until it has turned twice, and so has dealt with what was sent before."""
        turns = self.calls("wait")
        self.until(lambda: self.calls("wait") > turns + 1, "its loop to turn")

    def choose(self, *labels):
        for label in labels:
            self.click(*self.place(label))

    def beside(self, caption):
        """A point on the control in a row of the panel."""
        return 215, self.place(caption)[1]

    def drag(self, start, end, button=1):
        self.point_at(*start)
        self.do("mousedown", button, "mousemove", "--window", self.window, *end, "mouseup", button)

    @property
    def title(self):
        return self.do("getwindowname", self.window).strip()

    @property
    def terminal(self):
        lines = self._log.read_text().splitlines()
        return "\n".join(line for line in lines if not line.startswith("called "))

    def calls(self, name):
        return self._log.read_text().count(f"called {name}\n")

    def pixels(self):
        lines = self.do("getwindowgeometry", "--shell", self.window).split()
        box = {key: int(value) for key, value in (line.split("=") for line in lines)}
        corners = (box["X"], box["Y"], box["X"] + box["WIDTH"], box["Y"] + box["HEIGHT"])
        return np.asarray(ImageGrab.grab(corners, xdisplay=self._display).convert("RGB"))

    def until(self, condition, what):
        def while_running():
            assert self.process.poll() is None, f"the viewer has ended:\n{self.terminal}"
            return condition()

        return until(while_running, lambda: f"{what}. The viewer said:\n{self.terminal}")

    def until_said(self, text):
        self.until(lambda: text in self.terminal, f'"{text}"')

    def until_shows(self, picture, region):
        self.until(lambda: differing(self.pixels()[region], picture[region]) < 0.002, "a picture")

    def at_rest(self):
        """The window's pixels, once its loop has slept several times in a row with no frame."""

        def rested():
            frames, sleeps = self.calls("swap_buffers"), self.calls("wait_events_timeout")
            time.sleep(0.25)  # longer than the viewer waits before it sharpens a picture
            self.until(lambda: self.calls("wait_events_timeout") > sleeps + 4, "it to sleep")
            return self.calls("swap_buffers") == frames

        self.until(rested, "it to stop drawing")
        return self.pixels()

    def exit_status(self):
        return self.process.wait(PATIENCE_SECONDS)

    def stop(self):
        self.process.kill()
        self.process.wait()
