"""Every bundled room: its name, its use, and the function that furnishes it."""

import zlib
from collections.abc import Callable

import numpy as np

from viewer.scene.schema import Use

from ..colours import Random
from ..room import Room
from . import bedrooms, flats, living, offices, shops

LAYOUTS: dict[str, tuple[Use, Callable[[Random], Room]]] = {
    "living_nordic": ("home", living.nordic),
    "living_classic": ("home", living.classic),
    "living_loft": ("home", living.loft),
    "bedroom_double": ("home", bedrooms.double),
    "bedroom_child": ("home", bedrooms.child),
    "kitchen": ("home", flats.family_kitchen),
    "empty_flat": ("home", flats.empty),
    "office_open": ("office", offices.open_plan),
    "office_studio": ("office", offices.studio),
    "office_private": ("office", offices.private),
    "meeting_room": ("office", offices.meeting),
    "shop_books": ("shop", shops.bookshop),
    "shop_clothes": ("shop", shops.boutique),
    "cafe": ("shop", shops.cafe),
}


def furnish(name: str) -> Room:
    """Each room has its own seed, so a change to one leaves the others as they were."""
    _, layout = LAYOUTS[name]
    return layout(np.random.default_rng(zlib.crc32(name.encode())))
