"""A bounding volume hierarchy, split by the surface area heuristic (MacDonald and Booth, 1990)."""

import numpy as np

from viewer.rooms.room import Tree
from viewer.rooms.roomfile import MAX_TREE_DEPTH

# Two triangles share a leaf unless boxes of their own would have under this share of its area.
_WORTH_SPLITTING = 0.8


def build_tree(triangles: np.ndarray, size: np.ndarray) -> tuple[Tree, np.ndarray]:
    """The tree of triangles in room space, and the order that it needs them in."""
    low, high = triangles.min(axis=1), triangles.max(axis=1)
    boxes = np.concatenate([-low * size, high * size], axis=1)  # so that a union is one maximum
    order = np.arange(len(triangles))
    nodes = [(0, len(triangles), 0)] if len(triangles) else []
    bounds, first, count = [], [], []
    for start, end, depth in nodes:  # grows as it goes, level by level
        members = order[start:end]
        bounds.append((low[members].min(axis=0), high[members].max(axis=0)))
        split = _best_split(boxes[members], MAX_TREE_DEPTH - depth)
        if split is None:
            first.append(start)
            count.append(end - start)
            continue
        order[start:end] = members[split[0]]
        first.append(len(nodes))
        count.append(0)
        nodes += [(start, start + split[1], depth + 1), (start + split[1], end, depth + 1)]
    corners = np.array(bounds, np.float32).reshape(-1, 2, 3)
    return Tree(corners, np.array(first, np.int32), np.array(count, np.int32)), order


def _half_area(boxes: np.ndarray) -> np.ndarray:
    x, y, z = np.moveaxis(boxes[..., :3] + boxes[..., 3:], -1, 0)
    return x * y + y * z + z * x


def _best_split(boxes: np.ndarray, levels_left: int) -> tuple[np.ndarray, int] | None:
    """An order for the boxes and how many of them go left, or None for a leaf."""
    total = len(boxes)
    if total == 1 or levels_left == 0:
        return None
    if total == 2:
        apart = _half_area(boxes).sum() < _WORTH_SPLITTING * _half_area(boxes.max(axis=0))
        return (np.arange(2), 1) if apart else None
    # Sorting by size as well lets a rug part from the small things that stand on it.
    keys = np.vstack([(boxes[:, 3:] - boxes[:, :3]).T, _half_area(boxes)])
    orders = np.argsort(keys, axis=1, kind="stable")
    swept = boxes[orders]
    left = _half_area(np.maximum.accumulate(swept, axis=1))[:, :-1]
    right = _half_area(np.maximum.accumulate(swept[:, ::-1], axis=1))[:, -2::-1]
    counts = np.arange(1, total)
    cost = left * counts + right * (total - counts)
    cost[:, np.maximum(counts, total - counts) > 2**levels_left] = np.inf
    key, index = np.unravel_index(cost.argmin(), cost.shape)
    return orders[key], int(index) + 1
