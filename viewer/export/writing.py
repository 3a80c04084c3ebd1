"""Writing an export's folder: all of it or none, and over nothing but an earlier export."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from viewer import files
from viewer.errors import InputError

LISTING = ".interiors-export"
"""The files that the last export wrote into a folder, one to a line."""


def check_folder(folder: Path) -> None:
    """Refuse now what `write_folder` would refuse after a long job, as far as that is known."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and the export is a folder; name another")
    files.check_writable(folder / LISTING)


def write_folder(folder: Path, contents: Mapping[str, bytes], inputs: Sequence[Path]) -> None:
    """`contents` is by relative name, with / between folders. `inputs` are what the scene reads."""
    before = _listed(folder)
    for name in contents:
        files.check_is_no_input(folder / name, inputs)
        if name not in before and (folder / name).exists():
            raise InputError(
                f"{folder / name}: already exists, and no export wrote it, so nothing was written; "
                "move it or name another folder"
            )
    listing = "".join(f"{name}\n" for name in contents).encode()
    files.write_all({folder / name: data for name, data in {**contents, LISTING: listing}.items()})
    for stale in (folder / name for name in before - contents.keys()):
        if stale.is_file() and not files.is_among(stale, inputs):
            stale.unlink()


def _listed(folder: Path) -> set[str]:
    if not (folder / LISTING).is_file():
        return set()
    with files.as_earlier_output():
        names = files.read_text(folder / LISTING, limit=files.MEGABYTE).splitlines()
    return {name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())}
