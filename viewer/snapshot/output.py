"""Writing one rendered pass to a file."""

from pathlib import Path

import numpy as np
from PIL import Image

from viewer import files
from viewer.errors import InputError
from viewer.render.outputs import PASSES, check_pass, preview

_PICTURE_OPTIONS: dict[str, dict[str, int]] = {
    ".png": {},
    ".jpg": {"quality": 92, "subsampling": 0},
    ".jpeg": {"quality": 92, "subsampling": 0},
    ".webp": {"quality": 92},
}


def check_output(path: Path, pass_name: str) -> None:
    """Refuse an output that cannot be written, before any time is spent on rendering."""
    check_pass(pass_name)
    if path.is_dir():
        raise InputError(f"{path}: this is a folder; name a file, such as {path / 'out.png'}")
    if path.suffix.lower() not in (".npy", *_PICTURE_OPTIONS):
        raise InputError(
            f"{path}: cannot write this kind of file; end the name in .png, .jpg or .webp for a "
            "picture, or in .npy for numbers"
        )
    files.check_writable(path)


def save_snapshot(path: Path, pixels: np.ndarray, pass_name: str) -> None:
    """Write a pass as numbers (.npy) or as a picture. A failure leaves an old file whole."""
    check_output(path, pass_name)
    suffix = path.suffix.lower()
    with files.replacing(path) as temporary:
        if suffix == ".npy":
            with temporary.open("wb") as stream:  # given a name, numpy would add .npy to .NPY
                np.save(stream, pixels, allow_pickle=False)
        else:
            picture = pixels if PASSES[pass_name].picture else preview(pass_name, pixels)
            Image.fromarray(picture).save(temporary, None, **_PICTURE_OPTIONS[suffix])
