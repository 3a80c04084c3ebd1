"""Reading the JSON of a city."""

import contextlib
import gc
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from viewer import files
from viewer.errors import InputError

FILE_LIMIT = 512 * files.MEGABYTE
_BETWEEN = re.compile(r"[\s\x1e\ufeff]*")  # RFC 8142 starts each text of a sequence with 0x1E


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """JSON has no cycles, and looking for them among millions of lists doubles the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def read_json(path: Path) -> dict[str, Any]:
    """One document, or a sequence as one: what follows its first text is under "features"."""
    try:
        texts = list(_texts(files.read_text(path, limit=FILE_LIMIT)))
    except RecursionError:
        raise InputError(f"{path}: nested far deeper than any city; check its brackets") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON: {error}; export it again") from None
    first = texts[0]
    if len(texts) > 1 and isinstance(first, dict) and "CityObjects" in first:
        return first | {"features": texts[1:]}
    if len(texts) > 1 or isinstance(first, list):
        header = {"crs": first.get("crs")} if isinstance(first, dict) else {}
        return header | {"features": [each for text in texts for each in _members(text)]}
    if not isinstance(first, dict):
        raise InputError(f"{path}: neither GeoJSON nor CityJSON; export it as one of them")
    return first


def _texts(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(), 0
    while True:
        value, at = decoder.raw_decode(text, _after_space(text, at))
        yield value
        if _after_space(text, at) == len(text):
            return


def _after_space(text: str, at: int) -> int:
    return match.end() if (match := _BETWEEN.match(text, at)) else at


def _members(text: Any) -> list[Any]:
    """A text of a sequence may be a feature, a collection or a bare geometry."""
    match text:
        case list(features) | {"features": list(features)}:
            return features
        case {"coordinates": _} | {"geometries": _}:
            return [{"geometry": text}]
    return [text]
