"""Every building's triangles in one buffer, sorted so that those in view are a few runs of it."""

from collections.abc import Sequence

import numpy as np

from viewer.world.placing import Placed

MAX_CHUNKS = 1024
MAX_DRAWS = 4
_CHUNK_TRIANGLES = 256

Runs = list[tuple[int, int]]


class Chunks:
    """Stretches of a mesh. `starts` ends with its length, and `boxes` is (N, 2, 3)."""

    def __init__(self, starts: np.ndarray, boxes: np.ndarray) -> None:
        self.starts, self.boxes = starts, boxes.astype(float)
        self._middles = np.column_stack([self.boxes.mean(axis=1), np.ones(len(boxes))])
        self._halves = (self.boxes[:, 1] - self.boxes[:, 0]) / 2

    def runs(self, clip_from_mesh: np.ndarray) -> Runs:
        """At most MAX_DRAWS runs of vertices, as first and count, that hold all that is in view."""
        planes = clip_from_mesh[3] + np.concatenate([clip_from_mesh[:3], -clip_from_mesh[:3]])
        inside = self._middles @ planes.T + self._halves @ abs(planes[:, :3]).T >= 0
        chunks = np.flatnonzero(inside.all(axis=1))
        if not len(chunks):
            return []
        gaps = chunks[1:] - chunks[:-1]
        cuts = sorted(cut for cut in gaps.argsort()[1 - MAX_DRAWS :].tolist() if gaps[cut] > 1)
        firsts = self.starts[chunks[[0, *(cut + 1 for cut in cuts)]]]
        ends = self.starts[chunks[[*cuts, -1]] + 1]
        return list(zip(firsts.tolist(), (ends - firsts).tolist(), strict=True))


class FaceMesh(Chunks):
    """`vertices` has three for each triangle: a position relative to `origin`, and its face."""

    def __init__(self, buildings: Sequence[Placed], origin: np.ndarray) -> None:
        triangles, faces, first_face = [np.zeros((0, 3, 3), np.float32)], [np.zeros(0, int)], 0
        for placed in buildings:
            triangles.append((placed.to_scene(placed.shell.triangles) - origin).astype(np.float32))
            faces.append(placed.shell.face + first_face)
            first_face += len(placed.shell.faces)
        points, face = np.concatenate(triangles), np.concatenate(faces)
        if not len(points):  # props, or a model with no glass; OpenGL has no empty buffers
            points, face = np.zeros((1, 3, 3), np.float32), np.zeros(1, int)

        order = np.argsort(along_hilbert_curve(points[:, 0, :2]), kind="stable")
        vertices = np.empty((len(order), 3), [("position", "f4", 3), ("face", "f4")])
        vertices["position"], vertices["face"] = points[order], face[order, None]
        self.vertices = vertices.ravel()

        chunks = min(MAX_CHUNKS, 1 + len(order) // _CHUNK_TRIANGLES)
        starts = 3 * np.linspace(0, len(order), chunks + 1).astype(int)
        flat = vertices["position"].reshape(-1, 3)
        sides = [side.reduceat(flat, starts[:-1]) for side in (np.minimum, np.maximum)]
        super().__init__(starts, np.stack(sides, axis=1))


def along_hilbert_curve(points: np.ndarray, bits: int = 7) -> np.ndarray:
    """Neighbours along the curve are neighbours in plan, so any run of it is a compact patch."""
    side = 1 << bits
    x, y = np.indices((side, side))
    distance = np.zeros((side, side), np.uint16)
    for half in 1 << np.arange(bits)[::-1]:
        right, upper = x & half > 0, y & half > 0
        distance += (half * half * (3 * right ^ upper)).astype(np.uint16)
        x, y = np.where(right & ~upper, [side - 1 - x, side - 1 - y], [x, y])
        x, y = np.where(upper, [x, y], [y, x])
    low = points.min(axis=0)
    cells = ((points - low) / (float((points - low).max()) + 1e-3) * (side - 1)).astype(int)
    return distance[cells[:, 0], cells[:, 1]]
