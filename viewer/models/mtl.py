"""MTL materials, with the PBR keys that Blender and others add, as metallic-roughness ones."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from viewer.models import text
from viewer.models.assemble import LARGEST, ModelError
from viewer.models.folder import Folder
from viewer.models.model import AlphaMode, ModelMaterial, Texture, Wrap, unit
from viewer.models.textures import WHITE_PIXEL, Images, merged

_NUMBER = r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_OPTION = re.compile(
    rf"(?i)(?:^|\s)-(?:(s|o|t|mm|bm|boost|texres)((?:\s+{_NUMBER}(?!\S)){{1,3}})"
    r"|(clamp|blendu|blendv|cc|imfchan|type|colorspace)\s+(\S+))"
)
_BUMP_DEPTH = 4.0  # texels from black to white; MTL gives heights no unit


@dataclass
class _Entry:
    file: Path
    statements: dict[str, str] = field(default_factory=dict)  # by keyword, in lower case

    def numbers(self, keyword: str) -> list[float]:
        found = _numbers(self.statements.get(keyword, "").partition("#")[0])
        return [max(number, 0) for number in found]

    def share(self, keyword: str, default: float) -> float:
        return min([*self.numbers(keyword), default][0], 1)

    def color(self, keyword: str, default: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(self.numbers(keyword) * 3)[:3] or default


def _numbers(words: str) -> list[float]:
    found = (word.strip(",") for word in words.split())
    numbers = (float(word.replace(",", ".")) for word in found if re.fullmatch(_NUMBER, word))
    return [min(max(number, -LARGEST), LARGEST) for number in numbers]


class Library:
    """The materials of an OBJ's `mtllib` statements."""

    def __init__(self, statements: list[str], folder: Folder, images: Images) -> None:
        self._images = images
        self._entries: dict[str, _Entry] = {}
        # The format allows several names on a line, and exporters write one with spaces in it.
        names = (re.split(r"(?i)(?:(?<=\.mtl)|(?<=\.mtl\")) ", line) for line in statements)
        for name in dict.fromkeys(name for line in names for name in line):
            try:
                self._parse(text.decode(folder.read(name)), folder.find(name))
            except ModelError as error:
                folder.warn(f'the materials of "{name}" are left out: {error}')
        self._in_any_case = {name.casefold(): entry for name, entry in self._entries.items()}

    def _parse(self, source: str, file: Path) -> None:
        if not source.strip():
            raise ModelError("the file is empty; export the model again")
        entry = _Entry(file)
        for keyword, rest in re.findall(r"(?m)^[^\S\n]*(\w+)[^\S\n]+(\S.*)", source):
            if keyword.lower() == "newmtl":
                entry = self._entries[" ".join(rest.split())] = _Entry(file)
            else:
                entry.statements[keyword.lower()] = rest

    def material(self, name: str, plain: ModelMaterial) -> ModelMaterial:
        """`plain` gives what the library does not say."""
        entry = self._entries.get(name) or self._in_any_case.get(name.casefold())
        if entry is None:
            return replace(plain, name=name)
        glow = self._map(entry, "map_ke")
        emission = entry.color("ke", (0.0, 0.0, 0.0))
        return ModelMaterial(
            name=name,
            # Exporters leave a factor at black or some grey beside its map, and mean the map.
            emission=(1.0, 1.0, 1.0) if glow and not any(emission) else emission,
            emission_map=glow,
            **self._base(entry, plain),
            **self._metallic_roughness(entry),
            **self._normals(entry),
        )

    def _base(self, entry: _Entry, plain: ModelMaterial) -> dict[str, Any]:
        texture, cover = self._map(entry, "map_kd"), self._map(entry, "map_d")
        color = (1.0, 1.0, 1.0) if texture else entry.color("kd", plain.base_color[:3])
        # Exporters disagree on which end of d and Tr is clear, and none means "invisible".
        alpha = entry.share("d", 1 - entry.share("tr", 0)) or 1.0
        mode: AlphaMode = "blend" if alpha < 1 else "opaque"
        if cover:
            pixels = self._images.derived(_with_alpha, _pixels(texture), cover.pixels)
            texture = replace(texture or cover, pixels=pixels)
            mode = "mask" if alpha == 1 and _is_cut_out(pixels) else "blend"
        color = tuple(min(level, 1) for level in color)
        return {"base_color": (*color, alpha), "base_color_map": texture, "alpha_mode": mode}

    def _metallic_roughness(self, entry: _Entry) -> dict[str, Any]:
        rough, metal = self._map(entry, "map_pr"), self._map(entry, "map_pm")
        exponent = [*entry.numbers("ns"), 0][0] if any(entry.color("ks", (1,))) else 0
        from_exponent = 1 - min(exponent / 1000, 1) ** 0.5  # undoes what Blender writes
        if packed := rough or metal:
            pixels = self._images.derived(_packed, _pixels(rough), _pixels(metal))
            packed = replace(packed, pixels=pixels)
        return {
            "roughness": 1.0 if rough else entry.share("pr", from_exponent),
            "metalness": 1.0 if metal else entry.share("pm", 0),
            "metallic_roughness_map": packed,
        }

    def _normals(self, entry: _Entry) -> dict[str, Any]:
        for keyword in ("norm", "map_kn", "map_bump", "bump"):
            if texture := self._map(entry, keyword):
                scale = [*_numbers(_options(entry.statements[keyword]).get("bm", "")), 1][0]
                if not _has_normals(texture.pixels):
                    pixels = self._images.derived(_normals_from_heights, texture.pixels)
                    texture = replace(texture, pixels=pixels)
                return {"normal_map": texture, "normal_scale": scale}
        return {}

    def _map(self, entry: _Entry, keyword: str) -> Texture | None:
        statement = re.sub(r"\s#\s.*", "", entry.statements.get(keyword, ""))
        name, options = _OPTION.sub("", statement).strip(), _options(statement)
        pixels = self._images.file(name, beside=entry.file) if name else None
        if pixels is None:
            return None
        across, up = [*_numbers(options.get("s", "")), 1, 1][:2]
        right, above = [*_numbers(options.get("o", "")), 0, 0][:2]
        wrap: Wrap = "clamp" if options.get("clamp", "").lower() == "on" else "repeat"
        # MTL counts v from the bottom, and a Model from the top.
        transform = ((across, 0, right), (0, up, 1 - up - above))
        return Texture(pixels, transform=transform, wrap=(wrap, wrap))


def _options(statement: str) -> dict[str, str]:
    return {(a or c).lower(): b or d for a, b, c, d in _OPTION.findall(statement)}


def _pixels(texture: Texture | None) -> np.ndarray:
    return texture.pixels if texture else WHITE_PIXEL


def _sample(pixels: np.ndarray) -> np.ndarray:
    """Some thousand pixels, spread evenly, which are enough to judge an image by."""
    return pixels[:: len(pixels) // 61 + 1, :: pixels.shape[1] // 61 + 1]


def _with_alpha(color: np.ndarray, cover: np.ndarray) -> np.ndarray:
    """A map_d is either a picture with alpha, often the map_Kd itself, or a grey one."""
    alpha = cover[..., 3 if cover[..., 3].min() < 255 else 1]
    return merged(color[..., 0], color[..., 1], color[..., 2], alpha)


def _is_cut_out(pixels: np.ndarray) -> bool:
    """Whether nearly all of it is there or not there, as leaves and railings are."""
    alpha = _sample(pixels)[..., 3]
    return bool(((alpha > 25) & (alpha < 230)).mean() < 0.1)


def _packed(roughness: np.ndarray, metalness: np.ndarray) -> np.ndarray:
    return merged(WHITE_PIXEL[..., 0], roughness[..., 1], metalness[..., 2], WHITE_PIXEL[..., 3])


def _has_normals(pixels: np.ndarray) -> bool:
    """MTL means heights by `bump`, but Blender and others put normals there, which are blue."""
    red, green, blue = _sample(pixels)[..., :3].mean(axis=(0, 1))
    return bool(blue > max(red, green) + 32)


def _normals_from_heights(pixels: np.ndarray) -> np.ndarray:
    height = pixels[..., 1] * np.float32(_BUMP_DEPTH / 255)
    down, right = ((np.roll(height, -1, axis) - np.roll(height, 1, axis)) / 2 for axis in (0, 1))
    levels = np.rint(unit(np.dstack([-right, down, np.ones_like(height)])) * 127.5 + 127.5)
    return np.dstack([levels, np.full_like(height, 255)]).astype(np.uint8)
