"""What a model's shape says of glass: flat patches let into a wall, that repeat."""

from dataclasses import dataclass

import numpy as np
import shapely

from viewer.arrays import (
    Rows,
    coarse,
    components,
    floor,
    group_max,
    label_count,
    label_rows,
)
from viewer.buildings.glass.surface import UP, Patches, Surface
from viewer.buildings.mend.topology import plain_pairs

# In storeys.
THINNEST = 0.04  # narrower glass is the edge of a sheet, or a glazing bar
SMALLEST, TALLEST, WIDEST = 0.08, 2.5, 12  # of a pane that only its shape tells of
DEEPEST, SHALLOWEST, PROUDEST = 0.25, 0.004, 0.03  # a pane's distance from its wall
BESIDE = 0.012  # so far outside a pane is its frame or wall
THRESHOLD = 0.12  # what starts lower may be a door
LEAST_CURTAIN = 2  # squared: a smaller wall between two bars may be the back of a doorway

CURVE = 0.55  # the most that the normals of two facets of bent glass differ: 32 degrees
CONTRAST = 0.07  # in sRGB


@dataclass(frozen=True)
class Insets(Rows):
    """Patches that a wall or a frame goes round."""

    patch: np.ndarray
    around: np.ndarray  # (N, 4): the patch beside its left, right, top and bottom, or -1
    recessed: np.ndarray
    contrasts: np.ndarray  # it looks unlike them
    raised: np.ndarray  # above the ground, as a door is not


def are_sheets(surface: Surface, chosen: np.ndarray, storey: float) -> np.ndarray:
    """Which of the chosen patches are, or are facets of, something broad enough to look through."""
    mesh, patches = surface.mesh, surface.patches
    one, other = (surface.patch[mesh.edges.triangle[edge]] for edge in plain_pairs(mesh))
    bend = np.linalg.norm(patches.normal[one] - patches.normal[other], axis=1)
    smooth = chosen[one] & chosen[other] & (bend < CURVE)
    sheet = components(len(patches), one[smooth], other[smooth])
    height = group_max(sheet, patches.height, label_count(sheet))
    area, least = np.bincount(sheet, patches.area), THINNEST * storey
    return chosen & ((height > least) & (area > least * height))[sheet]


def convexity(surface: Surface, patches: Patches) -> np.ndarray:
    """Each upright patch's area over that of its convex hull: low for a frame."""
    row = np.full(len(surface.patches), -1)
    row[patches.number] = np.arange(len(patches))
    row = row[surface.patch]
    triangle = np.flatnonzero(row >= 0)
    triangle = triangle[np.argsort(row[triangle], kind="stable")]
    owner = row[triangle]
    along = np.cross(UP, patches.front)
    axes = np.stack([along, np.cross(patches.normal, along)], axis=2)
    flat = (surface.mesh.triangles[triangle] - patches.centre[owner, None]) @ axes[owner]
    outlines = shapely.linestrings(flat.reshape(-1, 2), indices=np.repeat(owner, 3))
    return patches.area / np.maximum(shapely.area(shapely.convex_hull(outlines)), 1e-300)


def find_insets(surface: Surface, chosen: np.ndarray, base: np.ndarray, storey: float) -> Insets:
    """Among the chosen upright patches. `base` is the height of the ground at each patch."""
    patches = surface.patches
    width, height = patches.width / storey, patches.height / storey
    sized = (np.minimum(width, height) > SMALLEST) & (height < TALLEST) & (width < WIDEST)
    panes = patches[chosen & sized & (height < 7 * width) & (width < 30 * height)]

    step, met = beside(surface, panes, BESIDE * storey, storey)
    around = np.where(met >= 0, surface.patch[met], -1)
    raised = panes.bottom > base[panes.number] + THRESHOLD * storey
    unlike = np.abs(patches.color[around] - panes.color[:, None]).max(axis=2) > CONTRAST
    unlike |= patches.material[around] != panes.material[:, None]
    # A large pane may lie deep. So may the back of a loggia, but that looks like its wall.
    proud = (step > SHALLOWEST * storey) & (unlike | (step < DEEPEST * storey))

    def all_round(sides: np.ndarray) -> np.ndarray:
        return sides[:, :3].all(axis=1) & (sides[:, 3] | ~raised)

    recessed, convex = all_round(proud), convexity(surface, panes) > 0.9
    # Panes may be flush with a sash that is set back.
    recessed |= np.isin(around, panes.number[recessed & ~convex]).all(axis=1)
    insets = Insets(panes.number, around, recessed, all_round(unlike), raised)
    return insets[convex & all_round(met >= 0) & (recessed | insets.contrasts)]


def beside(
    surface: Surface, panes: Patches, margin: float, storey: float
) -> tuple[np.ndarray, np.ndarray]:
    """(N, 4) each: what is seen just outside the panes' edges, and how far before them it is."""
    along = np.cross(UP, panes.front)
    edges = [((0, 0.43), -along), ((1, 0.43), along), ((0.43, 1), UP), ((0.43, 0), -UP)]
    points = np.stack([panes.at(*at) + way * margin for at, way in edges], axis=1)
    before = np.clip(0.8 * np.sqrt(panes.area), DEEPEST * storey, 3 * DEEPEST * storey)[:, None]
    front, reach = panes.front[:, None], before + PROUDEST * storey
    distance, met = surface.tracer.cast(points + front * before[..., None], -front, reach)
    return before - distance, met


def behind_mullions(surface: Surface, chosen: np.ndarray, storey: float) -> np.ndarray:
    """Which of the chosen upright patches are curtain walls: glassy, and barred all over."""
    patches = surface.patches
    large = np.minimum(patches.width, patches.height) > 0.6 * storey
    sheets = patches[chosen & large & (_glassiness(patches.color) == 2)]
    spots = [(0.23, 0.29), (0.77, 0.37), (0.47, 0.53), (0.31, 0.79), (0.71, 0.67)]
    start = np.stack([sheets.at(*spot) for spot in spots]) + sheets.front * SHALLOWEST * storey
    along = np.cross(UP, sheets.front)
    _, met = surface.tracer.cast(start, np.stack([along, -along])[:, None], storey)
    unlike = np.abs(patches.color[surface.patch[met]] - sheets.color).max(axis=-1) > CONTRAST
    barred = ((met >= 0) & unlike).mean(axis=(0, 1)) >= 0.8
    broad = sheets.area[barred].sum() > LEAST_CURTAIN * storey**2
    return np.isin(patches.number, sheets.number[barred]) & broad


def ribbons(surface: Surface, chosen: np.ndarray, storey: float) -> np.ndarray:
    """Which of the chosen upright patches are glassy bands, at several heights, in a wall."""
    patches = surface.patches
    banded = (patches.height > 0.25 * storey) & (patches.height < 0.85 * storey)
    bands = patches[chosen & banded & (_glassiness(patches.color) == 2)]
    met = beside(surface, bands, BESIDE * storey, storey)[1][:, 2:]
    bands = bands[((met >= 0) & (_glassiness(patches.color)[surface.patch[met]] < 2)).all(axis=1)]
    several = len(bands) and np.ptp(bands.bottom) > 0.7 * storey
    return np.isin(patches.number, bands.number) & bool(several)


def likely_glass(surface: Surface, insets: Insets, storey: float) -> tuple[np.ndarray, bool]:
    """Which insets are panes, and whether their colour bears that out."""
    panes = surface.patches[insets.patch]
    size = label_rows(*(coarse(side, 0.017 * storey) for side in (panes.width, panes.height)))
    glass = _by_color(panes, insets, size, storey)
    by_color = bool(glass.any())
    glass = glass if by_color else _by_repeats(panes, insets, size)
    # What is rare, and has no wall round its frame, is on an air conditioner or a bin.
    rare = np.flatnonzero(glass & (np.bincount(size)[size] < 3))
    glass[rare] = (beside(surface, panes[rare], 0.25 * storey, storey)[1] >= 0).sum(axis=1) > 1
    return glass, by_color and bool(glass.any())


def _by_color(panes: Patches, insets: Insets, size: np.ndarray, storey: float) -> np.ndarray:
    """The commonest look that is unlike its wall, by the best evidence that there is."""
    glassiness, copies = _glassiness(panes.color) * insets.contrasts, np.bincount(size)[size]
    # A window that is only painted on must be no mere stripe, and of a colour that glass has.
    painted = (glassiness == 2) & (np.minimum(panes.width, panes.height) > 2 * SMALLEST * storey)
    possible = (insets.recessed | painted) & insets.raised & insets.contrasts
    for evidence, least in (
        (possible & (glassiness == 2), 2),
        (possible & (glassiness > 0), 2),
        (possible, 3),
        (insets.recessed & (glassiness == 2), 3),
    ):
        alike = _commonest_look(panes, evidence)
        if np.count_nonzero(alike & evidence) >= least:
            share = panes.area / np.median(panes.area[alike & evidence])
            # What is much smaller than the windows, and not set back, is a brick or a tile.
            repeated = (copies > 2) & (insets.recessed | (share > 0.25))
            tinted = possible & (glassiness == 2) & (repeated | ((share > 1) & insets.recessed))
            glass = (alike & insets.contrasts) | tinted
            # Some windows may be lit, or have their blinds down.
            return glass | (np.isin(size, size[glass]) & possible)
    return np.zeros(len(panes), bool)


def _by_repeats(panes: Patches, insets: Insets, size: np.ndarray) -> np.ndarray:
    """In a model that is all alike: its recesses but for doors, if some size of them repeats."""
    repeats = np.bincount(size, insets.recessed & insets.raised)[size]
    enough = repeats.max(initial=0) > 2 or np.count_nonzero(repeats == 2) > 3
    door = ~insets.raised & (panes.width < panes.height) & (np.bincount(size)[size] < 4)
    return insets.recessed & ~door & enough


def _glassiness(color: np.ndarray) -> np.ndarray:
    """2 for the dark and the blue that modellers give glass, 1 for other greys, or else 0."""
    red, green, blue = color.T
    brightest, chroma = color.max(axis=1), np.ptp(color, axis=1)
    blue_ish = (blue > red + 0.07) & (green > red - 0.02) & (blue > green - 0.06)
    return np.select([blue_ish | (brightest < 0.5) & (chroma < 0.09), chroma < 0.09], [2, 1])


def _commonest_look(panes: Patches, evidence: np.ndarray) -> np.ndarray:
    """The panes that look like most of those with evidence."""
    if not evidence.any():
        return evidence
    look = label_rows(panes.material, *floor(panes.color * 5).T)
    best = np.bincount(look, np.sqrt(panes.area) * evidence).argmax()
    leader = np.flatnonzero((look == best) & evidence)[0]
    difference = panes.color - panes.color[leader]
    # A palette's swatch is often a gradient: its hue holds where its lightness does not.
    alike = (np.ptp(difference, axis=1) < 0.06) & (np.abs(difference.mean(axis=1)) < 0.2)
    return alike & (panes.material == panes.material[leader])
