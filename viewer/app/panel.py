"""The panel down the left of the window."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from slimgui import imgui

from viewer.app.controls import cross, row
from viewer.app.fields import Field, fields_of, uniform_field
from viewer.app.theme import PINNED, tooltip
from viewer.app.workbench import Workbench
from viewer.export import TARGETS
from viewer.render.outputs import PASSES
from viewer.scene.load import bundled_scenes
from viewer.scene.schema import Material
from viewer.scene.values import key_name
from viewer.world.styles import shown_value

WIDTH = 360.0


class Panel:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._scenes = bundled_scenes()
        self._search = ""

    def draw(self) -> float:
        """Returns the width that the panel covers."""
        width, height = self._bench.display.points
        width = min(WIDTH, width)
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size((width, height))
        imgui.push_style_var(imgui.StyleVar.WINDOW_ROUNDING, 0)
        imgui.push_style_var(imgui.StyleVar.WINDOW_BORDER_SIZE, 0)
        imgui.begin("Panel", flags=PINNED | imgui.WindowFlags.NO_BRING_TO_FRONT_ON_FOCUS)
        imgui.pop_style_var(2)
        self._file()
        self._pass()
        self._search_box()
        footer = 2 * imgui.get_text_line_height_with_spacing() + 6
        imgui.begin_child("keys", (0, -footer), window_flags=imgui.WindowFlags.NO_NAV)
        self._sections()
        imgui.end_child()
        self._figures()
        imgui.end()
        return width

    def _file(self) -> None:
        bench = self._bench
        for name in self._scenes:
            if imgui.button(name):
                bench.open_soon(name)
            tooltip("Open this bundled scene. To open a file, drop it on the window.")
            imgui.same_line()
        buttons = sum(
            imgui.calc_text_size(label)[0] + 18 for label in ("Export", "Revert", "Save", "<")
        )
        imgui.set_cursor_pos_x(imgui.get_window_width() - buttons - 4)
        self._export()
        imgui.same_line()
        imgui.begin_disabled(not bench.document.edits)
        if imgui.button("Revert"):
            bench.revert()
        tooltip("Drop the edits that are not saved.")
        imgui.end_disabled()
        imgui.same_line()
        if imgui.button("Save"):
            bench.save()
        tooltip("Write the edits to the scene file (Ctrl+S).")
        imgui.same_line()
        if imgui.button("<"):
            bench.toggle_panel()
        tooltip("Hide the panel (Tab).")

    def _export(self) -> None:
        if imgui.button("Export"):
            imgui.open_popup("export")
        tooltip("Write the scene, with your edits, into the working folder.")
        if imgui.begin_popup("export"):
            for target, label in TARGETS.items():
                if imgui.selectable(label, False)[0]:
                    self._bench.export_soon(target)
            imgui.end_popup()

    def _pass(self) -> None:
        bench = self._bench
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
            imgui.push_text_wrap_pos(0)
            imgui.text_disabled(PASSES[bench.pass_name].description)
            imgui.pop_text_wrap_pos()

    def _search_box(self) -> None:
        if self._bench.finding:
            self._bench.finding = False
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-1e-3)
        flags = imgui.InputTextFlags.AUTO_SELECT_ALL | imgui.InputTextFlags.ESCAPE_CLEARS_ALL
        _, self._search = imgui.input_text_with_hint("##find", "Find a key", self._search, flags)

    def _sections(self) -> None:
        scene = self._bench.document.scene
        self._uniforms()
        materials = scene.material or {"default": Material()}
        for name, material in materials.items():
            self._material(name, material, unfolded=len(materials) == 1)
        lit = any(material.layout == "fitted" for material in materials.values())
        self._table("light", scene.light, unfolded=lit, used=lit)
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
        # A material has dozens of keys. Those that its file states are the ones that matter to it.
        stored = self._bench.document.stored.material.get(name)
        first = stored.model_fields_set if stored and not self._search else set()
        prefix = f'material."{name}"'
        from_style = functools.partial(shown_value, material)
        self._rows(prefix, material, [field for field in fields if field.name in first], from_style)
        if not first or imgui.tree_node(prefix, "More keys"):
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
                changed, value = row(field, values[field.name], stated=stated)
                if changed:
                    bench.edit({f'uniforms."{field.name}"': value})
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
            changed, value = row(field, shown, stated=stated)
            key = f"{prefix}.{field.name}"
            if changed and field.kind == "tables" and value and isinstance(value[-1], str):
                self._bench.add_room(key, value[:-1], {"file": value[-1]})
            elif changed:
                self._bench.edit({key: value})
        imgui.pop_id()

    def _found(self, fields: Iterable[Field]) -> list[Field]:
        wanted = key_name(self._search)
        return [field for field in fields if wanted in field.name.lower()]

    def _header(self, title: str, *, unfolded: bool) -> bool:
        if self._search:
            imgui.separator_text(title)
            return True
        imgui.set_next_item_open(unfolded, imgui.Cond.ONCE)
        return imgui.collapsing_header(title)[0]

    def _figures(self) -> None:
        bench = self._bench
        width, height = bench.picture.texture.size
        frame, gpu = bench.frame_seconds * 1000, bench.picture.gpu_seconds * 1000
        imgui.separator()
        imgui.text_disabled(f"Frame {frame:.1f} ms, GPU {gpu:.2f} ms")
        tooltip(bench.renderer.name)
        imgui.text_disabled(f"{bench.renderer.triangles:,} triangles, {width} x {height} pixels")
