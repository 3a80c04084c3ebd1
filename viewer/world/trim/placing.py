"""Which parts a site's styles put where, and what its walls need to know for their shade."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import floor, group_max, group_min
from viewer.world.directing.table import Directed
from viewer.world.trim.cornices import overhangs, place_runs
from viewer.world.trim.fronts import Front, Places, place_fronts
from viewer.world.trim.plant import place_plant
from viewer.world.trim.survey import Survey


@dataclass(frozen=True, eq=False)
class Parts:
    """Each is an array of quads.PART. Colours and proportions can change without them."""

    runs: np.ndarray
    plant: np.ndarray
    fronts: np.ndarray
    batch: np.ndarray  # of each building


def place_trim(survey: Survey, directed: Directed, wishes: np.ndarray, first_style: int) -> Parts:
    """It also fills in the fields of `directed.faces` that tell of trim."""
    runs, which = place_runs(survey, _run_styles(survey, directed) - first_style, wishes)
    style = directed.faces["style"].astype(int) - first_style
    runs["roof"] = style[survey.runs.edges.roof[which]]
    plant = place_plant(survey, style, wishes)
    fronts, places = place_fronts(survey, directed, wishes, first_style)
    _note_overhangs(directed.faces, runs, survey.runs.edges.wall[which])
    _note_fronts(directed.faces, fronts, places)
    return Parts(runs, plant, fronts, survey.batch)


def _run_styles(survey: Survey, directed: Directed) -> np.ndarray:
    """That of the top storey under the middle of each run, or else of its wall or its roof."""
    edges, faces = survey.runs.edges, directed.faces
    face = np.where(edges.wall < 0, edges.roof, edges.wall)
    style, roomy = faces["style"][face].astype(int), faces["columns"][face] > 0
    face, middle = face[roomy], (edges.start + edges.end)[roomy] / 2
    own = faces[face]
    along = ((middle - own["origin"]) * own["right"]).sum(axis=1) / own["room_width"]
    cell = directed.cells_at(face, floor(along).clip(0, own["columns"] - 1), own["storeys"] - 1)
    style[roomy] = directed.styles_at(face, cell)
    return style


def _note_overhangs(faces: np.ndarray, runs: np.ndarray, wall: np.ndarray) -> None:
    height, reach = overhangs(runs)
    over = (wall >= 0) & (reach > 0)
    wall = wall[over]
    faces["eaves"][wall] = height[over] - faces["origin"][wall, 2]
    faces["overhang"][wall] = np.rint(100 * reach[over])


def _note_fronts(faces: np.ndarray, fronts: np.ndarray, places: Places) -> None:
    for kind, name in ((Front.BALCONY, "balconies"), (Front.AWNING, "awnings")):
        own = places[fronts["kind"] == kind]
        face, column = np.divmod(np.unique(own.face << 32 | own.column), 2**32)
        # On a long wall columns share a bit, which is set only if all of them have the part.
        bits, count = np.unique(32 * face + column % 32, return_counts=True)
        face, bit = np.divmod(bits, 32)
        full = count == (faces["columns"][face] - bit + 31) // 32
        np.bitwise_or.at(faces[name], face[full], (1 << bit[full]).astype(np.uint32))
    own = places[fronts["kind"] == Front.BALCONY]
    face, group = np.unique(own.face, return_inverse=True)
    for end, extreme in enumerate((group_min, group_max)):
        faces["balcony_storeys"][face, end] = extreme(group, own.storey, len(face))
