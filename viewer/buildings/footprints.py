"""A city as outlines on the ground, before they are raised into buildings."""

from dataclasses import dataclass

import numpy as np

from viewer.buildings.arrays import Rows


@dataclass(frozen=True)
class Footprints(Rows):
    """Valid polygons, and the heights between which they stand."""

    polygon: np.ndarray
    bottom: np.ndarray
    top: np.ndarray
    family: np.ndarray
    use: np.ndarray
    part: np.ndarray
    guessed: np.ndarray  # its file states no height
    feature: np.ndarray  # these two as in shell.BUILDING
    outline: np.ndarray
