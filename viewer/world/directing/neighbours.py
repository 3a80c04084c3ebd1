"""Which room of its hand each column starts from, so that no room is like the one beside it.

Going up a column, the shader steps through the hand by STOREY_STEP, which no hand's size divides.
"""

import numpy as np

from viewer.arrays import coarse, label_keys, label_rows, starts
from viewer.buildings.plane import plan
from viewer.world.directing.bays import Bays
from viewer.world.directing.hands import Hands
from viewer.world.directing.wide import Partition
from viewer.world.hashing import choice, hash32
from viewer.world.records import STOREY_STEP

_ROUNDS = 40  # each clears at least a third of the clashes that are left


def picks(bays: Bays, hands: Hands, partition: Partition, cells: np.ndarray) -> np.ndarray:
    """For some whole rooms' cells. A column of rooms with one hand is a node, with one pick."""
    if not len(cells):
        return np.zeros(0, int)
    hand, room = partition.hand[cells], partition.room[cells]
    column = _columns(bays)[room]
    first, node = label_keys(hand * len(bays) + column)
    count, wall = hands.types[hand[first], 1], bays.wall[cells[first]]

    # Steps that are never a whole turn keep apart the nodes that follow each other along a wall.
    begins = np.diff(hand[first], prepend=-1) | np.diff(bays.walls.building[wall], prepend=-1) != 0
    start = np.flatnonzero(begins)[np.cumsum(begins) - 1]
    bits = hash32(np.arange(len(first)) - start, bays.walls.seed[wall] + count)
    walk = np.cumsum(1 + choice(bits, count - 1))
    pick = (walk - walk[start] + choice(bits[start], count)) % count

    one, other, step = _neighbours(bays, cells, node, hand)
    for turn in range(_ROUNDS):  # for the rest: where a ring closes, and where a wall steps back
        clash = ((pick[one] - pick[other] - step) % count[one] == 0) & (count[one] > 2)
        if not clash.any():
            break
        again = np.maximum(one, other)[clash]
        pick[again] = choice(hash32(bits[again] + turn), count[again])
        near = np.isin(start[one], start[again], kind="table")
        one, other, step = one[near], other[near], step[near]
    return pick[node]


def _columns(bays: Bays) -> np.ndarray:
    """Numbered along the walls. Panes that lie above each other are one column."""
    column = starts(bays.walls.columns)[bays.wall] + bays.column
    pane = np.flatnonzero(bays.walls.pane[bays.wall])
    right, start = plan(bays.cells["right"][pane]), plan(bays.cells["start"][pane])
    building, along = bays.walls.building[bays.wall[pane]], (start * right.conj()).real
    place = label_rows(building, coarse(np.angle(right), 0.1), coarse(along, 1))
    column[pane] = np.sort(column[pane])[np.searchsorted(np.sort(place), place)]
    return column


def _neighbours(
    bays: Bays, cells: np.ndarray, node: np.ndarray, hand: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of nodes with one hand, and what the shader adds to the second."""
    place = np.full(len(bays), -1)
    place[cells] = np.arange(len(cells))
    left = np.where(bays.column[cells] > 0, place[cells - 1], -1)
    columns, upper = bays.walls.columns[bays.wall[cells]], bays.lines.row[bays.line[cells]] > 0
    below = np.where(upper, place[(cells - columns) * upper], -1)
    pairs = []
    for before, step in ((left, 0), (below, STOREY_STEP)):
        pair = (before >= 0) & (hand[before] == hand) & (node[before] != node)
        pairs.append((node[before[pair]], node[pair], np.full(pair.sum(), step)))
    one, other, steps = map(np.concatenate, zip(*pairs, strict=True))
    return one, other, steps
