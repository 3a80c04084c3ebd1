"""Small pieces that Dear ImGui lacks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from slimgui import imgui

from viewer.app.theme import ACCENT, CLEAR, FAINT, FAINT_GRAB, GRAB, MARGIN, SELECTED, TEXT, tooltip
from viewer.app.viewport import PANEL_WIDTH

T = TypeVar("T")

Rgb = tuple[float, float, float]

LABEL_WIDTH = 142.0
_PICKER_WIDTH = 200.0


def caption(text: str, explanation: str = "", width: float = LABEL_WIDTH) -> None:
    """The name at the start of a row."""
    imgui.align_text_to_frame_padding()
    imgui.text(text)
    tooltip(explanation)
    imgui.same_line(max(width, imgui.get_item_rect_max()[0] - imgui.get_window_pos()[0] + 4))


def button(text: str, explanation: str = "", *, enabled: bool = True) -> bool:
    imgui.begin_disabled(not enabled)
    clicked = imgui.button(text)
    imgui.end_disabled()
    tooltip(explanation)
    return clicked


def cross(explanation: str) -> bool:
    """A small button at the right end of the line."""
    side = imgui.get_frame_height()
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + imgui.get_content_region_avail()[0] - side)
    imgui.push_style_color(imgui.Col.BUTTON, CLEAR)
    imgui.push_style_color(imgui.Col.TEXT, FAINT)
    clicked = imgui.button("\u00d7", (side, side))
    imgui.pop_style_color(2)
    tooltip(explanation)
    return clicked


def one_of(name: str, options: Mapping[str, T], value: T, margin: float = 0) -> tuple[bool, T]:
    """A row of joined buttons that fills the line to a `margin`, with the one for `value` lit."""
    texts = [imgui.calc_text_size(text)[0] for text in options]
    spare = (imgui.get_content_region_avail()[0] - margin - sum(texts) + 1) / len(texts) - 1
    change, automatic = (False, value), "Auto" in options  # which is no edit, so it is not amber
    imgui.push_style_var(imgui.StyleVar.FRAME_PADDING, (0, imgui.get_style().frame_padding[1]))
    for index, (text, option) in enumerate(options.items()):
        if index:
            imgui.same_line(spacing=1)
        lit = (imgui.Col.BUTTON, imgui.Col.BUTTON_HOVERED) if option == value else ()
        for part in lit:
            imgui.push_style_color(part, GRAB if index or not automatic else FAINT_GRAB)
        if imgui.button(f"{text}##{name}", (texts[index] + spare, 0)):
            change = True, option
        imgui.pop_style_color(len(lit))
    imgui.pop_style_var()
    return change


def color_picker(name: str, color: Rgb, width: float) -> tuple[bool, list[float]]:
    """A swatch. Dear ImGui's own opens a picker so large that it covers what is being coloured."""
    if imgui.color_button(name, (*color, 1), imgui.ColorEditFlags.NO_TOOLTIP, (width, 0)):
        imgui.open_popup(name)
    changed, foot = False, imgui.get_item_rect_max()[1] + 2
    if imgui.is_popup_open(name):
        fits = foot + _PICKER_WIDTH + 20 < imgui.get_io().display_size[1]
        corner = (PANEL_WIDTH - MARGIN, foot if fits else imgui.get_item_rect_min()[1] - 2)
        imgui.set_next_window_pos(corner, pivot=(1, not fits))
    if imgui.begin_popup(name):
        flags = imgui.ColorEditFlags
        imgui.set_next_item_width(_PICKER_WIDTH)
        plain = flags.NO_SIDE_PREVIEW | flags.NO_SMALL_PREVIEW | flags.NO_OPTIONS
        changed, color = imgui.color_picker3("##picker", color, plain | flags.DISPLAY_HEX)
        imgui.end_popup()
    return changed, [round(channel * 255) / 255 for channel in color]


def tabs(names: Sequence[str], shown: str) -> str:
    """Across the window, with a line under the one that is shown. Returns that one."""
    width, chosen = imgui.get_content_region_avail()[0] / len(names), shown
    imgui.push_style_color(imgui.Col.BUTTON, CLEAR)
    for index, name in enumerate(names):
        if index:
            imgui.same_line(spacing=0)
        imgui.push_style_color(imgui.Col.TEXT, TEXT if name == shown else FAINT)
        if imgui.button(f"{name}##tab", (width, imgui.get_frame_height() + 6)):
            chosen = name
        imgui.pop_style_color()
        (left, _), (right, foot) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        color = imgui.get_color_u32(ACCENT if name == shown else imgui.Col.SEPARATOR)
        imgui.get_window_draw_list().add_rect_filled((left, foot - 2), (right, foot), color)
    imgui.pop_style_color()
    imgui.spacing()
    return chosen


def list_item(key: str, text: str, selected: bool, detail: str = "") -> bool:
    """A line of a list. Users' text is drawn apart, as "##" in a label would cut it short."""
    x, y = imgui.get_cursor_screen_pos()
    imgui.push_style_color(imgui.Col.HEADER, SELECTED)
    clicked = imgui.selectable(f"##{key}", selected, imgui.SelectableFlags.NO_AUTO_CLOSE_POPUPS)[0]
    imgui.pop_style_color()
    shapes, text = imgui.get_window_draw_list(), text.replace("\n", " ")
    shapes.add_text((x, y), imgui.get_color_u32(imgui.Col.TEXT), text)
    after = x + imgui.calc_text_size(text)[0] + 8
    shapes.add_text((after, y), imgui.get_color_u32(FAINT), detail.replace("\n", " "))
    if after + imgui.calc_text_size(detail)[0] > imgui.get_item_rect_max()[0]:
        tooltip(f"{text}\n{detail}".strip())
    return clicked


def rows_in_view(count: int) -> Iterator[int]:
    """Of a window's rows of text, those that are scrolled into view. The rest only take up room."""
    top, height = imgui.get_cursor_pos_y(), imgui.get_text_line_height_with_spacing()
    first = max(int((imgui.get_scroll_y() - top) / height), 0)
    for index in range(first, min(first + int(imgui.get_window_height() / height) + 2, count)):
        imgui.set_cursor_pos_y(top + index * height)
        yield index
    imgui.set_cursor_pos_y(top + count * height - imgui.get_style().item_spacing[1])
    imgui.dummy((0, 0))


def note(text: str) -> None:
    """Faint text that wraps."""
    imgui.push_text_wrap_pos(0)
    imgui.text_disabled(text)
    imgui.pop_text_wrap_pos()
