"""A user's own masonry: tileable colour, normal and roughness pictures, as layers for the shaders.

shaders/interior/wall_texture.glsl draws them.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from viewer.errors import InputError
from viewer.images import LINEAR_FROM_BYTE, Picture, linear_from_srgb, read_picture, resized
from viewer.scene.schema import Material

LONGEST = 2048  # texels; a longer side is shrunk to this

_SURVEY_SIDE = 256  # texels across and up, at which a picture is searched for courses
_MOST_COURSES = 48
_MOST_LEAN = 0.3  # of a normal map's mean. The slopes of a flat wall cancel out

Files = tuple[Path | None, Path | None, Path | None]
"""Colour, normal and roughness."""


@dataclass(frozen=True, eq=False)
class WallTexture:
    """Pictures are (H, W, 4) linear float16, with row 0 at the top."""

    color: np.ndarray | None
    bumps: np.ndarray | None  # the normal's x and y, each from 0 to 1, and the roughness
    aspect: float  # height over width
    mean: np.ndarray  # of the colour
    variance: float  # of the normal's x and y together
    grain: float  # the share of its width that a pixel covers when it hides half of that
    courses: int  # copies of it are moved up by whole ones, which keeps them straight

    @property
    def layers(self) -> list[np.ndarray]:
        return [picture for picture in (self.color, self.bumps) if picture is not None]


def files_of(material: Material) -> Files:
    return material.wall_texture, material.wall_normal, material.wall_roughness


def read_wall_texture(paths: Files) -> WallTexture:
    color = _channels(paths[0], srgb=True) if paths[0] else None
    normals = _normals(paths[1]) if paths[1] else None
    # Green is where glTF packs it, between occlusion and metalness. Grey has it there too.
    roughness = _channels(paths[2], srgb=False)[..., 1:2] if paths[2] else None
    given = [each for each in (color, normals, roughness) if each is not None]
    bumps = None
    if normals is not None or roughness is not None:
        height, width = np.max([each.shape[:2] for each in given[color is not None :]], axis=0)
        bumps = np.full((height, width, 3), (0.5, 0.5, 1), np.float32)
        if normals is not None:
            bumps[..., :2] = 0.5 + 0.5 * resized(normals, (width, height))
        if roughness is not None:
            bumps[..., 2:] = resized(roughness, (width, height))
    return WallTexture(
        color=_layer(color),
        bumps=_layer(bumps),
        aspect=given[0].shape[0] / given[0].shape[1],
        mean=np.ones(3) if color is None else color.mean(axis=(0, 1), dtype=float),
        variance=0 if normals is None else 2 * float(normals.var()),
        grain=1 if normals is None else _grain(normals),
        courses=min(map(courses_of, given[:2])),
    )


def _channels(path: Path, *, srgb: bool) -> np.ndarray:
    """(H, W, 3) from 0 to 1. One at a time, as an 8K picture in floats is a gigabyte."""
    picture = read_picture(path)
    shrink = min(LONGEST / max(picture.size), 1)
    width, height = (max(round(side * shrink), 1) for side in picture.size)
    return np.dstack(
        [resized(_channel(picture, index, srgb), (width, height)) for index in range(3)]
    )


def _channel(picture: Picture, index: int, srgb: bool) -> np.ndarray:
    stored = picture.stored[..., index : index + 1]
    if picture.hdr:
        return np.fmin(np.fmax(stored, 0), 1).astype(np.float32)  # NaN becomes 0
    if srgb and stored.dtype == np.uint8:
        return LINEAR_FROM_BYTE[stored]
    values = stored / np.float32(np.iinfo(stored.dtype).max)
    return linear_from_srgb(values) if srgb else values


def _normals(path: Path) -> np.ndarray:
    """(H, W, 2): how far the normal leans right and up."""
    stored = _channels(path, srgb=False)
    if abs(stored[..., 2] - stored[..., 0]).max() < 0.02:
        raise InputError(f"{path}: grey, as a height map is; wall_normal takes a normal map")
    normals = 2 * stored[..., :2] - 1
    if np.hypot(*normals.mean(axis=(0, 1))) > _MOST_LEAN:
        raise InputError(f"{path}: not a normal map, which is mostly lilac; check wall_normal")
    # The slopes of a real surface have no curl. Those of a DirectX map, with green down, have.
    right_downward, up_rightward = np.diff(normals[:, 1:, 0], axis=0), np.diff(normals[1:, :, 1])
    if (right_downward * up_rightward).sum() > 0.1 * (right_downward**2 + up_rightward**2).sum():
        normals[..., 1] *= -1
    return normals


def _grain(normals: np.ndarray) -> float:
    half = normals.var() / 2
    while normals.var() > half and min(normals.shape[:2]) > 1:
        normals = resized(normals, (normals.shape[1] // 2, len(normals) // 2))
    return 0.5 / normals.shape[1]


def courses_of(picture: np.ndarray) -> int:
    """How many courses of equal height it has. With none, any row of the survey counts as one."""
    small = resized(picture, (_SURVEY_SIDE, _SURVEY_SIDE))
    joints = abs(small - np.roll(small, 1, axis=0)).mean(axis=(1, 2))
    power = abs(np.fft.rfft(joints - joints.mean())) ** 2
    # What repeats N times has its power at the multiples of N.
    counts = [n for n in range(2, _MOST_COURSES + 1) if power[n::n].sum() > 0.7 * power.sum()]
    return max(counts, default=_SURVEY_SIDE)


def _layer(picture: np.ndarray | None) -> np.ndarray | None:
    if picture is None:
        return None
    return np.pad(picture.astype(np.float16), ((0, 0), (0, 0), (0, 1)), constant_values=1)
