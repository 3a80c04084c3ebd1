"""What is in the way. All that lies under a roof, down to its building's base, counts as solid."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import Rows, area_vectors, gather
from viewer.buildings.boxtree import BoxTree
from viewer.buildings.plane import heights_between, plan

_GRAZE = 0.01  # metres. Less than this is touching, and not in the way


@dataclass(frozen=True)
class Blocks(Rows):
    """Upright boxes. `low` and `high` are corners in plan: along `heading`, and left of it."""

    origin: np.ndarray
    heading: np.ndarray
    low: np.ndarray
    high: np.ndarray
    bottom: np.ndarray
    top: np.ndarray


class Solids:
    """Triangles seen from above, each with the height that it reaches down to."""

    def __init__(self, triangles: np.ndarray, base: np.ndarray) -> None:
        self._corners, self._heights = plan(triangles), triangles[..., 2]
        normal = area_vectors(triangles)
        self._slope = -plan(normal) / np.maximum(normal[:, 2], 1e-9)
        low, high = triangles.min(axis=1), triangles.max(axis=1)
        low[:, 2] = base
        self._tree = BoxTree(low.T, high.T, arranged_by=2)

    def near(self, blocks: Blocks) -> list[np.ndarray]:
        """Pairs of a block and a solid whose bounds meet."""
        middle = blocks.origin + blocks.heading * (blocks.low + blocks.high) / 2
        half, cos, sin = (blocks.high - blocks.low) / 2, blocks.heading.real, blocks.heading.imag
        x = abs(cos) * half.real + abs(sin) * half.imag
        y = abs(sin) * half.real + abs(cos) * half.imag
        least = np.array([middle.real - x, middle.imag - y, blocks.bottom])
        most = np.array([middle.real + x, middle.imag + y, blocks.top])

        def meets(block: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
            return np.logical_and.reduce(
                (least.take(block, 1) < high) & (most.take(block, 1) > low)
            )

        return gather(map(tuple, self._tree.rationed(np.ones(len(blocks)), meets)), int, int)

    def crossings(self, blocks: Blocks, solid: np.ndarray) -> tuple[np.ndarray, ...]:
        """From where to where along each block its solid lies; and its height there, or -inf."""
        seen = (self._corners[solid].T - blocks.origin) * blocks.heading.conj()
        turned = seen.imag + 1j * seen.real
        starts, ends = heights_between(
            turned, np.roll(turned, 1, axis=0), blocks.low.imag, blocks.high.imag
        )
        start = starts.min(axis=0).clip(blocks.low.real, blocks.high.real)
        end = ends.max(axis=0).clip(blocks.low.real, blocks.high.real)
        middle = (start + end + 1j * (blocks.low + blocks.high).imag) / 2
        rise = ((middle - seen[0]) * blocks.heading * self._slope[solid].conj()).real
        heights = np.ascontiguousarray(self._heights[solid].T)
        height = (heights[0] + rise).clip(heights.min(axis=0), heights.max(axis=0))
        return start, end, np.where(end - start > _GRAZE, height, -np.inf)

    def leave_clear(self, blocks: Blocks) -> np.ndarray:
        block, solid = self.near(blocks)
        met = self.crossings(blocks[block], solid)[2] > blocks.bottom[block]
        return np.bincount(block[met], minlength=len(blocks)) == 0
