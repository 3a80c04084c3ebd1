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
_SEQUENCE = re.compile(r"\x1e|(?<=}\n){")  # GeoJSONSeq and CityJSONSeq, where parsing them stops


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
    text = files.read_text(path, limit=FILE_LIMIT)
    try:
        document = json.loads(text)
    except RecursionError:
        raise InputError(f"{path}: nested far deeper than any city; check its brackets") from None
    except ValueError as error:
        if _SEQUENCE.match(text, getattr(error, "pos", 0)):
            raise InputError(
                f"{path}: has a JSON text on each line; export one FeatureCollection or CityJSON"
            ) from None
        raise InputError(f"{path}: not valid JSON: {error}; export it again") from None
    if isinstance(document, list):
        return {"type": "FeatureCollection", "features": document}
    if not isinstance(document, dict):
        raise InputError(f"{path}: neither GeoJSON nor CityJSON; export it as one of them")
    return document
