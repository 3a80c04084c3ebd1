"""Where a site has space for trim. It holds whatever the materials and rules say."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from viewer.arrays import area_vectors, group_max, group_min, label_count
from viewer.buildings.plane import plan
from viewer.buildings.shell import Kind
from viewer.world.hashing import hash32
from viewer.world.mesh import along_hilbert_curve
from viewer.world.placing import Placed
from viewer.world.site import Site
from viewer.world.trim import plots
from viewer.world.trim.edges import Edges, Runs, outline, runs_along
from viewer.world.trim.plots import Plots
from viewer.world.trim.solids import Solids

MAX_ROOF_QUADS = 130_000  # about, for all the buildings together

_BATCH_QUADS = 10_000
_QUADS_OF_FACE, _QUADS_OF_BUILDING = 7, 36
_FOCUS_STEP = 250.0  # metres that the camera may move before other buildings get the trim
_SMALLEST_ROOF, _NARROWEST_ROOF, _LOWEST_ROOF = 14.0, 0.8, 2.0  # area, mean width and height


@dataclass(frozen=True, eq=False)
class Survey:
    site: Site
    rank: np.ndarray  # these four of each building: the lowest are the last to lose their trim
    batch: np.ndarray  # neighbours share one. It is -1 with no trim
    seed: np.ndarray  # shared by the parts of a whole
    height: np.ndarray  # above the foot of its whole
    area: np.ndarray  # of each face, in plan
    solids: Solids
    runs: Runs
    plant_rooms: Plots
    plant: Plots
    chimneys: Plots


def focus_of(site: Site, eye: Sequence[float] | None) -> complex:
    """The place around which a site that is over the budget gets its trim."""
    if eye is None or _costs(site).sum() <= MAX_ROOF_QUADS:
        return 0j
    return complex(np.round(plan(np.array(eye) - site.origin) / _FOCUS_STEP) * _FOCUS_STEP)


def survey_roofs(site: Site, others: Sequence[Placed], focus: complex) -> Survey:
    """`others` are the grid buildings."""
    faces, building, count = site.faces, site.building_of_face, len(site.entry)
    triangles = site.mesh.vertices["position"].reshape(-1, 3, 3)
    face = site.mesh.vertices["face"][::3].astype(int)
    heights = site.mesh.vertices["position"][:, 2]
    base, top = (each(building[face].repeat(3), heights, count) for each in (group_min, group_max))
    foot = group_min(site.whole, base, label_count(site.whole))[site.whole]
    first = group_min(site.whole[building], np.arange(len(faces)), label_count(site.whole))
    first = first.clip(0, len(faces) - 1).astype(int)[site.whole]
    rank, batch = _rationed(site, faces["origin"][first], top - foot, focus)

    chosen = batch[building[face]] >= 0
    solids, owner = _solids(site, others, triangles, face, chosen, base)
    triangles, face = triangles[chosen].astype(float), face[chosen]
    is_roof = (faces["kind"] == Kind.ROOF) & (faces["normal"][:, 2] > 0.1)
    start, end, roof, wall = outline(triangles, face, is_roof, building)
    edges = Edges(start, end, building[roof], roof, wall, faces["normal"][roof].astype(float))

    # The tops of a model's own parapets, ledges and steps are left as they are.
    area = np.bincount(face, area_vectors(triangles)[:, 2], len(faces))
    rim = np.bincount(roof, edges.length, len(faces))
    height = group_max(face, triangles[:, 0, 2], len(faces)) - foot[building]
    is_roof &= (area > _SMALLEST_ROOF) | ~plots.is_flat(faces)
    is_roof &= (2 * area > _NARROWEST_ROOF * rim) & (height > _LOWEST_ROOF)

    rims = Solids(np.stack([start, end, end], axis=1), np.minimum(start[:, 2], end[:, 2]))
    flat, pitched = ((is_roof & (plots.is_flat(faces) == kind))[face] for kind in (True, False))
    found = (
        *plots.flat_plots(triangles[flat], face[flat], faces, edges, height),
        plots.chimney_plots(triangles[pitched], face[pitched], faces),
    )
    rooms, plant, chimneys = (plots.clear_of(each, solids, rims) for each in found)
    return Survey(
        site=site,
        rank=rank,
        batch=batch,
        seed=hash32(7, faces["seed"][first]),
        height=top - foot,
        area=area,
        solids=solids,
        runs=runs_along(edges[is_roof[roof]], solids, owner, np.append(site.whole, -1)),
        plant_rooms=rooms,
        plant=plots.apart_from(plant, rooms, len(faces)),
        chimneys=chimneys,
    )


def _costs(site: Site) -> np.ndarray:
    """About how many quads each building's roof takes. One that can have no trim takes none."""
    building, count = site.building_of_face, len(site.entry)
    generated = [each.turn[2, 2] > 0.9999 and not each.shell.painted for each in site.placed]
    glazed = np.bincount(building[site.faces["kind"] == Kind.PANE], minlength=count) > 0
    cost = _QUADS_OF_BUILDING + _QUADS_OF_FACE * np.bincount(building, minlength=count)
    return cost * (np.array(generated)[site.entry] & ~glazed & (cost < MAX_ROOF_QUADS / 2))


def _rationed(
    site: Site, places: np.ndarray, height: np.ndarray, focus: complex
) -> tuple[np.ndarray, np.ndarray]:
    """Each building's rank and batch. Those that look tallest from the focus come first."""
    cost, wholes = _costs(site), label_count(site.whole)
    tallest = group_max(site.whole, height, wholes)[site.whole].clip(1)
    order = np.lexsort((site.whole, (abs(plan(places) - focus) + 50) / np.sqrt(tallest)))
    rank, batch = np.argsort(order), np.full(len(order), -1)
    chosen = order[(np.cumsum(cost[order]) <= MAX_ROOF_QUADS) & (cost[order] > 0)]
    if len(chosen):
        chosen = chosen[np.argsort(along_hilbert_curve(places[chosen, :2]), kind="stable")]
        batch[chosen] = np.cumsum(cost[chosen]) // _BATCH_QUADS
    return rank, batch


def _solids(
    site: Site,
    others: Sequence[Placed],
    triangles: np.ndarray,
    face: np.ndarray,
    chosen: np.ndarray,
    base: np.ndarray,
) -> tuple[Solids, np.ndarray]:
    """Those that may be near the chosen triangles; and each one's building, or -1."""
    upward = np.flatnonzero(site.faces["normal"][face, 2] > 0.02)
    owner = site.building_of_face[face[upward]]
    tops, bases = [triangles[upward]], [base[owner]]
    modelled = [(each, each.shell.triangles) for each in others]
    modelled += [(each, part.triangles) for each in site.placed for part in each.shell.painted]
    for placed, own in modelled:
        points = placed.to_scene(own) - site.origin
        tops.append(points[area_vectors(points)[:, 2] > 1e-3])
        bases.append(np.full(len(tops[-1]), placed.bounds[0, 2] - site.origin[2]))
    points, floors = np.concatenate(tops), np.concatenate(bases)
    owner = np.pad(owner, (0, len(points) - len(owner)), constant_values=-1)
    near = np.ones(len(points), bool)
    for axis in range(2):
        a, b, c = points[..., axis].T
        span = triangles[chosen, :, axis]
        near &= np.maximum(np.maximum(a, b), c) > span.min(initial=np.inf) - plots.TALLEST
        near &= np.minimum(np.minimum(a, b), c) < span.max(initial=-np.inf) + plots.TALLEST
    return Solids(points[near].astype(float), floors[near]), owner[near]
