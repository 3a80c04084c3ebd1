"""`interiors init`: two scenes with their own shaders and textures, to edit."""

from pathlib import Path

from viewer import files
from viewer.errors import InputError
from viewer.scene.load import BUNDLED

_WALLS = ("floor", "ceiling", "side_wall", "back_wall")
_SHADERS = ("custom.glsl", "grid.vert", "grid.frag", "interior/trace.glsl", "interior/grid.glsl")
"""The ones that stay the same from release to release. The rest come from the package."""

_OWN_SHADERS = 'shaders = "shaders"  # the method is in shaders/interior/trace.glsl\n\n['
_FITTED = """# A small block with furnished rooms. shaders/custom.glsl changes how it looks.
version = 2
shaders = "shaders"

[camera]
position = [-13, -19, 4]
target = [-1, -4, 5.5]

[light]
hour = 17
lit = 0.5

[[building]]
box = [16, 12, 12]
position = [0, 0, 6]

[material.default]
facade = "brick"
"""


def init_project(folder: Path) -> Path:
    """Write the files, or none of them if any is already there. Returns the first scene's path."""
    shaders, textures = files.bundled("shaders"), files.bundled("textures")
    scene = "".join(
        [
            (BUNDLED / "cube.toml").read_text(encoding="utf-8").replace("\n[", _OWN_SHADERS, 1),
            *(f'{name} = "textures/{name}.png"\n' for name in _WALLS),
        ]
    )
    contents = {folder / "scene.toml": scene.encode(), folder / "fitted.toml": _FITTED.encode()}
    for name in _SHADERS:
        contents[folder / "shaders" / name] = (shaders / name).read_bytes()
    for name in _WALLS:
        contents[folder / "textures" / f"{name}.png"] = (textures / f"{name}.png").read_bytes()
    if taken := next((path for path in contents if path.exists()), None):
        raise InputError(f"{taken}: already exists, so nothing was written; name a new folder")
    files.write_all(contents)
    return folder / "scene.toml"
