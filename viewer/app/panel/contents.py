"""The Scene tab: lists of the buildings, props and rules."""

from pathlib import Path

import numpy as np
from slimgui import imgui

from viewer.app import edits, labels
from viewer.app.controls import table_row
from viewer.app.fields import fields_of
from viewer.app.picker import FilePicker
from viewer.app.theme import tooltip
from viewer.app.widgets import button, list_item, note, rows_in_view
from viewer.app.workbench import Tab, Workbench
from viewer.models.read import MODEL_SUFFIXES
from viewer.scene.load import BUILDING_SUFFIXES
from viewer.scene.schema import Building, Prop, Rule

_LIST_ROWS = {"building": 5, "prop": 4, "rule": 8}
_FOR_FILES = {"up", "glass", "also_glass", "not_glass", "height_property", "default_height"}


class ContentsTab:
    def __init__(self, bench: Workbench, picker: FilePicker) -> None:
        self._bench, self._picker = bench, picker
        self._scrolled_to: object = None

    def draw(self) -> None:
        for name in _LIST_ROWS:
            imgui.push_id(name)
            self._heading(name)
            self._list(name)
            if (index := self._selected(name)) is not None:
                self._buttons(name, index)
            imgui.pop_id()
        for name in "building", "prop":
            if (index := self._selected(name)) is not None:
                self._keys(name, index)

    def _selected(self, name: str) -> int | None:
        entry = self._bench.pointer.listed
        return entry[1] if entry and entry[0] == name else None

    def _heading(self, name: str) -> None:
        bench = self._bench
        imgui.align_text_to_frame_padding()
        imgui.text(f"{name.title()}s")
        imgui.same_line()
        imgui.text_disabled(str(len(getattr(bench.document.scene, name))))
        right = imgui.get_cursor_pos_x() + imgui.get_content_region_avail()[0]
        if name == "rule":
            imgui.same_line(right - imgui.calc_text_size("Later ones win")[0])
            imgui.text_disabled("Later ones win")
            return
        imgui.same_line(right - imgui.calc_text_size("Add...")[0] - 12)
        if button(f"Add...##{name}", f"Add a {name} from a file."):
            self._picker.open()
        suffixes = BUILDING_SUFFIXES if name == "building" else MODEL_SUFFIXES
        if path := self._picker.draw(f"Add a {name}", suffixes):
            self._add(name, path)

    def _add(self, name: str, path: Path) -> None:
        """A prop stands where the camera looks. A building stays where its file has it."""
        bench, scene = self._bench, self._bench.document.scene
        table: dict[str, object] = {"file": str(path)}
        if name == "prop":
            table["position"] = np.round(bench.ground_in_view(), 2).tolist()
        elif scene.building and scene.building[0].material:
            table["material"] = scene.building[0].material
        bench.edit(edits.added(scene, name, table))
        if bench.document.scene is not scene:
            bench.pointer.select((name, len(getattr(scene, name))))

    def _list(self, name: str) -> None:
        bench = self._bench
        entries, selected = getattr(bench.document.scene, name), self._selected(name)
        if not entries:
            if name == "rule":
                note("Click a window and change it. Each such edit is a rule.")
            return
        line = imgui.get_text_line_height_with_spacing()
        height = min(len(entries), _LIST_ROWS[name]) * line + 2
        imgui.begin_child("list", (0, height), imgui.ChildFlags.FRAME_STYLE)
        if selected is not None and self._scrolled_to != (name, selected):
            self._scrolled_to = name, selected
            imgui.set_scroll_y(
                np.clip(imgui.get_scroll_y(), (selected + 1) * line - height, selected * line)
            )
        for index in rows_in_view(len(entries)):
            text, detail = _summary(entries[index])
            if list_item(f"{name} {index}", text, index == selected, detail):
                bench.pointer.select((name, index))
            tooltip(f"{text}\n{detail}".strip())
            if imgui.is_item_hovered() and imgui.is_mouse_double_clicked(imgui.MouseButton.LEFT):
                bench.show_selection()
        imgui.end_child()

    def _buttons(self, name: str, index: int) -> None:
        bench, scene = self._bench, self._bench.document.scene
        count, selection = len(getattr(scene, name)), bench.pointer.selection
        if button("Show", "Fly to it. So does a double click."):
            bench.show_selection()
        imgui.same_line()
        if button(
            "Direct", "Set its rooms, lamps and more.", enabled=bool(selection and selection.where)
        ):
            bench.tab = Tab.SELECTION
        for text, to in ("Earlier", index - 1), ("Later", index + 1):
            imgui.same_line()
            if button(text, "Move it in the list, and in the file.", enabled=0 <= to < count):
                bench.edit(edits.moved(scene, name, index, to))
                bench.pointer.select((name, to))
        imgui.same_line()
        if button("Delete", enabled=name == "rule" or len(scene.building + scene.prop) > 1):
            bench.pointer.clear()
            bench.edit(edits.removed(scene, name, index))

    def _keys(self, name: str, index: int) -> None:
        bench, scene = self._bench, self._bench.document.scene
        entry = getattr(scene, name)[index]
        imgui.separator_text(f"This {name}")
        imgui.push_id(f"{name} {index}")
        unused = {"box"} if entry.file else _FOR_FILES | {"file"}
        for field in fields_of(Building if name == "building" else Prop):
            if field.name in unused - entry.model_fields_set:
                continue
            if field.name == "material":
                field = field.choosing(scene.material)
            edited, value = table_row(entry, field, self._picker)
            if edited:
                bench.edit(edits.changed(scene, name, index, {field.name: value}))
        imgui.pop_id()


def _summary(entry: Building | Prop | Rule) -> tuple[str, str]:
    if isinstance(entry, Rule):
        return labels.words(labels.selected(entry.where)), labels.effects(entry)
    return labels.entry_name(entry), getattr(entry, "material", None) or ""
