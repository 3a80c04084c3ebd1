"""Reading and writing users' files.

Every read goes through here, so that caches and the hot reload know what a scene depends on.
"""

import contextlib
import functools
import os
import shutil
import stat
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextvars import ContextVar
from pathlib import Path

from viewer.errors import InputError

MEGABYTE = 2**20

Stamp = tuple[int, ...] | None
"""Changes whenever the file does; None while it is missing."""

_recorders: ContextVar[tuple[dict[Path, Stamp], ...]] = ContextVar("recorders", default=())
_spared: ContextVar[dict[Path, Stamp] | None] = ContextVar("spared", default=None)


@functools.cache
def bundled(folder: str) -> Path:
    """The package's `shaders` or `textures`: inside it in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


@functools.cache
def bundled_room_files() -> Mapping[str, Path]:
    return {path.stem: path for path in sorted((bundled("textures") / "rooms").glob("*.room"))}


def named(path: str | os.PathLike[str]) -> Path:
    """A path that a user gave. An empty one, as an unset variable leaves, is not taken for "."."""
    if not os.fspath(path).strip():
        raise InputError('the path is empty; name a file or a folder, or "." for this one')
    return Path(path)


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


@contextlib.contextmanager
def recording() -> Iterator[dict[Path, Stamp]]:
    """Collect the files that are read, or looked for in vain, inside the block."""
    seen: dict[Path, Stamp] = {}
    token = _recorders.set((*_recorders.get(), seen))
    try:
        yield seen
    finally:
        _recorders.reset(token)


@contextlib.contextmanager
def sparing_inputs() -> Iterator[None]:
    """Inside the block, refuse to write over any file that has been read or spared in it."""
    with recording() as inputs:
        token = _spared.set(inputs)
        try:
            yield
        finally:
            _spared.reset(token)


def spare(path: Path) -> None:
    """Count a file as an input, whether or not this command goes on to read it."""
    if (inputs := _spared.get()) is not None:
        inputs.setdefault(path.absolute(), None)


@contextlib.contextmanager
def as_earlier_output() -> Iterator[None]:
    """What is read inside the block is no input, but an output that may be written again."""
    token = _recorders.set(())
    try:
        yield
    finally:
        _recorders.reset(token)


def depend_on(path: Path) -> None:
    """Tell the recordings in progress about a file."""
    for seen in _recorders.get():
        if (whole := path.absolute()) not in seen:
            seen[whole] = stamp(path)


def readable(path: Path, *, limit: int) -> Path:
    """Check a file that a library is about to open: it exists and has at most `limit` bytes."""
    depend_on(path)
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{path}: no such file; check the path") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"{path}: this is not a file; name a file")
    if status.st_size > limit:
        raise InputError(f"{path}: larger than the limit of {limit / MEGABYTE:g} MB")
    return path


def read_bytes(path: Path, *, limit: int) -> bytes:
    try:
        return readable(path, limit=limit).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def read_text(path: Path, *, limit: int) -> str:
    """UTF-8 text, with any byte order mark dropped and any line ending read as a newline."""
    try:
        return readable(path, limit=limit).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text (byte {error.start}); save it as UTF-8") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[Path]:
    target = Path(os.path.realpath(path))  # write through a link, not over it
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot write here, as it is not a file; name a file")
        # A rename would replace it all the same, and root may write to anything.
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise InputError(f"{path}: the file is read-only; make it writable, or name another")
        check_is_no_input(path, _spared.get() or ())
        yield target
    except OSError as error:
        raise InputError(f"{path}: cannot write: {error.strerror or error}") from error


def check_writable(path: Path) -> None:
    """Refuse now what `replacing` would refuse after a long job. It leaves nothing behind."""
    with _writing(path) as target:
        # Not `tempfile`, which on Windows takes a refusal for a name in use, and tries for hours.
        trial = _hidden_in(next(filter(Path.exists, target.parents), target.parent))
        try:
            trial.touch(exist_ok=False)
        finally:
            with contextlib.suppress(OSError):
                trial.unlink()


def _hidden_in(folder: Path, suffix: str = "") -> Path:
    return folder / f".{uuid.uuid4().hex}{suffix}"


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether it is a file that one of the others names too, by any spelling or link."""
    return path.is_file() and any(other.exists() and other.samefile(path) for other in others)


def check_is_no_input(output: Path, inputs: Iterable[Path]) -> None:
    if is_among(output, inputs):
        raise InputError(f"{output}: the scene reads this file; name another output")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary path, with the same suffix, that replaces `path` if the block succeeds."""
    with _writing(path) as target:
        temporary = _hidden_in(target.parent, path.suffix)
        new_folders = [folder for folder in target.parents if not folder.exists()]
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            yield temporary
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)
        except BaseException:
            for undo in (temporary.unlink, *(folder.rmdir for folder in new_folders)):
                with contextlib.suppress(OSError):
                    undo()
            raise


def write_bytes(path: Path, data: bytes) -> None:
    """Write a whole file or leave the old one as it was."""
    with replacing(path) as temporary:
        temporary.write_bytes(data)


def write_all(contents: Mapping[Path, bytes]) -> None:
    """Write several files. None takes its place until all of them are on disk."""
    with contextlib.ExitStack() as written:
        for path, data in contents.items():
            written.enter_context(replacing(path)).write_bytes(data)
