"""What floats over the picture: hint, help, messages, the probe's ring and the divider."""

import os
from pathlib import Path

from slimgui import imgui

from viewer.app.keys import BINDINGS
from viewer.app.theme import ACCENT, ERROR_BACKGROUND, FITTED, FONT_SIZE, MARGIN, PINNED, TEXT
from viewer.app.workbench import Workbench

MOST_LINES = 8
_PASSIVE = FITTED | imgui.WindowFlags.NO_INPUTS  # the mouse goes through to the camera
_HANDLE_WIDTH = 32.0


def draw(bench: Workbench) -> None:
    (width, height), left = bench.display.points, bench.viewport.left / bench.display.scale
    if bench.comparing:
        _divider(bench, left)
    if not bench.panel_open:
        _hint(bench)
    if credit := bench.renderer.world.credit:
        imgui.set_next_window_pos((width, height), pivot=(1, 1))
        _message("Credit", credit, (width - left) / 2)
    marker = bench.probe and bench.viewport.point(bench.probe.pixel)
    if marker:
        shapes = imgui.get_background_draw_list()
        shapes.add_circle(marker, 6, imgui.get_color_u32(imgui.Col.WINDOW_BG), thickness=4)
        shapes.add_circle(marker, 6, imgui.get_color_u32(ACCENT), thickness=2)
    _messages(bench, left, marker[1] if marker else None)
    if bench.help_open:
        _help(left, width, height)
    if bench.question and not bench.question.draw(((left + width) / 2, height / 2)):
        bench.question = None


def _messages(bench: Workbench, left: float, probed: float | None) -> None:
    """An error goes at the top and a notice at the foot, or both away from the probed height."""
    width, height = bench.display.points
    room, top, foot = max(width - left - 4 * MARGIN, 50), MARGIN, height - 5 * MARGIN
    if bench.error:
        at_foot = probed is not None and probed < height / 2
        foot = height - MARGIN if at_foot else foot
        imgui.set_next_window_pos((left + MARGIN, foot if at_foot else top), pivot=(0, at_foot))
        imgui.push_style_color(imgui.Col.WINDOW_BG, ERROR_BACKGROUND)
        taken = _message("Error", bench.error, room) + MARGIN
        imgui.pop_style_color()
        top, foot = (top, foot - taken) if at_foot else (top + taken, foot)
    if notice := bench.messages.notice:
        at_foot = probed is None or probed < height / 2
        imgui.set_next_window_pos(
            ((left + width) / 2, foot if at_foot else top), pivot=(0.5, at_foot)
        )
        _message("Notice", notice, room)


def _hint(bench: Workbench) -> None:
    imgui.set_next_window_pos((MARGIN, bench.display.points[1] - MARGIN), pivot=(0, 1))
    imgui.push_style_var(imgui.StyleVar.WINDOW_PADDING, (0, 0))
    imgui.begin("Hint", flags=FITTED | imgui.WindowFlags.NO_BACKGROUND)
    if imgui.button("Tab: panel"):
        bench.toggle_panel()
    imgui.same_line()
    if imgui.button("H: help"):
        bench.toggle_help()
    imgui.end()
    imgui.pop_style_var()


def _message(name: str, text: str, width: float) -> float:
    """Returns its height."""
    lines = text.replace(f"{Path.cwd()}{os.sep}", "").splitlines()
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = ["The terminal has the rest."]
    imgui.begin(name, flags=_PASSIVE)
    imgui.push_text_wrap_pos(width + MARGIN)
    imgui.text("\n".join(line[:500] for line in lines))
    imgui.pop_text_wrap_pos()
    height = imgui.get_window_height()
    imgui.end()
    return height


def _help(left: float, width: float, height: float) -> None:
    """Beside the panel if it fits there, and in smaller letters if the window is low."""
    needed = len(BINDINGS) * imgui.get_text_line_height_with_spacing() + 2 * MARGIN
    scale = float(min(max(height / needed, 0.6), 1))
    imgui.push_font(None, FONT_SIZE * scale)
    imgui.push_style_var(imgui.StyleVar.ITEM_SPACING, (0, 4 * scale))
    column = max(imgui.calc_text_size(binding.label)[0] for binding in BINDINGS) + 3 * MARGIN
    wide = column + max(imgui.calc_text_size(binding.effect)[0] for binding in BINDINGS) + MARGIN
    middle = min((left + width) / 2, width - wide / 2)
    imgui.set_next_window_pos((middle, height / 2), pivot=(0.5, 0.5))
    imgui.begin("Help", flags=_PASSIVE)
    for binding in BINDINGS:
        imgui.text_colored(ACCENT, binding.label)
        imgui.same_line(column)
        imgui.text(binding.effect)
    imgui.end()
    imgui.pop_style_var()
    imgui.pop_font()


def _divider(bench: Workbench, left: float) -> None:
    width, height = bench.display.points
    x = min(max(left + bench.divider * (width - left), left + MARGIN), width - MARGIN)
    imgui.set_next_window_pos((x - _HANDLE_WIDTH / 2, 0))
    imgui.set_next_window_size((_HANDLE_WIDTH, height))
    imgui.push_style_var(imgui.StyleVar.WINDOW_PADDING, (0, 0))
    flags = imgui.WindowFlags.NO_BACKGROUND | imgui.WindowFlags.NO_BRING_TO_FRONT_ON_FOCUS
    imgui.begin("Divider", flags=PINNED | flags)
    imgui.invisible_button("handle", (_HANDLE_WIDTH, height))
    color = imgui.get_color_u32(ACCENT if imgui.is_item_hovered() else TEXT)
    if imgui.is_item_active():
        x = min(max(imgui.get_io().mouse_pos[0], left + MARGIN), width - MARGIN)
    imgui.end()
    imgui.pop_style_var()
    bench.divider = (x - left) / (width - left)

    shapes, y = imgui.get_background_draw_list(), height / 2
    dark = imgui.get_color_u32(imgui.Col.WINDOW_BG)
    shapes.add_rect_filled((x - 1, 0), (x + 1, height), color)
    shapes.add_circle_filled((x, y), 13, color)
    for side in -1, 1:
        base = x + 3 * side
        shapes.add_triangle_filled((base, y - 5), (x + 9 * side, y), (base, y + 5), dark)

    real = bench.picture.real
    ours = f"Interior mapping\n{bench.renderer.triangles:,} triangles"
    labels = max(x, left + imgui.calc_text_size(ours)[0] + 4 * MARGIN)  # never over the panel
    imgui.set_next_window_pos((labels - MARGIN, MARGIN), pivot=(1, 0))
    _message("Ours", ours, width)
    figures = "drawn when the view rests"
    if real:
        figures = f"{real.triangles:,} triangles\n{real.differing:.2%} of pixels differ"
    imgui.set_next_window_pos((labels + MARGIN, MARGIN))
    _message("Real", f"Real rooms\n{figures}", width)
