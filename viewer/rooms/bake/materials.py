"""A model's materials, with the parts that trimesh drops or rounds."""

import logging
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from PIL import Image

from viewer.errors import InputError
from viewer.images import LINEAR_FROM_BYTE, PIXEL_LIMIT
from viewer.models.gltf import uv_transform

_TEXTURE_SIDE = 2048  # nothing is baked finer than this
_CLAMP, _MIRROR = 33071, 33648  # glTF's wrap modes
_UNPAINTED = (0.6, 0.6, 0.6, 1.0)

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Layer:
    """A linear RGBA colour, times a texture if there is one."""

    factor: np.ndarray
    texture: np.ndarray | None = None  # (H, W, 4) uint8, sRGB
    transform: np.ndarray | None = None  # (2, 3), of UVs
    wrap: tuple[int, int] = (0, 0)

    def at(self, uv: np.ndarray) -> np.ndarray:
        if self.texture is None:
            return np.broadcast_to(self.factor, (len(uv), 4))
        if self.transform is not None:
            uv = uv @ self.transform[:, :2].T + self.transform[:, 2]
        height, width = self.texture.shape[:2]
        column, row = map(_wrapped, uv.T, (width, height), self.wrap)
        texels = self.texture.reshape(-1, 4).take(row * width + column, axis=0)
        colours = LINEAR_FROM_BYTE.take(texels)
        colours[:, 3] = texels[:, 3] / 255
        return colours * self.factor


@dataclass(frozen=True, eq=False)
class Material:
    base: Layer
    emission: Layer
    cutoff: float = 0  # less alpha than this is not there


def _wrapped(places: np.ndarray, texels: int, mode: int) -> np.ndarray:
    if mode == _MIRROR:
        places = 1 - abs(places % 2 - 1)
    elif mode != _CLAMP:
        places = places - np.floor(places)
    return (places * texels).clip(0, texels - 1).astype(np.int64)


def _rgba(values: Any) -> np.ndarray:
    """From one, three or four numbers."""
    numbers = np.nan_to_num(np.array(values, np.float32, ndmin=1)).clip(0, 1e6)
    return np.append(np.broadcast_to(numbers[:3], 3), [*numbers[3:4], 1][0]).astype(np.float32)


def vertex_colours(part: trimesh.Trimesh) -> np.ndarray:
    """(V, 3), linear as glTF has them."""
    visual: Any = part.visual
    colours = getattr(visual, "vertex_attributes", {}).get("color")
    if visual.kind in ("vertex", "face"):
        colours = visual.vertex_colors
    if colours is None:
        return np.ones((len(part.vertices), 3))
    colours = np.asarray(colours)[:, :3]
    return colours / np.iinfo(colours.dtype).max if colours.dtype.kind in "ui" else colours


class Materials:
    """The materials of one model. `document` is a glTF file's JSON, and empty for an OBJ."""

    def __init__(self, path: Path, document: dict[str, Any]) -> None:
        self._path, self._document = path, document
        self._made: dict[object, Material] = {}
        self._textures: dict[int, np.ndarray] = {}

    def of(self, part: trimesh.Trimesh) -> Material:
        visual: Any = part.visual
        source = getattr(visual, "material", None)
        if source is None:
            return _plain(visual.kind is not None)
        key = source.name if self._document else id(source)
        if key not in self._made:
            self._made[key] = self._from_gltf(source) if self._document else self._from_mtl(source)
        return self._made[key]

    def _from_mtl(self, source: Any) -> Material:
        keys = source.kwargs
        texture = self._texture(source.image)
        # Exporters leave Kd at some grey beside a map_Kd, and mean the map.
        colour = _rgba(keys.get("kd", _UNPAINTED) if texture is None else 1)
        colour[3] = float(keys.get("d", [1])[-1])
        return Material(
            Layer(colour, texture), Layer(_rgba(keys.get("ke", 0))), 0.5 * (0 < colour[3] < 1)
        )

    def _from_gltf(self, source: Any) -> Material:
        entry = self._document["materials"][int(source.name)]
        extensions, pbr = entry.get("extensions", {}), entry.get("pbrMetallicRoughness", {})
        colour = pbr.get("baseColorFactor", 1)
        if "KHR_materials_pbrSpecularGlossiness" in extensions:  # which trimesh has converted
            colour = 1 if source.baseColorFactor is None else source.baseColorFactor / 255
        strength = extensions.get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
        emission = _rgba(entry.get("emissiveFactor", 0)) * _rgba(strength)
        cutoff = {"MASK": entry.get("alphaCutoff", 0.5), "BLEND": 0.5}.get(
            entry.get("alphaMode"), 0
        )
        clear = extensions.get("KHR_materials_transmission", {}).get("transmissionFactor", 0) > 0.5
        return Material(
            self._layer(_rgba(colour), source.baseColorTexture, pbr.get("baseColorTexture")),
            self._layer(emission, source.emissiveTexture, entry.get("emissiveTexture")),
            np.inf if clear else cutoff,
        )

    def _layer(self, factor: np.ndarray, image: Image.Image | None, link: Any) -> Layer:
        if image is None or link is None:
            return Layer(factor, self._texture(image))
        if link.get("texCoord", 0) != 0:
            log.warning("a texture uses a second set of UVs, but is baked with the first")
        number = self._document["textures"][link["index"]].get("sampler")
        sampler = {} if number is None else self._document["samplers"][number]
        wrap = (sampler.get("wrapS", 0), sampler.get("wrapT", 0))
        return Layer(factor, self._texture(image), uv_transform(link), wrap)

    def _texture(self, image: Image.Image | None) -> np.ndarray | None:
        if image is None:
            return None
        if id(image) not in self._textures:
            if image.width * image.height > PIXEL_LIMIT:
                raise InputError(f"{self._path}: a texture has over 16384 x 8192 pixels; shrink it")
            wide = image.mode.startswith("I")  # 16-bit grey, which converting would clip
            narrow = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if wide else image
            factor = -(-max(image.size) // _TEXTURE_SIDE)
            self._textures[id(image)] = np.asarray(narrow.convert("RGBA").reduce(factor))
        return self._textures[id(image)]


@cache
def _plain(has_vertex_colours: bool) -> Material:
    return Material(Layer(_rgba(1 if has_vertex_colours else _UNPAINTED)), Layer(_rgba(0)))
