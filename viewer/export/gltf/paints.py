"""Props and the painted parts of buildings, with their materials as their authors made them."""

import math
from typing import Any

import numpy as np

from viewer.export.glb import CLAMP, MIRROR, REPEAT, Glb, y_up
from viewer.export.gltf.encoding import jpeg, png
from viewer.models.model import ModelMaterial, Painted, Texture, unit
from viewer.world.paint import has_alpha

_WRAPS = {"repeat": REPEAT, "clamp": CLAMP, "mirror": MIRROR}
_LOSSLESS_BYTES = 2**18  # a picture that is larger as a PNG file is taken for a photograph

Json = dict[str, Any]


class Paints:
    """Each material and each image is stored once."""

    def __init__(self, glb: Glb) -> None:
        self._glb = glb
        self._materials: dict[tuple[ModelMaterial, bool], int] = {}
        self._images: dict[tuple[int, bool], int] = {}

    def of(self, material: ModelMaterial, two_sided: bool) -> int:
        if (material, two_sided) not in self._materials:
            entry = self._material(material) | {"doubleSided": two_sided}
            self._materials[material, two_sided] = self._glb.add("materials", **entry)
        return self._materials[material, two_sided]

    def _material(self, material: ModelMaterial) -> Json:
        name = material.name.encode(errors="replace").decode()
        strength = max(*material.emission, 1)
        extensions = {
            "KHR_materials_emissive_strength": strength > 1 and {"emissiveStrength": strength},
            "KHR_materials_transmission": material.transmission > 0
            and {"transmissionFactor": material.transmission},
        }
        used = {key: value for key, value in extensions.items() if value}
        used = {"KHR_materials_unlit": {}} if material.unlit else used
        surface = {
            "baseColorFactor": np.clip(material.base_color, 0, 1),
            "metallicFactor": material.metalness,
            "roughnessFactor": material.roughness,
            **self._map("baseColorTexture", material.base_color_map, alpha=has_alpha(material)),
            **self._map("metallicRoughnessTexture", material.metallic_roughness_map),
        }
        return {
            # Only the materials that have rooms may start with "interiors".
            "name": name if name and not name.startswith("interiors") else f"painted_{name}",
            "pbrMetallicRoughness": surface,
            **self._map("normalTexture", material.normal_map, scale=material.normal_scale),
            **self._map(
                "occlusionTexture", material.occlusion_map, strength=material.occlusion_strength
            ),
            **self._map("emissiveTexture", material.emission_map),
            "emissiveFactor": np.divide(material.emission, strength),
            "alphaMode": material.alpha_mode.upper(),
            **({"alphaCutoff": material.alpha_cutoff} if material.alpha_mode == "mask" else {}),
            **({"extensions": {self._glb.uses(key): used[key] for key in used}} if used else {}),
        }

    def _map(self, key: str, texture: Texture | None, alpha: bool = False, **more: float) -> Json:
        if texture is None:
            return {}
        if (image := (id(texture.pixels), alpha)) not in self._images:
            self._images[image] = self._glb.image(_file(texture.pixels, alpha), name=key)
        wrap = (_WRAPS[texture.wrap[0]], _WRAPS[texture.wrap[1]])
        index = self._glb.sampled(self._images[image], wrap=wrap, nearest=texture.nearest)
        entry: Json = {"index": index, "texCoord": texture.uv_set, **more}
        if not np.array_equal(texture.transform, np.eye(2, 3)):
            entry["extensions"] = {self._glb.uses("KHR_texture_transform"): _transform(texture)}
        return {key: entry}


def painted_attributes(part: Painted, pivot: np.ndarray) -> dict[str, np.ndarray]:
    """Each is (T, 3, N). Those that its material would not read are left out."""
    attributes = {"POSITION": y_up(part.triangles - pivot), "NORMAL": y_up(part.normals)}
    if (part.colors != 1).any():
        attributes["COLOR_0"] = part.colors.clip(0, 1)
    sets = [each.uv_set for each in vars(part.material).values() if isinstance(each, Texture)]
    for index in range(max(sets, default=-1) + 1):
        attributes[f"TEXCOORD_{index}"] = np.nan_to_num(part.uv[:, :, index])
    if part.material.normal_map:
        attributes["TANGENT"] = _tangents(part, part.material.normal_map)
    return attributes


def _tangents(part: Painted, texture: Texture) -> np.ndarray:
    """As `bumped` in shaders/interior/paint.glsl finds them."""
    uv = np.nan_to_num(texture.coordinates(part.uv))
    edges, steps = part.triangles[:, 1:] - part.triangles[:, :1], uv[:, 1:] - uv[:, :1]
    steps[np.linalg.det(steps) == 0] = np.eye(2)
    along_u, along_v = np.moveaxis(np.linalg.inv(steps.astype(float)) @ edges, 1, 0)[:, :, None]
    bitangents = np.cross(part.normals, along_u)
    handed = np.where((bitangents * along_v).sum(axis=-1, keepdims=True) > 0, -1, 1)
    return np.concatenate([y_up(unit(np.cross(bitangents, part.normals))), handed], axis=-1)


def _transform(texture: Texture) -> Json:
    """KHR_texture_transform scales, then turns, then moves. No format of ours can shear."""
    (a, b, u), (c, d, v) = texture.transform
    turn = math.atan2(-c, a) if a or c else math.atan2(b, d)
    scale = [math.hypot(a, c), b * math.sin(turn) + d * math.cos(turn)]
    return {"offset": [u, v], "rotation": turn, "scale": scale}


def _file(pixels: np.ndarray, alpha: bool) -> bytes:
    exact = png(pixels if alpha else pixels[..., :3])
    if alpha or len(exact) <= _LOSSLESS_BYTES:
        return exact
    return min(exact, jpeg(pixels[..., :3]), key=len)
