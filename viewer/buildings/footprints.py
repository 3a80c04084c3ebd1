"""A city as outlines on the ground, before they are raised into buildings."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import Rows

FORM = np.dtype(
    [
        ("shape", "u1"),  # of its roof: a roofs.shapes.Shape
        ("rise", "f8"),  # from the eaves to the roof's top
        ("downhill", "c16"),  # unit, across a single ridge; 0 lets the roof follow every wing
        ("storey", "f8"),  # the height of its stated levels, or 0
        ("ceiling", "f8"),  # Z of the top of those
        ("windowless", "?"),
        ("lancets", "?"),  # has the windows of a church
    ]
)
"""What tags add to a prism. All zeros is a flat roof, with as many storeys as fit."""


@dataclass(frozen=True)
class Footprints(Rows):
    """Valid polygons, and the heights between which they stand."""

    polygon: np.ndarray
    bottom: np.ndarray
    top: np.ndarray  # of its walls
    family: np.ndarray
    use: np.ndarray
    part: np.ndarray
    guessed: np.ndarray  # its file states no height
    feature: np.ndarray  # these two as in shell.BUILDING
    outline: np.ndarray
    form: np.ndarray  # of FORM
