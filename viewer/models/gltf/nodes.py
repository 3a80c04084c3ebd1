"""Where a glTF scene's nodes stand, and the lights that they carry."""

from dataclasses import dataclass

import numpy as np

from viewer.models.assemble import damaged
from viewer.models.gltf.document import Document, Json, extension, factor, factors
from viewer.models.model import PunctualLight, unit

_IDENTITY = np.eye(4).ravel().tolist()
_BRIGHTEST = 1e9  # candela or lux


@dataclass(frozen=True)
class Node:
    entry: Json
    name: str  # its own, its mesh's, or that of the nearest node above it that has one
    matrix: np.ndarray  # (4, 4), scene from node


def scene_nodes(document: Document) -> list[Node]:
    """Depth first, from last to first: the numbers of a scene's rooms rest on that order."""
    entries = document.json.get("nodes", [])
    parents = _parents(document)
    if document.json.get("scenes"):
        roots = document.item("scenes", document.json.get("scene", 0)).get("nodes", [])
    else:
        roots = [index for index in range(len(entries)) if index not in parents]
    shown = _walk(document, roots)
    # Some exporters list children among the roots as well.
    downward = _walk(document, [index for index in shown if parents.get(index) not in shown])
    if len(downward) < len(shown):
        raise damaged(f"nodes[{min(shown.keys() - downward.keys())}] is inside itself")
    nodes: dict[int | None, Node] = {}
    hidden = set()
    for index, matrix in zip(downward, _local_matrices(list(downward.values())), strict=True):
        entry, parent = entries[index], nodes.get(parents.get(index))
        name = entry.get("name") or (
            "mesh" in entry and document.item("meshes", entry["mesh"]).get("name")
        )
        name = str(name or (parent.name if parent else ""))
        nodes[index] = Node(entry, name, parent.matrix @ matrix if parent else matrix)
        visible = extension(entry, "KHR_node_visibility").get("visible", True)
        if not visible or parents.get(index) in hidden:
            hidden.add(index)
    return [nodes[index] for index in shown if index not in hidden]


def _parents(document: Document) -> dict[int, int]:
    """A node with two parents would double the scene at each level."""
    parents: dict[int, int] = {}
    for index, entry in enumerate(document.json.get("nodes", [])):
        for child in entry.get("children", ()):
            if parents.setdefault(child, index) != index:
                raise damaged(f"nodes[{child}] has two parents")
    return parents


def _walk(document: Document, roots: list[int]) -> dict[int, Json]:
    found: dict[int, Json] = {}
    stack = list(roots)
    while stack:
        if (index := stack.pop()) not in found:
            found[index] = document.item("nodes", index)
            stack += found[index].get("children", ())
    return found


def _local_matrices(entries: list[Json]) -> np.ndarray:
    def column(key: str, default: list[float]) -> np.ndarray:
        values = np.array([entry.get(key) or default for entry in entries], float)
        return values.reshape(len(entries), len(default))

    stated = column("matrix", _IDENTITY).reshape(-1, 4, 4).swapaxes(1, 2)
    return stated @ compose(
        column("translation", [0, 0, 0]),
        column("rotation", [0, 0, 0, 1]),
        column("scale", [1, 1, 1]),
    )


def compose(translation: np.ndarray, rotation: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """(N, 4, 4) from N of each. A rotation is a quaternion, x y z w, of any length."""
    rotation = rotation / np.maximum(np.linalg.norm(rotation, axis=1, keepdims=True), 1e-30)
    skew = np.cross(np.eye(3), rotation[:, None, :3])
    turn = np.eye(3) + 2 * (rotation[:, 3, None, None] * skew + skew @ skew)
    matrices = np.tile(np.eye(4), (len(turn), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = turn * scale[:, None], translation
    return matrices


def lights(document: Document, nodes: list[Node]) -> list[PunctualLight]:
    library, found = extension(document.json, "KHR_lights_punctual"), []
    for node in nodes:
        if link := extension(node.entry, "KHR_lights_punctual"):
            entry = document.item("lights", link.get("light"), among=library)
            if (
                entry.get("type") in ("point", "spot", "directional")
                and np.isfinite(node.matrix).all()
            ):
                found.append(_light(entry, node.matrix))
    return found


def _light(entry: Json, matrix: np.ndarray) -> PunctualLight:
    spot, color = entry.get("spot", {}), np.array(factors(entry, "color", (1, 1, 1)))
    outer = factor(spot, "outerConeAngle", np.pi / 4, np.pi / 2)
    return PunctualLight(
        kind=entry["type"],
        position=matrix[:3, 3],
        direction=unit(-matrix[:3, 2]),
        intensity=color * factor(entry, "intensity", 1, _BRIGHTEST),
        range=factor(entry, "range", 0, np.inf) or np.inf,
        cone=(factor(spot, "innerConeAngle", 0, outer), outer),
    )
