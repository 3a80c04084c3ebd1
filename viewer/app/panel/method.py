"""The Method tab: passes, and a probed pixel's numbers and its ray in its room."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from slimgui import imgui

from viewer.app.theme import ACCENT, FAINT, TEXT, tooltip
from viewer.app.widgets import note
from viewer.app.workbench import Workbench
from viewer.render.outputs import PASSES

_SIDE = 150.0
_ROOM_SIDE = 88.0
_AXIS_COLORS = ((0.95, 0.4, 0.4, 1.0), (0.45, 0.85, 0.45, 1.0), (0.45, 0.65, 1.0, 1.0))
_MEANINGS = {
    "P": "Where the ray enters. In room space, walls lie on whole numbers.",
    "D": "The direction of the ray.",
    "F": "floor(P): the room that P is in.",
    "S": "The three walls that the ray is heading for.",
    "T": "How far along the ray each of them is.",
    "wall": "The nearest of the three.",
    "hit": "Where the ray meets it.",
    "UV": "Where its texture is read.",
    "room": "This room's value in the room pass.",
}


def draw(bench: Workbench) -> None:
    _passes(bench)
    if not (probe := bench.probe):
        imgui.separator_text("Probe")
        note("Click a pixel to see the numbers that the GPU computed there, and its ray.")
        return
    imgui.separator_text("Probe of pixel {}, {}".format(*probe.pixel))
    if probe.values is None:
        note("No room is seen here.")
        return
    _diagram(probe.values, (0, 1), "from above")
    imgui.same_line()
    _diagram(probe.values, (1, 2), "from the side")
    _numbers(probe.values)


def _passes(bench: Workbench) -> None:
    imgui.set_next_item_width(-imgui.calc_text_size("Real triangles")[0] - 32)
    if imgui.begin_combo("##pass", f"Pass: {bench.pass_name}", imgui.ComboFlags.HEIGHT_LARGEST):
        for name, entry in PASSES.items():
            if imgui.selectable(name, name == bench.pass_name)[0]:
                bench.show_pass(name)
            tooltip(entry.description)
        imgui.end_combo()
    imgui.same_line()
    if imgui.checkbox("Real triangles", bench.comparing)[0]:
        bench.toggle_comparison()
    tooltip("Split the view, with the same rooms as real triangles on the right (C).")
    if bench.pass_name != "color":
        note(PASSES[bench.pass_name].description)


def _numbers(values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        imgui.text_disabled(name)
        tooltip(_MEANINGS.get(name, ""))
        for axis, part in enumerate(value if isinstance(value, tuple) else (value,)):
            text = _short(part) if isinstance(part, float) else str(part)
            per_axis = isinstance(value, tuple) and len(value) == 3
            imgui.same_line(130 + 84 * axis - min(imgui.calc_text_size(text)[0], 78))
            imgui.text_colored(_AXIS_COLORS[axis] if per_axis else TEXT, text)


def _short(number: float) -> str:
    if not abs(number) < 1e8:  # the distance to a wall that the ray runs along
        return f"{number:.1e}"
    if number.is_integer():
        return str(int(number))
    return f"{number:z.4f}" if abs(number) < 1000 else f"{number:.1f}"


def _diagram(values: Mapping[str, Any], axes: tuple[int, int], title: str) -> None:
    """The room seen along the third axis. The walls ahead have the colours of their numbers."""
    left, top = imgui.get_cursor_screen_pos()
    imgui.dummy((_SIDE, _SIDE))
    shapes, color = imgui.get_window_draw_list(), imgui.get_color_u32
    frame = (left, top), (left + _SIDE, top + _SIDE)
    shapes.add_rect_filled(*frame, color(imgui.Col.FRAME_BG), 3)
    shapes.push_clip_rect(*frame, True)
    entry, hit, walls = (
        np.subtract(values[name], values["F"])[list(axes)] for name in ("P", "hit", "S")
    )

    def at(across: float, up: float) -> tuple[float, float]:
        middle = left + _SIDE / 2, top + _SIDE / 2 + 6
        return middle[0] + (across - 0.5) * _ROOM_SIDE, middle[1] - (up - 0.5) * _ROOM_SIDE

    shapes.add_rect(at(0, 1), at(1, 0), color(FAINT))
    shapes.add_line(at(walls[0], 0), at(walls[0], 1), color(_AXIS_COLORS[axes[0]]), 3)
    shapes.add_line(at(0, walls[1]), at(1, walls[1]), color(_AXIS_COLORS[axes[1]]), 3)
    heading = np.array(values["D"])[list(axes)]
    heading = heading / max(float(np.linalg.norm(values["D"])), 1e-30)
    shapes.add_line(at(*(entry - 0.35 * heading)), at(*entry), color(FAINT), 1.5)
    shapes.add_line(at(*entry), at(*hit), color(ACCENT), 2)
    for name, point, tint, side in ("P", entry, TEXT, -1), ("hit", hit, ACCENT, 1):
        x, y = at(*point)
        shapes.add_circle_filled((x, y), 3.5, color(tint))
        # Each name goes on the side away from the other point.
        wide, high = imgui.calc_text_size(name)
        x += 5 if side * heading[0] > 0 else -5 - wide
        shapes.add_text((x, y - high if side * heading[1] > 0 else y), color(tint), name)
    shapes.add_text((left + 5, top + 2), color(FAINT), title)
    shapes.pop_clip_rect()
