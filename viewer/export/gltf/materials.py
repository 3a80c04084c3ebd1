"""glTF materials for walls and roofs."""

import functools
import hashlib
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from viewer.export.glb import Glb
from viewer.export.gltf import facades
from viewer.export.gltf.cladding import clad, is_clad
from viewer.export.gltf.encoding import as_bytes, jpeg, png, srgb_bytes
from viewer.export.gltf.facades import Facade
from viewer.export.gltf.looks import (
    Look,
    Roof,
    Wall,
    but_for_colour,
    cell_size,
    door_of,
    facade_of,
    period,
)
from viewer.export.gltf.pieces import Part, Pieces
from viewer.world.grid import Grid
from viewer.world.records import Roofing
from viewer.world.world import World

_MATTE, _POLISHED = 0.9, 0.06  # roughness
_MIRROR = 0.15  # the reflectance from which glass is a metal: glTF's other surfaces mirror 0.04
_STEEPEST = 1.5  # slope, in a normal map, of the step from one depth of the relief to the next

Json = dict[str, Any]


class Textures:
    """Each picture is stored once, however many materials show it."""

    def __init__(self, glb: Glb) -> None:
        self._glb = glb
        self._indices: dict[bytes, int] = {}

    def of(self, file: bytes, name: str, rooms: tuple[int, int] = (1, 1)) -> Json:
        """What a material says to show it. It spans `rooms`, and stands on the lowest floor."""
        if file not in self._indices:
            self._indices[file] = self._glb.texture(file, name=name)
        if rooms == (1, 1):
            return {"index": self._indices[file]}
        transform = {"scale": np.divide(1, rooms), "offset": [0, -1 / rooms[1]]}
        extension = self._glb.uses("KHR_texture_transform")
        return {"index": self._indices[file], "extensions": {extension: transform}}


class Windows(Protocol):
    """How rooms are put behind the glass, which is where the targets differ."""

    def material(self, look: Wall | Grid, name: str, passed: np.ndarray) -> Json:
        """More keys for a material. `passed` is a picture of the light that its facade lets out."""

    def coordinates(self, look: Wall | Grid, pieces: Pieces) -> list[np.ndarray]:
        """Each (T, 3, 2), with the second running up. They become TEXCOORD_1 and onward."""


class Materials:
    def __init__(self, glb: Glb, world: World, textures: Textures, windows: Windows) -> None:
        self._glb, self._world, self._textures, self._windows = glb, world, textures, windows
        self._of_looks: dict[Look, int] = {}
        self._facades: dict[Any, tuple[Json, np.ndarray]] = {}
        self._encoded: dict[Any, bytes] = {}
        self._rooms: dict[Wall | Grid, Json] = {}

    def of(self, look: Look) -> int:
        if look not in self._of_looks:
            self._of_looks[look] = self._glb.add("materials", **self._material(look))
        return self._of_looks[look]

    def _material(self, look: Look) -> Json:
        part = "grid" if isinstance(look, Grid) else look.part.name.lower()
        name = f"{part}_{len(self._of_looks)}"
        if isinstance(look, Roof):
            seams = {} if look.part == Part.GROUND else self._roofing(look.roofing)
            return _matte(name, baseColorFactor=[*look.color, 1], **seams)
        if isinstance(look, Wall) and look.part == Part.MASONRY and not is_clad(self._style(look)):
            picture = jpeg(srgb_bytes(facades.blank_wall(self._style(look)).albedo))
            return _matte(name, baseColorTexture=self._textures.of(picture, name))
        key: Any = look
        if isinstance(look, Wall) and self._world.fitted:
            key = (look.style, look.part, look.has_room, door_of(self._world.fitted, look))
        if key not in self._facades:
            self._facades[key] = self._facade(look, name)
        surface, passed = self._facades[key]
        if isinstance(look, Wall) and not look.has_room:
            return {"name": f"blank_{name}", **surface}
        plain = but_for_colour(self._world, look)
        if plain not in self._rooms:
            self._rooms[plain] = self._windows.material(plain, name, passed)
        rooms = self._rooms[plain]
        return {"name": f"interiors_{name}", **surface, "emissiveFactor": [1, 1, 1], **rooms}

    def _style(self, look: Wall) -> np.void:
        assert self._world.fitted
        return self._world.fitted.styles[look.style]

    def _roofing(self, kind: Roofing) -> Json:
        return {"baseColorTexture": self._textures.of(_roofing(kind), f"{kind.name.lower()}_roof")}

    def _facade(self, look: Wall | Grid, name: str) -> tuple[Json, np.ndarray]:
        facade, rooms = facade_of(self._world, look), period(self._world, look)
        tint, reflectance = np.ones(3), 0.0
        if isinstance(look, Wall):
            tint, reflectance = self._style(look)["glass_color"], self._style(look)["reflection"]
        passed = (facade.glass * tint * (1 - reflectance)).astype(np.float32)
        if isinstance(look, Wall) and look.part != Part.PANE and is_clad(self._style(look)):
            facade, rooms = self._clad(look, facade, rooms)
        metal = facade.glass * (reflectance >= _MIRROR)
        roughness = _MATTE + (_POLISHED - _MATTE) * facade.polished
        if facade.bumps is not None:
            roughness += facade.wall * (np.minimum(facade.bumps[..., 2:], _MATTE) - _MATTE)
        color = jpeg(srgb_bytes(facade.albedo + metal * reflectance * tint))
        # glTF ignores this picture's red, so that holds the windows, for an engine's own shader.
        channels = [facade.glass, roughness, metal]
        finish = self._png(channels, lambda: as_bytes(np.dstack(channels)))
        surface: Json = {
            "pbrMetallicRoughness": {
                "baseColorTexture": self._textures.of(color, f"{name}_color", rooms),
                "metallicRoughnessTexture": self._textures.of(finish, f"{name}_windows", rooms),
            }
        }
        if reflectance == 0:
            extension = self._glb.uses("KHR_materials_specular")
            surface["extensions"] = {extension: {"specularFactor": 0}}
        if facade.depth.any() or facade.bumps is not None:
            relief = [facade.depth, *[facade.wall, facade.bumps] * (facade.bumps is not None)]
            normals = self._png(relief, lambda: _normal_map(facade))
            surface["normalTexture"] = self._textures.of(normals, f"{name}_normals", rooms)
        return surface, passed

    def _png(self, sources: list[Any], pixels: Callable[[], np.ndarray]) -> bytes:
        """Made once from the same `sources`, which styles that differ only in colour have."""
        key = tuple((each.shape, hashlib.sha256(each.tobytes()).digest()) for each in sources)
        if key not in self._encoded:
            self._encoded[key] = png(pixels())
        return self._encoded[key]

    def _clad(
        self, look: Wall, facade: Facade, rooms: tuple[int, int]
    ) -> tuple[Facade, tuple[int, int]]:
        fitted = self._world.fitted
        assert fitted
        size = np.multiply(cell_size(fitted, look), rooms)
        facade, (along, up) = clad(facade, size, self._style(look), fitted.layers[1])
        return facade, (int(rooms[0] * along), int(rooms[1] * up))


@functools.cache
def _roofing(kind: Roofing) -> bytes:
    return png(srgb_bytes(facades.roofing(kind)))


def _matte(name: str, **keys: Any) -> Json:
    surface = {"metallicFactor": 0, "roughnessFactor": _MATTE, **keys}
    return {"name": name, "pbrMetallicRoughness": surface}


def _normal_map(facade: Facade) -> np.ndarray:
    right, down = (
        np.clip(
            (np.roll(facade.depth, -1, axis) - np.roll(facade.depth, 1, axis)) / 2,
            -_STEEPEST,
            _STEEPEST,
        )
        for axis in (1, 0)
    )
    normals = np.dstack([right, -down, np.ones_like(right)])
    if facade.bumps is not None:
        normals[..., :2] += facade.wall * (2 * facade.bumps[..., :2] - 1)
    return as_bytes(0.5 + 0.5 * normals / np.linalg.norm(normals, axis=-1, keepdims=True))
