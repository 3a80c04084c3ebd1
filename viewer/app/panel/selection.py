"""The Selection tab: what was clicked, and the rule that directs it."""

from collections.abc import Callable
from typing import Any

from slimgui import imgui

from viewer.app import edits, labels
from viewer.app.controls import row
from viewer.app.fields import fields_of
from viewer.app.panel.thumbnails import SIZE, Thumbnails
from viewer.app.picker import FilePicker
from viewer.app.pointer import Tool
from viewer.app.selection import EXTENTS, Selection
from viewer.app.theme import ACCENT, FAINT, TEXT, tooltip
from viewer.app.widgets import button, caption, color_picker, cross, list_item, note, one_of
from viewer.app.workbench import Workbench
from viewer.scene.changes import stated_keys
from viewer.scene.load import ROOM_SUFFIXES
from viewer.scene.schema import RoomSource, Rule

_INDENT = 74.0
_COLUMNS, _GAP, _CAPTION_SIZE = 4, 4.0, 12.0
_LAMPS = {"Auto": None, "On": "on", "Off": "off"}
_BLINDS = {"Auto": None} | {name.title(): name for name in ("none", "roller", "slats", "curtains")}
_OPENINGS = {  # `door` and `window`
    "Auto": (None, None),
    "Window": (False, True),
    "Door": (True, None),
    "No window": (None, False),
}
_WARM_WHITE = (1.0, 0.85, 0.65)


class SelectionTab:
    def __init__(
        self,
        bench: Workbench,
        picker: FilePicker,
        thumbnails: Thumbnails,
        show_material: Callable[[str], None],
    ) -> None:
        self._bench, self._picker, self._thumbnails = bench, picker, thumbnails
        self._show_material = show_material
        self._fields = {field.name: field for field in fields_of(Rule)}
        self._bundled = {
            title: [RoomSource(bundled=name) for name in names]
            for title, names in labels.ROOM_GROUPS.items()
        }

    def draw(self) -> None:
        pointer = self._bench.pointer
        self._tools()
        selection = pointer.selection
        if pointer.tool != Tool.SELECT:
            what = "flat patch" if pointer.tool == Tool.PATCH else "material"
            note(
                f"Click a {what} of the model to make it glass, with rooms behind it. "
                "Click glass to give it back its own look."
            )
            self._marks()
        elif not self._bench.renderer.world.fitted:
            note("Rules direct the fitted layout, and this scene has only the grid layout.")
        elif not (selection and selection.where):
            note("Click a window to choose its room, lamp, blind, sign or material.")
            note("Then widen the selection to its storey, wall or building.")
        else:
            self._heading(selection)
            for section in (
                self._lamp,
                self._blind,
                self._sign,
                self._opening,
                self._material,
                self._rooms,
            ):
                section(pointer.rule)

    def _tools(self) -> None:
        bench = self._bench
        if bench.pointer.has_models:
            tools = {tool.value: tool for tool in Tool}
            _, bench.pointer.tool = one_of("tool", tools, bench.pointer.tool)
            imgui.separator()

    def _marks(self) -> None:
        scene = self._bench.document.scene
        for index, building in enumerate(scene.building):
            for key in "also_glass", "not_glass":
                if marks := getattr(building, key):
                    imgui.separator_text(f"{labels.label(key)} in {labels.entry_name(building)}")
                for place, mark in enumerate(marks):
                    imgui.push_id(f"{index} {key} {place}")
                    imgui.align_text_to_frame_padding()
                    imgui.text(labels.glass_mark(mark))
                    imgui.same_line()
                    if cross("Take this mark away."):
                        rest = [*marks[:place], *marks[place + 1 :]] or None
                        self._bench.edit(edits.changed(scene, "building", index, {key: rest}))
                    imgui.pop_id()

    def _heading(self, selection: Selection) -> None:
        bench, pointer = self._bench, self._bench.pointer
        title, detail = pointer.description
        imgui.align_text_to_frame_padding()
        imgui.text_colored(ACCENT, title)
        tooltip(f"{title}\n{detail}")
        if (index := pointer.rule_index) is not None:
            imgui.same_line(
                imgui.get_content_region_avail()[0] - imgui.calc_text_size("Reset")[0] - 12
            )
            if button("Reset", f"Delete its rule, which is number {index + 1} in the list."):
                bench.edit(edits.removed(bench.document.scene, "rule", index))
        imgui.text_disabled(detail)
        tooltip(detail)
        if selection.point:
            changed, extent = one_of("extent", {e.title(): e for e in EXTENTS}, selection.extent)
            if changed:
                pointer.widen(extent)
        imgui.spacing()

    def _caption(self, text: str, *keys: str) -> None:
        caption(text, "\n".join(self._fields[key].description for key in keys), _INDENT)

    def _lamp(self, rule: Rule) -> None:
        direct, side = self._bench.pointer.direct, imgui.get_frame_height() + 3
        self._caption("Lamp", "lamp")
        changed, lamp = one_of("lamp", _LAMPS, None if rule.lamp == "auto" else rule.lamp, 2 * side)
        if changed:
            direct(lamp=lamp)
        imgui.same_line(spacing=3)
        changed, color = color_picker("lamp colour", rule.lamp_color or _WARM_WHITE, side - 3)
        tooltip(self._fields["lamp_color"].description)
        if changed:
            direct(lamp_color=color)
        if rule.lamp_color:
            imgui.same_line(spacing=0)
            if cross("Go back to the room's own lamps."):
                direct(lamp_color=None)

    def _blind(self, rule: Rule) -> None:
        self._caption("Blind", "blind")
        changed, blind = one_of("blind", _BLINDS, None if rule.blind == "auto" else rule.blind)
        if changed:
            hangs = blind not in (None, "none")
            self._bench.pointer.direct(blind=blind, blind_drawn=rule.blind_drawn if hangs else None)
        if rule.blind not in (None, "none") or rule.blind_drawn is not None:
            self._row(rule, "blind_drawn")

    def _sign(self, rule: Rule) -> None:
        self._row(rule, "sign")

    def _row(self, rule: Rule, key: str) -> None:
        value = getattr(rule, key)
        changed, value = row(
            self._fields[key], value, self._picker, stated=value is not None, indent=_INDENT
        )
        if changed:
            self._bench.pointer.direct(**{key: value})

    def _opening(self, rule: Rule) -> None:
        self._caption("Opening", "door", "window")
        changed, (door, window) = one_of("opening", _OPENINGS, (rule.door, rule.window))
        if changed:
            self._bench.pointer.direct(door=door, window=window)

    def _material(self, rule: Rule) -> None:
        bench, scene = self._bench, self._bench.document.scene
        self._caption("Material", "material")
        imgui.set_next_item_width(-imgui.calc_text_size("Edit")[0] - 15)
        if imgui.begin_combo(
            "##material", rule.material or "Auto", imgui.ComboFlags.HEIGHT_LARGEST
        ):
            if imgui.selectable("Auto##material", rule.material is None)[0]:
                bench.pointer.direct(material=None)
            for name in (name for name, each in scene.material.items() if each.layout == "fitted"):
                if list_item(f"material {name}", name, name == rule.material):
                    bench.pointer.direct(material=name)
                    imgui.close_current_popup()
            imgui.separator_text("A new material")
            for kind in edits.NEW_MATERIALS:
                if imgui.selectable("Plain white" if kind == "white" else kind.title())[0]:
                    name, material = edits.with_new_material(scene, kind)
                    bench.edit(material | bench.pointer.directed(material=name))
            imgui.end_combo()
        imgui.same_line(spacing=3)
        used = scene.material_spelling(rule.material) if rule.material else bench.pointer.material
        if button("Edit", "Change this material, wherever it is used.", enabled=bool(used)):
            self._show_material(used or "")

    def _rooms(self, rule: Rule) -> None:
        bench = self._bench
        self._caption("Room", "rooms")
        lit = "any" if rule.rooms is None else None
        changed, source = one_of("room", {"Auto": "any", "From a file...": "file"}, lit)
        if changed and source == "any":
            bench.pointer.direct(rooms=None)
        elif changed:
            self._picker.open()
        if path := self._picker.draw("Choose a room", ROOM_SUFFIXES):
            bench.use_room({"file": str(path)}, lambda room: bench.pointer.directed(rooms=[room]))
        imgui.begin_child("rooms", (0, max(imgui.get_content_region_avail()[1], 90)))
        self._gallery(rule.rooms or ())
        imgui.end_child()

    def _gallery(self, chosen: tuple[RoomSource, ...]) -> None:
        scene = self._bench.document.scene
        tables: list[Any] = [*scene.material.values(), *scene.rule]
        own = [room for table in tables for room in table.rooms or () if not room.bundled]
        groups = {"From files": list(dict.fromkeys(own)), **self._bundled}
        for title, sources in groups.items():
            if sources:
                imgui.text_disabled(title)
                imgui.push_id(title)
                self._tiles(sources, chosen)
                imgui.pop_id()

    def _tiles(self, sources: list[RoomSource], chosen: tuple[RoomSource, ...]) -> None:
        width = (imgui.get_content_region_avail()[0] + _GAP) // _COLUMNS - _GAP
        for place, source in enumerate(sources):
            if place % _COLUMNS:
                imgui.same_line(spacing=_GAP)
            imgui.push_id(place)
            if self._tile(source, width, is_chosen=source in chosen):
                rooms = [source]
                if imgui.get_io().key_shift:
                    rooms = [r for r in chosen if r != source] + rooms * (source not in chosen)
                self._bench.pointer.direct(rooms=list(map(stated_keys, rooms)) or None)
            imgui.pop_id()

    def _tile(self, source: RoomSource, width: float, *, is_chosen: bool) -> bool:
        (x, y), name = imgui.get_cursor_screen_pos(), labels.room_name(source)
        height = round(width * SIZE[1] / SIZE[0])
        clicked = imgui.invisible_button(name or "room", (width, height + _CAPTION_SIZE + 3))
        if not imgui.is_item_visible():
            return clicked
        shapes, color, corners = (
            imgui.get_window_draw_list(),
            imgui.get_color_u32,
            ((x, y), (x + width, y + height)),
        )
        texture, hovered = self._thumbnails.texture(source), imgui.is_item_hovered()
        if texture is None:
            shapes.add_rect_filled(*corners, color(imgui.Col.FRAME_BG), 3)
        else:
            shapes.add_image_rounded(texture, *corners, (0, 0), (1, 1), color((1, 1, 1, 1)), 3)
        tint = color(ACCENT if is_chosen else TEXT if hovered else FAINT)
        if is_chosen or hovered:
            shapes.add_rect((x + 1, y + 1), (x + width - 1, y + height - 1), tint, 3, thickness=2)
        clip = (x, y, x + width, y + 2 * height)
        shapes.add_text(
            imgui.get_font(), _CAPTION_SIZE, (x + 1, y + height + 1), tint, name, 0, clip
        )
        if imgui.begin_item_tooltip():
            if texture is not None:
                imgui.image(texture, (1.5 * SIZE[0], 1.5 * SIZE[1]))
            imgui.text(name)
            if source.bundled:
                imgui.text_disabled(f"In the file: {source.bundled}")
            imgui.text_disabled("Shift+click to mix several.")
            imgui.end_tooltip()
        return clicked
