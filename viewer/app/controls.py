"""One row of the panel for one key: its name, the control for its kind, and a reset button."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit
from pydantic import BaseModel
from slimgui import imgui

from viewer.app.fields import Field, fields_of
from viewer.app.theme import CLEAR, FAINT, FAINT_GRAB, GRAB, TEXT, tooltip
from viewer.errors import InputError
from viewer.scene.settings import parse_setting

LABEL_WIDTH = 150.0
Change = tuple[bool, Any]
"""Whether the user changed the key, and to what. None puts it back to its default."""

_ON_ENTER = imgui.InputTextFlags.ENTER_RETURNS_TRUE | imgui.InputTextFlags.ELIDE_LEFT


def row(field: Field, value: Any, *, stated: bool) -> Change:
    """`value` is None if nobody knows it. A key that the scene does not state is drawn faintly."""
    imgui.push_id(field.name)
    imgui.align_text_to_frame_padding()
    imgui.text(field.name)
    tooltip(field.description)
    imgui.same_line(max(LABEL_WIDTH, imgui.get_item_rect_max()[0] - imgui.get_window_pos()[0] + 4))
    reset_width = imgui.get_frame_height()
    imgui.push_item_width(-reset_width - 3)
    imgui.push_style_color(imgui.Col.TEXT, TEXT if stated else FAINT)
    grab = GRAB if stated else FAINT_GRAB
    imgui.push_style_color(imgui.Col.SLIDER_GRAB, CLEAR if value is None else grab)
    change = _WIDGETS[field.kind](field, value)
    imgui.pop_style_color(2)
    imgui.pop_item_width()
    if stated:
        imgui.same_line()
        if cross("Leave this key out, so that it takes its default."):
            change = True, None
    if field.kind == "tables" and not change[0]:
        change = _entries(value)
    elif field.takes_file and not change[0] and "." not in str(value):
        imgui.set_cursor_pos_x(LABEL_WIDTH)
        imgui.set_next_item_width(-reset_width - 3)
        change = _typed("##file", "or a file", "")
    imgui.pop_id()
    return change


def cross(explanation: str) -> bool:
    """A small button at the right end of the line."""
    side = imgui.get_frame_height()
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + imgui.get_content_region_avail()[0] - side)
    imgui.push_style_color(imgui.Col.BUTTON, CLEAR)
    imgui.push_style_color(imgui.Col.TEXT, FAINT)
    clicked = imgui.button("\u00d7", (side, side))
    imgui.pop_style_color(2)
    tooltip(explanation)
    return clicked


def _flag(field: Field, value: bool | None) -> Change:
    return imgui.checkbox("auto###flag" if value is None else "###flag", bool(value))


def _numbers(field: Field, value: Any) -> Change:
    unknown = value is None
    if unknown:
        value = (field.clamp(sum(field.slider or (0, 0)) / 2),) * field.count
    whole = field.kind == "whole"
    old = [int(x) if whole else float(x) for x in np.atleast_1d(value)]
    if not 1 <= len(old) <= 4 or (whole and max(map(abs, old)) >= 2**31):
        return _toml(field, value)
    shown = "auto" if unknown else "%d" if whole else "%.5g" if len(old) == 1 else "%.4g"
    ending = ("int" if whole else "float") + (str(len(old)) if len(old) > 1 else "")
    argument = tuple(old) if len(old) > 1 else old[0]
    flags = imgui.SliderFlags.NO_ROUND_TO_FORMAT
    if field.slider:
        low, high = map(int, field.slider) if whole else field.slider
        if high > 50 * low > 0:
            flags |= imgui.SliderFlags.LOGARITHMIC
        changed, new = getattr(imgui, f"slider_{ending}")("##", argument, low, high, shown, flags)
    else:
        speed = 0.1 if whole else min(max(0.003 * max(map(abs, old)), 0.005), 0.5)
        changed, new = getattr(imgui, f"drag_{ending}")("##", argument, speed, 0, 0, shown, flags)
    if not changed:
        return False, value
    # Dear ImGui has single precision, which must not round the numbers that were not touched.
    numbers = [
        was if np.float32(was) == np.float32(now) else field.clamp(_tidy(now))
        for was, now in zip(old, np.atleast_1d(new).tolist(), strict=True)
    ]
    return True, numbers[0] if field.count == 1 else numbers


def _tidy(number: float) -> float:
    """What was typed, or what was dragged to in thousandths."""
    if isinstance(number, int):
        return number
    return round(number, 3) if imgui.get_io().mouse_down[0] else float(str(np.float32(number)))


def _color(field: Field, value: Any) -> Change:
    flags = imgui.ColorEditFlags.DISPLAY_HEX | imgui.ColorEditFlags.NO_OPTIONS
    changed, color = imgui.color_edit3("##", value or (0.5, 0.5, 0.5), flags)
    return changed, [round(channel * 255) / 255 for channel in color]


def _choice(field: Field, value: Any) -> Change:
    change: Change = False, value
    shown = value.name if isinstance(value, Path) else value or "auto"
    if imgui.begin_combo("##", shown, imgui.ComboFlags.HEIGHT_LARGE):
        imgui.push_style_color(imgui.Col.TEXT, TEXT)
        for choice in field.choices:
            if imgui.selectable(choice, choice == value)[0]:
                change = True, choice
        imgui.pop_style_color()
        imgui.end_combo()
    return change


def _file(field: Field, value: Path | None) -> Change:
    return _typed("##", "a file", str(value or ""))


def _typed(label: str, hint: str, text: str) -> Change:
    entered, text = imgui.input_text_with_hint(label, hint, text, _ON_ENTER)
    return entered, text.strip().strip("\"'") or None  # file managers copy paths in quotes


def _toml(field: Field, value: Any) -> Change:
    """Any kind of key can be typed as it would be after --set."""
    if isinstance(value, tuple):
        value = [str(item) if isinstance(item, Path) else item for item in value]
    text = "" if value is None else tomlkit.item(value).as_string()
    entered, text = imgui.input_text("##", text, _ON_ENTER)
    if not (entered and text.strip()):
        return entered, None
    try:
        return True, parse_setting(f"{field.name}={text}")[1]
    except InputError:
        return True, text  # the schema then says what the key takes


def _add_entry(field: Field, entries: tuple[BaseModel, ...]) -> Change:
    entered, file = _typed("##", "add a file", "")
    return (True, [*map(_stated, entries), file]) if entered and file else (False, entries)


def _entries(entries: tuple[BaseModel, ...]) -> Change:
    """A list of tables, each folded under its first value. A change gives the whole new list."""
    changed, tables = False, [_stated(entry) for entry in entries]
    for index, entry in enumerate(entries):
        imgui.push_id(index)
        imgui.align_text_to_frame_padding()
        title = Path(str(next(iter(tables[index].values())))).name
        unfolded = imgui.tree_node("entry", title)
        imgui.same_line()
        if cross("Remove this entry."):
            changed, tables[index] = True, {}
        if unfolded:
            for field in fields_of(type(entry)):
                stated = field.name in entry.model_fields_set
                edited, value = row(field, getattr(entry, field.name), stated=stated)
                if edited:
                    changed, tables[index][field.name] = True, value
            imgui.tree_pop()
        imgui.pop_id()
    kept = [{k: v for k, v in table.items() if v is not None} for table in tables if table]
    return changed, kept or None


def _stated(table: BaseModel) -> dict[str, Any]:
    return table.model_dump(mode="json", exclude_unset=True, exclude_none=True, warnings=False)


_WIDGETS: dict[str, Callable[[Field, Any], Change]] = {
    "flag": _flag,
    "whole": _numbers,
    "number": _numbers,
    "color": _color,
    "choice": _choice,
    "file": _file,
    "tables": _add_entry,
    "toml": _toml,
}
