"""Chooses a file, in a dialog inside the window."""

import os
from collections.abc import Collection
from pathlib import Path

from slimgui import imgui

from viewer.app.theme import MARGIN, PINNED
from viewer.app.widgets import button, list_item, note, rows_in_view

_POPUP = "Files"
_SIZE = (560.0, 420.0)


class FilePicker:
    """One serves the whole panel, so that it opens where the last file was found."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._name = folder.absolute(), ""
        self._entries: list[str] | None = None
        self._problem = ""

    def open(self, name: str = "") -> None:
        """`draw` must follow under the same Dear ImGui id."""
        self._name, self._entries = name, None
        imgui.open_popup(_POPUP)

    def draw(self, title: str, suffixes: Collection[str], *, saving: bool = False) -> Path | None:
        """The file, in the one frame in which it is chosen."""
        if not imgui.is_popup_open(_POPUP):
            return None
        width, height = imgui.get_io().display_size
        imgui.set_next_window_pos((width / 2, height / 2), pivot=(0.5, 0.5))
        imgui.set_next_window_size((min(_SIZE[0], width - MARGIN), min(_SIZE[1], height - MARGIN)))
        flags = PINNED & ~imgui.WindowFlags.NO_FOCUS_ON_APPEARING
        if not imgui.begin_popup_modal(_POPUP, flags=flags)[0]:
            return None
        imgui.text(title)
        self._places()
        confirmed = self._list(suffixes)
        chosen = self._foot(confirmed, next(iter(suffixes)) if saving else None)
        imgui.same_line()
        if button("Cancel") or imgui.is_key_pressed(imgui.Key.KEY_ESCAPE) or chosen:
            imgui.close_current_popup()
        imgui.end_popup()
        return chosen

    def _places(self) -> None:
        places = {"Up": self._folder.parent, "Home": Path.home(), "Working folder": Path.cwd()}
        for name, folder in places.items():
            if button(name):
                self._enter(folder)
            imgui.same_line()
        imgui.set_next_item_width(-1e-3)
        flags = imgui.InputTextFlags.READ_ONLY | imgui.InputTextFlags.ELIDE_LEFT
        imgui.input_text("##folder", _printable(str(self._folder)), flags)

    def _list(self, suffixes: Collection[str]) -> bool:
        """True on a double click on a file."""
        if self._entries is None:
            self._entries, self._problem = listing(self._folder, suffixes)
        entries, confirmed = self._entries, False
        size = (0, -imgui.get_frame_height_with_spacing())
        imgui.begin_child(_printable(str(self._folder)), size, imgui.ChildFlags.FRAME_STYLE)
        if not entries:
            note(self._problem or f"Nothing here ends in {', '.join(sorted(suffixes))}.")
        for index in rows_in_view(len(entries)) if entries else ():
            name = entries[index]
            list_item(name, name, name == self._name)
            if not imgui.is_item_clicked():
                continue
            if imgui.is_mouse_double_clicked(imgui.MouseButton.LEFT):
                confirmed = name == self._name  # not so, if the first click opened a folder
            elif name.endswith("/"):
                self._enter(self._folder / name)
            else:
                self._name = name
        imgui.end_child()
        return confirmed

    def _foot(self, confirmed: bool, saved_suffix: str | None) -> Path | None:
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-130)
        _, self._name = imgui.input_text_with_hint("##name", "A name, or a whole path", self._name)
        confirmed |= imgui.is_item_deactivated() and imgui.is_key_pressed(imgui.Key.KEY_ENTER)
        typed = self._name.strip().strip("\"'")  # file managers copy paths in quotes
        path = self._folder / os.path.expanduser(typed)  # noqa: PTH111, which never raises
        is_folder = os.path.isdir(path)  # noqa: PTH112, likewise
        if saved_suffix and not is_folder and path.suffix.lower() != saved_suffix:
            path = path.with_name(path.name + saved_suffix)
        replacing = saved_suffix and not is_folder and os.path.lexists(path)
        verb = "Replace" if replacing else "Save" if saved_suffix else "Open"
        imgui.same_line()
        clicked = button(f"{verb}##file", enabled=bool(typed))
        if not typed or not (clicked or (confirmed and not replacing)):
            return None
        if is_folder:
            self._name = ""
            self._enter(path)
        return None if is_folder else path

    def _enter(self, folder: Path) -> None:
        self._folder, self._entries = Path(os.path.normpath(folder)), None


def listing(folder: Path, suffixes: Collection[str]) -> tuple[list[str], str]:
    """Folders, each ending in "/", and then the files that suit. Or else, why there are none."""
    try:
        with os.scandir(folder) as found:
            names = [each.name + "/" * os.path.isdir(each) for each in found]  # noqa: PTH112
    except OSError as error:
        return [], f"This folder cannot be read: {error.strerror}."
    wanted = ("/", *suffixes)
    names = [name for name in names if name[0] != "." and name.lower().endswith(wanted)]
    names = [name for name in names if name == _printable(name)]
    return sorted(names, key=lambda name: (not name.endswith("/"), name.casefold())), ""


def _printable(name: str) -> str:
    """A file's name need not be Unicode, as Dear ImGui's text must."""
    return name.encode(errors="replace").decode()
