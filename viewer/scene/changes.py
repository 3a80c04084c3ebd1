"""The settings that turn one scene into another, and the merging of two sets of them."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from viewer.scene.schema import Scene
from viewer.scene.settings import join_key, split_key

Settings = dict[str, Any]


def changes(before: Scene, after: Scene) -> Settings:
    """For `with_settings`. A list, such as the rules, counts as one value."""
    names = [
        name for name in Scene.model_fields if getattr(before, name) is not getattr(after, name)
    ]
    return dict(_differences(_stated(before, names), _stated(after, names), ()))


def merged(mine: Mapping[str, Any], base: Scene, theirs: Scene) -> tuple[Settings, list[str]]:
    """My changes to `base` as they apply to `theirs`, and the keys at which theirs win instead."""
    old, new = (_stated(scene, list(Scene.model_fields)) for scene in (base, theirs))
    kept, lost = {}, []
    for key, value in mine.items():
        was, now = _at(old, key), _at(new, key)
        if now in (was, value):
            kept[key] = value
        elif added := _added_tables(was or [], value):
            kept[key] = [*(now or []), *added]
        else:
            lost.append(key)
    return kept, lost


def stated_keys(table: BaseModel) -> dict[str, Any]:
    """What a table sets, as the value of a setting."""
    return table.model_dump(mode="json", exclude_unset=True, exclude_none=True, warnings=False)


def _stated(scene: Scene, names: list[str]) -> dict[str, Any]:
    return scene.model_dump(
        mode="json", include=set(names), exclude_unset=True, exclude_none=True, warnings=False
    )


def _differences(old: Any, new: Any, path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    if old == new:
        return
    # An empty table is as good as none, unless it is a material: its name alone has a meaning.
    if len(path) != 2 or path[0] != "material":
        old = {} if old is None and isinstance(new, dict) else old
        new = {} if new is None and isinstance(old, dict) else new
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield join_key(*path), new
        return
    for name in {**old, **new}:
        yield from _differences(old.get(name), new.get(name), (*path, name))


def _at(stated: dict[str, Any], key: str) -> Any:
    """What a scene states for a key: None if it is left out, and ... if its material is."""
    parts = split_key(key)
    if parts[0] == "material" and parts[2:] and parts[1] not in stated.get("material", {}):
        return ...
    value: Any = stated
    for part in parts:
        value = value.get(part) if isinstance(value, dict) else None
    return value


def _added_tables(old: Any, new: Any) -> list[Any]:
    """The new entries of a list of tables that has only gained some."""
    if not (isinstance(old, list) and isinstance(new, list)):
        return []
    only_gained = [item for item in new if item in old] == old
    return [item for item in new if only_gained and isinstance(item, dict) and item not in old]
