"""`interiors init`: a scene with its own shaders and textures, to edit."""

from pathlib import Path

from viewer import files
from viewer.errors import InputError
from viewer.scene.load import BUNDLED

_WALLS = ("floor", "ceiling", "side_wall", "back_wall")


def init_project(folder: Path) -> Path:
    """Write the files, or none of them if any is already there. Returns the scene's path."""
    shaders, textures = files.bundled("shaders"), files.bundled("textures")
    scene = "".join(
        [
            'shaders = "shaders"  # the method is in shaders/interior/trace.glsl\n\n',
            (BUNDLED / "cube.toml").read_text(encoding="utf-8"),
            *(f'{name} = "textures/{name}.png"\n' for name in _WALLS),
        ]
    )
    contents = {folder / "scene.toml": scene.encode()}
    for path in sorted(shaders.rglob("*.*")):
        if path.parent.name not in ("app", "bench"):
            contents[folder / "shaders" / path.relative_to(shaders)] = path.read_bytes()
    for name in _WALLS:
        contents[folder / "textures" / f"{name}.png"] = (textures / f"{name}.png").read_bytes()
    if taken := next((path for path in contents if path.exists()), None):
        raise InputError(f"{taken}: already exists, so nothing was written; name a new folder")
    for path, data in contents.items():
        files.write_bytes(path, data)
    return folder / "scene.toml"
