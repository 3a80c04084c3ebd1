"""One row of the panel for one key: its name, the control for its kind, and a reset button."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit
from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from slimgui import imgui

from viewer.app.fields import Field, fields_of
from viewer.app.labels import room_name, words
from viewer.app.picker import FilePicker
from viewer.app.theme import ACCENT, FAINT, FAINT_GRAB, TEXT
from viewer.app.widgets import LABEL_WIDTH, button, caption, color_picker, cross
from viewer.errors import InputError
from viewer.scene.changes import stated_keys
from viewer.scene.load import BUILDING_SUFFIXES, ROOM_SUFFIXES
from viewer.scene.schema import RoomSource
from viewer.scene.settings import parse_setting

Change = tuple[bool, Any]
"""Whether the user changed the key, and to what. None puts it back to its default."""

_ON_ENTER = imgui.InputTextFlags.ENTER_RETURNS_TRUE | imgui.InputTextFlags.ELIDE_LEFT
_TRACK_HEIGHT = 2.0


def row(
    field: Field, value: Any, picker: FilePicker, *, stated: bool, indent: float = LABEL_WIDTH
) -> Change:
    """`value` is None if nobody knows it. A key that the scene does not state is drawn faintly."""
    imgui.push_id(field.name)
    caption(field.label, f"{field.description}\nIn the file: {field.name}".strip(), indent)
    buttons = 2 if field.kind in ("file", "tables") or field.takes_file else 1
    imgui.push_item_width(-buttons * (imgui.get_frame_height() + 3))
    imgui.push_style_color(imgui.Col.TEXT, TEXT if stated else FAINT)
    change = _WIDGETS[field.kind](field, value)
    imgui.pop_style_color()
    imgui.pop_item_width()
    if field.slider and field.kind in ("whole", "number") and value is not None:
        _tracks(field, value, stated=stated)
    if buttons == 2 and (file := _browse(field, picker)):
        change = True, [*map(stated_keys, value), file] if field.kind == "tables" else file
    if stated:
        imgui.same_line(spacing=0)
        if cross("Leave this key out, so that it takes its default."):
            change = True, None
    if field.kind == "tables" and not change[0]:
        change = _entries(value, picker)
    imgui.pop_id()
    return change


def table_row(table: BaseModel, field: Field, picker: FilePicker, automatic: Any = None) -> Change:
    """`automatic` is the value in effect, if the key is optional and left out."""
    value = getattr(table, field.name)
    stated = value is not None and field.name in table.model_fields_set
    return row(field, automatic if value is None else value, picker, stated=stated)


def _browse(field: Field, picker: FilePicker) -> str | None:
    imgui.same_line(spacing=3)
    if button(f"...##{field.name}", "Choose a file."):
        picker.open()
    suffixes = ROOM_SUFFIXES | (BUILDING_SUFFIXES if field.name == "file" else set())
    path = picker.draw(f"Choose a file: {field.label.lower()}", suffixes)
    return str(path) if path else None


def _tracks(field: Field, value: Any, *, stated: bool) -> None:
    """Under each number of the last slider, a bar that shows where in its range it is."""
    assert field.slider
    (left, _), (right, bottom) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    numbers, gap = np.atleast_1d(value), imgui.get_style().item_inner_spacing[0]
    width = (right - left + gap) / len(numbers)
    color = imgui.get_color_u32(ACCENT if stated else FAINT_GRAB)
    scale: Callable[[float], float] = math.log if _is_logarithmic(*field.slider) else float
    low, high = map(scale, field.slider)
    for index, number in enumerate(np.clip(numbers, *field.slider)):
        start = left + index * width + 1
        end = start + 2 + (width - gap - 4) * (scale(number) - low) / (high - low)
        corners = (start, bottom - _TRACK_HEIGHT), (end, bottom)
        imgui.get_window_draw_list().add_rect_filled(*corners, color)


def _is_logarithmic(low: float, high: float) -> bool:
    return high > 50 * low > 0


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
        if _is_logarithmic(low, high):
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
    color, side = value or (0.5, 0.5, 0.5), imgui.get_frame_height()
    imgui.set_next_item_width(imgui.calc_item_width() - 2 * side - 3)
    shown = "#" + bytes(round(255 * channel) for channel in color).hex() if value else ""
    _, typed = imgui.input_text_with_hint("##", "auto", shown, imgui.InputTextFlags.AUTO_SELECT_ALL)
    entered = imgui.is_item_deactivated_after_edit()
    imgui.same_line(spacing=3)
    picked = color_picker("colour", color, 2 * side)
    return (
        (True, re.sub(r"^([0-9a-fA-F]{6})$", r"#\1", typed.strip()) or None) if entered else picked
    )


def _choice(field: Field, value: Any) -> Change:
    change: Change = False, value
    shown = value.name if isinstance(value, Path) else words(value or "auto")
    if imgui.begin_combo("##", shown, imgui.ComboFlags.HEIGHT_LARGE):
        imgui.push_style_color(imgui.Col.TEXT, TEXT)
        for choice in field.choices:
            if imgui.selectable(words(choice), choice == value)[0]:
                change = True, choice
        imgui.pop_style_color()
        imgui.end_combo()
    return change


def _text(field: Field, value: str | None) -> Change:
    """Taken once the typing ends, as half a name would select nothing."""
    _, text = imgui.input_text_with_hint("##", "type, then Enter", value or "")
    return imgui.is_item_deactivated_after_edit(), text or None


def _file(field: Field, value: Path | None) -> Change:
    return _typed("##", "a file", str(value or ""))


def _typed(label: str, hint: str, text: str) -> Change:
    entered, text = imgui.input_text_with_hint(label, hint, text, _ON_ENTER)
    return entered, text.strip().strip("\"'") or None  # file managers copy paths in quotes


def _toml(field: Field, value: Any) -> Change:
    """Any kind of key can be typed as it would be after --set."""
    text = "" if value is None else tomlkit.item(to_jsonable_python(value)).as_string()
    entered, text = imgui.input_text("##", text, _ON_ENTER)
    if not (entered and text.strip()):
        return entered, None
    try:
        return True, parse_setting(f"{field.name}={text}")[1]
    except InputError:
        return True, text  # the schema then says what the key takes


def _add_entry(field: Field, entries: tuple[BaseModel, ...]) -> Change:
    entered, file = _typed("##", "add a file", "")
    return (True, [*map(stated_keys, entries), file]) if entered and file else (False, entries)


def _entries(entries: tuple[RoomSource, ...], picker: FilePicker) -> Change:
    """A list of rooms, each folded under its name. A change gives the whole new list."""
    changed, tables = False, [stated_keys(entry) for entry in entries]
    for index, entry in enumerate(entries):
        imgui.push_id(index)
        imgui.align_text_to_frame_padding()
        unfolded = imgui.tree_node("entry", room_name(entry))
        imgui.same_line()
        if cross("Remove this entry."):
            changed, tables[index] = True, {}
        if unfolded:
            for field in fields_of(type(entry)):
                edited, value = table_row(entry, field, picker)
                if edited:
                    changed, tables[index][field.name] = True, value
            imgui.tree_pop()
        imgui.pop_id()
    kept = [{k: v for k, v in table.items() if v is not None} for table in tables if table]
    return changed, kept or None


_WIDGETS: dict[str, Callable[[Field, Any], Change]] = {
    "flag": _flag,
    "whole": _numbers,
    "number": _numbers,
    "color": _color,
    "choice": _choice,
    "text": _text,
    "file": _file,
    "tables": _add_entry,
    "toml": _toml,
}
