"""What loading tells the user: progress, and what was left out."""

import contextlib
import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from viewer.errors import InputError
from viewer.progress import bar

log = logging.getLogger(__name__)

MANY_BUILDINGS = 10_000


def progress(task: str, buildings: int) -> "tqdm[Any]":
    """A bar, if the city is large enough to need one."""
    return bar(task, buildings, shown=buildings >= MANY_BUILDINGS)


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """Start the message of an InputError from the block with the file that is being read."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def report_skipped(path: Path, skipped: Counter[str], *, kept: int) -> None:
    """One line of how many and why. Raises InputError if nothing is left."""
    reasons = ", ".join(f"{count} {reason}" for reason, count in (+skipped).most_common())
    if not kept:
        found = f" (skipped {reasons})" if reasons else ""
        advice = "export their shapes, or name it as another file's `surroundings`"
        raise InputError(f"{path}: no buildings in this file{found}; {advice}")
    if reasons:
        log.warning("%s: kept %d, skipped %s", path.name, kept, reasons)
