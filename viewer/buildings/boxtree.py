"""Finding what is near what, in time and memory that grow no faster than the answer."""

from collections.abc import Callable, Iterator

import numpy as np

from viewer.arrays import gather

Meets = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""Whether each query may want anything in a box. It takes queries, and (axes, N) lows and highs."""

AT_ONCE = 1 << 14  # pairs: few enough to stay in cache
UNRATIONED = 1_000_000  # pairs of one search
RATION = 64


class BoxTree:
    """A bounding volume hierarchy, which many queries go down together.

    `low` and `high` have a row for each axis. Boxes are arranged by the first `arranged_by` axes;
    further ones carry labels, by whose range a query can pass over a whole branch.
    """

    def __init__(self, low: np.ndarray, high: np.ndarray, arranged_by: int = 3) -> None:
        self._count = low.shape[1]
        self._order = _arrange(np.vstack([low[:arranged_by], high[:arranged_by]]))
        self._levels = [(low.take(self._order, axis=1), high.take(self._order, axis=1))]
        while self._levels[-1][0].shape[1] > 1:
            low, high = self._levels[-1]
            self._levels.append((_paired(np.minimum, low), _paired(np.maximum, high)))

    def search(self, queries: int, meets: Meets) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Batches of pairs: a query, and a box that it meets.

        The search is depth first, so `meets` can turn away a query that earlier batches answered.
        """
        for first in range(0, queries if self._count else 0, AT_ONCE):
            query = np.arange(first, min(first + AT_ONCE, queries))
            waiting = [(len(self._levels) - 1, query, np.zeros_like(query))]
            while waiting:
                level, query, node = waiting.pop()
                low, high = self._levels[level]
                met = meets(query, low.take(node, axis=1), high.take(node, axis=1))
                query, node = query.compress(met), node.compress(met)
                if len(query) and level:
                    waiting += self._children(level - 1, query, node)
                elif len(query):
                    yield query, self._order[node]

    def rationed(self, shares: np.ndarray, meets: Meets) -> Iterator[list[np.ndarray]]:
        """A search within a Ration, in batches of about one size. `shares` is each query's size."""
        ration, found, count = Ration(shares), [], 0
        for batch in self.search(len(shares), lambda *each: meets(*each) & ration.allows(each[0])):
            ration.spend(batch[0])
            found.append(batch)
            if (count := count + len(batch[0])) >= AT_ONCE // 2:
                yield gather(found, int, int)
                found, count = [], 0
        yield gather(found, int, int)

    def _children(
        self, level: int, query: np.ndarray, parent: np.ndarray
    ) -> list[tuple[int, np.ndarray, np.ndarray]]:
        left, right = 2 * parent, 2 * parent + 1
        real = right < self._levels[level][0].shape[1]
        if 2 * len(query) > AT_ONCE:
            return [(level, query, left), (level, query[real], right[real])]
        return [(level, np.append(query, query[real]), np.append(left, right[real]))]


def _paired(pick: np.ufunc, sides: np.ndarray) -> np.ndarray:
    """From each two columns, one. An odd one at the end stays as it is."""
    paired, others = sides[:, ::2].copy(), sides[:, 1::2]
    pick(paired[:, : others.shape[1]], others, out=paired[:, : others.shape[1]])
    return paired


def _arrange(sides: np.ndarray) -> np.ndarray:
    """An order in which each aligned run of 2^n boxes is compact.

    Runs are halved by whichever side of their boxes varies most. Unlike halving by centres, that
    also parts the large boxes from the small.
    """
    count = sides.shape[1]
    size = 1 << max(count - 1, 0).bit_length()
    order = np.arange(count)
    sides = (sides - sides[:, :1]).astype(np.float32)
    while size > 2:
        first = np.arange(0, count, size)
        spread = np.maximum.reduceat(sides, first, 1) - np.minimum.reduceat(sides, first, 1)
        key = np.full(len(first) * size, np.inf, np.float32)  # the last run is filled up
        key[:count] = sides[spread.argmax(axis=0).repeat(size)[:count], np.arange(count)]
        moved = (np.argpartition(key.reshape(-1, size), size // 2) + first[:, None]).ravel()
        moved = moved[moved < count]
        order, sides, size = order[moved], sides.take(moved, axis=1), size // 2
    return order


class Ration:
    """Ends the queries of a search that find far more than their share.

    In a heap of parts that all overlap, pairs grow as the square of the parts, and the first few
    say all there is to say. A search that is small, or finds little for each query, loses nothing.
    """

    def __init__(self, shares: np.ndarray) -> None:
        self._left, self._spent = RATION * shares.astype(np.int64), 0

    def spend(self, query: np.ndarray) -> None:
        np.subtract.at(self._left, query, 1)
        self._spent += len(query)

    def allows(self, query: np.ndarray) -> np.ndarray | bool:
        return self._spent < UNRATIONED or self._left[query] > 0
