"""The top line of the panel: files, and undo."""

from slimgui import imgui

from viewer.app.picker import FilePicker
from viewer.app.widgets import button
from viewer.app.workbench import Workbench
from viewer.export import TARGETS
from viewer.scene.load import BUILDING_SUFFIXES, ROOM_SUFFIXES, bundled_scenes


class Toolbar:
    def __init__(self, bench: Workbench, picker: FilePicker) -> None:
        self._bench, self._picker = bench, picker
        self._scenes = bundled_scenes()
        self._saving = False

    def draw(self) -> None:
        bench, history = self._bench, self._bench.document.history
        self._file()
        imgui.same_line()
        if button("Save", "Write the edits to the scene file (Ctrl+S)."):
            bench.save()
        imgui.same_line()
        self._export()
        rest = sum(imgui.calc_text_size(text)[0] + 18 for text in ("Undo", "Redo", "<"))
        imgui.same_line(imgui.get_window_width() - rest - 4)
        if button("Undo", "Take back the last edit (Ctrl+Z).", enabled=bool(history.earlier)):
            bench.undo()
        imgui.same_line()
        if button("Redo", "Make it again (Ctrl+Y).", enabled=bool(history.later)):
            bench.undo(back=False)
        imgui.same_line()
        if button("<", "Hide the panel (Tab)."):
            bench.toggle_panel()

    def _file(self) -> None:
        bench, save_as = self._bench, False
        if _menu("File", "Open a scene, a model or a room, or save under another name."):
            bench.browsing = imgui.menu_item("Open...", "Ctrl+O")[0]
            save_as = imgui.menu_item("Save as...")[0]
            if imgui.menu_item("Revert to saved", enabled=bool(bench.document.edits))[0]:
                bench.revert()
            imgui.separator_text("Examples")
            for name in self._scenes:
                if imgui.menu_item(name)[0]:
                    bench.open_soon(name)
            imgui.end_popup()
        if bench.browsing or save_as:
            bench.browsing, self._saving = False, save_as
            self._picker.open(f"{bench.document.path.stem}.toml" if save_as else "")
        if self._saving:
            if path := self._picker.draw("Save the scene as", [".toml"], saving=True):
                bench.save(path)
        elif path := self._picker.draw(
            "Open a scene, a model or a room", {".toml"} | BUILDING_SUFFIXES | ROOM_SUFFIXES
        ):
            bench.open_soon(str(path))

    def _export(self) -> None:
        if _menu("Export", "Write the scene, with your edits, into the working folder."):
            for target, label in TARGETS.items():
                if imgui.menu_item(label)[0]:
                    self._bench.export_soon(target)
            imgui.end_popup()


def _menu(name: str, explanation: str) -> bool:
    if button(name, explanation):
        imgui.open_popup(name)
    if imgui.is_popup_open(name):
        imgui.set_next_window_pos((imgui.get_item_rect_min()[0], imgui.get_item_rect_max()[1] + 2))
    return imgui.begin_popup(name)
