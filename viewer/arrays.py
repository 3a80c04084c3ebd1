"""Array idioms that stand in for loops over groups, ranges, graphs and triangles."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from viewer.errors import InputError

MAX_ITEMS = 30_000_000  # of one expansion: about 2 GB of work


class TooLargeError(InputError):
    """The job would not fit in memory."""


@dataclass(frozen=True)
class Rows:
    """A table kept as one array per column, all of one length."""

    def __len__(self) -> int:
        return len(getattr(self, dataclasses.fields(self)[0].name))

    def __getitem__(self, rows: np.ndarray | slice) -> Self:
        if isinstance(rows, np.ndarray) and rows.dtype == bool:
            rows = np.flatnonzero(rows)  # once, and not again for each column
        return type(self)(*(getattr(self, f.name)[rows] for f in dataclasses.fields(self)))

    @classmethod
    def join(cls, *tables: Self) -> Self:
        names = [field.name for field in dataclasses.fields(cls)]
        return cls(*(np.concatenate([getattr(t, name) for t in tables]) for name in names))


def gather(batches: Iterable[tuple[np.ndarray, ...]], *kinds: type) -> list[np.ndarray]:
    """The columns of some batches, which have these dtypes, each as one array."""
    empty: list[np.ndarray] = [np.zeros(0, kind) for kind in kinds]
    return [np.concatenate(column) for column in zip(empty, *batches, strict=True)]


def distinct(values: np.ndarray) -> np.ndarray:
    """As `np.unique`, whose hashing is many times slower than this on millions of integers."""
    values = np.sort(values, axis=None)
    return values[np.append(True, values[1:] != values[:-1])[: len(values)]]


def label_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each different key first is, and each key's number, for keys that are not negative.

    As `np.unique` with its index and inverse. Sorting values is many times faster than sorting
    indices, so each key carries its index in its low bits.
    """
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        keys = np.unique(keys, return_inverse=True)[1]
    both = np.sort(keys.astype(np.int64) << bits | np.arange(len(keys)))
    order, begins = both & (1 << bits) - 1, np.diff(both >> bits, prepend=-1) != 0
    label = np.empty(len(keys), np.int64)
    label[order] = np.cumsum(begins) - 1
    return order[begins], label


def starts(counts: np.ndarray) -> np.ndarray:
    """Where each run begins when runs of these lengths lie end to end."""
    return np.cumsum(counts) - counts


def ranges(low: np.ndarray | int, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every integer of each `range(low, high)`: which range it is from, and its value."""
    counts = np.maximum(high - low, 0).astype(np.int64)
    if counts.sum() > MAX_ITEMS:
        raise TooLargeError("too many rooms; check `scale`, or use a larger room_size")
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) + (low - starts(counts)).take(owner)


def batches(work: np.ndarray, at_once: float) -> list[np.ndarray]:
    """The indices of items, in runs that each take about `at_once` of their work."""
    return np.split(np.arange(len(work)), np.flatnonzero(np.diff(work.cumsum() // at_once)) + 1)


def floor(values: np.ndarray) -> np.ndarray:
    return np.floor(values).astype(np.int64)


def ceil(values: np.ndarray) -> np.ndarray:
    return np.ceil(values).astype(np.int64)


def coarse(values: np.ndarray, step: float) -> np.ndarray:
    """A sort key that float noise leaves alone: its steps fall between round numbers."""
    return floor(values / (step * 1.0137) + 0.371)


def group_sum(group: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    total = np.zeros((count, *values.shape[1:]), np.result_type(values, float))
    np.add.at(total, group, values)
    return total


def group_min(group: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """Infinity for an empty group."""
    least = np.full(count, np.inf)
    np.minimum.at(least, group, values.astype(float, copy=False))
    return least


def group_max(group: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    return -group_min(group, -values.astype(float, copy=False), count)


def group_best(group: np.ndarray, count: int, *scores: np.ndarray) -> np.ndarray:
    """Each group's member with the highest scores, then the earliest; -1 for an empty group."""
    members = np.arange(len(group))
    for score in scores:
        top = group_max(group[members], score[members], count)
        members = members[score[members] >= top[group[members]]]
    best = np.full(count, -1)
    best[group[members[::-1]]] = members[::-1]
    return best


def label_rows(*columns: np.ndarray) -> np.ndarray:
    """Numbers from 0, equal for equal rows, in the order of the columns' values."""
    order = np.lexsort(columns[::-1])
    differs = np.zeros(len(order), bool)
    for column in columns:
        differs[1:] |= column[order[1:]] != column[order[:-1]]
    labels = np.empty(len(order), np.int64)
    labels[order] = np.cumsum(differs)
    return labels


def rows_by_label(labels: np.ndarray) -> list[tuple[int, np.ndarray]]:
    """Each label that occurs, and where."""
    order = np.argsort(labels, kind="stable")
    used, firsts = np.unique(labels[order], return_index=True)
    return list(zip(used.tolist(), np.split(order, firsts[1:]), strict=False))


def label_count(labels: np.ndarray) -> int:
    return int(labels.max(initial=-1)) + 1


def components(count: int, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Number the connected parts of a graph from 0, in the order of their first nodes."""
    root = np.arange(count)
    while (apart := root[one] != root[other]).any():
        one, other = root[one[apart]], root[other[apart]]
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while ((above := root[root]) != root).any():
            root = above
    return (np.cumsum(root == np.arange(count)) - 1)[root]


def mix(first: np.ndarray | float, second: np.ndarray | float, share: np.ndarray) -> np.ndarray:
    return first + (second - first) * share


def normalised(vectors: np.ndarray) -> np.ndarray:
    """Along the last axis. A vector of no length stays so."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)


def area_vectors(triangles: np.ndarray) -> np.ndarray:
    """Normals as long as the area. Fronts wind anticlockwise."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2
