"""The Scene tab: lists of the buildings, props and rules."""

from pathlib import Path

import numpy as np
from slimgui import imgui

from viewer.app import edits, labels
from viewer.app.controls import table_row
from viewer.app.fields import fields_of
from viewer.app.picker import FilePicker
from viewer.app.picking import entry_bounds, placed_entries
from viewer.app.selection import names_in
from viewer.app.widgets import button, list_item, note, rows_in_view
from viewer.app.workbench import Tab, Workbench
from viewer.models.read import MODEL_SUFFIXES
from viewer.scene.load import BUILDING_SUFFIXES
from viewer.scene.schema import Building, Prop, Rule

_LIST_ROWS = {"building": 5, "prop": 4, "rule": 8}
_CITY_ROWS = 7
_FOR_FILES = {"up", "glass", "also_glass", "not_glass", "height_property", "default_height"}
_FOR_FILES |= {"crop", "surroundings"}


class ContentsTab:
    def __init__(self, bench: Workbench, picker: FilePicker) -> None:
        self._bench, self._picker = bench, picker
        self._scrolled_to: object = None
        self._names: tuple[object, list[str]] = None, []
        self._search = ""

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
                if name == "building":
                    self._city(index)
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
        if name == "building" and scene.building and scene.building[0].material:
            table["material"] = scene.building[0].material
        bench.edit(edits.added(scene, name, table))
        if bench.document.scene is scene:
            return
        index = len(getattr(scene, name))
        if name == "prop":  # a model's own origin may be far from it
            low, high = entry_bounds(bench.renderer.world, (name, index))
            foot = np.append((low + high)[:2] / 2, low[2])
            keys = {"position": np.round(bench.ground_in_view() - foot, 2).tolist()}
            bench.edit(edits.changed(bench.document.scene, name, index, keys))
        bench.pointer.select((name, index))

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
            self._show_on_double_click()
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

    def _city(self, index: int) -> None:
        """The buildings in a file that gives them names or ids."""
        bench, world = self._bench, self._bench.renderer.world
        shell = placed_entries(world)["building", index].shell
        if self._names[0] is not shell:
            self._names, self._search = (shell, names_in(world, index)), ""
        if len(names := self._names[1]) < 2:
            return
        imgui.separator_text(f"{len(names):,} buildings in this file")
        imgui.set_next_item_width(-1e-3)
        _, self._search = imgui.input_text_with_hint("##name", "Find a name or id", self._search)
        wanted = self._search.strip().casefold()
        found = [name for name in names if wanted in name.casefold()] if wanted else names
        where = bench.pointer.selection.where if bench.pointer.selection else None
        height = _CITY_ROWS * imgui.get_text_line_height_with_spacing() + 2
        imgui.begin_child("names", (0, height), imgui.ChildFlags.FRAME_STYLE)
        for place in rows_in_view(len(found)):
            name = found[place]
            if list_item(f"name {place}", name, bool(where and where.building == (name,))):
                bench.pointer.select(("building", index), name)
            self._show_on_double_click()
        imgui.end_child()

    def _show_on_double_click(self) -> None:
        if imgui.is_item_hovered() and imgui.is_mouse_double_clicked(imgui.MouseButton.LEFT):
            self._bench.show_selection()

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
