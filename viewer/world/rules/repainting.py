"""A model that keeps its own look, in the one colour of a rule's material."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from viewer.cache import Cache
from viewer.images import linear_from_srgb
from viewer.models.model import ModelMaterial, Painted
from viewer.scene.schema import Material, Scene
from viewer.world.placing import Placed
from viewer.world.rules.selection import Filter, select
from viewer.world.site import Site


def repainted(
    site: Site, scene: Scene, materials: Sequence[Material | None], cache: Cache
) -> tuple[Placed, ...]:
    """The site's entries. `materials` has each rule's. A model's triangles belong to no wall or
    storey, so only a rule that takes all of its buildings whole can paint them."""
    entries = list(site.placed)
    counts = np.bincount(site.entry, minlength=len(entries))
    models = (counts > 0) & np.array([bool(each.shell.painted) for each in entries], bool)
    for rule, material in reversed(list(zip(scene.rule, materials, strict=True))):
        if material is None or not models.any():
            continue
        buildings, rest = select(site, rule.where, scene.light.north)
        taken = np.bincount(site.entry[buildings], minlength=len(entries)) == counts
        taken &= models & (rest == Filter())
        models &= ~taken
        if (color := material.wall_color) is not None:
            for entry in np.flatnonzero(taken):
                own = entries[entry]
                entries[entry] = cache.get(("repainted", own, color), partial(_in, color, own))
    return tuple(entries)


def _in(color: tuple[float, float, float], placed: Placed) -> Placed:
    base_color = (*linear_from_srgb(np.array(color)).tolist(), 1.0)

    def coated(part: Painted) -> Painted:
        own = part.material
        if own.alpha_mode != "opaque" or own.transmission:  # a balustrade or a cut-out railing
            return part
        coat = ModelMaterial(own.name, base_color, double_sided=own.double_sided)
        return replace(part, material=coat, colors=np.ones_like(part.colors))

    parts = tuple(map(coated, placed.shell.painted))
    return replace(placed, shell=replace(placed.shell, painted=parts))
