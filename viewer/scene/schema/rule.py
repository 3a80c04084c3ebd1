"""The tables that direct buildings, walls, storeys and single windows."""

import math
import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from viewer.scene.schema.material import Material, RoomSource
from viewer.scene.schema.table import Table
from viewer.scene.values import Color, Coordinate, Point, Share, Text, Whole, Word, as_list, word

MAX_SIGN_LETTERS = 80

Compass = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
]

# The words of a client's notes, which are nothing like the key or are the key of another table.
_MEANT_IN_WHERE = {
    **dict.fromkeys(("floor", "floors", "level", "levels"), "storeys"),
    **dict.fromkeys(("name", "id"), "building"),
    **dict.fromkeys(("wall", "side", "direction"), "facing"),
    **dict.fromkeys(("position", "point"), "at"),
}
_MEANT_IN_RULE = {
    **dict.fromkeys(("light", "lights", "lit"), "lamp"),
    **dict.fromkeys(("text", "name"), "sign"),
    **dict.fromkeys(("blinds", "curtains"), "blind"),
    "windows": "window",
}


class Range(Table):
    """Numbers from `min` to `max`, both included. Either may be left out."""

    min: Coordinate | None = None
    max: Coordinate | None = None

    @property
    def ends(self) -> tuple[float, float]:
        low = -math.inf if self.min is None else self.min
        return low, math.inf if self.max is None else self.max


def _range(value: Any) -> Any:
    return Range.model_validate(value) if isinstance(value, dict) else value


def _storey(value: Any) -> Any:
    if isinstance(value, str) and not re.fullmatch(r"\s*[-+\u2212]?[\d.,]+\s*", value):
        raise ValueError(
            f"{value!r:.60} is not a storey; write 0 for the street, -1 for the top, "
            "or { min = 2, max = 4 }"
        )
    return _range(value)


def _sign(text: str) -> str:
    if len(text) > MAX_SIGN_LETTERS:
        raise ValueError(f"may have {MAX_SIGN_LETTERS} letters, not {len(text)}")
    return text


def _tag_value(value: Any) -> Any:
    if not isinstance(value, bool | int | float | str | dict | Range):
        raise ValueError(f"must be text, a number, true, false or a range, not {value!r:.60}")
    return _range(value)


def _compass(value: Any) -> Any:
    return word(value).replace("_", "") if isinstance(value, str) else value


def _switch(value: Any) -> Any:
    return {True: "on", False: "off"}[value] if isinstance(value, bool) else word(value)


def _blind(value: Any) -> Any:
    return "none" if value is False else word(value)


Names = Annotated[tuple[Text, ...], BeforeValidator(as_list)]
TagValue = Annotated[
    tuple[Annotated[bool | int | float | str | Range, BeforeValidator(_tag_value)], ...],
    BeforeValidator(as_list),
]
Storey = Annotated[Whole | Range, BeforeValidator(_storey)]


class Where(Table):
    """What a rule selects. All that it names must hold, and a list means any one of its items."""

    building: Names | None = None
    """The `name` of a `[[building]]`, or the name or id of a building in a city's file."""
    tags: dict[str, TagValue] | None = None
    """The file's own tags or attributes, each with a value, a list, or `{ min = 1, max = 9 }`."""
    storeys: Annotated[tuple[Storey, ...], BeforeValidator(as_list)] | None = None
    """Storeys, or ranges as for tags. They count from 0 at the street, and -1 is the top."""
    facing: (
        Annotated[
            tuple[Annotated[Compass, BeforeValidator(_compass)], ...], BeforeValidator(as_list)
        ]
        | None
    ) = None
    """Walls that face within 45 degrees of this way. North is as `light.north` says."""
    glass: Names | None = None
    """Windows of a model that have this material."""
    at: Point | None = None
    """The window at this point on a wall, and the room behind it."""
    extent: Annotated[Literal["window", "storey", "wall", "building"], Word] = "window"
    """Widens `at` to the storey, the wall or the building that it is in."""

    @model_validator(mode="after")
    def _extent_of_a_point(self) -> Self:
        if self.extent != "window" and self.at is None:
            raise ValueError("extent widens a point; give at as well")
        return self

    @classmethod
    def _advice(cls, key: str) -> str:
        if key in _MEANT_IN_WHERE:
            return f'did you mean "{_MEANT_IN_WHERE[key]}"?'
        return super()._advice(key)


class Rule(Table):
    """Sets what some windows show. Later rules win, key by key."""

    where: Where = Where()
    """What it selects. Left out, every building."""
    material: str | None = None
    """Name of a material, for its facade, rooms and use. Rooms keep their size."""
    rooms: (
        Annotated[tuple[RoomSource, ...], BeforeValidator(as_list), Field(min_length=1)] | None
    ) = None
    """The rooms to choose from, as in a material."""
    lamp: Annotated[Literal["on", "off", "auto"], BeforeValidator(_switch)] | None = None
    """`auto` follows the hour."""
    lamp_color: Color | None = None
    """Colour of the lamps, when they are on."""
    blind: (
        Annotated[Literal["none", "roller", "slats", "curtains", "auto"], BeforeValidator(_blind)]
        | None
    ) = None
    """What hangs in the window."""
    blind_drawn: Share | None = None
    """How much of the window it covers."""
    sign: Annotated[Text, AfterValidator(_sign)] | None = None
    """Text over the window. `""` is a blank sign."""
    door: bool | None = None
    """An entrance, in place of the window. Only at street level."""
    window: bool | None = None
    """False leaves a blank wall."""

    @classmethod
    def _advice(cls, key: str) -> str:
        if key in _MEANT_IN_RULE:
            return f'did you mean "{_MEANT_IN_RULE[key]}"?'
        if (selector := _MEANT_IN_WHERE.get(key, key)) in Where.model_fields:
            return f"select with where = {{ {selector} = ... }}"
        if key in Material.model_fields:
            return 'it goes under [material.NAME], and the rule says material = "NAME"'
        return super()._advice(key)
