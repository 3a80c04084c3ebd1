"""Writing one rendered pass to a file."""

from pathlib import Path

import numpy as np
from PIL import Image

from viewer import files, images
from viewer.errors import InputError
from viewer.render.outputs import PASSES, check_pass, preview

_PICTURE_OPTIONS: dict[str, dict[str, int]] = {
    ".png": {},
    ".jpg": {"quality": 92, "subsampling": 0},
    ".jpeg": {"quality": 92, "subsampling": 0},
    ".webp": {"quality": 92},
}


def implied_pass(path: Path) -> str:
    return "linear" if path.suffix.lower() == ".exr" else "color"


def check_output(path: Path, pass_name: str, *, transparent: bool = False) -> None:
    """Refuse an output that cannot be written, before any time is spent on rendering."""
    check_pass(pass_name, transparent=transparent)
    if path.is_dir():
        raise InputError(f"{path}: this is a folder; name a file, such as {path / 'out.png'}")
    if path.suffix.lower() not in (".npy", ".exr", *_PICTURE_OPTIONS):
        raise InputError(
            f"{path}: cannot write this kind of file; end the name in .png, .jpg or .webp for a "
            "picture, or in .exr or .npy for numbers"
        )
    if transparent and path.suffix.lower() in (".jpg", ".jpeg"):
        raise InputError(f"{path}: JPEG has no alpha; end the name in .png, .webp or .exr")
    files.check_writable(path)


def save_snapshot(path: Path, pixels: np.ndarray, pass_name: str) -> None:
    """Write a pass as numbers (.npy, .exr) or as a picture. A failure leaves an old file whole."""
    check_output(path, pass_name)
    suffix = path.suffix.lower()
    if suffix == ".exr":
        _save_exr(path, pixels, pass_name)
        return
    with files.replacing(path) as temporary:
        if suffix == ".npy":
            with temporary.open("wb") as stream:  # given a name, numpy would add .npy to .NPY
                np.save(stream, pixels, allow_pickle=False)
        else:
            picture = preview(pass_name, pixels)
            Image.fromarray(picture).save(temporary, None, **_PICTURE_OPTIONS[suffix])


def _save_exr(path: Path, pixels: np.ndarray, pass_name: str) -> None:
    """By the format's convention, colours are linear and multiplied by alpha."""
    if not PASSES[pass_name].picture:
        values = pixels.reshape(*pixels.shape[:2], -1)
        spare = values.shape[2] == 2  # or the second channel would be read as alpha
        images.write_numbers(path, np.pad(values, ((0, 0), (0, 0), (0, 1))) if spare else values)
    elif pixels.dtype == np.uint8:
        color, alpha = images.LINEAR_FROM_BYTE[pixels[..., :3]], pixels[..., 3:] / np.float32(255)
        images.write_image(path, np.dstack([color * alpha, alpha]) if alpha.size else color)
    else:
        images.write_image(path, pixels)
