"""Parapets, cornices and eaves: profiles that are swept along the edges of roofs, and mitred."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from viewer.arrays import group_max
from viewer.buildings.plane import plan
from viewer.world.hashing import chances
from viewer.world.records import Finish
from viewer.world.styles import roof_tone
from viewer.world.trim.edges import THICKNESS
from viewer.world.trim.finishes import Tile, tile_of
from viewer.world.trim.quads import PART, Quads, band, points, quads
from viewer.world.trim.survey import Survey
from viewer.world.trim.wishes import ALWAYS

_SHARPEST = 2.5  # the tangent of half a turn. Past it, two runs end square
_SMALL_ROOF = 60.0  # square metres, under which a flat one has only a kerb
_INSET = 0.2  # metres from the edge to a run's origin, which a click on it selects


class Profile(IntEnum):
    PARAPET = 0
    CLASSICAL = 1
    CORBELLED = 2
    BARE_CORNICE = 3
    EAVES = 4


class Join(IntEnum):
    OPEN = 0
    MITRED = 1
    BUTTED = 2  # to another profile: only the parapets are mitred


@dataclass(frozen=True)
class Step:
    """To a point of a profile, in metres out from the wall and up from the roof."""

    out: float
    up: float
    color: str = "trim"  # or "wall", "tile", or "top" for trim that the weather has greyed
    tile: Tile = Tile.PLAIN
    shade: float = 1.0  # where it starts


_COPING = (Step(0, 1.0), Step(-THICKNESS, 1.0, "top"), Step(-THICKNESS, -0.05, "wall"))
_MOULDINGS = (
    Step(0, -0.12),
    Step(0.13, 0.13, tile=Tile.DENTILS),
    Step(0.4, 0.15, shade=0.6),
    Step(0.4, 0.27),
    Step(0.52, 0.42, shade=0.8),
)
_LEDGE = Step(0, 0.5, "top")
_PROFILES = {
    Profile.PARAPET: (Step(0, 0), Step(0, 0.88, "wall"), *_COPING),
    Profile.CLASSICAL: (*_MOULDINGS, _LEDGE, Step(0, 0.88, "wall", shade=0.7), *_COPING),
    Profile.CORBELLED: (
        Step(0, 0),
        Step(0, 0.42, "wall"),
        Step(0.2, 0.72, tile=Tile.DENTILS),
        Step(0.34, 0.76, shade=0.65),
        Step(0.38, 0.96),
        *_COPING[1:],
    ),
    Profile.BARE_CORNICE: (*_MOULDINGS, _LEDGE, Step(-THICKNESS, 0.5, "top"), _COPING[2]),
    Profile.EAVES: (Step(0, -0.2), Step(0.4, -0.13, shade=0.6), Step(0.45, 0), Step(0, 0, "tile")),
}
# The height of each one's underside, and how far it stands out.
_OVERHANGS = np.array([(0, 0), (0.1, 0.5), (0.6, 0.36), (0.1, 0.5), (-0.2, 0.45)])


def place_runs(survey: Survey, style: np.ndarray, wishes: np.ndarray) -> tuple[np.ndarray, ...]:
    """The parts, and which runs they are. `style` is each run's."""
    runs, edges, wish = survey.runs, survey.runs.edges, wishes[style]
    dice = chances(survey.seed[edges.building])
    parapet, cornice = wish["parapets"] > 0, (dice[:, 0] < wish["cornices"]) & ~runs.flush
    area = survey.area[edges.roof]
    cornice &= (area > _SMALL_ROOF) | (wish["cornices"] == ALWAYS) | edges.pitched
    corbelled = (wish["finish"] == Finish.BRICK) & (dice[:, 1] < 0.6)
    kind = np.select(
        [edges.pitched & (parapet | cornice), cornice & ~parapet, cornice & corbelled, cornice],
        [Profile.EAVES, Profile.BARE_CORNICE, Profile.CORBELLED, Profile.CLASSICAL],
        np.where(parapet, Profile.PARAPET, -1),
    )
    parts = np.zeros(len(edges), PART)
    parts["kind"], parts["building"], parts["style"] = kind, edges.building, style
    inward = _INSET * points(-edges.heading.imag, edges.heading.real, 0)
    parts["origin"], parts["heading"] = (edges.start + edges.end) / 2 + inward, edges.heading
    parts["seed"] = survey.site.faces["seed"][edges.roof]
    whole = survey.site.whole
    tallest = group_max(whole, survey.height, len(whole))[whole[edges.building]]
    scale = np.interp(tallest, (4, 14, 60), (0.55, 0.95, 1.3))
    scale = np.where(edges.pitched, 1, np.where(area > _SMALL_ROOF, scale, 0.4))
    parts["size"] = points(edges.length, scale, (edges.end - edges.start)[:, 2])
    fall = (plan(edges.normal) * 1j * edges.heading.conj()).real / edges.normal[:, 2]
    parts["sunk"] = fall.clip(-1, 1) * edges.pitched

    one = np.flatnonzero(runs.following >= 0)
    other = runs.following[one]
    mitre = np.tan(np.angle(edges.heading[other] / edges.heading[one]) / 2)
    join = np.where(kind[one] == kind[other], Join.MITRED, Join.BUTTED)
    join *= (abs(mitre) < _SHARPEST) & (kind[one] >= 0) & (kind[other] >= 0)
    for end, run in enumerate((other, one)):
        parts["mitres"][run, end], parts["joins"][run, end] = mitre * (join > 0), join
    return parts[kind >= 0], np.flatnonzero(kind >= 0)


def overhangs(parts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The height of what stands out over the wall, and how far it does."""
    up, out = _OVERHANGS[parts["kind"]].T * parts["size"][:, 1]
    return parts["origin"][:, 2] + up, out * (abs(parts["size"][:, 2]) < 0.1)


def run_quads(parts: np.ndarray, styles: np.ndarray) -> Iterator[Quads]:
    for kind in np.unique(parts["kind"]):
        own, steps = parts[parts["kind"] == kind], _PROFILES[kind]
        style, lines = styles[own["style"]], _swept(own, steps)
        roof = styles[own["roof"]]
        colors = {name: style[f"{name}_color"] for name in ("trim", "wall")}
        colors["tile"] = roof["tile_color"] * roof_tone(own["seed"], roof["variation"])
        colors["top"] = 0.4 * colors["trim"] + 0.05
        faces = band(lines[:, :, 0], lines[:, :, 1])[:, :, [0, 3, 2, 1]]
        for at, step in enumerate(steps[1:]):
            tile = tile_of(style["finish"]) if step.color == "wall" else step.tile
            corners, shade = faces[:, at : at + 1], step.shade
            if step is _COPING[2]:  # turned the right way up, to be shaded at its foot
                corners, shade = np.roll(corners, 2, axis=2), 0.55
            yield quads(own, corners, colors[step.color], tile, shade)
        yield from _caps(own, steps, lines, colors["trim"])


def _swept(parts: np.ndarray, steps: tuple[Step, ...]) -> np.ndarray:
    """(N, K, 2, 3): each point of the profile, at the start and at the end."""
    length, scale, rise = parts["size"].T[..., None, None]
    out, up = np.array([(step.out, step.up) for step in steps]).T[..., None]
    out, ends = np.where(out > 0, out * scale, out), np.array([-1, 1])
    mitred = np.where(parts["joins"][:, None] == Join.MITRED, out, np.minimum(out, 0))
    along = ends * np.maximum(length / 2 + parts["mitres"][:, None] * mitred, 1e-3)
    height = up * scale + rise * along / length - parts["sunk"][:, None, None] * out
    return points(along, -out - _INSET, height)


def _caps(
    parts: np.ndarray, steps: tuple[Step, ...], lines: np.ndarray, color: np.ndarray
) -> Iterator[Quads]:
    """Over each end that meets nothing like it: a fan about a point that sees the whole profile."""
    outer = [at for at, step in enumerate(steps) if step.out > 0]
    walled = steps[-1] is _COPING[2]
    for end in (0, 1):
        join = parts["joins"][:, end]
        for wanted, fans in (
            (join != Join.MITRED, _fans(outer[0] - 1, outer[-1] + 1) if outer else []),
            (join == Join.OPEN, [(0, -3, -2, -1)] * walled),
        ):
            if fans and wanted.any():
                order = np.array(fans)[:, [0, 3, 2, 1] if end else [0, 1, 2, 3]]
                yield quads(parts[wanted], lines[wanted, :, end][:, order], color[wanted])


def _fans(first: int, last: int) -> list[tuple[int, ...]]:
    return [(last, at, at + 1, min(at + 2, last)) for at in range(first, last - 1, 2)]
