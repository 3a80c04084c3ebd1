"""What loading tells the user: progress, and what was left out."""

import io
import logging
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from tqdm import tqdm

from viewer.errors import InputError

log = logging.getLogger(__name__)

MANY_BUILDINGS = 10_000
SECONDS_PER_LINE = 5
_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"


class _Lines(io.TextIOBase):
    """For a log, which cannot redraw: each state of a bar becomes a line of stderr."""

    def write(self, text: str) -> int:
        if text.strip():
            print(text.strip(), file=sys.stderr, flush=True)
        return len(text)


def bar(task: str, total: float, *, shown: bool = True) -> "tqdm[Any]":
    """A progress bar on stderr."""
    file, pause = (sys.stderr, 0.1) if sys.stderr.isatty() else (_Lines(), SECONDS_PER_LINE)
    return tqdm(
        desc=task, total=total, bar_format=_BAR, file=file, mininterval=pause, disable=not shown
    )


def progress(task: str, buildings: int) -> "tqdm[Any]":
    """A bar, if the city is large enough to need one."""
    return bar(task, buildings, shown=buildings >= MANY_BUILDINGS)


def report_skipped(path: Path, skipped: Counter[str], *, kept: int) -> None:
    """One line of how many and why. Raises InputError if nothing is left."""
    reasons = ", ".join(f"{count} {reason}" for reason, count in (+skipped).most_common())
    if not kept:
        found = f" (skipped {reasons})" if reasons else ""
        raise InputError(f"{path}: no buildings in this file{found}; export their shapes")
    if reasons:
        log.warning("%s: kept %d, skipped %s", path.name, kept, reasons)
