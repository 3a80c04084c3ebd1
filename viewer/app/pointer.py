"""Editing by pointing: the selection, kept up with the scene, and the rule that directs it."""

import functools
from collections.abc import Callable
from enum import Enum
from typing import Any

import numpy as np

from viewer.app import edits
from viewer.app.picking import Entry, Hit, placed_entries
from viewer.app.selection import (
    Selection,
    description,
    outline,
    overlaps,
    select_around,
    select_entry,
    select_hit,
)
from viewer.buildings.glass.picking import pick_glass
from viewer.errors import InputError
from viewer.scene.changes import Settings
from viewer.scene.schema import Rule, Where
from viewer.world.world import World


class Tool(Enum):
    """What a click does."""

    SELECT = "Select"
    PATCH = "Glass by patch"
    MATERIAL = "Glass by material"


class Pointer:
    def __init__(self, world: World, edit: Callable[[Settings], None]) -> None:
        self._world, self._edit = world, edit
        self.tool = Tool.SELECT
        self.clear()

    def clear(self) -> None:
        self._set(None)

    def click(self, hit: Hit | None) -> None:
        if self.tool == Tool.SELECT:
            self._set(select_hit(self._world, hit) if hit else None)
        elif hit:
            self.clear()
            self._toggle_glass(hit)

    def select(self, entry: Entry, name: str | None = None) -> None:
        """`name` is that of one building in a city's file."""
        self.tool = Tool.SELECT
        named = Selection(entry, Where(building=(name,))) if name else None
        self._set(named or select_entry(self._world, entry))

    def widen(self, extent: str) -> None:
        if (now := self.selection) and now.point:
            self._set(select_around(self._world, now.entry, now.point, extent) or now)

    def follow(self, world: World) -> None:
        """Take up a changed scene, in which the selected entry may have moved or gone."""
        before, self._world, now = self._world.scene, world, self.selection
        if not self.has_models:
            self.tool = Tool.SELECT
        if now is None:
            return
        name, index = now.entry
        old, new = getattr(before, name), getattr(world.scene, name)
        if name == "rule":
            self._set(now)
        elif len(old) != len(new):
            self.clear()
        else:
            self._set(now if old[index] == new[index] else select_entry(world, now.entry))

    @property
    def has_models(self) -> bool:
        fitted = self._world.fitted
        return any(placed.shell.glazing for placed in (fitted.buildings if fitted else ()))

    @property
    def listed(self) -> Entry | None:
        """The line of the Scene tab that is lit."""
        if not self.selection or self.selection.entry[0] != "rule":
            return self.selection.entry if self.selection else None
        return None if self.rule_index is None else ("rule", self.rule_index)

    @property
    def rule(self) -> Rule:
        return Rule() if self.rule_index is None else self._world.scene.rule[self.rule_index]

    @property
    def material(self) -> str | None:
        """That of the selected building's own table."""
        scene, (name, index) = self._world.scene, self.listed or ("", 0)
        return scene.material_name(scene.building[index]) if name == "building" else None

    def directed(self, **keys: Any) -> Settings:
        """What gives the selection's rule these keys. None takes a key out."""
        scene, where = self._world.scene, self.selection.where if self.selection else None
        if where is None:
            return {}
        if self.rule_index is None:
            return edits.with_new_rule(scene, where, keys)
        overlapping = functools.partial(overlaps, self._world, where, self.outline)
        return edits.with_changed_rule(scene, self.rule_index, keys, overlapping)

    def direct(self, **keys: Any) -> None:
        self._edit(self.directed(**keys))

    def _toggle_glass(self, hit: Hit) -> None:
        placed, by_material = placed_entries(self._world).get(hit.entry), self.tool == Tool.MATERIAL
        if not (picked := pick_glass(placed, hit.point) if placed else None):
            raise InputError("Only a building from a model has glass to mark")
        if by_material and not picked.material:
            raise InputError("This material has no name; mark its glass by patch")
        scene, index = self._world.scene, hit.entry[1]
        self._edit(edits.with_glass_toggled(scene, index, picked, by_material=by_material))

    def _set(self, selection: Selection | None) -> None:
        world, self.selection = self._world, selection
        self.outline = outline(world, selection) if selection else np.zeros((0, 2, 3))
        self.description = description(world, selection) if selection else ("", "")
        self.rule_index: int | None = None
        if selection:
            own = [at for at, rule in enumerate(world.scene.rule) if rule.where == selection.where]
            chosen = [at for at in own if ("rule", at) == selection.entry]
            self.rule_index = max(chosen or own, default=None)
