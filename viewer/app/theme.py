"""The colours and sizes of the panel. Sizes are in points."""

import fontpkg
from PIL import ImageFont
from slimgui import imgui

from viewer.world.glyphs import FONT

Color = tuple[float, float, float, float]

FONT_SIZE = 16.0
MARGIN = 10.0
ACCENT: Color = (1.0, 0.72, 0.3, 1.0)
TEXT: Color = (0.9, 0.91, 0.93, 1.0)
FAINT: Color = (0.58, 0.6, 0.65, 1.0)
GRAB: Color = (0.55, 0.38, 0.14, 1.0)
FAINT_GRAB: Color = (0.4, 0.42, 0.48, 1.0)
SELECTED: Color = (0.33, 0.24, 0.12, 1.0)
CLEAR: Color = (0.0, 0.0, 0.0, 0.0)
ERROR_BACKGROUND: Color = (0.45, 0.07, 0.07, 1.0)

_COLORS: dict[Color, str] = {
    TEXT: "TEXT",
    FAINT: "TEXT_DISABLED",
    ACCENT: "CHECK_MARK NAV_CURSOR",
    GRAB: "TEXT_SELECTED_BG",
    (0.09, 0.1, 0.12, 1.0): "WINDOW_BG POPUP_BG",
    (0.0, 0.0, 0.0, 0.5): "MODAL_WINDOW_DIM_BG",
    CLEAR: "SCROLLBAR_BG SLIDER_GRAB SLIDER_GRAB_ACTIVE",  # a handle would cover the digits
    (0.16, 0.17, 0.2, 1.0): "FRAME_BG CHECKBOX_SELECTED_BG TITLE_BG TITLE_BG_ACTIVE",
    (0.21, 0.23, 0.27, 1.0): "BUTTON HEADER BORDER SEPARATOR FRAME_BG_HOVERED FRAME_BG_ACTIVE",
    (0.3, 0.32, 0.38, 1.0): "BUTTON_HOVERED BUTTON_ACTIVE HEADER_HOVERED HEADER_ACTIVE",
}

PINNED = (
    imgui.WindowFlags.NO_DECORATION
    | imgui.WindowFlags.NO_MOVE
    | imgui.WindowFlags.NO_FOCUS_ON_APPEARING
    | imgui.WindowFlags.NO_NAV
)
FITTED = PINNED | imgui.WindowFlags.ALWAYS_AUTO_RESIZE


def apply_theme() -> None:
    _add_font()
    style = imgui.get_style()
    style.window_padding = (MARGIN, 8)
    style.frame_padding = (6, 3)
    style.item_spacing = (6, 4)
    style.item_inner_spacing = (3, 4)
    style.window_rounding = style.popup_rounding = 5
    style.frame_rounding = style.child_rounding = 3
    style.grab_min_size = 1
    style.scrollbar_size = style.indent_spacing = 10
    for color, names in _COLORS.items():
        for name in names.split():
            style.colors[imgui.Col[name]] = color


def _add_font() -> None:
    """Pillow's own sans serif, with the font of the signs for the letters that it lacks."""
    fonts = imgui.get_io().fonts
    sans = ImageFont.load_default(FONT_SIZE)
    rest = imgui.FontConfig()
    rest.rasterizer_multiply = 2.5  # Dear ImGui reads only its thinnest weight
    if isinstance(sans, ImageFont.FreeTypeFont):
        fonts.add_font_from_memory_ttf(sans.font_bytes, FONT_SIZE)
        rest.merge_mode = True
    fonts.add_font_from_memory_ttf(fontpkg.path(FONT).read_bytes(), 1.25 * FONT_SIZE, rest)


def tooltip(text: str) -> None:
    """Explain the last item."""
    if text and imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(24 * FONT_SIZE)
        imgui.text(text)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()
