"""The `interiors` command. However it ends, that is one message and an exit status."""

import contextlib
import errno
import io
import logging
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from typing import NoReturn

from viewer import files
from viewer.cli import commands
from viewer.cli.options import parse
from viewer.errors import InputError, describe

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
_SIGNALLED = 128  # plus the signal's number, as a shell reports it
_ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        with _reporting(), _stopping_cleanly():
            return _run(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        return INTERRUPTED
    except _Stopped as stopped:
        return _SIGNALLED + stopped.args[0]
    except Exception as error:  # Python's own exit status, 1, would say that a snapshot differs
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return PIPE_CLOSED
        if sys.flags.dev_mode and not isinstance(error, InputError | OSError):
            raise
        print(f"interiors: {_last_words(error)}", file=sys.stderr)
        return BAD_INPUT


def _run(arguments: list[str]) -> int:
    try:
        options = parse(arguments)
        # The viewer alone writes what it has read, when it saves the scene.
        with contextlib.nullcontext() if options.run is commands.view else files.sparing_inputs():
            return options.run(options) or commands.DONE
    finally:
        print(end="", flush=True)  # a closed pipe must show now, not while Python exits


@contextlib.contextmanager
def _reporting() -> Iterator[None]:
    """Our log goes to stderr. numpy's remarks on the numbers in a damaged file do not."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    log, handler = logging.getLogger("viewer"), logging.StreamHandler()
    handler.setFormatter(logging.Formatter("interiors: %(message)s"))
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            if not sys.warnoptions:  # as -W and -X dev set them
                warnings.simplefilter("ignore", RuntimeWarning)
            yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


class _Stopped(BaseException):
    """A signal, as an exception, so that a half-written file is removed on the way out."""


@contextlib.contextmanager
def _stopping_cleanly() -> Iterator[None]:
    def stop(number: int, _: object) -> NoReturn:
        raise _Stopped(number)

    may_handle = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as undo:
        for each in _ENDING_SIGNALS:
            if may_handle and signal.getsignal(each) != signal.SIG_IGN:  # as nohup leaves SIGHUP
                undo.callback(signal.signal, each, signal.signal(each, stop))
        yield


def _is_closed_pipe(error: Exception) -> bool:
    on_windows = sys.platform == "win32" and isinstance(error, OSError) and not error.filename
    return isinstance(error, BrokenPipeError) or (on_windows and errno.EINVAL in error.args[:1])


def _last_words(error: Exception) -> str:
    if isinstance(error, InputError | OSError | MemoryError):
        return describe(error)
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return f"unexpected error ({cause:.300}); python -X dev -m viewer ... shows where it arose"
