"""A map's lines and areas as edges, with the markings between its junctions and its crossings."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import shapely

from viewer.arrays import group_max, label_count, label_rows
from viewer.buildings.plane import plan
from viewer.buildings.surroundings import Mapped, Surroundings
from viewer.world.placing import Placed
from viewer.world.records import Cover, Shape
from viewer.world.streets import tags
from viewer.world.streets.edges import Edges, area_edges, edges_between, layered, line_edges
from viewer.world.streets.search import apart, nearest_edge

_STOP_LINE = 5.2  # metres from the kerb of the road ahead, which leaves room for a crossing
_CROSSING = 3.0  # metres wide
_DEEPEST = 8  # times over that areas may cover the whole map. Those under that are left out
_UNBROKEN = 1000.0  # metres, as if to a junction, where a line has none


def gathered(buildings: Sequence[Placed], origin: np.ndarray) -> Surroundings:
    """What shows of all their maps, in the shaders' coordinates."""

    def joined(name: str) -> Mapped:
        geometry, said = [np.empty(0, object)], list[dict[str, str]]()
        for placed in buildings:
            if len(own := getattr(placed.shell.surroundings, name)):
                own = chosen(own, lambda each: not tags.is_hidden(each))
                points = shapely.get_coordinates(own.geometry) @ placed.turn[:2, :2].T
                points += (placed.position - origin)[:2]
                geometry.append(shapely.set_coordinates(own.geometry.copy(), points))
                said += own.tags
        return Mapped(np.concatenate(geometry), said)

    return Surroundings(*map(joined, ("lines", "areas", "points")))


def chosen(mapped: Mapped, wanted: Callable[[tags.Tags], object]) -> Mapped:
    rows = [row for row, each in enumerate(mapped.tags) if wanted(each)]
    return Mapped(mapped.geometry[rows], [mapped.tags[row] for row in rows])


def places(points: Mapped) -> np.ndarray:
    return plan(shapely.get_coordinates(points.geometry))


def clipped(mapped: Mapped, box: np.ndarray) -> Mapped:
    geometry, bounds = mapped.geometry.copy(), shapely.bounds(mapped.geometry)
    beyond = ((bounds[:, :2] < box[0]) | (bounds[:, 2:] > box[1])).any(axis=1)
    geometry[beyond] = shapely.clip_by_rect(geometry[beyond], *box.ravel())
    pieces, source = shapely.get_parts(geometry, return_index=True)
    kept = shapely.get_dimensions(pieces) == shapely.get_dimensions(mapped.geometry)[source]
    kept &= ~shapely.is_empty(pieces)
    return Mapped(pieces[kept], [mapped.tags[row] for row in source[kept].tolist()])


def land(areas: Mapped, box: np.ndarray) -> Edges:
    """Smaller areas lie on larger ones, and roadways on them all."""
    looks = np.array([tags.area_of(each) or (-1, -1) for each in areas.tags], int).reshape(-1, 2)
    shape, cover = looks.T
    rows = np.flatnonzero(shape == Shape.AREA)
    size = shapely.area(areas.geometry)
    rows = rows[np.argsort(-size[rows], kind="stable")]
    rows = rows[np.cumsum(size[rows][::-1])[::-1] <= _DEEPEST * np.prod(box[1] - box[0])]
    layers = [area_edges(areas.geometry[rows], cover=cover[rows])]
    if (is_road := shape == Shape.ROADWAY).any():
        # As one, or there would be a kerb between each piece and the next.
        whole = shapely.get_parts(shapely.union_all(areas.geometry[is_road], grid_size=0.01))
        whole = whole[shapely.get_dimensions(whole) == 2]
        usual = np.bincount(cover[is_road], shapely.area(areas.geometry[is_road])).argmax()
        layers.append(area_edges(whole, shape=Shape.ROADWAY, cover=usual))
    return layered(*layers)


def ways(around: Surroundings) -> tuple[Edges, Edges, list[tags.Tags]]:
    """All the lines; only the roads; and the tags of each of those."""
    looks = [tags.line_of(each) for each in around.lines.tags]
    rows = np.array([row for row, look in enumerate(looks) if look], int)
    table = np.array([look for look in looks if look], float).reshape(-1, 5)
    order = np.lexsort([-table[:, 2], table[:, 1] != Cover.WATER])
    rows, table = rows[order], table[order]
    shape, cover, lanes = table[:, [0, 1, 4]].astype(int).T
    edges = line_edges(
        around.lines.geometry[rows],
        **{"shape": shape, "cover": cover, "lanes": lanes},
        **{"half_width": table[:, 2], "pavement": table[:, 3]},
    )
    edges = replace(edges, since=edges.along)
    paths, tracks, roads, walked = (
        edges[np.isin(edges.shape, shapes)]
        for shapes in (
            (Shape.PATH, Shape.CROSSING),
            (Shape.RAILWAY, Shape.TRAM),
            Shape.ROAD,
            Shape.CROSSING,
        )
    )
    roads = _between_junctions(roads)
    paths = replace(paths, shape=np.full(len(paths), Shape.PATH))
    everything = layered(paths, tracks, roads, _crossings(around.points, walked, roads))
    return everything, roads, [around.lines.tags[row] for row in rows.tolist()]


def _between_junctions(roads: Edges) -> Edges:
    """With `since` and `until`, from each one's start to where its markings begin and end."""
    ends = np.concatenate([roads.start, roads.end]).round(1)
    node, counts = label_rows(ends.real, ends.imag), np.tile(roads.lanes > 0, 2)
    nodes = label_count(node)
    widest = group_max(node[counts], np.tile(roads.half_width, 2)[counts], nodes)
    is_junction = np.bincount(node[counts], minlength=nodes) > 2
    at_start, at_end = np.split(np.where(is_junction, widest + _STOP_LINE, -np.inf)[node], 2)
    # Lines are laid end to end, so far apart that none reaches the next.
    along = np.cumsum(roads.length) - roads.length + 4 * _UNBROKEN * roads.owner
    begins = np.maximum.accumulate(along + at_start)
    stops = np.minimum.accumulate((along + roads.length - at_end)[::-1])[::-1]
    since = np.where(along - begins < 3 * _UNBROKEN, along - begins, roads.along + _UNBROKEN)
    return replace(roads, since=since, until=np.minimum(stops - along, _UNBROKEN + roads.length))


def _crossings(points: Mapped, walked: Edges, roads: Edges) -> Edges:
    """Square across the road, at each point that is one, and where a footway says so."""
    marked = chosen(points, lambda each: each.get("highway") == "crossing" and tags.is_marked(each))
    tried = np.concatenate([places(marked), walked.start, walked.end, walked.spaced(1.0)[1]])
    edge, offset = nearest_edge(roads, tried, np.full(len(roads), 0.6))
    edge, middle = edge[edge >= 0], (tried - offset)[edge >= 0]
    kept = apart(middle, 1.6 * _CROSSING) & (roads.lanes[edge] > 0)
    edge, middle = edge[kept], middle[kept]
    across = 1j * roads.heading[edge] * roads.half_width[edge]
    return edges_between(
        *(middle - across, middle + across, np.arange(len(edge))),
        shape=Shape.CROSSING,
        half_width=_CROSSING / 2,
    )
