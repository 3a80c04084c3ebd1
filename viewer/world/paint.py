"""A model's material as the uniforms and pictures of shaders/fitted/paint.glsl."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from viewer.cache import Cache
from viewer.models.model import ModelMaterial, Painted, Texture
from viewer.texels import Picture

_SOLID = 0.98  # the alpha from which a blended surface hides what is behind it
_COUNTED = 0.5  # and from which it casts a shadow, and shows in the data passes
_NEVER = 2.0

_WRAPS = ("repeat", "clamp", "mirror")  # as numbered in shaders/interior/paint.glsl
_NO_PICTURE = np.full((1, 1, 4), 255, np.uint8)


@dataclass(frozen=True, eq=False)
class Paint:
    uniforms: dict[str, Any]
    textures: dict[str, Picture]  # by the name of their sampler
    has_solid: bool  # some of it hides things, or casts a shadow
    has_clear: bool


def paint_of(part: Painted, cache: Cache) -> Paint:
    material = part.material
    maps = {
        "base_color": (material.base_color_map, "cutout" if has_alpha(material) else "color"),
        "normal_map": (material.normal_map, "data"),
        "finish_map": (material.metallic_roughness_map, "data"),
        "occlusion_map": (material.occlusion_map, "data"),
        "emission_map": (material.emission_map, "color"),
    }
    cutoff = {"opaque": 0.0, "mask": material.alpha_cutoff, "blend": -1.0}[material.alpha_mode]
    solid_from, counted_from = (_SOLID, _COUNTED) if cutoff < 0 else (cutoff, cutoff)
    if passed := _transmitted(material):
        solid_from, counted_from = _NEVER, _NEVER if passed > _COUNTED else counted_from
    uniforms = {
        **{f"{name}_mapping": _mapping(texture) for name, (texture, _) in maps.items()},
        "paint_color": tuple(material.base_color),
        "paint_emission": (0.0, 0.0, 0.0) if material.unlit else tuple(material.emission),
        "paint_roughness": material.roughness,
        "paint_metalness": material.metalness,
        "paint_transmission": material.transmission,
        "paint_bumps": material.normal_scale,
        "paint_occlusion": material.occlusion_strength,
        "paint_unlit": material.unlit,
        "paint_cutoff": cutoff,
        "solid_from": solid_from,
        "counted_from": counted_from,
    }
    least, most = _alpha_range(part)
    return Paint(
        uniforms,
        {name: _picture(texture, use, cache) for name, (texture, use) in maps.items()},
        has_solid=most >= counted_from,
        has_clear=passed > 0 or (cutoff < 0 and least < solid_from),
    )


def has_alpha(material: ModelMaterial) -> bool:
    return material.alpha_mode != "opaque"


def _transmitted(material: ModelMaterial) -> float:
    """At most. Metal lets nothing through."""
    metal = 0.0 if material.metallic_roughness_map else material.metalness
    return 0.0 if material.unlit else material.transmission * (1 - metal)


def _alpha_range(part: Painted) -> tuple[float, float]:
    texture, corners = part.material.base_color_map, part.colors[..., 3]
    texels = (texture.pixels if texture and has_alpha(part.material) else _NO_PICTURE)[..., 3]
    scale = part.material.base_color[3] / 255
    return scale * float(texels.min() * corners.min()), scale * float(texels.max() * corners.max())


def _mapping(texture: Texture | None) -> np.ndarray:
    """As `pixel_in` reads it."""
    if texture is None:
        return np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0)], float).T
    how = (texture.uv_set + 2 * texture.nearest, *map(_WRAPS.index, texture.wrap))
    return np.array([*texture.transform, how], float).T


def _picture(texture: Texture | None, use: str, cache: Cache) -> Picture:
    """The same object for every material that puts an image to the same use."""
    pixels = texture.pixels if texture else _NO_PICTURE

    def build() -> tuple[Picture, np.ndarray]:  # the entry holds `pixels`, which keeps its id apart
        shown = _without_fringe(pixels) if use == "cutout" else pixels
        return Picture(shown, is_color=use != "data"), pixels

    return cache.get(("paint picture", id(pixels), use), build)[0]


def _without_fringe(pixels: np.ndarray) -> np.ndarray:
    """Clear texels are often black or white, which filtering would mix into a leaf's edge."""
    clear = pixels[..., 3] == 0
    if clear.all() or not clear.any():
        return pixels
    filled = pixels.copy()
    filled[clear, :3] = pixels[~clear, :3].mean(axis=0)
    return filled
