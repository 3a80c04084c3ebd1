"""The array texture of what users put on their walls: whole facades, and then wall textures."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from viewer.cache import Cache
from viewer.images import linear_from_srgb
from viewer.scene.schema import Material
from viewer.texels import LayerSet, stacked
from viewer.world.styles import read_facade
from viewer.world.wall_textures import LONGEST, Files, WallTexture, files_of, read_wall_texture


@dataclass(frozen=True, eq=False)
class FacadePictures:
    layers: LayerSet
    facades: tuple[Path, ...]  # in the order of their layers
    walls: dict[Files, tuple[int, WallTexture]]  # each with its first layer

    @property
    def features(self) -> tuple[str, ...]:
        """As in shaders/interior/features.glsl."""
        return ("FACADE_PICTURES",) * bool(self.facades) + ("WALL_TEXTURES",) * bool(self.walls)

    def describe(self, material: Material, styles: np.ndarray) -> None:
        """Fill in what a material's records of STYLE say of its pictures."""
        facade = material.facade
        styles["facade_layer"] = self.facades.index(facade) if isinstance(facade, Path) else -1
        if files_of(material) not in self.walls:
            return
        first, texture = self.walls[files_of(material)]
        colored, bumpy = texture.color is not None, texture.bumps is not None
        styles["wall_layers"] = first if colored else -1, first + colored if bumpy else -1
        styles["wall_repeat"] = np.multiply(material.wall_texture_size, (1, texture.aspect))
        styles["wall_courses"], styles["wall_variance"] = texture.courses, texture.variance
        styles["wall_grain"] = texture.grain
        if colored:
            styles["wall_tint"] = tint = linear_from_srgb(
                np.array(material.wall_color or (1, 1, 1))
            )
            styles["wall_color"] = tint * texture.mean


def load_facade_pictures(materials: Sequence[Material], cache: Cache) -> FacadePictures:
    facades = tuple(dict.fromkeys(m.facade for m in materials if isinstance(m.facade, Path)))
    sets = tuple(paths for paths in dict.fromkeys(map(files_of, materials)) if any(paths))

    def wall_texture(paths: Files) -> WallTexture:
        return cache.get(("wall texture", paths), lambda: read_wall_texture(paths))

    def build() -> FacadePictures:
        pictures, walls = [read_facade(path, LONGEST) for path in facades], {}
        for paths in sets:
            walls[paths] = len(pictures), wall_texture(paths)
            pictures += walls[paths][1].layers
        pictures = pictures or [np.zeros((1, 1, 4), np.float32)]
        layers = stacked("facade_pictures", pictures, longest=LONGEST, repeats=True)
        return FacadePictures(layers, facades, walls)

    return cache.get(("facade pictures", facades, sets), build)
