"""A World's textures, tables and triangles, compressed for shipping, and its light by the hour.

A `Bundle` is one block of bytes. Its methods add to the block, and return the JSON that says where
a thing lies in it. assets.js, beside this file, turns the two back into typed arrays.
"""

import io
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from viewer import images
from viewer.rooms.room import LIGHT_RANGE
from viewer.texels import ALL_MIPMAPS, Layers, LayerSet, Picture, Table, half_floats
from viewer.world.lighting import light_uniforms
from viewer.world.world import World

DECODER = Path(__file__).with_name("assets.js")

HOURS = np.arange(24 * 6 + 1) / 6
"""Those at which `light_by_hour` is worked out. Between two of them, blend linearly."""

LONGEST_SIDE = 4096  # what every phone's GPU takes

# Pillow's options for a picture's file.
_JPEG = {"format": "JPEG", "subsampling": 0, "optimize": True}
_USUAL = {**_JPEG, "quality": 92}
_FINE = {**_JPEG, "quality": 98}
_FOR_ATLASES = {**_JPEG, "qtables": [[9] * 64, [11] * 64]}  # magnified: all frequencies count alike
_SOFT = {"format": "WEBP", "quality": 88, "method": 2}  # a third the size; colour at half size

_FOR_BAKED_ROOMS = {
    ("pictures", "srgb"): [_SOFT],
    ("wall_lights", "light"): [{**_SOFT, "quality": 95}],
    ("light_field", "bytes"): [{**_SOFT, "quality": 52}],  # only ever shown small and blended
    # The albedo of a book's spine is a texel wide, but the colour of light changes slowly.
    ("furniture_atlas", "bytes"): [_FOR_ATLASES, _SOFT, _SOFT],
}
"""By an array's name and encoding, for each layer of a room in turn."""

_FINE_TEXELS = 2**21  # a texture this small costs little at a fine quality
_LOSSLESS_TEXELS = 64 * 64  # a picture this small is magnified, and a JPEG's blocks would show
_EXACT_TEXELS = 256 * 256  # a float texture this small is kept as it is: it may be data, as noise
_BRIGHTEST = 200  # times a picture's median. The film shows anything brighter as white

Json = dict[str, Any]


@dataclass(frozen=True)
class CodedPicture:
    """Colour and alpha are apart, as browsers lose the colour of what is transparent."""

    color: bytes  # a JPEG or WebP file or, if it is tiny, a PNG file. Row 0 is at v = 0
    alpha: bytes | None  # a grey, lossless WebP file, or None if it is opaque
    levels: np.ndarray | None  # for floats: (256,) float16, what each colour byte stands for
    premultiplied: bool  # clamp colour to alpha after decoding, which cuts the JPEG's ringing


def coded_picture(pixels: np.ndarray, quality: Mapping[str, Any] = _USUAL) -> CodedPicture:
    """From (H, W, 4) bytes, or linear floats."""
    color, alpha, levels = pixels[..., :3], pixels[..., 3], None
    premultiplied = bool((color <= alpha[..., None]).all())
    if pixels.dtype != np.uint8:
        levels = _levels(color.astype(np.float32))
        halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
        nearest = np.searchsorted((levels[1:] + levels[:-1]) / 2, halves).astype(np.uint8)
        color, levels = nearest[half_floats(color).view(np.uint16)], half_floats(levels)
        alpha = (np.clip(alpha.astype(np.float32), 0, 1) * 255 + 0.5).astype(np.uint8)
    opaque = bool((alpha == 255).all())
    return CodedPicture(
        _file(color, **({"format": "PNG"} if alpha.size <= _LOSSLESS_TEXELS else quality)),
        None if opaque else _file(alpha, format="WEBP", lossless=True, method=2, quality=50),
        levels,
        premultiplied and not opaque,
    )


def layers_of(layers: LayerSet) -> Iterator[tuple[str, np.ndarray]]:
    """Each layer in turn, with the name of its array and at that array's size."""
    for step in layers.read():
        for name, pictures in step.items():
            for picture in pictures:
                yield name, images.resized(picture, layers.arrays[name].size)


class Bundle:
    def __init__(self) -> None:
        self._data = bytearray()
        self._spans: dict[bytes, list[int]] = {}
        self._pictures: dict[Picture, Json] = {}

    def __bytes__(self) -> bytes:
        return bytes(self._data)

    def file(self, data: bytes) -> list[int]:
        """Bytes as they are. Gives their start and end; the same bytes are stored only once."""
        if data not in self._spans:
            self._spans[data] = [len(self._data), len(self._data) + len(data)]
            self._data += data
        return self._spans[data]

    def array(self, values: np.ndarray | bytes, stride: int = 1) -> Json:
        """Losslessly. Records of `stride` bytes are stored byte by byte, which deflates better."""
        data = values if isinstance(values, bytes) else values.tobytes()
        planes = np.frombuffer(data, np.uint8).reshape(-1, stride).T
        return {"span": self.file(zlib.compress(planes.tobytes())), "stride": stride}

    def textures(
        self, named: Mapping[str, Table | Picture], layers: Iterable[LayerSet] = ()
    ) -> dict[str, Json]:
        """By the names of their samplers."""
        added = {
            name: self._table(texels) if isinstance(texels, Table) else self._picture(texels)
            for name, texels in named.items()
        }
        for each in layers:
            added |= {name: _shape(array, "array") for name, array in each.arrays.items()}
            for name, pixels in layers_of(each):
                array, done = each.arrays[name], added[name]["layers"]
                qualities = _FOR_BAKED_ROOMS.get((name, array.encoding), [_USUAL])
                done.append(self._layer(pixels, array, qualities[len(done) % len(qualities)]))
        return added

    def _table(self, table: Table) -> Json:
        rows, width, _ = table.words.shape
        shape = _shape(Layers((width, rows), 1, "bytes", mipmaps=0), "flat")
        return shape | {"encoding": "words", "layers": [{"exact": self.array(table.words, 16)}]}

    def _picture(self, picture: Picture) -> Json:
        if picture not in self._pictures:  # many materials may show one
            self._pictures[picture] = self._new_picture(picture)
        return self._pictures[picture]

    def _new_picture(self, picture: Picture) -> Json:
        pixels, longest = picture.pixels, min(picture.longest, LONGEST_SIDE)
        size = (min(pixels.shape[1], longest), min(pixels.shape[0], longest))
        array = Layers(size, 1, picture.encoding, ALL_MIPMAPS)
        layer = self._layer(images.resized(pixels, size), array)
        return _shape(array, "flat") | {"repeats": [True, picture.repeats_up], "layers": [layer]}

    def _layer(
        self, pixels: np.ndarray, array: Layers, quality: Mapping[str, Any] = _USUAL
    ) -> Json:
        texels = array.size[0] * array.size[1] * array.count
        if array.encoding == "light" and texels <= _EXACT_TEXELS:
            return {"exact": self.array(half_floats(pixels), 8)}
        coded = coded_picture(pixels, _FINE if texels <= _FINE_TEXELS else quality)
        return {
            "color": self.file(coded.color),
            "alpha": coded.alpha and self.file(coded.alpha),
            "levels": None if coded.levels is None else self.file(coded.levels.tobytes()),
            "premultiplied": coded.premultiplied,
        }


def numbers(value: Any) -> list[float]:
    """A uniform's value as JSON: flat, and a matrix column by column."""
    return np.ravel(value, order="F").astype(float).tolist()


def light_by_hour(world: World) -> dict[str, np.ndarray]:
    """The uniforms that change with the hour, each with a row of `numbers` for each of HOURS.

    At the scene's own hour, the World's uniforms are exact.
    """
    if not world.fitted:
        return {}
    scene, sky = world.scene, world.fitted.sky_picture
    lights = (scene.light.model_copy(update={"hour": float(hour)}) for hour in HOURS)
    hourly = [light_uniforms(light, scene.ground, sky) for light in lights]
    rows = {name: np.array([numbers(each[name]) for each in hourly]) for name in hourly[0]}
    return {name: values.round(5) for name, values in rows.items() if np.ptp(values, axis=0).any()}


def _shape(array: Layers, kind: str) -> Json:
    return {
        "kind": kind,
        "size": array.size,
        "encoding": array.encoding,
        "mipmaps": min(array.mipmaps, max(array.size).bit_length() - 1),
        "repeats": [array.repeats] * 2,
        "layers": [],
    }


def _levels(color: np.ndarray) -> np.ndarray:
    """Cubes, as baked light already is; or, for a sky's range, steps that grow with the light."""
    steps, peak = np.arange(256) / 255, float(color.max())
    if peak <= LIGHT_RANGE:
        return (1 if peak <= 1 else LIGHT_RANGE) * steps**3
    median = max(float(np.median(color)), 1e-6 * peak)
    knee, peak = median / 4, min(peak, max(_BRIGHTEST * median, LIGHT_RANGE))
    return knee * np.expm1(steps * np.log1p(peak / knee))


def _file(pixels: np.ndarray, **options: Any) -> bytes:
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, **options)
    return stream.getvalue()
