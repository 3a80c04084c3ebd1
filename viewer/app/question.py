"""Asks for the format of a room picture that was dropped or added, if its shape does not tell."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from slimgui import imgui

from viewer.rooms.layout import DESCRIPTIONS, UnknownFormatError

_POPUP = "Format"
_WIDTH = 380.0


@dataclass
class Question:
    name: str
    unknown: UnknownFormatError
    answer: Callable[[dict[str, Any]], None]
    """Takes the keys to add to the room."""
    _grid: tuple[int, int] | None = None

    def draw(self, middle: tuple[float, float]) -> bool:
        """False once it has been answered or dismissed."""
        if self._grid is None:
            self._grid = self.unknown.grid
            imgui.open_popup(_POPUP)
        imgui.set_next_window_pos(middle, pivot=(0.5, 0.5))
        if not imgui.begin_popup(_POPUP):
            return False
        imgui.text(f"What does {self.name} show?")
        keys: dict[str, Any] = {}
        for name in self.unknown.formats:
            imgui.separator()
            if imgui.button(f"{name}: {DESCRIPTIONS[name]}", (_WIDTH, 0)):
                keys = {"format": name} | ({"grid": self._grid} if name == "projected" else {})
                imgui.close_current_popup()
            if name == "projected":
                imgui.set_next_item_width(_WIDTH / 2)
                _, self._grid = imgui.slider_int2("columns and rows", self._grid, 1, 8)
        imgui.end_popup()
        if keys:
            self.answer(keys)
        return not keys
