"""Footprints raised into buildings, with flat roofs or pitched ones."""

import numpy as np
import shapely

from viewer.buildings.footprints import Footprints
from viewer.buildings.mend.lancets import lancets
from viewer.buildings.plane import unit, xy
from viewer.buildings.rings import Rings
from viewer.buildings.roofs.build import build_roofs, smoothed
from viewer.buildings.roofs.shapes import Shape
from viewer.buildings.shell import BUILDING, Kind
from viewer.buildings.structure import Panels, Structure, make_faces

_UP = np.array([0, 0, 1])


def extrude(footprints: Footprints, scale: tuple[float, float, float]) -> Structure:
    form = _scaled(footprints.form, scale)
    polygons, pitched = footprints.polygon.copy(), form["shape"] != Shape.FLAT
    polygons[pitched] = smoothed(polygons[pitched])
    rings = Rings.of(shapely.transform(polygons, lambda points: points * scale[:2]))
    bottom, top = np.sort(np.stack([footprints.bottom, footprints.top]) * scale[2], axis=0)
    roofs = build_roofs(rings, form["shape"], form["downhill"], top, form["rise"])

    buildings = np.zeros(len(footprints), BUILDING)
    buildings["base"], buildings["height"] = bottom, top - bottom + form["rise"]
    buildings["family"], buildings["use"] = footprints.family, footprints.use
    buildings["feature"], buildings["outline"] = footprints.feature, footprints.outline
    buildings["raised"] = raised = bottom > min(0, bottom.min())

    owner, following, first = rings.owner, rings.following, rings.first
    low, high = (np.column_stack([xy(rings.points), z[owner]]) for z in (bottom, top))
    outward = np.column_stack([xy(unit(-rings.edges) * 1j), np.zeros(len(owner))])
    walled, wall = (top > bottom)[owner], np.flatnonzero((top > bottom)[owner])
    has_rooms = walled & ~form["windowless"][owner]
    flat, flat_points = rings.only(~pitched)
    flat_corners = flat_points[flat.triangles()]
    under, under_points = rings.only(raised)
    under_corners = under_points[under.triangles()[:, ::-1]]
    groups = [  # each of faces, triangles, and which of its faces each triangle is in
        (
            make_faces(np.where(has_rooms, Kind.WALL, Kind.MASONRY), owner, low, outward),
            np.concatenate(
                [
                    np.stack([low, low[following], high[following]], axis=1)[wall],
                    np.stack([low, high[following], high], axis=1)[wall],
                    roofs.triangles[roofs.slope < 0],
                ]
            ),
            np.concatenate([wall, wall, roofs.edge[roofs.slope < 0]]),
        ),
        (
            make_faces(Kind.ROOF, np.flatnonzero(~pitched), high[first[~pitched]], _UP),
            high[flat_corners],
            (np.cumsum(~pitched) - 1)[owner[flat_corners[:, 0]]],
        ),
        (
            make_faces(Kind.MASONRY, np.flatnonzero(raised), low[first[raised]], -_UP),
            low[under_corners],
            (np.cumsum(raised) - 1)[owner[under_corners[:, 0]]],
        ),
        (
            make_faces(Kind.ROOF, roofs.building, roofs.origin, roofs.normal),
            roofs.triangles[roofs.slope >= 0],
            roofs.slope[roofs.slope >= 0],
        ),
        lancets(rings, form["lancets"], bottom, top),
    ]
    triangles, face, faces = _joined(groups)
    return Structure(
        *(triangles, face, faces, buildings, faces["building"], bottom),
        panels=_panels(rings, has_rooms, bottom, top),
        indoors=np.zeros(len(faces), bool),
        levels=np.column_stack([form["storey"], form["ceiling"]]),
    )


def _scaled(form: np.ndarray, scale: tuple[float, float, float]) -> np.ndarray:
    """A city that is upside down has plain prisms."""
    if scale[2] < 0:
        return np.zeros_like(form)
    form, way = form.copy(), form["downhill"]
    for name in ("rise", "storey", "ceiling"):
        form[name] *= scale[2]
    form["downhill"] = unit(way.real / scale[0] + 1j * way.imag / scale[1]) * (way != 0)
    return form


def _joined(groups: list[tuple[np.ndarray, ...]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    faces, triangles, face = zip(*groups, strict=True)
    firsts = np.cumsum([0, *map(len, faces)])
    numbered = np.concatenate([own + first for own, first in zip(face, firsts, strict=False)])
    return np.concatenate(triangles), numbered.astype(np.int32), np.concatenate(faces)


def _panels(rings: Rings, chosen: np.ndarray, bottom: np.ndarray, top: np.ndarray) -> Panels:
    """The walls of some whole buildings, up to their eaves."""
    edge = np.flatnonzero(chosen)
    owner, following = rings.owner[edge], rings.following[edge]
    return Panels(
        face=edge,
        building=owner,
        left=rings.points[edge],
        right=rings.points[following],
        bottom=bottom[owner],
        top=top[owner],
        eaves=top[owner],
        lean=np.zeros(len(edge)),
        following=(np.cumsum(chosen) - 1)[following],
        rectangular=np.ones(len(edge), bool),
        rank=edge,
    )
