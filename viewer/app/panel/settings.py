"""The Settings tab: a control for every key of the materials, light, ground, render and camera."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from slimgui import imgui

from viewer.app import edits
from viewer.app.controls import row, table_row
from viewer.app.fields import Field, fields_of, uniform_field
from viewer.app.picker import FilePicker
from viewer.app.theme import tooltip
from viewer.app.widgets import cross
from viewer.app.workbench import Tab, Workbench
from viewer.scene.schema import Bookmark, Material
from viewer.scene.settings import join_key
from viewer.scene.values import key_name
from viewer.world.styles import shown_value


class SettingsTab:
    def __init__(self, bench: Workbench, picker: FilePicker) -> None:
        self._bench, self._picker = bench, picker
        self._search = ""
        self._first_keys: dict[str, set[str]] = {}
        self._stored = bench.document.stored
        self._wanted: str | None = None

    def draw(self) -> None:
        if self._stored is not self._bench.document.stored:
            self._stored, self._first_keys = self._bench.document.stored, {}
        self._search_box()
        imgui.begin_child("keys", window_flags=imgui.WindowFlags.NO_NAV)
        self._sections()
        imgui.end_child()

    def show_material(self, name: str) -> None:
        self._bench.tab, self._search, self._wanted = Tab.SETTINGS, "", f"Material: {name}"

    def _search_box(self) -> None:
        if self._bench.finding:
            self._bench.finding = False
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-1e-3)
        flags = imgui.InputTextFlags.AUTO_SELECT_ALL | imgui.InputTextFlags.ESCAPE_CLEARS_ALL
        _, self._search = imgui.input_text_with_hint(
            "##find", "Find a setting", self._search, flags
        )

    def _sections(self) -> None:
        scene = self._bench.document.scene
        self._uniforms()
        used = {scene.material_name(building): Material() for building in scene.building}
        materials = used | scene.material
        lit = self._bench.renderer.world.fitted is not None
        self._table("light", scene.light, unfolded=lit, used=lit)
        for name, material in materials.items():
            self._material(name, material, unfolded=len(materials) == 1)
        self._table("ground", scene.ground, unfolded=False, used=lit)
        self._table("render", scene.render, unfolded=False, used=lit)
        self._camera()
        if not self._search and self._header("Bookmarks", unfolded=False):
            self._bookmarks()

    def _table(self, name: str, table: BaseModel, *, unfolded: bool, used: bool) -> None:
        fields = self._found(fields_of(type(table)))
        if fields and self._header(name.title(), unfolded=unfolded):
            if not used:
                imgui.text_disabled("Only the fitted layout uses these.")
            self._rows(name, table, fields)

    def _material(self, name: str, material: Material, *, unfolded: bool) -> None:
        fields = self._found(fields_of(Material))
        if not (fields and self._header(f"Material: {name}", unfolded=unfolded)):
            return
        # A material has dozens of keys. Those that it came with are the ones that matter to it.
        stated = self._first_keys.setdefault(name, set(material.model_fields_set))
        first = set() if self._search else stated
        prefix = join_key("material", name)
        from_style = functools.partial(shown_value, material)
        self._rows(prefix, material, [field for field in fields if field.name in first], from_style)
        if not first or imgui.tree_node(prefix, "More settings"):
            others = [field for field in fields if field.name not in first]
            if material.layout != "grid":
                others.sort(key=lambda field: field.description.startswith("Grid:"))
            if first:
                imgui.tree_pop()  # at once, so that the rows keep their full width
            self._rows(prefix, material, others, from_style)

    def _camera(self) -> None:
        bench = self._bench
        camera = bench.document.scene.camera
        fields = self._found(fields_of(type(camera)))
        if not (fields and self._header("Camera", unfolded=True)):
            return
        self._rows("camera", camera, fields, lambda key: getattr(bench.controller.view, key, None))
        if not self._search:
            if imgui.button("Use this view"):
                bench.start_here()
            tooltip("Make the present view the scene's camera. Flying does not change the scene.")
            imgui.same_line()
            if imgui.button("Go back to it"):
                bench.go_to(camera)
            tooltip("Return to the scene's camera (Home).")

    def _bookmarks(self) -> None:
        bench = self._bench
        for index, camera in enumerate(bench.document.scene.bookmark):
            imgui.push_id(index)
            place = ", ".join(f"{x:.1f}" for x in camera.position or ()) or "the whole scene"
            if imgui.button(f"{index + 1}: {place}"):
                bench.go_to(camera)
            imgui.same_line()
            if cross("Remove this bookmark."):
                bench.remove_bookmark(index)
            for field in (each for each in fields_of(Bookmark) if each.name in ("time", "hour")):
                changed, value = table_row(camera, field, self._picker)
                if changed:
                    keys = {field.name: value}
                    bench.edit(edits.changed(bench.document.scene, "bookmark", index, keys))
            imgui.pop_id()
        if imgui.button("Bookmark this view"):
            bench.add_bookmark()
        tooltip("interiors record flies through the saved bookmarks in order (B).")

    def _uniforms(self) -> None:
        bench = self._bench
        values = dict(bench.renderer.user_uniforms)
        fields = self._found(uniform_field(name, value) for name, value in values.items())
        if fields and self._header("Your uniforms", unfolded=True):
            imgui.push_id("uniforms")
            for field in fields:
                stated = field.name in bench.document.scene.uniforms
                changed, value = row(field, values[field.name], self._picker, stated=stated)
                if changed:
                    bench.edit({join_key("uniforms", field.name): value})
            imgui.pop_id()

    def _rows(
        self,
        prefix: str,
        table: BaseModel,
        fields: list[Field],
        automatic: Callable[[str], Any] = lambda key: None,
    ) -> None:
        """`automatic` gives the value in effect for an optional key that is left out."""
        folder = self._bench.document.path.absolute().parent
        imgui.push_id(prefix)
        for field in fields:
            value = getattr(table, field.name)
            stated = value is not None and field.name in table.model_fields_set
            shown = automatic(field.name) if value is None else value
            if isinstance(shown, Path) and shown.is_relative_to(folder):
                shown = shown.relative_to(folder)
            changed, value = row(field, shown, self._picker, stated=stated)
            key = f"{prefix}.{field.name}"
            if changed and field.kind == "tables" and value and isinstance(value[-1], str):
                self._add_room(key, value[:-1], value[-1])
            elif changed:
                self._bench.edit({key: value})
        imgui.pop_id()

    def _add_room(self, key: str, rooms: list[Any], file: str) -> None:
        self._bench.use_room({"file": file}, lambda room: {key: [*rooms, room]})

    def _found(self, fields: Iterable[Field]) -> list[Field]:
        wanted = key_name(self._search)
        return [field for field in fields if wanted in key_name(f"{field.name} {field.label}")]

    def _header(self, title: str, *, unfolded: bool) -> bool:
        if self._search:
            imgui.separator_text(title)
            return True
        if title == self._wanted:
            self._wanted = None
            imgui.set_scroll_from_pos_y(imgui.get_cursor_pos_y() - imgui.get_scroll_y(), 0)
            imgui.set_next_item_open(True)
        else:
            imgui.set_next_item_open(unfolded, imgui.Cond.ONCE)
        return imgui.collapsing_header(title)[0]
