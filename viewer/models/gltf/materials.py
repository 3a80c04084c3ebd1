"""glTF's materials and textures."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from viewer.models.assemble import LARGEST
from viewer.models.gltf.document import Document, Json, extension, factor, factors, whole
from viewer.models.gltf.glossiness import metallic_roughness
from viewer.models.model import WHITE, AlphaMode, ModelMaterial, Texture, Wrap
from viewer.models.textures import WHITE_PIXEL, Images, merged

_WRAPS: dict[int, Wrap] = {33071: "clamp", 33648: "mirror"}
_ALPHA_MODES: dict[str, AlphaMode] = {"MASK": "mask", "BLEND": "blend"}
_NEAREST = 9728
_GLASS_ALPHA = 0.2  # what is left where a transmission map is at its fullest
# Where a texture may name its image, best first: KTX2 and DDS have lost detail.
_SOURCES = ("EXT_texture_webp", None, "EXT_texture_avif", "KHR_texture_basisu", "MSFT_texture_dds")


class Materials:
    """Reads those that are used. Without `images`, only their names."""

    def __init__(self, document: Document, images: Images | None) -> None:
        self._document, self._images = document, images
        self.looks = images is not None
        self.used: list[ModelMaterial] = []
        self._known: dict[object, tuple[int, list[int]]] = {}

    def use(self, index: int | None, *, colored: bool) -> tuple[int, list[int]]:
        """A material's place in `used`, and the TEXCOORD numbers of its UV sets 0 and 1."""
        key = (index, colored and index is None)
        if key not in self._known:
            uv_sets: list[int] = []
            if index is None:
                material = WHITE if colored else ModelMaterial()
            else:
                material = self._read(self._document.item("materials", index))
                material, uv_sets = self._with_two_uv_sets(material)
            self._known[key] = (len(self.used), uv_sets or [0])
            self.used.append(material)
        return self._known[key]

    def _read(self, entry: Json) -> ModelMaterial:
        name = str(entry.get("name") or "")
        if self._images is None:
            return ModelMaterial(name)
        glow = extension(entry, "KHR_materials_emissive_strength")
        strength = factor(glow, "emissiveStrength", 1, LARGEST)
        emission = factors(entry, "emissiveFactor", (0, 0, 0), LARGEST)
        normal, occlusion = entry.get("normalTexture") or {}, entry.get("occlusionTexture") or {}
        clear = extension(entry, "KHR_materials_transmission")
        material = ModelMaterial(
            name=name,
            emission=tuple(level * strength for level in emission),
            normal_scale=factor(normal, "scale", 1, LARGEST, -LARGEST),
            occlusion_strength=factor(occlusion, "strength", 1),
            transmission=factor(clear, "transmissionFactor", 0),
            alpha_mode=_ALPHA_MODES.get(entry.get("alphaMode", ""), "opaque"),
            alpha_cutoff=factor(entry, "alphaCutoff", 0.5, LARGEST),
            double_sided=bool(entry.get("doubleSided")),
            unlit="KHR_materials_unlit" in (entry.get("extensions") or {}),
            normal_map=self._texture(normal),
            occlusion_map=self._texture(occlusion),
            emission_map=self._texture(entry.get("emissiveTexture")),
            **self._surface(entry, self._images),
        )
        where = self._texture(clear.get("transmissionTexture")) if material.transmission else None
        return _clear_in_parts(material, where, self._images) if where else material

    def _surface(self, entry: Json, images: Images) -> dict[str, Any]:
        if old := extension(entry, "KHR_materials_pbrSpecularGlossiness"):
            return metallic_roughness(
                factors(old, "diffuseFactor", (1, 1, 1, 1)),
                (*factors(old, "specularFactor", (1, 1, 1)), factor(old, "glossinessFactor", 1)),
                self._texture(old.get("diffuseTexture")),
                self._texture(old.get("specularGlossinessTexture")),
                images,
            )
        pbr = entry.get("pbrMetallicRoughness") or {}
        return {
            "base_color": factors(pbr, "baseColorFactor", (1, 1, 1, 1)),
            "metalness": factor(pbr, "metallicFactor", 1),
            "roughness": factor(pbr, "roughnessFactor", 1),
            "base_color_map": self._texture(pbr.get("baseColorTexture")),
            "metallic_roughness_map": self._texture(pbr.get("metallicRoughnessTexture")),
        }

    def _texture(self, link: Json | None) -> Texture | None:
        """Its `uv_set` is still the file's TEXCOORD number."""
        if not link:
            return None
        entry = self._document.item("textures", link.get("index"))
        holders = (extension(entry, name) if name else entry for name in _SOURCES)
        images = (self._image(holder["source"]) for holder in holders if "source" in holder)
        pixels = next((image for image in images if image is not None), None)
        if pixels is None:
            return None
        sampler = self._document.item("samplers", entry["sampler"]) if "sampler" in entry else {}
        transform = extension(link, "KHR_texture_transform")
        across, down = (_WRAPS.get(sampler.get(key, 0), "repeat") for key in ("wrapS", "wrapT"))
        return Texture(
            pixels,
            uv_set=whole(transform, "texCoord", whole(link, "texCoord", 0)),
            transform=_uv_transform(transform),
            wrap=(across, down),
            nearest=sampler.get("magFilter") == _NEAREST,
        )

    def _image(self, index: int) -> np.ndarray | None:
        assert self._images is not None
        document, entry = self._document, self._document.item("images", index)
        uri, name = entry.get("uri"), str(entry.get("name") or f"images[{index}]")
        if uri is None:
            return self._images.get(index, name, lambda: bytes(document.view(entry["bufferView"])))
        name = name if uri.startswith("data:") else uri
        return self._images.get(index, name, lambda: document.folder.read(uri))

    def _with_two_uv_sets(self, material: ModelMaterial) -> tuple[ModelMaterial, list[int]]:
        """A Model has room for two sets, so they go to those that the material's maps use."""
        maps = {key: each for key, each in vars(material).items() if isinstance(each, Texture)}
        numbers = list(dict.fromkeys(each.uv_set for each in maps.values()))
        kept = [0, 1][: max(numbers, default=0) + 1] if set(numbers) <= {0, 1} else numbers[:2]
        if len(numbers) > 2:
            self._document.folder.warn(f'"{material.name}" loses the maps on its third set of UVs')
        changes: dict[str, Any] = {
            key: replace(each, uv_set=kept.index(each.uv_set)) if each.uv_set in kept else None
            for key, each in maps.items()
        }
        return replace(material, **changes) if changes else material, kept


def _clear_in_parts(material: ModelMaterial, where: Texture, images: Images) -> ModelMaterial:
    """A transmission map becomes alpha, or the walls in an atlas would be as clear as its glass."""
    color = material.base_color_map
    pixels = images.derived(
        _with_clear_parts,
        color.pixels if color else WHITE_PIXEL,
        where.pixels,
        material.transmission,
        material.alpha_mode == "opaque",
    )
    texture = replace(color or where, pixels=pixels)
    return replace(material, transmission=0.0, alpha_mode="blend", base_color_map=texture)


def _with_clear_parts(
    color: np.ndarray, where: np.ndarray, transmission: float, opaque: bool
) -> np.ndarray:
    *channels, clear = np.moveaxis(merged(*np.moveaxis(color, 2, 0), where[..., 0]), 2, 0)
    left = 1 - clear * np.float32(transmission * (1 - _GLASS_ALPHA) / 255)
    alpha = np.rint(left * (255 if opaque else channels[3])).astype(np.uint8)
    return merged(*channels[:3], alpha)


def _uv_transform(transform: Json) -> tuple[tuple[float, ...], ...]:
    """Of KHR_texture_transform: scale, then turn, then offset."""
    (angle,), (across, down), (right, below) = (
        factors(transform, key, default, LARGEST, -LARGEST)
        for key, default in (("rotation", (0,)), ("scale", (1, 1)), ("offset", (0, 0)))
    )
    cos, sin = math.cos(angle), math.sin(angle)
    return (cos * across, sin * down, right), (-sin * across, cos * down, below)
