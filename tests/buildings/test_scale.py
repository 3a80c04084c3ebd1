"""Models of many parts: the work is counted as the boxes that searches test."""

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.buildings import shapes
from viewer.arrays import gather
from viewer.buildings import boxtree
from viewer.buildings.fit import cells
from viewer.buildings.fit.rooms import fit_rooms
from viewer.buildings.mend import topology
from viewer.buildings.mend.meshes import analyse
from viewer.buildings.mend.orient import orient
from viewer.buildings.strips import Strips
from viewer.camera import rotation_matrix

CUBE = shapes.block(0, 0, 1, 1, 1)


def boxes(low, size):
    low, size = np.broadcast_arrays(np.array(low, float), np.array(size, float))
    return (CUBE * size[:, None, None] + low[:, None, None]).reshape(-1, 3, 3)


def tower(floors, bays):
    """A core, a slab at each floor, and separate mullions along the front."""
    width, levels = 1.5 * bays, 3 * np.arange(floors)
    slabs = [(-0.2, -0.2, z) for z in levels]
    mullions = [(1.5 * bay, -0.1, z + 0.3) for z in levels for bay in range(bays)]
    return np.concatenate(
        [
            boxes([(0, 0, 0)], (width, 12, 3 * floors)),
            boxes(slabs, (width + 0.4, 12.4, 0.3)),
            boxes(mullions, (0.15, 0.15, 2.7)),
        ]
    )


def open_sheets(triangles):
    """Without their tops and bottoms, so only what is overhead can tell their outsides."""
    return triangles[np.abs(shapes.normals(triangles)[:, 2]) < 0.5]


def stack(count):
    step = 0.3 * (np.arange(count) % 2)[:, None] * (1, 1, 0)
    return boxes(np.arange(count)[:, None] * (0, 0, 3) - step, (20, 12, 3) + 2 * step)


def heap(count):
    random = np.random.default_rng(0)
    return boxes(random.uniform(0, 10, (count, 3)), random.uniform(8, 15, (count, 3)))


MODELS = {
    "tall": lambda times: tower(12 * times, 6),
    "long and askew": lambda times: shapes.turned(tower(3, 24 * times), 33),
    "open parts": lambda times: np.concatenate(
        [tower(12 * times, 1), open_sheets(tower(12 * times, 6)) + 0.01]
    ),
    "stack": lambda times: stack(30 * times),
    "site": lambda times: boxes(np.indices((10, 8 * times, 1)).reshape(3, -1).T * 15, (10, 12, 9)),
    "heap": lambda times: heap(200 * times),
}


def shell_of(triangles):
    mesh = orient(topology.build_mesh(triangles, np.zeros(len(triangles), int)))
    return fit_rooms(analyse(mesh, 3, np.full(len(mesh.corners), -1)), shapes.ROOM)


@pytest.mark.parametrize("model", MODELS)
def test_ten_times_the_parts_take_at_most_twenty_times_the_searching(model, monkeypatch):
    """Searching is n log n, and at these small sizes the log still grows fast. Squared is 100."""
    work, search, grid = [], boxtree.BoxTree.search, cells._grid

    def counted(tree, queries, meets):
        return search(tree, queries, lambda *each: work.append(len(each[0])) or meets(*each))

    def slots(*arguments):
        work.append(len((made := grid(*arguments)).column))
        return made

    monkeypatch.setattr(boxtree.BoxTree, "search", counted)
    monkeypatch.setattr(cells, "_grid", slots)
    monkeypatch.setattr(boxtree, "UNRATIONED", 10_000)
    monkeypatch.setattr(topology, "SMALL_MESH", 0)
    totals = []
    for times in (1, 10):
        work.clear()
        assert shell_of(MODELS[model](times)).buildings["rooms"].sum() > 0
        totals.append(sum(work))
    assert totals[0] < totals[1] < 20 * totals[0]


def test_each_storey_of_a_stack_has_its_own_rooms_and_no_others():
    shell = shell_of(stack(9))
    walls = shell.faces[shell.faces["storeys"] > 0]
    assert sorted(walls["storeys"]) == sorted(list(range(1, 10)) * 4)
    assert np.count_nonzero(shell.cells["depth"]) == 9 * 2 * (5 + 3)


@settings(max_examples=30)
@given(st.integers(0, 70), st.integers(0, 40), st.integers(0, 2**32), st.sampled_from([4, 1024]))
def test_a_search_finds_each_box_that_a_strip_meets_once(count, queries, seed, at_once):
    random = np.random.default_rng(seed)
    low = random.uniform(0, 20, (2, count))
    high = low + random.exponential(2, (2, count))
    heading = np.exp(1j * random.uniform(0, 7, queries))
    corners = random.uniform(0, 20, (queries, 2)) @ (1, 1j) + np.outer((0, 9, 9 + 1j, 1j), heading)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(boxtree, "AT_ONCE", at_once)
        batches = boxtree.BoxTree(low, high).search(queries, Strips(corners.T, heading).meet)
        found = sorted(zip(*gather(batches, int, int), strict=True))
    strips = shapely.polygons(np.stack([corners.real, corners.imag]).T)
    meet = shapely.intersects(strips[:, None], shapely.box(*low, *high))
    assert found == sorted(zip(*np.nonzero(meet), strict=True))


@pytest.mark.parametrize(("degrees", "said"), [(8, "8"), (40, "40"), (0, None)])
def test_a_tilted_model_is_told_its_tilt(tmp_path, caplog, degrees, said):
    town = boxes([(0, 0, 0), (30, 5, 0)], (16, 12, 21)) @ rotation_matrix((0, 0, 25)).T
    shapes.load_triangles(tmp_path, town @ rotation_matrix((degrees, 0, 70)).T, glass=[])
    assert f"tilted by {said} degrees" in caplog.text if said else not caplog.text


def test_a_tent_is_not_taken_for_a_tilted_box(tmp_path, caplog):
    tent = shapes.profile([(-8, 0), (8, 0), (0, 11)], 12)
    shapes.load_triangles(tmp_path, tent[shapes.normals(tent)[:, 2] > -0.5], glass=[])
    assert "tilted" not in caplog.text
