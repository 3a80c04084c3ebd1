"""What the viewer tells its user in passing, in the window and in the terminal."""

import contextlib
import logging
import time
from collections.abc import Iterator

from viewer.errors import InputError, describe

log = logging.getLogger(__name__)

NOTICE_SECONDS = 3.0


class Messages:
    def __init__(self) -> None:
        self.notice = ""
        self._ends = 0.0

    def say(self, text: str, *, seconds: float = NOTICE_SECONDS) -> None:
        self.notice, self._ends = text, time.perf_counter() + seconds

    def announce(self, text: str) -> None:
        log.info("%s", text)
        self.say(text)

    def expire(self) -> None:
        if time.perf_counter() > self._ends:
            self.notice = ""

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        """Bad input, a full disk or a lack of memory must not close a window that is open."""
        try:
            yield
        except (InputError, OSError, MemoryError) as error:
            if (message := describe(error)) != self.notice:
                log.error("%s", message)
            self.say(message, seconds=3 * NOTICE_SECONDS)

    @contextlib.contextmanager
    def showing_warnings(self) -> Iterator[None]:
        """Such as that a rule selects nothing, which would otherwise reach only the terminal."""
        handler, logger = _Relay(self), logging.getLogger("viewer")
        logger.addHandler(handler)
        try:
            yield
        finally:
            logger.removeHandler(handler)


class _Relay(logging.Handler):
    def __init__(self, messages: Messages) -> None:
        super().__init__(logging.WARNING)
        self._messages = messages

    def emit(self, record: logging.LogRecord) -> None:
        self._messages.say(record.getMessage(), seconds=2 * NOTICE_SECONDS)
