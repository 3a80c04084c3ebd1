"""A model file of any format to a Model."""

import importlib
import struct
from pathlib import Path

import numpy as np

from viewer import files
from viewer.errors import InputError
from viewer.models.assemble import ModelError
from viewer.models.folder import FILE_LIMIT, Folder, check_fetched
from viewer.models.model import Model
from viewer.models.textures import LONGEST_SIDE, Images

_READERS = {".glb": "gltf", ".gltf": "gltf", ".obj": "obj", ".ply": "ply", ".stl": "stl"}
MODEL_SUFFIXES = tuple(_READERS)

# What comes of a value that is missing, or is not of the type that its format prescribes.
_MALFORMED = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    struct.error,
)


def read_model(path: Path, *, looks: bool = True, texture_side: int = LONGEST_SIDE) -> Model:
    """In the file's own axes. Textures that are longer than `texture_side` are scaled down.

    Without `looks` no texture or MTL file is opened, and only the shape and names are reliable.
    """
    suffix = path.suffix.lower()
    if suffix not in _READERS:
        known = ", ".join(MODEL_SUFFIXES)
        raise InputError(f"{path}: cannot read a model from this kind of file; give {known}")
    reader = importlib.import_module(f"viewer.models.{_READERS[suffix]}")
    data, folder = files.read_bytes(path, limit=FILE_LIMIT), Folder(path)
    try:
        check_fetched(data)
        with np.errstate(all="ignore"):
            return reader.read(data, folder, Images(folder, texture_side) if looks else None)
    except (ModelError, InputError) as error:
        raise InputError(f"{path}: {error}") from None
    except _MALFORMED as error:
        raise InputError(
            f"{path}: damaged, or not {suffix[1:].upper()}; export it again"
        ) from error
