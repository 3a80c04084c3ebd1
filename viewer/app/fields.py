"""Describes each key of a schema table as the control that suits it. No Dear ImGui in here."""

import functools
import math
import types
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from viewer.app.labels import label
from viewer.scene.values import Control

Kind = Literal["flag", "whole", "number", "color", "choice", "text", "file", "tables", "toml"]

_WIDEST_SLIDER = 360  # bounds further apart are a guard against nonsense, not a range to explore


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    description: str = ""
    kind: Kind = "toml"
    count: int = 1
    """How many numbers the key holds. 0: any number of them."""
    low: float = -math.inf
    high: float = math.inf
    slider: tuple[float, float] | None = None
    choices: tuple[str, ...] = ()
    takes_file: bool = False
    """A choice for which a file will do as well."""

    def choosing(self, names: Iterable[str]) -> "Field":
        return replace(self, kind="choice", choices=tuple(names))

    def clamp(self, number: float) -> float:
        return min(max(number, self.low), self.high)


@functools.cache
def fields_of(table: type[BaseModel]) -> tuple[Field, ...]:
    return tuple(_describe(name, info) for name, info in table.model_fields.items())


def uniform_field(name: str, value: Any) -> Field:
    """The control for a uniform that a user has added, of which only the value is known."""
    parts = value if isinstance(value, tuple) else (value,)
    field = Field(name, name, "A uniform in your shader.", count=len(parts))
    if isinstance(value, bool):
        return replace(field, kind="flag")
    named_like_a_color = any(hint in name.lower() for hint in ("color", "colour", "tint"))
    if named_like_a_color and len(parts) == 3 and all(0 <= part <= 1 for part in parts):
        return replace(field, kind="color")
    if len(parts) > 4:
        return field
    return replace(field, kind="whole" if isinstance(parts[0], int) else "number")


def _describe(name: str, info: FieldInfo) -> Field:
    description = " ".join((info.description or "").replace("`", "").split())
    field = _narrow(
        Field(name, label(name), description), Annotated[info.annotation, None, *info.metadata]
    )
    if field.slider is None and field.high - field.low <= _WIDEST_SLIDER:
        return replace(field, slider=(field.low, field.high))
    return field


def _narrow(field: Field, annotation: Any) -> Field:
    """Fill in a field from a type, from the inside out."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return functools.reduce(_constrain, arguments[1:], _narrow(field, arguments[0]))
    if origin in (Union, types.UnionType):
        first, *others = (option for option in arguments if option is not types.NoneType)
        return replace(_narrow(field, first), takes_file=Path in others)
    if origin is Literal:
        return replace(field, kind="choice", choices=arguments)
    if origin is tuple:
        item = _narrow(field, arguments[0])
        count = 0 if arguments[-1] is ... else len(arguments)
        if isinstance(arguments[0], type) and issubclass(arguments[0], BaseModel):
            return replace(field, kind="tables")
        # The four sides of a box on a map need more digits than a row has room for.
        return (
            replace(item, count=count) if item.kind in ("whole", "number") and count < 4 else field
        )
    kinds: dict[Any, Kind] = {
        bool: "flag",
        int: "whole",
        float: "number",
        str: "text",
        Path: "file",
    }
    return replace(field, kind=kinds.get(annotation, "toml"))


def _constrain(field: Field, note: Any) -> Field:
    if isinstance(note, FieldInfo):
        return functools.reduce(_constrain, note.metadata, field)
    if isinstance(note, Control):
        color = replace(field, kind="color")
        return color if note.color else replace(field, slider=(note.low, note.high))
    step = 1 if field.kind == "whole" else 0.001  # the finest that a control shows
    low = getattr(note, "ge", getattr(note, "gt", -math.inf) + step)
    high = getattr(note, "le", getattr(note, "lt", math.inf) - step)
    return replace(field, low=max(field.low, low), high=min(field.high, high))
