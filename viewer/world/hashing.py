"""The shaders' hashes, for arrays. See shaders/interior/hash.glsl."""

import numpy as np


def hash32(index: np.ndarray | int, seed: np.ndarray | int | None = None) -> np.ndarray:
    x = np.atleast_1d(index).astype(np.uint32)
    if seed is not None:
        x = hash32(x) ^ np.asarray(seed).astype(np.uint32)
    x = (x ^ x >> 16) * np.uint32(0x7FEB352D)
    x = (x ^ x >> 15) * np.uint32(0x846CA68B)
    return x ^ x >> 16


def chances(bits: np.ndarray) -> np.ndarray:
    """(..., 4) numbers from 0 up to 1."""
    return (bits[..., None] >> np.arange(0, 32, 8, dtype=np.uint32) & 255) / 256


def choice(bits: np.ndarray, count: np.ndarray | int) -> np.ndarray:
    """From 0 to count - 1."""
    return (bits >> 16).astype(np.int64) * count >> 16
