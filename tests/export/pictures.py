"""Comparing what an engine shows with what the viewer does."""

import numpy as np

import viewer


def mean_error(picture, expected, where=...):
    """In levels of 255, over the whole of two (H, W, 3) pictures or an (H, W) mask."""
    assert picture.shape == expected.shape
    errors = abs(picture.astype(int) - expected)[where]
    assert errors.size, "the mask is empty"
    return float(errors.mean())


def snapshot(scene, like):
    """The viewer's picture of a scene, at the size of another picture."""
    return viewer.render_scene(scene, size=like.shape[1::-1])


def on_buildings(scene, like):
    """(H, W) bool: where a pixel and all its neighbours show a building."""
    depth = viewer.render_scene(scene, size=like.shape[1::-1], pass_name="depth")
    shown = np.pad(np.isfinite(depth) & (depth > 0), 1, mode="edge")
    return np.lib.stride_tricks.sliding_window_view(shown, (3, 3)).all(axis=(2, 3))
