"""KHR_materials_pbrSpecularGlossiness as metallic-roughness.

A metalness m and a base colour c reflect diffuse = c (1 - m) (1 - F) / (1 - specular) and
specular = F (1 - m) + c m, where F is 0.04. Taking c out of the two leaves a quadratic in m.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from viewer.images import LINEAR_FROM_BYTE, resized, srgb_from_linear
from viewer.models.model import Texture
from viewer.models.textures import WHITE_PIXEL, Images

_DIELECTRIC = 0.04
_BAND = 128  # rows converted at once, which bounds the memory

Factors = tuple[float, ...]


def metallic_roughness(
    diffuse: Factors,
    gloss: Factors,
    diffuse_map: Texture | None,
    gloss_map: Texture | None,
    images: Images,
) -> dict[str, Any]:
    """Fields of a ModelMaterial. `gloss` and its map are specular RGB, then glossiness."""
    layout = diffuse_map or gloss_map
    if layout is None or (gloss_map is None and max(gloss[:3]) <= _DIELECTRIC):
        color, metalness = _solve(np.array(diffuse[:3]), np.array(gloss[:3]))
        return {
            "base_color": diffuse if layout else (*color.tolist(), diffuse[3]),
            "base_color_map": diffuse_map,
            "metalness": float(metalness[0]),
            "roughness": 1 - gloss[3],
        }
    maps = [each.pixels if each else WHITE_PIXEL for each in (diffuse_map, gloss_map)]
    color, packed = (images.derived(_converted, *maps, diffuse, gloss, which) for which in (0, 1))
    return {
        "base_color": (1.0, 1.0, 1.0, diffuse[3]),
        "base_color_map": replace(layout, pixels=color),
        "metalness": 1.0,
        "roughness": 1.0,
        "metallic_roughness_map": replace(gloss_map or layout, pixels=packed),
    }


def _solve(diffuse: np.ndarray, specular: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(..., 3) base colour and (..., 1) metalness."""
    shine = specular.max(axis=-1, keepdims=True)
    scattered = diffuse * (1 - shine) / (1 - _DIELECTRIC)  # c (1 - m)
    b = scattered.max(axis=-1, keepdims=True) + shine - 2 * _DIELECTRIC
    root = np.sqrt(b * b + 4 * _DIELECTRIC * (shine - _DIELECTRIC).clip(0))
    metalness = ((root - b) / (2 * _DIELECTRIC)).clip(0, 1) * (shine > _DIELECTRIC)
    mirrored = (specular - _DIELECTRIC * (1 - metalness)).clip(0)  # c m
    return np.where(metalness > 0, scattered + mirrored, diffuse).clip(0, 1), metalness


def _converted(
    diffuse_map: np.ndarray, gloss_map: np.ndarray, diffuse: Factors, gloss: Factors, which: int
) -> np.ndarray:
    """The base colour map if `which` is 0, and otherwise the metallic-roughness map."""
    size = max(diffuse_map.shape[1::-1], gloss_map.shape[1::-1])
    diffuse_map, gloss_map = resized(diffuse_map, size), resized(gloss_map, size)
    result = np.full(diffuse_map.shape, 255, np.uint8)
    for top in range(0, len(result), _BAND):
        one, other, out = (each[top : top + _BAND] for each in (diffuse_map, gloss_map, result))
        color, metalness = _solve(
            LINEAR_FROM_BYTE[one[..., :3]] * np.array(diffuse[:3], np.float32),
            LINEAR_FROM_BYTE[other[..., :3]] * np.array(gloss[:3], np.float32),
        )
        if which == 0:
            out[..., :3], out[..., 3] = np.rint(255 * srgb_from_linear(color)), one[..., 3]
        else:
            out[..., 1], out[..., 2:3] = 255.5 - other[..., 3] * gloss[3], 255 * metalness + 0.5
    return result
