"""Baked furniture as the textures that shaders/interior/furniture.glsl reads."""

from collections.abc import Sequence

import moderngl
import numpy as np

from viewer.errors import InputError
from viewer.render import textures
from viewer.rooms.room import ATLAS_SIZE, Furniture, Tree

MAX_TRIANGLES = 2**14  # a node has 14 bits for its first triangle

_END, _LEAF, _ONE = 0xFFFF, 0x80000000, 0x3F800000
_BOX_SCALE, _BOX_OFFSET = 0.98, 0.01
_FIELD_MIPMAPS = 4  # a light field's tiles halve evenly this many times

_CREASE = np.cos(np.radians(50))  # faces that meet at more than this keep a sharp edge
_MOST_AT_A_VERTEX = 12  # further faces are left out of its normal

_TRIANGLE = np.dtype(
    [
        *(("unit_from_room", "f4", (3, 4)), ("uv_edges", "f4", 4)),
        *(("uv", "f4", 2), ("hung_on", "f4", 2), ("normals", "u4", 4)),
    ]
)


def upload_furniture(
    ctx: moderngl.Context, pieces: Sequence[Furniture]
) -> tuple[dict[str, object], np.ndarray]:
    """The uniforms, and for each room its first row of nodes, rows per tree and first triangle."""
    if max(len(piece.triangles) for piece in pieces) > MAX_TRIANGLES:
        raise InputError(f"a room has more than {MAX_TRIANGLES} triangles; bake it again")
    trees = [_threaded(piece.tree) for piece in pieces]
    rows = np.array([tree.shape[1] // textures.RECORDS_PER_ROW for tree in trees])
    counts = np.array([len(piece.triangles) for piece in pieces])
    nodes = np.concatenate([tree.reshape(-1, 4) for tree in trees])
    atlases = [_with_alpha(layer) for piece in pieces for layer in piece.atlas]
    fields = [layer for piece in pieces for side in piece.light_field for layer in side]
    uniforms: dict[str, object] = {
        "furniture_nodes": textures.table(ctx, nodes.view("V16").ravel()),
        "furniture_triangles": textures.table(ctx, np.concatenate([_records(p) for p in pieces])),
        "furniture_atlas": textures.layers(ctx, atlases, (ATLAS_SIZE, ATLAS_SIZE), mipmaps=0),
        "light_field": textures.layers(ctx, fields, fields[0].shape[1::-1], mipmaps=_FIELD_MIPMAPS),
    }
    return uniforms, np.stack([8 * (rows.cumsum() - rows), rows, counts.cumsum() - counts], axis=1)


def _with_alpha(picture: np.ndarray) -> np.ndarray:
    """Drivers keep four bytes per texel, and are slow to make them from three."""
    padded = np.empty((*picture.shape[:2], 4), picture.dtype)
    for channel in range(4):
        padded[..., channel] = picture[..., min(channel, 2)]
    return padded


def _records(piece: Furniture) -> np.ndarray:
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
    records = np.zeros(len(first), _TRIANGLE)
    records["unit_from_room"] = np.dstack([rows, -np.einsum("tij,tj->ti", rows, first)])
    records["uv"] = piece.uv[:, 0]
    records["uv_edges"] = (piece.uv[:, 1:] - piece.uv[:, :1]).reshape(-1, 4)
    records["hung_on"][:, 0] = piece.hung_on
    # Normals scale the other way from points, so multiplying takes them from metres to room space.
    smooth = _unit(smooth_normals(piece.triangles * piece.size) * piece.size)
    records["normals"][:, :3] = np.rint(511.5 * (smooth + 1)) @ (1, 1 << 10, 1 << 20)
    return records


def smooth_normals(triangles: np.ndarray) -> np.ndarray:
    """(T, 3, 3): at each corner, the mean of the faces there that its own curves into, by area."""
    areas = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    vertex = np.rint(triangles.reshape(-1, 3) * 2000).astype(np.int64) @ (1, 1 << 21, 1 << 42)
    order = vertex.argsort()
    vertex, areas, normals = vertex[order], areas[order // 3], _unit(areas)[order // 3]
    total = areas.copy()
    for apart in range(1, _MOST_AT_A_VERTEX):
        one = np.flatnonzero(vertex[:-apart] == vertex[apart:])
        one = one[np.einsum("ij,ij->i", normals[one], normals[one + apart]) > _CREASE]
        total[one] += areas[one + apart]
        total[one + apart] += areas[one]
    return _unit(total)[order.argsort()].reshape(-1, 3, 3)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)


def _threaded(tree: Tree) -> np.ndarray:
    """(8, N, 4) uint32: the tree for each octant of directions, padded to whole rows."""
    count = len(tree.first)
    padded = np.zeros(
        (8, -(-count // textures.RECORDS_PER_ROW) * textures.RECORDS_PER_ROW, 4), "u4"
    )
    backward = (np.arange(8)[:, None] >> np.arange(3) & 1).astype(bool)
    low, high = np.moveaxis(tree.bounds * _BOX_SCALE + _BOX_OFFSET, 1, 0)
    # Rounded outward. The far corner's bits add up to one step to the near corner when it is read.
    near = np.where(backward[:, None], np.ceil(high * 2048), np.floor(low * 2048) - 1)
    far = np.where(backward[:, None], np.floor(low * 4096), np.ceil(high * 4096))
    corners = np.clip(near, 0, 2047).astype("u4") << 12 | np.clip(far, 0, 4095).astype("u4")
    padded[:, :count, :3] = _ONE | corners

    octants, middle = np.arange(8)[:, None], low + high
    leaf = _LEAF | tree.first.astype("i8") << 17 | (tree.count.astype("i8") > 1) << 16
    on_hit, on_miss = np.tile(leaf, (8, 1)), np.full((8, count), _END)
    level = np.zeros(1, int)
    while len(level := level[tree.count[level] == 0]):
        left = tree.first[level]
        apart = middle[left + 1] - middle[left]
        swapped = np.where(backward, -1, 1) @ (apart * abs(apart)).T < 0
        nearer, farther = left + swapped, left + ~swapped
        on_hit[:, level] = nearer << 16
        on_miss[octants, nearer] = farther
        on_miss[octants, farther] = on_miss[:, level]
        level = np.concatenate([left, left + 1])
    padded[:, :count, 3] = on_hit | on_miss
    return padded
