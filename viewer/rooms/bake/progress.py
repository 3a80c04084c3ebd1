"""What the baker tells the person who waits."""

import logging
import sys

from tqdm import tqdm

_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"

log = logging.getLogger(__package__)


def bar(title: str, total: float) -> tqdm:
    pause = 0.1 if sys.stderr.isatty() else 5  # a log file keeps every redraw
    return tqdm(total=total, desc=title, bar_format=_BAR, mininterval=pause)


def note(message: str) -> None:
    """Log a line without running it into a bar."""
    with tqdm.external_write_mode(file=sys.stderr):
        log.info(message)
