"""The furnished rooms that come with the package, and which of them a scene gets unasked."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bundled:
    since: int | None  # the first scene version that deals it; None if it must be asked for
    weight: int = 3  # how often it is dealt, against the others
    signs: tuple[str, ...] = ()  # words that suit a shop's sign


CATALOGUE = {
    "bedroom_child": Bundled(1, weight=2),
    "bedroom_double": Bundled(1),
    "cafe": Bundled(1, signs=("Cafe", "Coffee", "Espresso", "Tea Room", "Bakery")),
    "dining_room": Bundled(2),
    "empty_flat": Bundled(1, weight=1),
    "grocer": Bundled(2, signs=("Grocer", "Market", "Fruit & Veg", "Deli", "Food Store")),
    "gym": Bundled(2, weight=1, signs=("Gym", "Fitness", "Health Club")),
    "hotel_room": Bundled(None),
    "kitchen": Bundled(1),
    "living_classic": Bundled(1),
    "living_loft": Bundled(1),
    "living_nordic": Bundled(1),
    "living_tv": Bundled(2),
    "lobby": Bundled(None),
    "meeting_room": Bundled(1),
    "office_benches": Bundled(2),
    "office_cubicles": Bundled(2),
    "office_loft": Bundled(2),
    "office_open": Bundled(1),
    "office_private": Bundled(1),
    "office_studio": Bundled(1),
    "pharmacy": Bundled(2, weight=2, signs=("Pharmacy", "Chemist", "Drugstore")),
    "restaurant": Bundled(2, signs=("Restaurant", "Bistro", "Trattoria", "Brasserie", "Grill")),
    "shop_books": Bundled(1, signs=("Books", "Bookshop", "Used Books")),
    "shop_clothes": Bundled(1, signs=("Boutique", "Fashion", "Clothes", "Vintage")),
    "stairwell": Bundled(None),
    "studio_flat": Bundled(2),
    "vacant_floor": Bundled(None),
}
"""The order and the weights decide which room a window shows, so a version keeps its own."""
