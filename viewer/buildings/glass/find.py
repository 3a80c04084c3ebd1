"""From all the evidence, and what the scene says, to the panes that get rooms."""

from dataclasses import dataclass

import numpy as np

from viewer.buildings.glass.marks import Marks
from viewer.buildings.glass.materials import clear_glass, named_glass
from viewer.buildings.glass.objects import Objects
from viewer.buildings.glass.shapes import are_sheets, convexity, find_insets, likely_glass
from viewer.buildings.glass.sides import closed_above, outdoor_side, turned_over
from viewer.buildings.glass.surface import Patches, Surface
from viewer.buildings.mend.meshes import MAX_LEAN, MAX_STATED_LEAN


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
    clear, named = clear_glass(surface), named_glass(surface, built)
    insets = find_insets(surface, built & (rise < MAX_LEAN) & ~clear, objects.base[owner], storey)
    likely, by_color = likely_glass(patches, insets, storey)
    insets = insets[likely]

    upright = built & (rise < MAX_STATED_LEAN)
    suspects = patches[named & upright & ~clear]
    named[suspects.number[convexity(surface, suspects) < 0.55]] = False  # frames
    if by_color:  # what goes round most of the panes is a wall or a frame, whatever its name
        others = insets.around[~named[insets.patch]]
        uses = np.bincount(patches.material[others[others >= 0]], minlength=len(surface.names))
        named &= (uses < max(2 * len(insets), 8))[patches.material]
    glass = clear | named
    by_material = with_rooms(surface, are_sheets(surface, glass & upright, storey), storey)

    shaped = np.isin(patches.number, insets.patch) & ~glass
    enough = patches.area[shaped].sum() > by_material.area.sum()
    shaped &= enough and (by_color or not len(by_material))
    return Found(by_material, with_rooms(surface, shaped, storey))


def with_rooms(surface: Surface, chosen: np.ndarray, storey: float) -> Patches:
    """Those of the chosen patches that have the open air on one side and a room on the other."""
    panes = surface.patches[chosen]
    side = outdoor_side(surface, panes, storey)
    panes = turned_over(panes, side < 0)[side != 0]
    return panes[closed_above(surface, panes, storey)]


def marked_panes(surface: Surface, marks: Marks, found: Patches, storey: float) -> Patches:
    """What was found, with what the scene adds and less what it takes away."""
    patches = surface.patches
    upright = np.abs(patches.normal[:, 2]) < MAX_STATED_LEAN
    sheets = are_sheets(surface, marks.named & upright, storey)
    named = with_rooms(surface, sheets, storey)
    # Where no glass has a building behind it the model is a mere front, and the scene knows best.
    forced = patches[upright & (marks.forced | (sheets & (len(named) + len(found) == 0)))]
    forced = turned_over(forced, outdoor_side(surface, forced, storey) < 0)
    panes = Patches.join(found, named, forced)
    panes = panes[np.unique(panes.number, return_index=True)[1]]
    return panes[~marks.refused[panes.number]]
