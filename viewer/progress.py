"""Progress bars, for a terminal or a log."""

import io
import logging
import sys
from typing import Any

from tqdm import tqdm

log = logging.getLogger(__name__)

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


def note(message: str) -> None:
    """Log a line without running it into a bar."""
    with tqdm.external_write_mode(file=sys.stderr):
        log.info(message)
