"""Settings: single changes to a scene, each a dotted key and a value."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from viewer.errors import InputError
from viewer.scene.values import key_name

MAX_KEY_PARTS = 16

_LISTS_OF_TABLES = ("building", "prop", "rule", "bookmark", "rooms")
_KEY_PART = re.compile(r"""["]((?:[^"\\]|\\.)*)"|'([^']*)'|([^.\[\]]+)""", re.DOTALL)
_INDEX = re.compile(r"[0-9]{1,9}")


def parse_setting(text: str) -> tuple[str, Any]:
    """Split `KEY=VALUE`. The value is TOML, but a string may go without its quotes."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value):
        raise InputError(f"--set {text}: write KEY=VALUE, as in --set camera.fov=40")
    try:
        return key, tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError) as error:
        if value[0] in "[{\"'":
            raise InputError(f"--set {key}: the value is not valid TOML: {error}") from None
        return key, value


def split_key(key: str) -> list[str]:
    """The parts of `a.0.b`, `a[0].b` or `a."name.with.dots".b`, with TOML's two kinds of quote."""
    return [
        re.sub(r'\\(["\\])', r"\1", escaped) or literal or bare.strip()
        for escaped, literal, bare in _KEY_PART.findall(key)
    ]


def join_key(*parts: str) -> str:
    """The key that `split_key` takes apart into these, whatever characters they have."""
    escaped = (re.sub(r'(["\\])', r"\\\1", part) for part in parts)
    return ".".join(part if re.fullmatch(r"\w+", part) else f'"{part}"' for part in escaped)


def apply_setting(document: Any, key: str, value: Any) -> None:
    """Set a key in parsed TOML, or remove it if the value is None.

    A key that skips an index, such as `building.up`, applies to every table in the list.
    """
    parts = split_key(key)
    if not 0 < len(parts) <= MAX_KEY_PARTS:
        raise InputError(f'"{key:.80}" is not a key; write one such as camera.fov')
    if len(parts) > 1 and key_name(parts[0]) == "building":
        document.setdefault(_spelling(document, parts[0]), [{}])
    _apply(document, parts, value, key)


def _apply(node: Any, parts: list[str], value: Any, key: str) -> None:
    part, rest = parts[0], parts[1:]
    place: int | str
    if isinstance(node, list) and _INDEX.fullmatch(part):
        place = int(part)
        if place >= len(node):
            raise InputError(f"{key}: there is no item {place}; they count from 0")
    elif isinstance(node, list):
        for item in node:
            _apply(item, parts, value, key)
        return
    elif isinstance(node, dict):
        place = _spelling(node, part)
        if place not in node and value is None:
            return
        if rest and place not in node:
            if _INDEX.fullmatch(rest[0]) and key_name(part) != "material":
                raise InputError(f'{key}: the scene has no "{part}" yet; set the whole list')
            node[place] = {}
        if (
            rest[:1] == ["0"]
            and isinstance(node[place], dict)
            and key_name(part) in _LISTS_OF_TABLES
        ):
            rest = rest[1:]  # a lone table is a list of one
    else:
        raise InputError(f'{key}: "{part}" cannot be set, as what comes before it is not a table')
    if rest:
        _apply(node[place], rest, value, key)
    elif value is None:
        del node[place]
    else:
        node[place] = value


def _spelling(table: dict[str, Any], key: str) -> str:
    """The key as this table spells it."""
    alike = (own for own in table if key_name(own) == key_name(key))
    return key if key in table else next(alike, key)


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
