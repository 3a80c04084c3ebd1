"""A small picture of a room as seen through its window, drawn without OpenGL."""

import numpy as np
from PIL import Image

from viewer.arrays import starts
from viewer.images import LINEAR_FROM_BYTE, srgb_from_linear
from viewer.rooms.room import LIGHT_FROM_BYTE, Room
from viewer.rooms.roomfile import PackedRoom

_DAYLIGHT, _LAMPS = 0.6, 0.6  # a day with the lamps on
_SAMPLES = 2  # along each side of a pixel
_EYE_DISTANCE = 0.8  # from the window, in depths of the room


def thumbnail(room: Room | PackedRoom, size: tuple[int, int] = (128, 96)) -> np.ndarray:
    """(height, width, 3) sRGB bytes, top row first. A wider room shows its middle."""
    width, height = size[0] * _SAMPLES, size[1] * _SAMPLES
    aspect = room.size[0] / room.size[2] if isinstance(room, PackedRoom) else room.aspect or 1
    span = np.array([min(width / height / aspect, 1), -1])  # of the window, across and down
    spots = np.stack(np.meshgrid(np.arange(width), np.arange(height)), axis=-1).reshape(-1, 2)
    offsets = ((spots + 0.5) / (width, height) - 0.5) * span
    wall, place = _wall_places(offsets)
    if isinstance(room, PackedRoom):
        baked = room.unpack()
        colors = _lit(*(_texels(each, wall, place) for each in (baked.walls, *baked.wall_light)))
        nearness = _EYE_DISTANCE / (_EYE_DISTANCE + room.triangles[..., 1])
        corners = (room.triangles[..., ::2] - 0.5) * nearness[..., None] / span + 0.5
        pixel, triangle, weights = _rasterised(corners * (width, height), nearness, width, height)
        uv = np.einsum("pc,pcu->pu", weights, room.uv[triangle])
        colors[pixel] = _lit(*(_texels(baked.atlas, layer, uv) for layer in range(3)))
    else:
        colors = _texels(room.walls, wall, place)[:, :3].astype(np.float32)
        for card in reversed(room.cards):
            on_card = 0.5 + offsets * (1, -1) * (1 + card.depth / _EYE_DISTANCE)
            inside = (abs(on_card - 0.5) < 0.5).all(axis=1, keepdims=True)
            texel = _texels(card.picture[None], 0, on_card) * inside
            colors = texel[:, :3] + colors * (1 - texel[:, 3:])
    shown = np.rint(255 * srgb_from_linear(colors.clip(0, 1))).astype(np.uint8)
    return np.asarray(Image.fromarray(shown.reshape(height, width, 3)).reduce(_SAMPLES))


def _wall_places(offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The wall, and the place in its picture, seen at these offsets from the window's middle."""
    spread = np.minimum(0.5 / np.maximum(abs(offsets).max(axis=1), 1e-6), 1 + 1 / _EYE_DISTANCE)
    y, (x, z) = (spread - 1) * _EYE_DISTANCE, (0.5 + offsets * spread[:, None]).T
    sideways = abs(offsets[:, 0]) > abs(offsets[:, 1])
    wall = np.where(y > 1 - 1e-9, 0, np.where(sideways, 1 + (x > 0.5), 3 + (z > 0.5)))
    across, down = np.choose(wall, [x, y, 1 - y, x, x]), np.choose(wall, [1 - z] * 3 + [1 - y, y])
    return wall, np.stack([across, down], axis=-1)


def _texels(pictures: np.ndarray, layer: np.ndarray | int, places: np.ndarray) -> np.ndarray:
    side = pictures.shape[1]
    across, down = (places * side).astype(int).clip(0, side - 1).T
    return pictures[layer, down, across]


def _lit(albedo: np.ndarray, day: np.ndarray, lamps: np.ndarray) -> np.ndarray:
    light = _DAYLIGHT * LIGHT_FROM_BYTE[day[:, :3]] + _LAMPS * LIGHT_FROM_BYTE[lamps[:, :3]]
    return LINEAR_FROM_BYTE[albedo[:, :3]] * light


def _rasterised(
    corners: np.ndarray, nearness: np.ndarray, width: int, height: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pixels that (T, 3, 2) triangles cover, the nearest triangle at each, and its corners'
    weights there. `nearness` is each corner's reciprocal depth."""
    low, high = (
        np.rint(ends).clip(0, (width, height)).astype(int)
        for ends in (corners.min(axis=1), corners.max(axis=1))
    )
    counts = (high - low).prod(axis=1)
    triangle = np.repeat(np.arange(len(corners)), counts)
    within = np.arange(len(triangle)) - starts(counts)[triangle]
    spots = low[triangle] + np.stack(np.divmod(within, (high - low)[triangle, 0])[::-1], axis=-1)
    x, y = (corners[triangle] - (spots[:, None] + 0.5)).astype(np.float32).transpose(2, 0, 1)
    areas = x[:, [1, 2, 0]] * y[:, [2, 0, 1]] - x[:, [2, 0, 1]] * y[:, [1, 2, 0]]
    total = areas.sum(axis=1, keepdims=True)
    inside = ((areas * total >= 0) & (total != 0)).all(axis=1)
    triangle, pixel = triangle[inside], spots[inside] @ (1, width)
    weights = areas[inside] / total[inside] * nearness[triangle]
    near = weights.sum(axis=1)
    order = np.argsort(-near)
    first = order[np.unique(pixel[order], return_index=True)[1]]
    return pixel[first], triangle[first], weights[first] / near[first, None]
