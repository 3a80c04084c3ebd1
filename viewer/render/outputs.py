"""What can be rendered, and how each pass is coloured for people to read."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from viewer.bands import bands, in_bands
from viewer.errors import InputError, suggestion
from viewer.images import srgb_from_linear


@dataclass(frozen=True)
class Pass:
    name: str
    description: str
    picture: bool = False  # colours; the others are numbers, one sample at each pixel's centre


PASSES = {
    each.name: each
    for each in (
        Pass("color", "The finished picture", picture=True),
        Pass("albedo", "The unlit colour of what the pixel shows", picture=True),
        Pass("linear", "The light that reaches the eye, before bloom and film", picture=True),
        Pass("position", "Scene coordinates of what is seen through the glass"),
        Pass("normal", "The normal of what is seen through the glass"),
        Pass("depth", "Distance from the eye to what is seen through the glass"),
        Pass("room", "One number per room; 0 on masonry and roofs"),
        Pass("coordinates", "P: where the ray enters, in rooms"),
        Pass("floor", "F = floor(P): the room that the ray enters"),
        Pass("step", "S - F = step(D): which way the three walls ahead lie"),
        Pass("distances", "T = (S - P) / D: how far along the ray each wall ahead is"),
        Pass("wall", "min(T): the wall that wins. 0 side, 1 back, 2 floor, 3 ceiling"),
        Pass("hit", "H: where the ray meets the first wall, in rooms"),
        Pass("uv", "Texture coordinates on the first wall"),
        Pass("mip", "The mip level, taken from the ray"),
        Pass("cost", "Boxes and triangles tested to find the furniture"),
    )
}

INSPECTED = (
    *("albedo", "depth", "normal", "room", "coordinates", "direction", "floor", "step"),
    *("distances", "wall", "hit", "uv", "mip", "cost"),
)
"""What shaders/inspect.glsl can write."""

SEES_THROUGH = 1e9

INSPECT_DEFINES = (
    f"SEES_THROUGH {SEES_THROUGH}",
    *(f"INSPECT_{name.upper()} {index}" for index, name in enumerate(INSPECTED)),
)

WALL_NAMES = ("side wall", "back wall", "floor", "ceiling")

_HEAT = np.array(
    [(0.05, 0.03, 0.2), (0.2, 0.3, 0.75), (0.15, 0.7, 0.55), (0.95, 0.85, 0.2), (0.9, 0.15, 0.1)]
)
_WALL_COLORS = np.array([(0.85, 0.3, 0.25), (0.3, 0.7, 0.35), (0.2, 0.35, 0.8), (0.6, 0.8, 1.0)])


def check_pass(name: str, *, transparent: bool = False) -> Pass:
    if name not in PASSES:
        raise InputError(f'unknown pass "{name}"; {suggestion(name, PASSES)}')
    if transparent and not PASSES[name].picture:
        raise InputError(
            f'the pass "{name}" has no background to leave clear; use color, linear or albedo'
        )
    return PASSES[name]


def encoded(light: np.ndarray) -> np.ndarray:
    """Linear light as sRGB bytes. With alpha it comes premultiplied, and leaves straight."""
    return in_bands(light.shape[0], light.shape[1], lambda rows: _encoded(light[rows]))


def _encoded(light: np.ndarray) -> np.ndarray:
    color, alpha = light[..., :3], light[..., 3:].clip(0, 1)
    if alpha.size:
        color = np.divide(color, alpha, out=np.zeros_like(color), where=alpha > 0)
    return (np.dstack([srgb_from_linear(color), alpha]) * 255 + 0.5).astype(np.uint8)


def preview(name: str, values: np.ndarray) -> np.ndarray:
    """Any pass as sRGB bytes. Black is where it has nothing to say."""
    if PASSES[name].picture:
        return values if values.dtype == np.uint8 else encoded(values)
    per_pixel = values.reshape(*values.shape[:2], -1)
    known = values != 0 if name == "room" else np.isfinite(per_pixel[..., 0])
    pixels = np.zeros((*known.shape, 3), np.uint8)
    filled = [rows for rows in bands(*known.shape) if known[rows].any()]
    if not filled:
        return pixels
    scale = _scale(name, (per_pixel[rows][known[rows]] for rows in filled))
    for rows in filled:
        colors = _colors(name, per_pixel[rows][known[rows]], scale)
        pixels[rows][known[rows]] = np.clip(colors, 0, 1) * 255 + 0.5
    return pixels


def _scale(name: str, parts: Iterable[np.ndarray]) -> np.ndarray:
    """What a pass's colours depend on in the whole picture."""
    if name == "distances":
        return np.median(np.concatenate([part.min(axis=1) for part in parts]))
    extremes = np.concatenate([(part.min(axis=0), part.max(axis=0)) for part in parts])
    return np.array([extremes.min(axis=0), np.ptp(extremes, axis=0)])


def _colors(name: str, values: np.ndarray, scale: np.ndarray) -> np.ndarray:
    match name:
        case "position":
            return _stretched(values, *scale)
        case "depth":
            return 1 - 0.85 * _stretched(values, *scale)
        case "normal":
            return values / 2 + 0.5
        case "room" | "floor":
            keys = values.astype(np.int64).astype(np.uint64)
            mixed = (keys * np.array([1, 7919, 104729], np.uint64)[: keys.shape[1]]).sum(axis=1)
            mixed = (mixed + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
            mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
            return 0.2 + 0.8 * mixed.view(np.uint8).reshape(-1, 8)[:, 5:] / 255
        case "coordinates" | "hit":
            return (values + 1e-3) % 1  # on a wall, rounding must not choose between 0 and 1
        case "step":
            return 0.2 + 0.7 * values
        case "distances":
            return values / (values + 2 * scale + 1e-9)
        case "wall":
            return _WALL_COLORS[values[:, 0].astype(int)]
        case "uv":
            return np.pad(values % 1, ((0, 0), (0, 1)), constant_values=0.25)
    heat = values[:, 0] / (8 if name == "mip" else 120)
    return np.stack([np.interp(heat, np.linspace(0, 1, 5), channel) for channel in _HEAT.T], axis=1)


def _stretched(values: np.ndarray, least: np.ndarray, span: np.ndarray) -> np.ndarray:
    return (values - least) / np.maximum(span, 1e-9)
