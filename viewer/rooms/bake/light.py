"""Daylight and lamp light on every texel, with soft shadows and many bounces.

Each probe casts its rays once and remembers the probe that each one landed on. A bounce is then
one product with that sparse matrix.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from viewer.progress import note
from viewer.rooms.bake import sources
from viewer.rooms.bake.atlas import Atlas
from viewer.rooms.bake.mesh import ColouredMesh, blend, dot, lattice
from viewer.rooms.bake.probes import WALL_TEXELS, Points, gathering, texel_points, thin_out
from viewer.rooms.bake.punctual import Bulbs, bulb_light
from viewer.rooms.bake.rays import (
    FRONT,
    INWARD,
    Tracer,
    cosine_directions,
    distance_to_side,
    leave_box,
    on_wall,
    shifted,
)
from viewer.rooms.bake.shadows import Filters, Shadows
from viewer.rooms.bake.shell import ON_PLANE, Shell
from viewer.rooms.bake.visibility import Sight
from viewer.rooms.room import ATLAS_SIZE, WALL_LIGHT_SIZE

_BOUNCES = 12
_MOST_ALBEDO = 0.9  # no paint reflects more, and a pure white room would never settle
_BURIED = 0.25  # a probe with this share of its rays inside things is inside one itself
_SMOOTHING = 4  # passes of the filter over bounced light; direct light gets one
_RAYS_AT_ONCE = 100_000  # keeps the working arrays in the processor's cache


@dataclass(frozen=True)
class Effort:
    probes: int
    bounce_rays: int
    shadow_rays: int


@dataclass(frozen=True)
class Stage:
    """Everything that light meets."""

    shell: Shell
    furniture: ColouredMesh  # seen or not
    sight: Sight
    atlas: Atlas  # of the furniture that is seen
    albedo: np.ndarray  # (N, 3) of the walls' light texels, then the atlas's
    filters: Filters
    bulbs: Bulbs | None


def bake_light(
    stage: Stage, effort: Effort, random: np.random.Generator, advance: Callable[[float], object]
) -> tuple[np.ndarray, np.ndarray]:
    """(N, 6) daylight and lamp light of each texel, and whether it is open wall, floor or ceiling.

    `advance` is told each share of the work as it is done.
    """
    size = stage.shell.size
    texels = texel_points(stage.furniture[stage.sight.seen], stage.atlas, size)
    probes, probe_of, spacing = thin_out(texels, effort.probes)
    tracer = Tracer(stage.furniture.corners)

    def batches(rays: int, share: float) -> Iterator[Points]:
        step = _RAYS_AT_ONCE // rays
        for start in range(0, len(probes), step):
            batch = probes[start : start + step]
            yield batch
            advance(share * len(batch) / len(probes))

    landings = _Landings(stage, tracer, probe_of)
    found = [landings.of(b, effort.bounce_rays, random) for b in batches(effort.bounce_rays, 0.5)]
    seeing = sparse.vstack([matrix for matrix, _ in found], format="csr")
    in_open = np.concatenate([buried for _, buried in found]) < _BURIED
    del found
    if not in_open.any():  # a solid block
        in_open[:] = True

    def shine(
        light: Callable[..., np.ndarray], source: object, shadows: Shadows, share: float
    ) -> np.ndarray:
        rays = effort.shadow_rays
        return np.concatenate(
            [light(b, source, shadows, rays, random) for b in batches(rays, share)]
        )

    sky = shine(sources.sky_light, size, Shadows(stage.furniture, stage.filters), 0.15)
    lamp = _lamp_light(stage, shine, in_open, random)
    direct = np.hstack([sky, lamp]).astype(np.float32)[in_open]
    to_probes = gathering(probes[in_open], probes, spacing)
    totals = np.stack([np.bincount(probe_of, channel) for channel in stage.albedo.T], axis=-1)
    albedo = (totals / np.bincount(probe_of)[:, None]).clip(0, _MOST_ALBEDO).astype(np.float32)
    bounced = _bounce(direct, seeing[in_open], to_probes, np.tile(albedo, 2))
    smoothing = to_probes[in_open]
    for _ in range(_SMOOTHING - 1):
        bounced = smoothing @ bounced
    light = gathering(probes[in_open], texels, spacing) @ (direct + bounced)
    advance(0.15)
    return light, in_open[probe_of] & _on_walls(texels, stage.shell)


def _lamp_light(
    stage: Stage, shine: Callable[..., np.ndarray], in_open: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """(N, 3) on each probe, straight from emissive surfaces and punctual lights."""
    # What glows casts no shadow, so that a bulb's light gets out of a closed shade.
    glows = stage.furniture.mean_colours(16)[:, 3:].mean(axis=1) > 1e-4
    shadows = Shadows(stage.furniture[~glows], stage.filters)
    kinds: list[tuple[Callable[..., np.ndarray], object]] = []
    if glows.any():
        kinds.append((sources.lamp_light, sources.find_lamps(stage.furniture[glows], random)))
    if stage.bulbs:
        kinds.append((bulb_light, stage.bulbs))
    if kinds:
        light = np.sum([shine(*kind, shadows, 0.2 / len(kinds)) for kind in kinds], axis=0)
        least = 0.002 if stage.bulbs else 0.02  # of the room; a spotlight is meant to be narrow
        if light[in_open].any(axis=1).mean() >= least:
            return light
    note("no emissive surface or lamp lights this room, so it gets an unseen ceiling lamp")
    return shine(
        sources.lamp_light, sources.ceiling_lamp(stage.shell), shadows, 0 if kinds else 0.2
    )


def _on_walls(texels: Points, shell: Shell) -> np.ndarray:
    """Which texels are on a wall's inner face. That of a thick wall is furniture."""
    found = np.zeros(len(texels), bool)
    for side, thickness in enumerate(shell.thickness):
        off_face = distance_to_side(texels.positions, side, shell.size) - thickness
        found |= (abs(off_face) <= ON_PLANE) & (texels.facing @ INWARD[side] > 0.9)
    return found


def _bounce(
    direct: np.ndarray, seeing: sparse.csr_matrix, to_probes: sparse.csr_matrix, albedo: np.ndarray
) -> np.ndarray:
    # The few rays that find the bright spot beside a lamp would speckle the whole room.
    brightness = direct[:, 3:].max(axis=1, keepdims=True)
    limit = 12 * brightness.mean() + 1e-20
    tamed = np.hstack([direct[:, :3], direct[:, 3:] * limit / np.maximum(brightness, limit)])
    bounced = np.zeros_like(direct)
    for _ in range(_BOUNCES):
        bounced = seeing @ (albedo * (to_probes @ (tamed + bounced)))
    return bounced


class _Landings:
    """Finds the probes that other probes' rays land on."""

    def __init__(self, stage: Stage, tracer: Tracer, probe_of: np.ndarray) -> None:
        self._stage, self._tracer = stage, tracer
        self._probes = int(probe_of.max()) + 1
        self._on_walls = probe_of[:WALL_TEXELS].reshape(5, WALL_LIGHT_SIZE, WALL_LIGHT_SIZE)
        self._in_atlas = stage.atlas.picture(probe_of[WALL_TEXELS:, None]).ravel()
        self._texel_uv = np.zeros((len(stage.furniture), 3, 2), np.float32)
        self._texel_uv[stage.sight.seen] = stage.atlas.texel_uv

    def of(
        self, probes: Points, rays: int, random: np.random.Generator
    ) -> tuple[sparse.csr_matrix, np.ndarray]:
        """The share of each probe's view that each probe fills, and that is inside something."""
        stage = self._stage
        directions = cosine_directions(probes.normals, shifted(lattice(rays), len(probes), random))
        # A smooth normal leans, so some of its rays would go into the surface. Mirror those.
        sunk = dot(directions, probes.facing[:, None]).clip(max=0)
        directions = (directions - 2 * sunk[..., None] * probes.facing[:, None]).reshape(-1, 3)
        origins = np.repeat(probes.positions, rays, axis=0)
        landed = np.full(len(origins), -1, np.int32)

        hits = self._tracer.cast(origins, directions)
        behind = dot(directions[hits.rays], stage.furniture.facing[hits.triangles]) > 0
        inside = behind & stage.sight.solid[hits.triangles]
        column, row = np.rint(blend(self._texel_uv[hits.triangles], hits.weights)).astype(int).T
        lit = stage.sight.seen[hits.triangles] & ~inside
        landed[hits.rays[lit]] = self._in_atlas[row * ATLAS_SIZE + column][lit]

        free = np.delete(np.arange(len(origins)), hits.rays)
        origins, directions = origins.take(free, axis=0), directions.take(free, axis=0)
        sides, distances = leave_box(origins, directions, stage.shell.size)
        spots = on_wall(sides, (origins + distances[:, None] * directions) / stage.shell.size)
        column, row = (spots * WALL_LIGHT_SIZE).astype(int).clip(0, WALL_LIGHT_SIZE - 1).T
        landed[free] = np.where(sides == FRONT, -1, self._on_walls[sides % FRONT, row, column])

        kept = landed >= 0
        starts = np.concatenate([[0], kept.reshape(-1, rays).sum(axis=1).cumsum()])
        shares = np.full(starts[-1], 1 / rays, np.float32)
        matrix = sparse.csr_matrix((shares, landed[kept], starts), (len(probes), self._probes))
        return matrix, np.bincount(hits.rays[inside] // rays, minlength=len(probes)) / rays
