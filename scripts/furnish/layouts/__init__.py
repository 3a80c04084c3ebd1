"""Every bundled room: its name, its use, and the function that furnishes it."""

import zlib
from collections.abc import Callable

import numpy as np

from viewer.scene.schema import Use

from ..colours import Random
from ..room import Room
from . import bedrooms, eateries, flats, floors, living, offices, shops

LAYOUTS: dict[str, tuple[Use, Callable[[Random], Room]]] = {
    "living_nordic": ("home", living.nordic),
    "living_classic": ("home", living.classic),
    "living_loft": ("home", living.loft),
    "living_tv": ("home", living.with_television),
    "dining_room": ("home", living.dining),
    "bedroom_double": ("home", bedrooms.double),
    "bedroom_child": ("home", bedrooms.child),
    "kitchen": ("home", flats.family_kitchen),
    "empty_flat": ("home", flats.empty),
    "studio_flat": ("home", flats.studio),
    "hotel_room": ("home", bedrooms.hotel),
    "stairwell": ("home", flats.stairwell),
    "office_open": ("office", offices.shared),
    "office_studio": ("office", offices.studio),
    "office_private": ("office", offices.private),
    "meeting_room": ("office", offices.meeting),
    "shop_books": ("shop", shops.bookshop),
    "shop_clothes": ("shop", shops.boutique),
    "cafe": ("shop", eateries.cafe),
    "grocer": ("shop", shops.grocer),
    "pharmacy": ("shop", shops.pharmacy),
    "restaurant": ("shop", eateries.restaurant),
    "gym": ("shop", shops.gym),
    "lobby": ("office", floors.lobby),
    "office_benches": ("office", floors.benches),
    "office_cubicles": ("office", floors.cubicles),
    "office_loft": ("office", floors.loft),
    "vacant_floor": ("office", floors.vacant),
}


def furnish(name: str) -> Room:
    """Each room has its own seed, so a change to one leaves the others as they were."""
    _, layout = LAYOUTS[name]
    return layout(np.random.default_rng(zlib.crc32(name.encode())))
