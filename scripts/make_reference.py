"""Writes the reference at the end of docs/scene.md from the schema."""

import json
import textwrap
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from viewer.scene.schema import HEADINGS, RoomSource, Table
from viewer.scene.schema.rule import Range

PAGE = Path(__file__).parents[1] / "docs" / "scene.md"
MARK = "<!-- From here on, scripts/make_reference.py writes this page from the schema. -->\n"

_TYPES = {bool: "true or false", int: "integer", float: "number", str: "name", Path: "path"}
_READERS = {"_length": "length", "_angle": "angle", "_share": "share", "_hour": "hour"}
_BOUNDS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}
_USUAL_BOUNDS = {"share": (0, 1), "length": (-1e8, 0.001, 1e6, 1e8), "number": (-1e6, 1e6)}


def updated(page: str) -> str:
    """The page with its reference written afresh."""
    sections = (_section(heading, table) for heading, table in HEADINGS.items())
    return "\n".join([page.partition(MARK)[0] + MARK, *sections])


def _section(heading: str, table: type[Table]) -> str:
    summary = textwrap.fill(_one_line(table.__doc__), 104)
    lines = [f"### `{heading}`" if heading else "### Top level", "", summary, ""]
    lines += ["| Key | Value | Default | Meaning |", "|---|---|---|---|"]
    parents = [each for each in HEADINGS.values() if each in table.__bases__]
    for name, info in table.model_fields.items():
        inherited = any(name in each.model_fields for each in parents)
        if info.description and not inherited:  # tables and parents have sections of their own
            kind = _kind(info.annotation, info.metadata)
            lines.append(
                f"| `{name}` | {kind} | {_default(info)} | {_one_line(info.description)} |"
            )
    return "\n".join(lines) + "\n"


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def _default(info: FieldInfo) -> str:
    value = None if info.is_required() else info.get_default(call_default_factory=True)
    return "" if value in (None, (), {}) or isinstance(value, Table) else f"`{json.dumps(value)}`"


def _flat(notes: list[Any]) -> Iterator[Any]:
    for note in notes:
        yield from note.metadata if isinstance(note, FieldInfo) else [note]


def _kind(annotation: Any, notes: list[Any]) -> str:
    """A type in the words of the page's table of values."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _kind(arguments[0], [*arguments[1:], *notes])
    if origin in (Union, types.UnionType):
        return " or ".join(_kind(each, notes) for each in arguments if each is not types.NoneType)
    if origin is Literal:
        return ", ".join(f"`{choice}`" for choice in arguments)
    if any(getattr(note, "color", False) for note in notes):
        return "colour"
    if origin is tuple:
        item = _kind(arguments[0], [])
        several = f"list of {item}s" if item.isalpha() else f"list, each {item}"
        return several if arguments[-1] is ... else f"{len(arguments)} \u00d7 {item}"
    if annotation in _TYPES:
        return _scalar(_TYPES[annotation], list(_flat(notes)))
    return {RoomSource: "room", Range: "range"}.get(annotation, "table")


def _scalar(kind: str, notes: list[Any]) -> str:
    for note in notes:
        kind = _READERS.get(getattr(getattr(note, "func", None), "__name__", ""), kind)
    bounds = {
        name: f"{getattr(note, name):g}"
        for note in notes
        for name in _BOUNDS
        if hasattr(note, name)
        and (name in ("gt", "lt") or getattr(note, name) not in _USUAL_BOUNDS.get(kind, ()))
    }
    if bounds.keys() == {"ge", "le"}:
        return f"{kind} ({' to '.join(dict.fromkeys(bounds.values()))})"
    limits = ", ".join(f"{_BOUNDS[name]} {value}" for name, value in bounds.items())
    return f"{kind} ({limits})" if limits else kind


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
