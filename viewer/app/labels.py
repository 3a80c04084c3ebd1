"""Keys and rules in plain words."""

from pathlib import Path
from typing import Any

from viewer.scene.schema import Building, Prop, RoomSource, Rule, Scene, Where
from viewer.scene.schema.rule import Range
from viewer.scene.settings import split_key

_KEYS = {
    "also_glass": "Marked as glass",
    "back_wall_fraction": "Back wall's share",
    "blind_drawn": "Drawn",
    "blinds": "Rooms with blinds",
    "block": "Block size",
    "bloom": "Glow",
    "box": "Box size",
    "bundled": "Bundled room",
    "facade": "Style",
    "facade_grid": "Rooms in picture",
    "files": "Cubemap faces",
    "fov": "Field of view",
    "frequency": "Rooms per metre",
    "glass": "Glass materials",
    "glass_color": "Glass tint",
    "height_property": "Height tag",
    "hour": "Time of day",
    "lit": "Lamps on",
    "north": "North points",
    "not_glass": "Marked as not glass",
    "ortho_height": "Flat view's height",
    "panes": "Panes across, up",
    "passes": "Drawn with",
    "relief": "Pier depth",
    "seed": "Shuffle",
    "setback": "Window depth",
    "shift": "Lens shift",
    "shops": "Shop fronts",
    "sky": "Sky picture",
    "street": "Street width",
    "trim": "Cornices, balconies",
    "sun": "Sun direction",
    "target": "Looks at",
    "tiling_back_wall": "Back wall repeats",
    "tiling_floor_ceiling": "Floor repeats",
    "tiling_side_wall": "Side wall repeats",
    "time": "Reached at second",
    "up": "Up axis",
    "upright": "Upright verticals",
    "use": "Used as",
    "variation": "Vary the rooms",
    "wall_normal": "Wall normal map",
    "wall_roughness": "Wall roughness map",
    "wall_texture_size": "Wall texture size",
    "windows": "Windows per room",
}
ROOM_GROUPS = {
    "Homes": {
        "living_nordic": "Living room",
        "living_classic": "Sitting room",
        "living_tv": "TV room",
        "living_loft": "Loft",
        "kitchen": "Kitchen",
        "dining_room": "Dining room",
        "bedroom_double": "Bedroom",
        "bedroom_child": "Child's room",
        "studio_flat": "Studio flat",
        "hotel_room": "Hotel room",
        "empty_flat": "Empty flat",
        "stairwell": "Stairwell",
    },
    "Offices": {
        "office_open": "Office",
        "office_private": "Private office",
        "office_studio": "Design studio",
        "meeting_room": "Meeting room",
        "office_benches": "Open plan",
        "office_cubicles": "Cubicles",
        "office_loft": "Loft office",
        "vacant_floor": "Vacant floor",
    },
    "At the street": {
        "restaurant": "Restaurant",
        "cafe": "Cafe",
        "grocer": "Grocer",
        "pharmacy": "Pharmacy",
        "shop_books": "Bookshop",
        "shop_clothes": "Clothes shop",
        "gym": "Gym",
        "lobby": "Lobby",
    },
}
"""The bundled rooms, as the panel lists them."""
_ROOMS = {name: title for group in ROOM_GROUPS.values() for name, title in group.items()}
_LISTS = {"building": "buildings", "prop": "props", "rule": "rules", "bookmark": "bookmarks"}


def label(key: str) -> str:
    return _KEYS.get(key) or words(key.replace("color", "colour"))


def words(name: str) -> str:
    text = name.replace("_", " ")
    return text[:1].upper() + text[1:]


def changed_keys(keys: list[str], before: Scene, after: Scene) -> str:
    """What a step of undo was about."""
    old, new = ({repr(rule): rule for rule in scene.rule} for scene in (before, after))
    places = {selected((old.get(rule) or new[rule]).where) for rule in old.keys() ^ new.keys()}
    if len(places) == 1:
        return f"the rule for {places.pop()}"
    names = [_LISTS.get(key) or label(split_key(key)[-1]).lower() for key in keys]
    return ", ".join(names[:3]) + (" and more" if names[3:] else "")


def entry_name(entry: Building | Prop) -> str:
    if name := getattr(entry, "name", None):
        return str(name)
    if entry.file:
        return entry.file.name
    box = getattr(entry, "box", None)
    return "Box" + (f" {' x '.join(f'{side:g}' for side in box)} m" if box else "")


def room_title(name: str) -> str:
    return _ROOMS.get(name) or words(name)


def room_name(source: RoomSource) -> str:
    if source.bundled:
        return room_title(source.bundled)
    paths = (value for _, value in source if isinstance(value, Path))
    return next(paths, (source.files or [Path()])[0]).stem


def glass_mark(mark: str | tuple[float, ...]) -> str:
    if isinstance(mark, str):
        return f'Material "{mark}"'
    return f"Patch at {', '.join(f'{part:z.4g}' for part in mark)}"


def selected(where: Where) -> str:
    """As "tower, storey 3, facing south"."""
    parts = [" or ".join(where.building or ())]
    parts += [f"{tag} {_any_of(values)}" for tag, values in (where.tags or {}).items()]
    for name, values in ("storey", where.storeys), ("facing", where.facing), ("glass", where.glass):
        parts += [f"{name} {_any_of(values)}"] if values else []
    if where.at:
        parts.append(f"{where.extent} at {', '.join(f'{part:z.0f}' for part in where.at)}")
    return ", ".join(filter(None, parts)) or "every building"


def effects(rule: Rule) -> str:
    """As "restaurant, lamp on"."""
    parts = [
        rule.material,
        " or ".join(room_name(room).lower() for room in rule.rooms or ()),
        rule.lamp and f"lamp {rule.lamp}",
        rule.lamp_color and "lamp colour",
        {"none": "no blind", "auto": "any blind"}.get(rule.blind or "", rule.blind),
        rule.blind_drawn is not None and f"{rule.blind_drawn:.0%} drawn",
        rule.sign is not None and f'"{rule.sign}"',
        rule.door is not None and ("door" if rule.door else "no door"),
        rule.window is not None and ("window" if rule.window else "no window"),
    ]
    return ", ".join(part for part in parts if isinstance(part, str) and part) or "nothing"


def _any_of(values: tuple[Any, ...]) -> str:
    def text(value: Any) -> str:
        if not isinstance(value, Range):
            return str(value)
        ends = ("from", value.min), ("to", value.max)
        return " ".join(f"{word} {end:g}" for word, end in ends if end is not None)

    return " or ".join(map(text, values))
