"""The panel down the left of the window: a toolbar, and one of four tabs under it."""

from slimgui import imgui

from viewer.app.panel import method
from viewer.app.panel.contents import ContentsTab
from viewer.app.panel.selection import SelectionTab
from viewer.app.panel.settings import SettingsTab
from viewer.app.panel.thumbnails import Thumbnails
from viewer.app.panel.toolbar import Toolbar
from viewer.app.picker import FilePicker
from viewer.app.theme import PINNED, tooltip
from viewer.app.widgets import tabs
from viewer.app.workbench import Tab, Workbench


class Panel:
    def __init__(self, bench: Workbench, thumbnails: Thumbnails) -> None:
        self._bench = bench
        picker = FilePicker(bench.document.folder)
        self._toolbar = Toolbar(bench, picker)
        settings = SettingsTab(bench, picker)
        self._tabs = {
            Tab.SELECTION: SelectionTab(bench, picker, thumbnails, settings.show_material).draw,
            Tab.SCENE: ContentsTab(bench, picker).draw,
            Tab.SETTINGS: settings.draw,
            Tab.METHOD: lambda: method.draw(bench),
        }

    def draw(self) -> None:
        bench = self._bench
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size(
            (bench.viewport.left / bench.display.scale, bench.display.points[1])
        )
        imgui.push_style_var(imgui.StyleVar.WINDOW_ROUNDING, 0)
        imgui.push_style_var(imgui.StyleVar.WINDOW_BORDER_SIZE, 0)
        imgui.begin("Panel", flags=PINNED | imgui.WindowFlags.NO_BRING_TO_FRONT_ON_FOCUS)
        imgui.pop_style_var(2)
        self._toolbar.draw()
        bench.tab = Tab(tabs([tab.value for tab in Tab], bench.tab.value))
        footer = imgui.get_text_line_height_with_spacing() + 2
        imgui.begin_child(bench.tab.value, (0, -footer), window_flags=imgui.WindowFlags.NO_NAV)
        self._tabs[bench.tab]()
        imgui.end_child()
        self._figures()
        imgui.end()

    def _figures(self) -> None:
        bench = self._bench
        width, height = bench.picture.texture.size
        frame, gpu = bench.frame_seconds * 1000, bench.picture.gpu_seconds * 1000
        imgui.separator()
        imgui.text_disabled(f"Frame {frame:.1f} ms, GPU {gpu:.1f} ms, {width} x {height}")
        tooltip(f"{bench.renderer.triangles:,} triangles, drawn by {bench.renderer.name}")
