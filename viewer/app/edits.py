"""Edits of a scene's lists, each as the settings that make it. No window in here."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from viewer.buildings.glass.picking import Picked
from viewer.errors import InputError
from viewer.scene.changes import Settings, stated_keys
from viewer.scene.load import with_settings
from viewer.scene.schema import Scene, Where
from viewer.scene.settings import join_key
from viewer.scene.values import word

_WHITE = "#f4f3ef"
NEW_MATERIALS: dict[str, dict[str, Any]] = {
    "white": {
        "facade": "plaster",
        "panes": [1, 1],
        **{f"{part}_color": _WHITE for part in ("wall", "trim", "frame", "roof")},
    },
    **{style: {"facade": style} for style in ("brick", "stone", "concrete", "glass", "plaster")},
}


def with_new_rule(scene: Scene, where: Where, keys: Mapping[str, Any]) -> Settings:
    """Later rules win, so it goes after the wider ones, where it shows, but before the narrower:
    directing a storey must not undo the work on one of its windows."""
    if not (keys := _without_none(keys)):
        return {}
    rules = tables(scene, "rule")
    wider = (at + 1 for at, rule in enumerate(scene.rule) if _width(rule.where) >= _width(where))
    rules.insert(max(wider, default=0), {"where": stated_keys(where), **keys})
    return {"rule": rules}


def with_changed_rule(
    scene: Scene, index: int, keys: Mapping[str, Any], overlaps: Callable[[Where], bool]
) -> Settings:
    """It moves past any rule, as wide or wider, that would hide the change. Emptied, it goes."""
    rules, width = tables(scene, "rule"), _width(scene.rule[index].where)
    rule = _without_none({**rules[index], **keys})
    if not rule.keys() - {"where"}:
        return removed(scene, "rule", index)
    later = range(len(rules) - 1, index, -1)
    rivals = (at for at in later if keys.keys() & rule.keys() & rules[at].keys())
    rivals = (at for at in rivals if _width(scene.rule[at].where) >= width)
    to = next((at for at in rivals if overlaps(scene.rule[at].where)), index)
    del rules[index]
    rules.insert(to, rule)
    return {"rule": rules}


def with_glass_toggled(scene: Scene, index: int, picked: Picked, *, by_material: bool) -> Settings:
    """A second click takes a mark away again, where that is enough to turn the glass back."""
    building = scene.building[index]
    mark = picked.material if by_material else picked.point
    keys = {
        key: [each for each in getattr(building, key) if word(each) != word(mark)]
        for key in ("also_glass", "not_glass")
    }
    was_marked = sum(map(len, keys.values())) < len(building.also_glass + building.not_glass)
    names = [*keys["also_glass"], *(building.glass or ())] if picked.is_glass else keys["not_glass"]
    if not was_marked or word(picked.material) in map(word, names):
        keys["not_glass" if picked.is_glass else "also_glass"].append(mark)
    return changed(scene, "building", index, {key: marks or None for key, marks in keys.items()})


def with_new_material(scene: Scene, kind: str) -> tuple[str, Settings]:
    """One of NEW_MATERIALS under a name that is free, for a rule to name in the same edit."""
    taken, name, number = set(map(word, scene.material)), kind, 1
    while name in taken:
        number += 1
        name = f"{kind}_{number}"
    return name, {join_key("material", name): NEW_MATERIALS[kind]}


def added(scene: Scene, name: str, table: dict[str, Any]) -> Settings:
    return {name: [*tables(scene, name), table]}


def removed(scene: Scene, name: str, index: int) -> Settings:
    entries = tables(scene, name)
    del entries[index]
    return {name: entries or None}


def moved(scene: Scene, name: str, index: int, to: int) -> Settings:
    entries = tables(scene, name)
    entries.insert(to, entries.pop(index))
    return {name: entries}


def changed(scene: Scene, name: str, index: int, keys: Mapping[str, Any]) -> Settings:
    entries = tables(scene, name)
    entries[index] = _without_none({**entries[index], **keys})
    return {name: entries}


def tables(scene: Scene, name: str) -> list[dict[str, Any]]:
    return [stated_keys(entry) for entry in getattr(scene, name)]


def keeping_materials(scene: Scene, settings: Settings) -> Settings:
    """The settings, and what it takes for the buildings that name no material to keep theirs.

    Theirs is the one that no rule names, so naming it in a rule, or dropping the last rule that
    names another, would change them all.
    """
    bare = [building for building in scene.building if building.material is None]
    if (
        not bare
        or "rule" not in settings
        or _named(settings["rule"] or []) == _named(tables(scene, "rule"))
    ):
        return settings
    usual = scene.material_name(bare[0])
    try:
        if with_settings(scene, settings).material_name(bare[0]) == usual:
            return settings
    except InputError:
        pass  # "needs a material". Any other fault is met again when the edit is made
    if usual not in scene.material:
        return {**settings, join_key("material", usual): {}}
    return {
        **settings,
        "building": [{"material": usual} | each for each in tables(scene, "building")],
    }


def _without_none(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value is not None}


def _named(rules: Sequence[dict[str, Any]]) -> set[str]:
    return {rule["material"] for rule in rules if "material" in rule}


def _width(where: Where) -> int:
    """From 0 for a window, through storey, wall and building, to 4 for many buildings."""
    extent = where.extent if where.at else None
    narrowest_first = [
        extent == "window",
        extent == "storey" or bool(where.storeys),
        extent == "wall" or bool(where.facing or where.glass),
        extent == "building" or bool(where.building),
        True,
    ]
    return narrowest_first.index(True)
