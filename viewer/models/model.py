"""A model as its author made it, whatever its format. Materials follow glTF's metallic-roughness.

Colours are linear, except in the pixels of base colour and emission maps, which are sRGB.
UVs have (0, 0) at a texture's top left.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from viewer.arrays import rows_by_label
from viewer.images import LINEAR_FROM_BYTE

Wrap = Literal["repeat", "clamp", "mirror"]
AlphaMode = Literal["opaque", "mask", "blend"]

Z_UP_FROM = {"y": np.array([(1.0, 0, 0), (0, 0, -1), (0, 1, 0)]), "z": np.eye(3)}
"""For `Model.transformed`, by the axis that is up in the file."""


@dataclass(frozen=True, eq=False)
class Texture:
    """An image and how it is laid on. All textures of one image share one `pixels` array."""

    pixels: np.ndarray  # (H, W, 4) uint8, top row first
    uv_set: int = 0  # 0 or 1
    transform: tuple[tuple[float, ...], ...] = ((1, 0, 0), (0, 1, 0))  # times (u, v, 1)
    wrap: tuple[Wrap, Wrap] = ("repeat", "repeat")  # along u and v
    nearest: bool = False  # magnified without blending

    def coordinates(self, uv: np.ndarray) -> np.ndarray:
        """(..., 2) places in the image, from (..., 2, 2) UVs of both sets."""
        matrix = np.array(self.transform, np.float32)
        return uv[..., self.uv_set, :] @ matrix[:, :2].T + matrix[:, 2]

    def texels(self, uv: np.ndarray) -> np.ndarray:
        """(..., 4) uint8: the nearest texel to each of (..., 2, 2) UVs."""
        places, (height, width) = self.coordinates(uv), self.pixels.shape[:2]
        column = _wrapped(places[..., 0], width, self.wrap[0])
        row = _wrapped(places[..., 1], height, self.wrap[1])
        return self.pixels.reshape(-1, 4).take(row * width + column, axis=0)


def _wrapped(places: np.ndarray, texels: int, wrap: Wrap) -> np.ndarray:
    if wrap == "mirror":
        places = 1 - abs(places % 2 - 1)
    elif wrap == "repeat":
        places = places - np.floor(places)
    return np.fmin(np.fmax(places * texels, 0), texels - 1).astype(np.int64)


@dataclass(frozen=True, eq=False)
class ModelMaterial:
    """Each map multiplies its factor. The defaults are for triangles that name no material."""

    name: str = ""
    base_color: tuple[float, ...] = (0.6, 0.6, 0.6, 1.0)  # RGBA; vertex colours multiply it too
    metalness: float = 0.0
    roughness: float = 1.0
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)  # RGB, times its strength, so it may pass 1
    normal_scale: float = 1.0
    occlusion_strength: float = 1.0
    transmission: float = 0.0
    alpha_mode: AlphaMode = "opaque"  # an opaque material ignores alpha
    alpha_cutoff: float = 0.5  # a mask is there where alpha is at least this
    double_sided: bool = True  # only glTF can say that a back is not seen
    unlit: bool = False
    base_color_map: Texture | None = None
    metallic_roughness_map: Texture | None = None  # roughness in green, metalness in blue
    normal_map: Texture | None = None  # tangent space: red to the image's right, green to its top
    occlusion_map: Texture | None = None  # in red
    emission_map: Texture | None = None

    def base_color_at(self, uv: np.ndarray) -> np.ndarray:
        """(..., 4) linear RGBA at (..., 2, 2) UVs, before vertex colours."""
        return _colors(self.base_color_map, uv) * np.array(self.base_color, np.float32)

    def emission_at(self, uv: np.ndarray) -> np.ndarray:
        """(..., 3) linear RGB at (..., 2, 2) UVs."""
        return _colors(self.emission_map, uv)[..., :3] * np.array(self.emission, np.float32)


WHITE = ModelMaterial(base_color=(1.0, 1.0, 1.0, 1.0))
"""For triangles that have vertex colours and name no material."""


def _colors(texture: Texture | None, uv: np.ndarray) -> np.ndarray:
    if texture is None:
        return np.ones((*uv.shape[:-2], 4), np.float32)
    texels = texture.texels(uv)
    colors = LINEAR_FROM_BYTE.take(texels)
    colors[..., 3] = texels[..., 3] / 255
    return colors


@dataclass(frozen=True, eq=False)
class PunctualLight:
    """As KHR_lights_punctual has it."""

    kind: Literal["point", "spot", "directional"]
    position: np.ndarray  # (3,)
    direction: np.ndarray  # (3,) unit, the way it shines
    intensity: np.ndarray  # (3,) RGB, in candela; of a directional light, in lux
    range: float = np.inf  # metres
    cone: tuple[float, float] = (0.0, np.pi / 4)  # a spot fades between these angles from its axis


@dataclass(frozen=True, eq=False)
class Painted:
    """Some of a model's triangles that keep their own look, as placed, with one material."""

    triangles: np.ndarray  # (T, 3, 3); these four are as in Model
    normals: np.ndarray
    uv: np.ndarray
    colors: np.ndarray
    material: ModelMaterial


@dataclass(frozen=True, eq=False)
class Model:
    """Every instance's triangles. What a file lacks may be a read-only broadcast array."""

    triangles: np.ndarray  # (T, 3, 3) float64, anticlockwise from the front; may hold NaN
    rank: np.ndarray  # (T, 3): puts the corners in the order of the file's vertices
    normals: np.ndarray  # (T, 3, 3) float32, unit: the file's own, or else the triangle's
    uv: np.ndarray  # (T, 3, 2, 2) float32: corner, set, then u and v
    colors: np.ndarray  # (T, 3, 4) float32 RGBA, white where the file has none
    material: np.ndarray  # (T,) index into `materials`
    materials: tuple[ModelMaterial, ...]  # a file's unused ones are not among them
    part: np.ndarray  # (T,) index into `part_names`: one for each node, instance or object
    part_names: tuple[str, ...]
    lights: tuple[PunctualLight, ...] = ()

    @np.errstate(invalid="ignore", over="ignore")  # a damaged vertex stays what it is
    def transformed(self, linear: ArrayLike, offset: ArrayLike = (0, 0, 0)) -> "Model":
        """Turned and scaled by a 3 x 3 matrix, then moved. Fronts stay fronts in a mirror."""
        linear = np.asarray(linear, float)
        corners = slice(None, None, -1 if np.linalg.det(linear) < 0 else 1)
        lights = [
            replace(
                light,
                position=linear @ light.position + offset,
                direction=unit(linear @ light.direction),
            )
            for light in self.lights
        ]
        return replace(
            self,
            triangles=self.triangles[:, corners] @ linear.T + offset,
            rank=self.rank[:, corners],
            normals=unit(self.normals[:, corners] @ normal_matrix(linear).T),
            uv=self.uv[:, corners],
            colors=self.colors[:, corners],
            lights=tuple(lights),
        )

    def only(self, rows: np.ndarray) -> "Model":
        """The triangles with these indices. Materials and parts keep their numbers."""
        columns = ("triangles", "rank", "normals", "uv", "colors", "material", "part")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})

    def painted(self, rows: np.ndarray | None = None) -> list[Painted]:
        """The triangles with these indices, or all, by material. Those with NaN are left out."""
        rows = np.arange(len(self.triangles)) if rows is None else rows
        rows = rows[np.isfinite(self.triangles).all(axis=(1, 2))[rows]]
        columns = (self.triangles, self.normals, self.uv, self.colors)
        parts = []
        for index, chosen in rows_by_label(self.material[rows]):
            triangles, normals, uv, colors = (column[rows[chosen]] for column in columns)
            parts.append(Painted(triangles, normals, uv, colors, self.materials[index]))
        return parts


def unit(vectors: np.ndarray) -> np.ndarray:
    """As float32. One that has no direction points along Z."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    result = np.zeros(vectors.shape, np.float32)
    result[..., 2] = 1
    return np.divide(vectors, lengths, out=result, where=(lengths > 0) & (lengths < np.inf))


def normal_matrix(linear: np.ndarray) -> np.ndarray:
    """The inverse transpose of (..., 3, 3), but for its size. A flattening scale has one too."""
    cofactors = np.cross(np.roll(linear, -1, axis=-2), np.roll(linear, -2, axis=-2))
    return cofactors * np.where(np.linalg.det(linear) < 0, -1, 1)[..., None, None]
