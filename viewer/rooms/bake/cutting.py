"""Traced furniture is opaque, so what is see-through is cut away: leaves get their outlines."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.models.model import Model, ModelMaterial, rows_by_label
from viewer.progress import note
from viewer.rooms.bake.mesh import corner_weights, lattice, length, unit

BUDGET = 5_000  # triangles that cutting may add, of the 12,000 that furniture may have

_FINEST = 0.01  # metres; a shorter edge is not divided
_KEPT_WHOLE = 0.3  # a triangle that cannot be cut stays if this share of it is there
_SAMPLES = 2_000_000  # of alpha, in one round
_BISECTIONS = 7

# Weights of a triangle's corners, that give the corners of its four quarters.
_A, _B, _C = np.eye(3, dtype=np.float32)
_AB, _BC, _CA = (_A + _B) / 2, (_B + _C) / 2, (_C + _A) / 2
_QUARTERS = np.array([(_A, _AB, _CA), (_AB, _B, _BC), (_CA, _BC, _C), (_AB, _BC, _CA)])


@dataclass(frozen=True)
class _Pieces:
    triangle: np.ndarray  # (N,) of the model
    weights: np.ndarray  # (N, 3, 3): each corner, as weights of that triangle's

    def __len__(self) -> int:
        return len(self.triangle)

    def __getitem__(self, chosen: np.ndarray) -> "_Pieces":
        return _Pieces(self.triangle[chosen], self.weights[chosen])


def _is_see_through(material: ModelMaterial) -> bool:
    return material.alpha_mode != "opaque" or material.transmission > 0


def colours_at(model: Model, triangles: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(N, S, 4) base colour at (N, S, 3) weights, with the alpha that its mode makes of it."""
    colours = weights @ model.colors[triangles]
    for index, chosen in rows_by_label(model.material[triangles]):
        material = model.materials[index]
        uv = weights[chosen] @ model.uv[triangles[chosen]].reshape(-1, 3, 4)
        found = colours[chosen] * material.base_color_at(uv.reshape(len(chosen), -1, 2, 2))
        if material.alpha_mode != "blend":
            found[..., 3] = (
                material.alpha_mode == "opaque" or found[..., 3] >= material.alpha_cutoff
            )
        colours[chosen] = found
    return colours


def solid_parts(model: Model) -> Model:
    """What hides at least half of what is behind it."""
    cut = np.array([_is_see_through(each) for each in model.materials])[model.material]
    if not cut.any():
        return model
    whole = _Pieces(
        np.arange(len(cut)), np.broadcast_to(np.eye(3, dtype=np.float32), (len(cut), 3, 3))
    )
    found = [whole[~cut], *_cut(model, whole[cut])]
    triangle = np.concatenate([each.triangle for each in found])
    if gone := len(cut) - len(np.unique(triangle)):
        note(f"left out {gone:,} transparent triangles")
    order = np.argsort(triangle, kind="stable")
    weights = np.concatenate([each.weights for each in found])[order]
    kept = model.only(triangle[order])
    return replace(
        kept,
        triangles=weights.astype(float) @ kept.triangles,
        normals=unit(weights @ kept.normals),
        uv=(weights @ kept.uv.reshape(-1, 3, 4)).reshape(-1, 3, 2, 2),
        colors=weights @ kept.colors,
    )


def _cut(model: Model, pieces: _Pieces) -> list[_Pieces]:
    """Quarter those that are partly there while the budget lasts, and then trim them."""
    solid, spare = [], BUDGET + len(pieces)
    while True:
        share = _solid_share(model, pieces)
        solid.append(pieces[share == 1])
        spare -= len(solid[-1])
        pieces, share = pieces[(share > 0) & (share < 1)], share[(share > 0) & (share < 1)]
        if 2 * len(pieces) > spare:
            note("too many triangles have cut-outs to trim them; each is kept or left out whole")
            return [*solid, pieces[share > _KEPT_WHOLE]]
        corners = pieces.weights @ model.triangles[pieces.triangle]
        edges = length(corners - np.roll(corners, 1, axis=1)).max(axis=1)
        # The largest go first, so that all outlines end up about equally fine.
        coarse = edges > max(_FINEST, edges.max(initial=0) / 2)
        if not coarse.any() or 2 * (len(pieces) + 3 * coarse.sum()) > spare:
            return [*solid, *_trimmed(model, pieces, share)]
        quarters = (_QUARTERS @ pieces.weights[coarse, None]).reshape(-1, 3, 3)
        pieces = _Pieces(
            np.append(pieces.triangle[~coarse], pieces.triangle[coarse].repeat(4)),
            np.concatenate([pieces.weights[~coarse], quarters]),
        )


def _is_solid(model: Model, triangles: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(N, S). A glass globe that glows is a lamp, and stays: only its maps can cut it."""
    hides = np.array(
        [
            1 / max(each.base_color[3], 1e-6) if any(each.emission) else 1 - each.transmission
            for each in model.materials
        ]
    )
    alpha = colours_at(model, triangles, weights)[..., 3]
    return alpha * hides[model.material[triangles, None]] >= 0.5 - 1e-6  # blending rounds alpha


def _solid_share(model: Model, pieces: _Pieces) -> np.ndarray:
    inside = corner_weights(lattice(int(np.clip(_SAMPLES // len(pieces), 3, 987))))
    spots = np.vstack([np.eye(3, dtype=np.float32), inside]) * 0.997 + 0.001  # off a texture's seam
    return _is_solid(model, pieces.triangle, spots @ pieces.weights).mean(axis=1)


def _trimmed(model: Model, pieces: _Pieces, share: np.ndarray) -> list[_Pieces]:
    """Each is cut by one line, between the two of its edges that the outline crosses."""
    there = _is_solid(model, pieces.triangle, (0.997 * np.eye(3) + 0.001) @ pieces.weights)
    count = there.sum(axis=1)
    crossed = (count == 1) | (count == 2)
    uncrossed, pieces = pieces[~crossed & (share > 0.5)], pieces[crossed]
    alone = count[crossed] == 1
    odd = (there[crossed] == alone[:, None]).argmax(axis=1)  # the corner that is unlike the others
    turned = np.take_along_axis(pieces.weights, (odd[:, None, None] + [[0], [1], [2]]) % 3, axis=1)
    near, far = turned[:, [0, 0]], turned[:, 1:]
    for _ in range(_BISECTIONS):
        middle = (near + far) / 2
        alike = (_is_solid(model, pieces.triangle, middle) == alone[:, None])[..., None]
        near, far = np.where(alike, middle, near), np.where(alike, far, middle)
    points = np.concatenate([turned, (near + far) / 2], axis=1)
    parts = [([0, 3, 4], alone), ([3, 1, 2], ~alone), ([3, 2, 4], ~alone)]
    return [uncrossed, *(_Pieces(pieces.triangle, points[:, at])[kept] for at, kept in parts)]
