"""The tree and the atlas, on any triangles."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from viewer.arrays import area_vectors
from viewer.rooms.bake.atlas import lay_out
from viewer.rooms.bake.mesh import ColouredMesh, unit
from viewer.rooms.bake.simplify import BUDGET
from viewer.rooms.bake.tree import build_tree
from viewer.rooms.room import ATLAS_SIZE
from viewer.rooms.roomfile import MAX_TREE_DEPTH

SEEDS = st.integers(0, 2**32 - 1)


def scattered(seed, count, spread):
    random = np.random.default_rng(seed)
    corners = random.random((count, 1, 3)) + spread * random.random((count, 3, 3))
    return (corners / (1 + spread)).astype(np.float32)


def grey_mesh(corners):
    facing = unit(area_vectors(corners))
    normals = np.repeat(facing[:, None], 3, axis=1)
    return ColouredMesh(
        corners, facing, normals, np.arange(len(corners)), lambda t, _: np.ones((len(t), 6))
    )


def walk(tree, triangles, node=0, depth=0):
    """The triangles under a node, checking its box on the way."""
    first, count = tree.first[node], tree.count[node]
    assert depth <= MAX_TREE_DEPTH and count <= 2
    held = list(range(first, first + count))
    for child in () if count else (first, first + 1):
        held += walk(tree, triangles, child, depth + 1)
    points = triangles[held].reshape(-1, 3)
    assert np.array_equal(tree.bounds[node], [points.min(axis=0), points.max(axis=0)])
    return held


@given(SEEDS, st.integers(1, 80), st.floats(0, 2))
def test_the_tree_holds_each_triangle_once_in_tight_boxes(seed, count, spread):
    triangles = scattered(seed, count, spread)
    tree, order = build_tree(triangles, np.ones(3))
    assert sorted(order[walk(tree, triangles[order])]) == list(range(count))


def test_the_tree_stays_shallow_on_copies_of_one_triangle():
    triangles = np.repeat(scattered(1, 1, 0), 300, axis=0)
    tree, order = build_tree(triangles, np.ones(3))
    assert len(walk(tree, triangles[order])) == 300


def test_the_tree_first_parts_two_things_that_stand_apart():
    triangles = np.concatenate([scattered(1, 10, 0.2) * 0.1, scattered(2, 70, 0.2) * 0.1 + 0.9])
    tree, order = build_tree(triangles, np.ones(3))
    assert sorted(order[walk(tree, triangles[order], 1)]) == list(range(10))


@given(SEEDS, st.integers(1, 12))
def test_a_read_of_the_atlas_gives_the_point_that_it_was_made_for(seed, count):
    # Parallelograms, which pair up, and lone triangles, with their corners in any order.
    random = np.random.default_rng(seed)
    one = scattered(seed, 2 * count, 0.3)
    other = np.stack([one[:, 1] + one[:, 2] - one[:, 0], one[:, 2], one[:, 1]], axis=1)[:count]
    corners = np.concatenate([one, np.roll(other, random.integers(3), axis=1)])
    atlas = lay_out(grey_mesh(corners))
    assert len(np.unique(atlas.index)) == len(atlas.index)

    triangles, weights = atlas.locate()
    places = atlas.picture((weights[..., None] * corners[triangles]).sum(axis=1))
    mix = random.dirichlet((1, 1, 1), len(corners))[..., None]
    column, row = ((mix * atlas.uv).sum(axis=1) * ATLAS_SIZE - 0.5).T
    wanted = (mix * corners).sum(axis=1)
    for round_row in (np.floor, np.ceil):
        for round_column in (np.floor, np.ceil):
            read = places[round_row(row).astype(int), round_column(column).astype(int)]
            assert np.linalg.norm(read - wanted, axis=1).max() < 0.07  # two texels


def test_a_whole_budget_of_long_triangles_fits_the_atlas():
    atlas = lay_out(grey_mesh(4 * scattered(3, BUDGET, 1)))
    assert len(np.unique(atlas.index)) == len(atlas.index)
    assert atlas.index.max() < ATLAS_SIZE**2
