"""The one error that means "your input is wrong", and functions that word it."""

import contextlib
import difflib
import importlib
from collections.abc import Iterable, Iterator
from types import ModuleType


class InputError(Exception):
    """A file, an option or the machine is not as it must be. The message says what to do."""


class SettingError(InputError):
    """The fault is in the scene, seen by code that knows only the end of its key: see `inside`."""


@contextlib.contextmanager
def inside(place: str) -> Iterator[None]:
    """Start the message of a SettingError from the block with its table, or its file."""
    try:
        yield
    except SettingError as error:
        raise SettingError(f"{place}{error}") from None


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    choices = sorted(known)
    lowered = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word.lower(), lowered, n=1)
    return f'did you mean "{lowered[close[0]]}"?' if close else f"choose from {', '.join(choices)}"


def os_message(error: OSError) -> str:
    """What the system refused, such as a name that is too long or a folder that is locked."""
    return f"{error.filename}: {error.strerror}" if error.filename else str(error)


def describe(error: InputError | OSError | MemoryError) -> str:
    """Any of the failures that are not the program's own."""
    if isinstance(error, MemoryError):
        return "out of memory; try a smaller --size, or smaller models and pictures"
    return os_message(error) if isinstance(error, OSError) else str(error)


def optional_module(name: str, *, extra: str, purpose: str) -> ModuleType:
    """Import a library that only an extra installs."""
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise InputError(
            f'{purpose} needs the extra "{extra}" ({error}): install interior-mapping[{extra}], '
            f'as in pip install ".[{extra}]" from a clone'
        ) from error
