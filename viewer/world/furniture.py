"""Baked furniture as the table that shaders/interior/furniture.glsl traces."""

from collections.abc import Sequence

import numpy as np

from viewer.arrays import normalised, starts
from viewer.rooms.room import TELEVISION, Tree
from viewer.rooms.roomfile import MAX_TREE_DEPTH, PackedRoom
from viewer.texels import Table
from viewer.world.records import (
    BOX_OFFSET,
    BOX_SCALE,
    NODE,
    NODE_END,
    NODE_LEAF,
    TRIANGLE,
    joined,
    packed,
    start_after,
)

_ONE = 0x3F800000  # as a float

_LIKELY = 0.5  # past this chance of a hit, testing a box costs more than it saves

_CREASE = np.cos(np.radians(50))  # faces that meet at more than this keep a sharp edge
_MOST_AT_A_VERTEX = 12  # further faces are left out of its normal


def furniture_table(pieces: Sequence[PackedRoom]) -> tuple[Table, dict[str, np.ndarray]]:
    """All triangles and then all trees, and the fields of ROOM_TYPE that say where they are."""
    triangles = np.array([len(piece.triangles) for piece in pieces], int)
    nodes = np.array([len(piece.tree.first) for piece in pieces], int)
    table, _ = packed(
        joined([_records(piece) for piece in pieces], TRIANGLE),
        joined([_threaded(piece.tree).view(NODE).ravel() for piece in pieces], NODE),
    )
    televisions = np.reshape([_television(piece) for piece in pieces], (-1, 2, 3))
    return table, {
        "first_triangle": starts(triangles),
        "first_node": start_after(triangles.sum(), TRIANGLE, NODE) + 8 * starts(nodes),
        "nodes": nodes,
        "television": televisions[:, 0],
        "television_facing": televisions[:, 1],
    }


def _television(piece: PackedRoom) -> np.ndarray:
    """The middle of its screen, and the way that it faces in metres; zeros if there is none."""
    corners = piece.triangles[piece.screens == TELEVISION]
    if not len(corners):
        return np.zeros((2, 3))
    middle = corners.mean(axis=(0, 1))
    areas = np.cross(*((corners[:, 1:] - corners[:, :1]) * piece.size).transpose(1, 0, 2))
    # A triangle shows from both sides, so take the side that is turned to the room's middle.
    inward = np.where(areas @ ((0.5 - middle) * piece.size) < 0, -1, 1)
    return np.stack([middle, normalised(inward @ areas)])


def _records(piece: PackedRoom) -> np.ndarray:
    first, second, third = np.moveaxis(piece.triangles.astype(float), 1, 0)
    along, across = second - first, third - first
    normal = np.cross(along, across)
    squared = np.maximum((normal**2).sum(axis=1, keepdims=True), 1e-30)
    rows = np.stack(
        [
            np.cross(across, normal) / squared,
            np.cross(normal, along) / squared,
            normal / squared**0.5,
        ],
        axis=1,
    )
    records = np.zeros(len(first), TRIANGLE)
    unit_from_room = np.dstack([rows, -np.einsum("tij,tj->ti", rows, first)])
    records["to_u"], records["to_v"], records["plane"] = np.moveaxis(unit_from_room, 1, 0)
    records["uv"] = piece.uv[:, 0]
    records["uv_edges"] = (piece.uv[:, 1:] - piece.uv[:, :1]).reshape(-1, 4)
    records["hung_on"], records["screen"] = piece.hung_on, piece.screens
    # Normals scale the other way from points, so multiplying takes them from metres to room space.
    smooth = normalised(smooth_normals(piece.triangles * piece.size) * piece.size)
    records["normals"] = np.rint(511.5 * (smooth + 1)) @ (1, 1 << 10, 1 << 20)
    return records


def smooth_normals(triangles: np.ndarray) -> np.ndarray:
    """(T, 3, 3): at each corner, the mean of the faces there that its own curves into, by area."""
    areas = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    vertex = np.rint(triangles.reshape(-1, 3) * 2000).astype(np.int64) @ (1, 1 << 21, 1 << 42)
    order = vertex.argsort()
    vertex, areas, normals = vertex[order], areas[order // 3], normalised(areas)[order // 3]
    total = areas.copy()
    for apart in range(1, _MOST_AT_A_VERTEX):
        one = np.flatnonzero(vertex[:-apart] == vertex[apart:])
        one = one[np.einsum("ij,ij->i", normals[one], normals[one + apart]) > _CREASE]
        total[one] += areas[one + apart]
        total[one + apart] += areas[one]
    return normalised(total)[order.argsort()].reshape(-1, 3, 3)


def _threaded(tree: Tree) -> np.ndarray:
    """(8, N, 4) uint32: the tree for each octant of directions."""
    count = len(tree.first)
    nodes = np.zeros((8, count, 4), "u4")
    backward = (np.arange(8)[:, None] >> np.arange(3) & 1).astype(bool)
    low, high = np.moveaxis(tree.bounds * BOX_SCALE + BOX_OFFSET, 1, 0)
    # Rounded outward. The far corner's bits add up to one step to the near corner when it is read.
    near = np.where(backward[:, None], np.ceil(high * 2048), np.floor(low * 2048) - 1)
    far = np.where(backward[:, None], np.floor(low * 4096), np.ceil(high * 4096))
    corners = np.clip(near, 0, 2047).astype("u4") << 12 | np.clip(far, 0, 4095).astype("u4")
    nodes[..., :3] = _ONE | corners

    octants, middle = np.arange(8)[:, None], low + high
    leaf = NODE_LEAF | tree.first.astype("i8") << 17 | (tree.count.astype("i8") > 1) << 16
    on_hit, on_miss = np.tile(leaf, (8, 1)), np.full((8, count), NODE_END)
    level, branches = np.zeros(1, int), tree.count == 0
    while len(level := level[tree.count[level] == 0]):
        left = tree.first[level]
        apart = middle[left + 1] - middle[left]
        swapped = np.where(backward, -1, 1) @ (apart * abs(apart)).T < 0
        nearer, farther = left + swapped, left + ~swapped
        on_hit[:, level] = nearer << 16
        on_miss[octants, nearer] = farther
        on_miss[octants, farther] = on_miss[:, level]
        level = np.concatenate([left, left + 1])

    # Links go past the boxes that are not worth testing, to their nearer children.
    onward = np.where(_not_worth_testing(tree), on_hit >> 16, np.arange(count))
    for _ in range(MAX_TREE_DEPTH.bit_length()):  # each round doubles the length of a jump
        onward = np.take_along_axis(onward, onward, axis=1)
    on_hit[:, branches] = onward[octants, on_hit[:, branches] >> 16] << 16
    on_miss = np.where(on_miss == NODE_END, NODE_END, onward[octants, on_miss % count])
    nodes[..., 3] = on_hit | on_miss
    return nodes


def _not_worth_testing(tree: Tree) -> np.ndarray:
    """The branches that most rays meet, once they have met the last box tested above them. That
    chance is the ratio of the two boxes' areas."""
    x, y, z = np.ptp(tree.bounds, axis=1).T
    area, skipped = x * y + y * z + z * x, np.zeros(len(tree.first), bool)
    level, tested_above = np.zeros(1, int), area[:1]
    while (branch := tree.count[level] == 0).any():
        left, tested_above = tree.first[level[branch]], np.tile(tested_above[branch], 2)
        level = np.concatenate([left, left + 1])
        skipped[level] = (tree.count[level] == 0) & (area[level] > _LIKELY * tested_above)
        tested_above = np.where(skipped[level], tested_above, area[level])
    return skipped
