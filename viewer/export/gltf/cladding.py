"""A user's wall texture, painted into the flat picture of a facade."""

from dataclasses import fields, replace

import numpy as np

from viewer.export.gltf.facades import Facade
from viewer.images import resized
from viewer.texels import LayerSet

_MOST_ROOMS = 4  # that a picture spans along each side, to hold a whole number of repeats
_STRETCH = 0.04  # that is not worth a larger picture
_LONGEST = 2048  # pixels


def is_clad(style: np.void) -> bool:
    """`style` is a record of STYLE."""
    return bool(style["wall_repeat"][0] > 0)


def clad(
    facade: Facade, size: np.ndarray, style: np.void, layers: LayerSet
) -> tuple[Facade, np.ndarray]:
    """A facade of `size` metres, repeated until it holds whole repeats of its wall's texture.

    Also gives how many times that is, along and up.
    """
    copies, repeats = np.array([_fitted(each) for each in size / style["wall_repeat"]]).T
    pixels = np.minimum(np.multiply(facade.wall.shape[1::-1], copies), _LONGEST)
    tiled = {
        each.name: _tiled(picture, copies, pixels)
        for each in fields(Facade)
        if (picture := getattr(facade, each.name)) is not None
    }
    facade = Facade(**tiled)
    pictures = [each for step in layers.read() for each in step["facade_pictures"]]
    color, bumps = (
        _tiled(pictures[int(layer)][..., :3], repeats, pixels) if layer >= 0 else None
        for layer in style["wall_layers"]
    )
    if color is not None:
        change = color * style["wall_tint"] - style["wall_color"]
        facade = replace(facade, albedo=facade.albedo + facade.wall * change)
    return replace(facade, bumps=bumps), copies


def _fitted(repeats: float) -> tuple[int, int]:
    """The fewest copies that hold a nearly whole number of repeats, and that number."""
    copies = np.arange(1, _MOST_ROOMS + 1)
    whole = np.maximum(np.rint(copies * repeats), 1)
    best = np.maximum(abs(whole / (copies * repeats) - 1), _STRETCH).argmin()
    return int(copies[best]), int(whole[best])


def _tiled(picture: np.ndarray, counts: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    width, height = (-(-pixels // counts)).tolist()
    one = resized(picture.astype(np.float32), (width, height))
    return resized(np.tile(one, (*counts[::-1], 1)), tuple(pixels.tolist()))
