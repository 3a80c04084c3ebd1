"""What the baker tells the person who waits."""

import logging
import sys

from tqdm import tqdm

log = logging.getLogger(__package__)


def note(message: str) -> None:
    """Log a line without running it into a bar."""
    with tqdm.external_write_mode(file=sys.stderr):
        log.info(message)
