"""From all the evidence, and what the scene says, to the panes that get rooms."""

from dataclasses import dataclass

import numpy as np

from viewer.buildings.glass.marks import Marks
from viewer.buildings.glass.materials import clear_glass, named_glass
from viewer.buildings.glass.objects import Objects
from viewer.buildings.glass.shapes import (
    Insets,
    are_sheets,
    behind_mullions,
    beside,
    convexity,
    find_insets,
    likely_glass,
    ribbons,
)
from viewer.buildings.glass.sides import (
    behind_another,
    closed_above,
    guards_a_window,
    once_each,
    outdoor_side,
    turned_over,
    under_glass,
)
from viewer.buildings.glass.surface import Patches, Surface
from viewer.buildings.mend.meshes import MAX_LEAN, MAX_STATED_LEAN
from viewer.buildings.report import log


@dataclass(frozen=True)
class Found:
    """Panes face outdoors."""

    by_material: Patches
    by_shape: Patches

    def __bool__(self) -> bool:
        return bool(len(self.by_material) or len(self.by_shape))


def find_panes(surface: Surface, objects: Objects, storey: float) -> Found:
    """Materials are believed, unless shape shows that their names mislead or miss most windows."""
    patches = surface.patches
    owner, rise = objects.label[patches.triangle], np.abs(patches.normal[:, 2])
    built = ~(objects.is_thing | objects.is_ground)[owner]
    upright, plumb = built & (rise < MAX_STATED_LEAN), built & (rise < MAX_LEAN)
    clear, named = clear_glass(surface, owner), named_glass(surface, owner)
    insets = find_insets(surface, plumb & ~clear, objects.base[owner], storey)
    likely, by_color = likely_glass(surface, insets, storey)

    glass = clear | _but_frames(surface, named & upright & ~clear, insets[likely & by_color])
    sheets = are_sheets(surface, glass & upright, storey)
    by_material = _glass_with_rooms(surface, sheets, storey)

    shaped = np.isin(patches.number, insets.patch[likely])
    if by_color:
        shaped |= are_sheets(surface, _mostly_of(patches, shaped, plumb), storey)
    elif len(by_material):
        shaped[:] = False
    elif not shaped.any():
        shaped = behind_mullions(surface, plumb, storey) | ribbons(surface, plumb, storey)
    shaped &= ~glass
    shaped &= patches.area[shaped].sum() > by_material.area.sum()
    if found := Found(by_material, with_rooms(surface, shaped, storey)):
        return found
    return Found(_in_a_mere_front(surface, patches[sheets], storey), found.by_shape)


def _but_frames(surface: Surface, named: np.ndarray, panes: Insets) -> np.ndarray:
    """A ring is no pane, nor is the material that goes round most panes, whatever its name."""
    patches = surface.patches
    solid = np.zeros(len(patches), bool)
    solid[named] = convexity(surface, patches[named]) > 0.55
    around = panes.around[~named[panes.patch]]
    uses = np.bincount(patches.material[around[around >= 0]], minlength=len(surface.names))
    return solid & (uses < max(2 * len(panes), 8))[patches.material]


def _mostly_of(patches: Patches, glass: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The chosen patches of materials that are mostly glass, such as those at a corner."""
    own, whole = (np.bincount(patches.material, patches.area * each) for each in (glass, chosen))
    return chosen & (own > 0.6 * whole)[patches.material]


def _in_a_mere_front(surface: Surface, panes: Patches, storey: float) -> Patches:
    """A stage set is open behind, so its glass is known by the wall all round it."""
    _, around = beside(surface, panes, 0.1 * storey, storey)
    walled = (around >= 0) & (surface.material[around] != panes.material[:, None])
    before = surface.point_on(panes) + panes.front * 0.001 * storey
    return panes[walled.all(axis=1) & surface.tracer.escapes(before, panes.front)]


def with_rooms(surface: Surface, chosen: np.ndarray, storey: float) -> Patches:
    """Those of the chosen patches that have the open air on one side and a room on the other."""
    panes = once_each(surface, surface.patches[chosen])
    side = outdoor_side(surface, panes, storey)
    panes = turned_over(panes, side < 0)[side != 0]
    return panes[closed_above(surface, panes, storey) & ~behind_another(surface, panes, storey)]


def _glass_with_rooms(surface: Surface, chosen: np.ndarray, storey: float) -> Patches:
    panes = with_rooms(surface, chosen, storey)
    return panes[~under_glass(surface, panes, storey) & ~guards_a_window(surface, panes, storey)]


def marked_panes(
    surface: Surface, objects: Objects, marks: Marks, found: Patches, storey: float
) -> Patches:
    """What was found, with what the scene adds and less what it takes away."""
    patches = surface.patches
    upright = np.abs(patches.normal[:, 2]) < MAX_STATED_LEAN
    if (marks.forced & ~upright).any():
        log.warning("also_glass: a patch that is not upright can have no room behind it")
    on_things = objects.is_thing[objects.label[patches.triangle]]
    sheets = are_sheets(surface, marks.named & upright, storey)
    sheets &= ~on_things | on_things[sheets].all()  # a car may share the building's glass
    named = _glass_with_rooms(surface, sheets, storey)
    # Where no glass has a building behind it the model is a mere front, and the scene knows best.
    forced = patches[upright & (marks.forced | (sheets & (len(named) + len(found) == 0)))]
    forced = turned_over(forced, outdoor_side(surface, forced, storey) < 0)
    panes = Patches.join(found, named, forced)
    panes = panes[np.unique(panes.number, return_index=True)[1]]
    return panes[~marks.refused[panes.number]]
