"""Reading the JSON of a city."""

import contextlib
import gc
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from viewer import files
from viewer.errors import InputError

FILE_LIMIT = 512 * files.MEGABYTE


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
    try:
        document = json.loads(files.read_text(path, limit=FILE_LIMIT))
    except RecursionError:
        raise InputError(f"{path}: nested far deeper than any city; check its brackets") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON: {error}; export it again") from None
    if isinstance(document, list):
        return {"type": "FeatureCollection", "features": document}
    if not isinstance(document, dict):
        raise InputError(f"{path}: neither GeoJSON nor CityJSON; export it as one of them")
    return document
