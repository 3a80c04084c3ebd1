"""The kinds of value in a scene file, each read as people type it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from PIL import ImageColor
from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from viewer import files
from viewer.units import parse_length, parse_number

MAX_COORDINATE = 1e8
MAX_IMAGE_SIDE = 16384
MAX_CREDIT = 300
MAX_SAMPLES = 256
_MAX_FLOAT32 = 3.4e38


@dataclass(frozen=True)
class Control:
    """How the panel shows a key: a slider from `low` to `high`, or a colour picker."""

    low: float = 0.0
    high: float = 1.0
    color: bool = False


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    return parse_number(value) if isinstance(value, str) else value


def _length(value: Any) -> Any:
    return parse_length(value) if isinstance(value, str) else _number(value)


def _angle(value: Any) -> Any:
    if isinstance(value, str):
        value = re.sub(r"(°|deg(rees?)?)$", "", value.strip().lower())
    return _number(value)


def _share(value: Any) -> Any:
    if isinstance(value, str) and value.strip().endswith("%"):
        return parse_number(value.strip()[:-1]) / 100
    return _number(value)


def _hour(value: Any) -> Any:
    if hasattr(value, "hour"):  # TOML's own time of day
        return value.hour + value.minute / 60 + value.second / 3600
    clock = r"(\d\d?)(?::([0-5]\d))? ?([ap]m)?"
    if isinstance(value, str) and (match := re.fullmatch(clock, value.strip().lower())):
        hour = int(match[1]) % 12 + 12 * (match[3] == "pm") if match[3] else int(match[1])
        return hour + int(match[2] or 0) / 60
    return _number(value)


def _color(value: Any) -> Any:
    if isinstance(value, list) and any(isinstance(part, int) and part > 1 for part in value):
        raise ValueError('channels run from 0 to 1; for 0 to 255, write "rgb(200, 180, 150)"')
    if not isinstance(value, str):
        return value
    try:
        return tuple(channel / 255 for channel in ImageColor.getrgb(value.strip())[:3])
    except ValueError:
        raise ValueError(f'"{value}" is not a colour; write it as "#c8b496"') from None


def _uniform(value: Any) -> Any:
    if isinstance(value, bool):
        return value
    several = isinstance(value, list | tuple)
    numbers = tuple(map(_number, value if several else [value]))
    if not all(isinstance(each, int | float) and abs(each) <= _MAX_FLOAT32 for each in numbers):
        raise ValueError(f"must be true, false, a finite number or a list of them: {value!r:.60}")
    return numbers if several else numbers[0]


def _text(value: Any) -> Any:
    """An id or a house number is typed without quotes."""
    return str(value) if isinstance(value, int) and not isinstance(value, bool) else value


def _flag_or_line(value: Any) -> Any:
    if isinstance(value, bool):
        return value
    if not isinstance(value, str):
        raise ValueError('must be true, false or a text in "quotes"')
    line = " ".join("".join(c if c.isprintable() else " " for c in value).split())
    if len(line) > MAX_CREDIT:
        raise ValueError(f"may have {MAX_CREDIT} letters, not {len(line)}")
    return {"true": True, "yes": True, "false": False, "no": False}.get(line.lower(), line)


def _pair(value: Any) -> Any:
    return re.split(r"[x\u00d7]", value.lower()) if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    """Map sites give coordinates as one text, with commas between."""
    return value.split(",") if isinstance(value, str) else value


def _on_earth(place: tuple[float, float]) -> tuple[float, float]:
    if abs(place[0]) > 180 or abs(place[1]) > 90:
        raise ValueError("is not on the Earth; write [longitude, latitude] in degrees")
    return place


def _in_order(box: tuple[float, ...]) -> tuple[float, ...]:
    if box[0] >= box[2] or box[1] >= box[3]:
        raise ValueError("holds nothing; write [west, south, east, north]")
    return box


def _path(value: Any, info: ValidationInfo) -> Any:
    """Paths are relative to the scene file. One typed in a setting may start where it was typed."""
    if not isinstance(value, str):
        return value
    if not value.strip() or "\0" in value:
        raise ValueError("must name a file")
    context = info.context or {}
    path = Path(value.strip().replace("\\", "/"))
    if path.parts[:1] == ("~",):
        path = path.expanduser()
    beside_scene = context.get("folder", Path()) / path
    typed = value in context.get("typed", ()) and not beside_scene.exists()
    files.spare(found := (path if typed else beside_scene).absolute())
    return found


def word(value: Any) -> Any:
    """A key or a choice, whatever its case and spacing."""
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


def key_name(typed: str) -> str:
    """A key as the schema spells it."""
    return str(word(typed)).replace("colour", "color")


def not_zero(value: float) -> float:
    if abs(value) < 1e-6:
        raise ValueError("must not be zero")
    return value


def on_all_axes(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else (value,) * 3


def as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def word_or_path(value: Any, info: ValidationInfo) -> Any:
    return _path(value, info) if isinstance(value, str) and "." in value else word(value)


Number = Annotated[float, BeforeValidator(_number), Field(ge=-1e6, le=1e6)]
Factor = Annotated[Number, AfterValidator(not_zero)]
Whole = Annotated[int, BeforeValidator(_number)]
Share = Annotated[float, BeforeValidator(_share), Field(ge=0, le=1)]
Angle = Annotated[float, BeforeValidator(_angle)]
Hour = Annotated[float, BeforeValidator(_hour), Field(ge=0, le=24)]
Coordinate = Annotated[
    float, BeforeValidator(_length), Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)
]
LongitudeLatitude = Annotated[
    tuple[Angle, Angle], BeforeValidator(_listed), AfterValidator(_on_earth)
]
Bounds = Annotated[
    tuple[Coordinate, Coordinate, Coordinate, Coordinate],
    BeforeValidator(_listed),
    AfterValidator(_in_order),
]
Length = Annotated[float, BeforeValidator(_length), Field(ge=0.001, le=1e6)]
Thickness = Annotated[float, BeforeValidator(_length), Field(ge=0, le=5)]
Point = tuple[Coordinate, Coordinate, Coordinate]
Color = Annotated[tuple[Share, Share, Share], BeforeValidator(_color), Control(color=True)]
"""sRGB, each channel from 0 to 1."""
Text = Annotated[str, BeforeValidator(_text)]
Credit = Annotated[bool | str, BeforeValidator(_flag_or_line)]
File = Annotated[Path, BeforeValidator(_path)]
_Count = Annotated[Whole, Field(ge=1, le=64)]
Counts = Annotated[tuple[_Count, _Count], BeforeValidator(_pair)]
_Side = Annotated[Whole, Field(ge=1, le=MAX_IMAGE_SIDE)]
ImageSize = Annotated[tuple[_Side, _Side], BeforeValidator(_pair)]
Uniform = Annotated[bool | float | tuple[float, ...], BeforeValidator(_uniform)]
Word = BeforeValidator(word)
