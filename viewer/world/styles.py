"""The built-in facade styles, and how a material's keys change them."""

import dataclasses
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import ImageColor

from viewer.images import linear_from_srgb, read_picture
from viewer.scene.schema import Material
from viewer.world.hashing import chances
from viewer.world.records import Finish

log = logging.getLogger(__name__)

Rgb = tuple[float, float, float]


def _rgb(text: str) -> Rgb:
    red, green, blue = ImageColor.getrgb(text)[:3]
    return red / 255, green / 255, blue / 255


@dataclass(frozen=True, kw_only=True)
class Style:
    """Fields that are also material keys are described in the schema. Colours are sRGB."""

    finish: Finish = Finish.SMOOTH
    windows: int = 1
    window_width: float = 1.0
    window_height: float = 1.0
    sill_height: float = 0.0
    setback: float = 0.0
    relief: float = 0.0
    pier_width: float = 0.0
    ledge_height: float = 0.0
    frame_width: float = 0.0
    panes: tuple[int, int] = (1, 1)
    sill: float = 0.0  # metres thick; the lintel is twice that
    cornice: float = 0.0  # metres that the top storey's ledge grows by
    wall_color: Rgb = (0.72, 0.71, 0.67)
    trim_color: Rgb = (0.72, 0.71, 0.67)
    frame_color: Rgb = (0.17, 0.18, 0.19)
    roof_color: Rgb = (0.41, 0.41, 0.40)
    tile_color: Rgb = (0.30, 0.31, 0.33)  # of pitched roofs
    glass_color: Rgb = (0.95, 0.97, 0.96)
    reflection: float = 0.06


STYLES = {
    "none": Style(glass_color=(1, 1, 1), reflection=0),
    "lattice": Style(frame_width=0.09, panes=(2, 2), reflection=0.04),
    "brick": Style(
        finish=Finish.BRICK,
        windows=2,
        window_width=0.62,
        window_height=0.58,
        sill_height=0.24,
        setback=0.13,
        relief=0.07,
        ledge_height=0.13,
        frame_width=0.065,
        panes=(2, 2),
        sill=0.09,
        cornice=0.22,
        wall_color=_rgb("#8d5a48"),
        trim_color=_rgb("#c4b9a5"),
        frame_color=_rgb("#e6e2d8"),
        tile_color=_rgb("#6e4a3d"),
    ),
    "stone": Style(
        finish=Finish.ASHLAR,
        windows=2,
        window_width=0.66,
        window_height=0.64,
        sill_height=0.21,
        setback=0.12,
        relief=0.17,
        pier_width=0.44,
        ledge_height=0.14,
        frame_width=0.05,
        panes=(2, 2),
        sill=0.08,
        cornice=0.28,
        wall_color=_rgb("#b3a48b"),
        trim_color=_rgb("#cdbfa6"),
        frame_color=_rgb("#33302b"),
    ),
    "concrete": Style(
        finish=Finish.PANELS,
        window_width=1.0,
        window_height=0.56,
        sill_height=0.29,
        setback=0.16,
        frame_width=0.045,
        panes=(3, 1),
        wall_color=_rgb("#bdbab2"),
        trim_color=_rgb("#a8a59e"),
        glass_color=_rgb("#e2eeec"),
        reflection=0.09,
    ),
    "glass": Style(
        finish=Finish.SPANDREL,
        windows=3,
        window_width=0.95,
        window_height=0.8,
        sill_height=0.17,
        relief=0.07,
        pier_width=0.06,
        ledge_height=0.05,
        frame_width=0.012,
        cornice=0.1,
        wall_color=_rgb("#2a4150"),
        trim_color=_rgb("#8f979c"),
        glass_color=_rgb("#c4dde8"),
        reflection=0.3,
    ),
    "plaster": Style(
        windows=2,
        window_width=0.54,
        window_height=0.56,
        sill_height=0.26,
        setback=0.14,
        relief=0.08,
        ledge_height=0.1,
        frame_width=0.07,
        panes=(2, 3),
        sill=0.07,
        cornice=0.25,
        wall_color=_rgb("#d2b68c"),
        trim_color=_rgb("#ece6d8"),
        frame_color=_rgb("#f0ede4"),
        tile_color=_rgb("#96573d"),
    ),
}


def _like(name: str, wall: str = "", trim: str = "", frame: str = "", **keys: Any) -> Style:
    colors = {"wall_color": wall, "trim_color": trim, "frame_color": frame}
    colors |= {"glass_color": keys.pop("glass", ""), "tile_color": keys.pop("tiles", "")}
    keys |= {key: _rgb(text) for key, text in colors.items() if text}
    return dataclasses.replace(STYLES[name], **keys)


AUTO = (  # a style, and how common it is among low, middling and tall buildings
    (_like("stone"), (1, 3, 3)),
    (_like("stone", "#a39d93", "#c2bcb0", windows=3, pier_width=0.3, panes=(1, 2)), (0, 2, 3)),
    (_like("stone", "#8a6f5c", "#a58770", pier_width=0.55, panes=(1, 2)), (1, 1, 1)),
    (_like("stone", "#5d5a55", "#d6d0c2", relief=0.28, ledge_height=0, panes=(1, 1)), (0, 1, 2)),
    (_like("brick"), (4, 3, 0)),
    (_like("brick", "#6f4437", "#a79c8a", "#2f3a34", panes=(1, 2), tiles="#45484d"), (3, 2, 1)),
    (_like("brick", "#b8966b", "#d8cfba", "#3a332d", window_width=0.7, panes=(3, 2)), (2, 3, 1)),
    (_like("brick", "#a5664a", "#b9a58c", "#2a2a2c", windows=1, window_width=0.76), (1, 2, 1)),
    (_like("concrete"), (0, 2, 2)),
    (_like("concrete", "#ddd9cf", windows=2, window_width=0.8, panes=(1, 1)), (1, 1, 2)),
    (_like("glass"), (0, 1, 3)),
    (_like("glass", "#23423f", "#b4b9b8", glass="#c6e6da", windows=2), (0, 0, 2)),
    (_like("glass", "#241f1b", "#3d342b", glass="#e6d6c0", relief=0.16, pier_width=0.1), (0, 0, 1)),
    (_like("glass", "#4c6478", "#c5c9cc", glass="#cfe0f2", reflection=0.42), (0, 0, 2)),
    (_like("plaster"), (3, 1, 0)),
    (_like("plaster", "#ddd6c6", "#b9b2a2", "#4a4038", panes=(2, 2)), (3, 2, 0)),
    (_like("plaster", "#c99a86"), (2, 1, 0)),
    (_like("plaster", "#a9b3a8", windows=3, window_width=0.6, panes=(1, 2)), (1, 1, 0)),
)
HEIGHT_CLASSES = (17.0, 48.0)  # metres, between low, middling and tall

_KEYS = [field.name for field in dataclasses.fields(Style) if field.name in Material.model_fields]
_SHAPE = [
    field.name
    for field in dataclasses.fields(Style)
    if not field.name.endswith(("_color", "windows", "reflection"))
]


def styles_of(material: Material) -> list[Style]:
    """The styles that a material's buildings choose from: one, unless its facade is `auto`."""
    if material.facade == "auto":
        bases = [style for style, _ in AUTO]
    else:
        bases = [Style() if isinstance(material.facade, Path) else STYLES[material.facade]]
    given = {key: getattr(material, key) for key in _KEYS if getattr(material, key) is not None}
    if material.roof_color:
        given["tile_color"] = material.roof_color
    return [dataclasses.replace(style, **given) for style in bases]


def roof_tone(seed: np.ndarray, variation: np.ndarray) -> np.ndarray:
    """(N, 3): the factor on a pitched roof's colour, as in shaders/interior/roof.glsl."""
    dark, warm = chances(seed).T[:2, :, None]
    tone = 0.55 + 1.3 * dark * dark + (warm - 0.5) * (0.16, 0.03, -0.12)
    return np.where(variation[:, None], 0.5 + 0.5 * tone, 1)


def is_all_glass(style: Style) -> bool:
    """As "none" and a facade picture are, until a key gives them a frame or depth."""
    return all(getattr(style, key) == getattr(Style, key) for key in _SHAPE)


def shown_value(material: Material, key: str) -> Any:
    """What a facade key comes to, also when it is left out. None if there is no one value."""
    values = {getattr(style, key) for style in styles_of(material)} if key in _KEYS else set()
    return values.pop() if len(values) == 1 else None


def cell_picture(material: Material, side: int = 512) -> np.ndarray:
    """One room's front in the material's style, flat, as linear RGBA: for the grid layout."""
    style = styles_of(material)[0]
    width, _, height = material.room_size
    along = (np.arange(side) + 0.5) / side
    bay = width / style.windows
    across, up = np.meshgrid(abs(along * width % bay - bay / 2), (1 - along) * height)
    above_sill = up - style.sill_height * height
    half, tall = style.window_width * bay / 2, style.window_height * height
    inset = np.minimum(half - across, np.minimum(above_sill, tall - above_sill))
    trim = (across > (bay - style.pier_width) / 2) | (up > height - style.ledge_height)
    colors = np.array([style.wall_color, style.trim_color, style.frame_color])
    rgb = linear_from_srgb(colors)[np.where(inset > 0, 2, trim)]
    return np.dstack([rgb, inset <= style.frame_width]).astype(np.float32)


def read_facade(path: Path, longest: int) -> np.ndarray:
    """A user's facade picture, as linear colour times coverage, and coverage."""
    pixels = read_picture(path).shrunk((longest, longest), coverage=True)
    if pixels[..., 3].min() > 0.99:
        log.warning("%s: this facade shows no rooms; make its glass transparent", path.name)
    return pixels
