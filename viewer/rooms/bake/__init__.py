"""The baker: a model of a room in, a `.room` or a room picture out.

It works in metres, with the axes of room space: x right, y inward from the window, z up.
"""

import platform
import sys
from pathlib import Path
from typing import Literal

from viewer import files
from viewer.errors import InputError, optional_module, suggestion
from viewer.scene.schema import RoomFormat, Use

__all__ = ["bake_file"]


def bake_file(
    model: Path,
    output: Path,
    *,
    format: RoomFormat | None = None,
    quality: Literal["draft", "default", "high"] = "default",
    use: Use | None = None,
    up: Literal["y", "z"] = "y",
) -> None:
    """Bake a glTF, GLB or OBJ room to a `.room`, or with `format` to a PNG or EXR picture.

    For a picture, `model` may be a `.room` that is already baked.
    """
    if (sys.platform, platform.machine()) == ("linux", "aarch64"):
        raise InputError("baking needs Embree, which has no Python package for Linux on arm64")
    for library in ("embreex", "scipy", "contourpy"):
        optional_module(library, extra="bake", purpose="Baking")
    from viewer.progress import note
    from viewer.rooms.bake import export, steps
    from viewer.rooms.roomfile import read_room, write_room

    model, output = Path(model), Path(output)
    baked = model.suffix.lower() == ".room"
    if quality not in steps.QUALITIES:
        raise InputError(f'no quality "{quality}"; {suggestion(quality, steps.QUALITIES)}')
    if format is not None:
        export.check(format, output)
    elif output.suffix.lower() != ".room":
        raise InputError(
            f"{output}: name a .room file, or for a picture add --format {'|'.join(export.FORMATS)}"
        )
    elif baked:
        raise InputError(f"{model}: this is baked already; add --format to make a picture of it")
    files.check_writable(output)

    room = read_room(model) if baked else steps.bake(model, quality=quality, use=use, up=up)
    if format is None:
        write_room(output, room)
    else:
        export.write_picture(output, room, format)
    keys = f', format = "{format}"' if format else ""
    note(f'wrote {output}; in a scene, use rooms = [{{ file = "{output.name}"{keys} }}]')
