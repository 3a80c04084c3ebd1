"""Rooms that span several bays: the cells along them all have the same front and number."""

import numpy as np

from viewer.arrays import floor, group_best, ranges
from viewer.world.directing.bays import Bays
from viewer.world.directing.hands import Hands
from viewer.world.hashing import hash32

MAX_BAYS = 64  # of a room, and of a run that is divided into rooms
HIDDEN_BAYS = np.stack(np.divmod(np.arange((MAX_BAYS + 1) ** 2), MAX_BAYS + 1), axis=1)
"""Every pair of left and right, so that one number can stand for both."""
_NARROWEST = 0.8  # of its own width, to which a room is squeezed
_RIGHT, _BACK, _LEFT = 2, 4, 8  # bits of a cell's `open`


class Partition:
    """Which hand each cell draws from, and which cells make one room."""

    def __init__(self, bays: Bays, hands: Hands) -> None:
        self._bays, self._hands = bays, hands
        self.hand = np.zeros(len(bays), int)
        self.room = bays.room.copy()  # its first cell
        self._front = np.zeros(len(bays), bool)  # lies along the front of a wide room

    def divide(self, cells: np.ndarray, deal: np.ndarray, label: np.ndarray) -> None:
        """Divide some whole rooms' cells afresh. No room has cells of two deals or two labels."""
        bays, hands = self._bays, self._hands
        self.hand[cells], self.room[cells] = hands.first[deal[cells]], bays.room[cells]
        self._front[cells] = False
        cells = cells[hands.has_wide[deal[cells]] & bays.roomy[cells]]
        # Where there is a choice, a corner is a small room.
        cells = cells[(bays.cells["open"][cells] == 0) | ~hands.has_narrow[deal[cells]]]
        if not len(cells):
            return
        front = self._fronts(cells, deal, label)
        first, count = self._pieces(front, deal, label)
        piece, cell = ranges(first, first + count)
        self.hand[cell] = self.hand[first][piece]
        self._front[cell] = hands.wide[self.hand[cell]]

        # The other cells of a corner room follow the one that is on its front.
        leader = np.empty(len(bays), int)
        leader[bays.room[cell]] = first[piece]
        leader = leader[bays.room[cells]]
        self.hand[cells], self.room[cells] = self.hand[leader], bays.room[leader]

    def _runs(
        self, cells: np.ndarray, deal: np.ndarray, label: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Stretches of flat wall: where each begins in `cells`, and its length."""
        bays, sides = self._bays, self._bays.cells["open"][cells]
        one_corner = (sides == 0) | (sides == _LEFT) | (sides == _RIGHT)
        joins = (np.diff(cells) == 1) & (bays.column[cells[1:]] % MAX_BAYS > 0)
        joins &= (np.diff(deal[cells]) == 0) & (np.diff(label[cells]) == 0)
        joins &= ~bays.bends[cells[1:]]
        begins = np.flatnonzero(np.append(True, ~(joins & one_corner[1:] & one_corner[:-1])))
        return begins, np.diff(begins, append=len(cells))

    def _fronts(self, cells: np.ndarray, deal: np.ndarray, label: np.ndarray) -> np.ndarray:
        """Without the side cells of corners, each of which goes to one of its runs: to that
        along all of the corner room's own front wall, or else to the longer."""
        bays, (_, lengths) = self._bays, self._runs(cells, deal, label)
        kept = bays.cells["open"][cells] == 0
        corners = np.flatnonzero(~kept)
        rooms, room = np.unique(bays.room[cells[corners]], return_inverse=True)
        length, in_front = lengths.repeat(lengths)[corners], bays.cells["turn"][cells[corners]] == 0
        whole_wall = (length > 1) & (length == bays.walls.columns[bays.wall[cells[corners]]])
        scores = in_front & whole_wall, length, in_front
        kept[corners[group_best(room, len(rooms), *scores)]] = True
        return cells[kept]

    def _pieces(
        self, cells: np.ndarray, deal: np.ndarray, label: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Cut all runs from the left, a room at a time: each room's first cell, and its bays."""
        bays, hands = self._bays, self._hands
        begins, left = self._runs(cells, deal, label)
        at, firsts, counts = cells[begins], [], []
        while len(at):
            bits = hash32(bays.cells["room"][at], ~bays.walls.seed[bays.wall[at]])
            hand, width = hands.drawn(deal[at], bits), bays.cells["width"][at]
            cramped = left < _NARROWEST * hands.span(hand, width) - 0.5
            hand = np.where(cramped & hands.has_narrow[deal[at]], hands.first[deal[at]], hand)
            rooms = np.maximum(floor(left / hands.span(hand, width) + 0.5), 1)
            count = np.where(hands.wide[hand], floor(left / rooms + 0.49), 1)
            self.hand[at] = hand
            firsts.append(at)
            counts.append(count)
            at, left = (at + count)[left > count], (left - count)[left > count]
        return np.concatenate(firsts), np.concatenate(counts)

    def merged(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The cells as the shader needs them, the bays along the front of each one's room, and
        which of HIDDEN_BAYS it has."""
        bays, cells = self._bays, self._bays.cells.take(np.arange(len(self._bays)))
        spans, front = np.ones(len(cells), int), np.flatnonzero(self._front)
        hidden = np.zeros(len(cells), int)
        if not len(front):
            return cells, spans, hidden
        begins = np.append(True, (np.diff(self.room[front]) != 0) | (np.diff(front) != 1))
        begins[1:] |= np.diff(bays.line[front]) != 0
        piece, begins = np.cumsum(begins) - 1, np.flatnonzero(begins)
        first, count = front[begins], np.diff(begins, append=len(front))
        whole, span, left = self._whole(first, count)
        whole["depth"] = np.where(
            whole["open"], whole["depth"], np.minimum.reduceat(cells["depth"][front], begins)
        )
        cells.put(front, whole.take(piece))
        spans[front] = span[piece]
        hidden[front] = (left * (MAX_BAYS + 1) + span - count - left)[piece]

        corner = bays.cells["open"][front] > 0
        on_front = np.full(len(cells), -1)
        on_front[bays.room[front[corner]]] = np.flatnonzero(corner)
        side = np.flatnonzero((on_front[bays.room] >= 0) & ~self._front)
        owner = on_front[bays.room[side]]
        own = whole.take(piece[owner])
        turn = (cells["turn"][side] - bays.cells["turn"][front[owner]]) & 3
        cells["depth"][side] = np.where(turn & 1, own["width"], cells["depth"][side])
        cells["open"][side] |= np.uint8(_BACK) * (own["open"] == _LEFT | _RIGHT)
        cells["turn"][side], cells["room"][side], spans[side] = (
            turn,
            own["room"],
            span[piece[owner]],
        )
        return cells, spans, hidden

    def _whole(self, first: np.ndarray, count: np.ndarray) -> tuple[np.ndarray, ...]:
        """One cell for each wide room, its bays, and how many of them are hidden on its left.

        A room with too few windows keeps its width, and runs on unseen behind its neighbours.
        """
        bays = self._bays
        whole, last = bays.cells.take(first), bays.cells.take(first + count - 1)
        whole["depth"] = np.where(last["open"], last["depth"], whole["depth"])
        whole["open"] |= last["open"]
        whole["turn"], sides = 0, whole["open"]
        wanted = floor(_NARROWEST * self._hands.span(self.hand[first], whole["width"]) + 0.5)
        extra = np.clip(wanted - count, 0, MAX_BAYS) * np.isin(sides, (0, _LEFT, _RIGHT))
        before = bays.column[first]
        after = bays.walls.columns[bays.wall[first]] - before - count
        shift = np.minimum(np.maximum(extra // 2, extra - after), before)
        shift = np.select(
            [sides == _LEFT, sides == _RIGHT, bays.walls.pane[bays.wall[first]]],
            [0, extra, extra / 2],
            shift,
        )
        whole["start"] -= whole["right"] * (shift * whole["width"])[:, None]
        whole["width"] *= count + extra
        return whole, count + extra, floor(shift + 0.5)
