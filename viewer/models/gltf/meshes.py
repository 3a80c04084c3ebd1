"""A glTF scene's primitives, each read once and then copied to every place where it stands."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.arrays import starts
from viewer.models.assemble import assemble, check_triangle_count, damaged
from viewer.models.gltf.accessors import Accessor, Accessors
from viewer.models.gltf.compression import DRACO, decode_draco
from viewer.models.gltf.document import Document, Json, extension
from viewer.models.gltf.materials import Materials
from viewer.models.gltf.nodes import Node, compose, lights
from viewer.models.model import Model, normal_matrix

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
# Each attribute of a corner: its width, and its value in primitives that lack it.
_ATTRIBUTES = {"position": (3, 0), "normal": (3, 0), "uv0": (2, 0), "uv1": (2, 0), "color": (4, 1)}


@dataclass(frozen=True)
class _Primitive:
    faces: np.ndarray  # (T, 3)
    vertices: int
    corners: dict[str, np.ndarray]  # (T, 3, N), by the keys of _ATTRIBUTES
    material: int


def flatten(
    document: Document, nodes: list[Node], accessors: Accessors, materials: Materials
) -> Model:
    meshes = _drawn_meshes(document, nodes, accessors)
    placed = [node for node in nodes if meshes.get(node.entry.get("mesh", -1))]
    primitives: list[_Primitive] = []
    spans = {}
    for index, entries in meshes.items():
        spans[index] = (len(primitives), len(entries))
        primitives += [_read(document, entry, accessors, materials) for entry in entries]

    # A part is a node, or one of its instances. A copy is one primitive of one part.
    instances = [_instances(node, accessors) for node in placed]
    node = np.arange(len(placed)).repeat([len(each) for each in instances])
    first, count = np.array([spans[each.entry["mesh"]] for each in placed])[node].T
    part_of_copy, primitive = _ranges(first, count)
    sizes = np.array([len(each.faces) for each in primitives])
    copy, row = _ranges(starts(sizes)[primitive], sizes[primitive])
    matrices, part = np.concatenate(instances), part_of_copy[copy]

    linear = matrices[:, :3, :3]
    mirrored = (np.linalg.det(linear) < 0)[part]  # which turns triangles inside out
    corner = row[:, None], np.where(mirrored[:, None], [2, 1, 0], [0, 1, 2])
    position, normal, uv0, uv1, color = (_gather(primitives, key, corner) for key in _ATTRIBUTES)
    vertices = np.array([each.vertices for each in primitives])[primitive]
    rank = np.concatenate([each.faces for each in primitives])[corner]
    return assemble(
        position @ linear.swapaxes(1, 2)[part] + matrices[part, None, :3, 3],
        rank + starts(vertices)[copy, None],
        materials.used,
        material=np.array([each.material for each in primitives])[primitive[copy]],
        normals=None if normal is None else normal @ normal_matrix(linear).swapaxes(1, 2)[part],
        uv=_uv_sets(uv0, uv1),
        colors=color,
        part=part,
        part_names=[placed[index].name for index in node.tolist()],
        lights=lights(document, nodes) if materials.looks else (),
    )


def _drawn_meshes(
    document: Document, nodes: list[Node], accessors: Accessors
) -> dict[int, list[Json]]:
    """The primitives with triangles of each mesh in use, once their total is within the limit."""
    meshes, sizes, total = {}, {}, 0
    for node in nodes:
        if "mesh" in node.entry and (copies := _instance_count(node, accessors)):
            if (index := node.entry["mesh"]) not in meshes:
                entries = document.item("meshes", index)["primitives"]
                counts = [_triangle_count(entry, accessors) for entry in entries]
                meshes[index] = [each for each, count in zip(entries, counts, strict=True) if count]
                sizes[index] = sum(counts)
            total += sizes[index] * copies
    check_triangle_count(total)
    return meshes


def _triangle_count(entry: Json, accessors: Accessors) -> int:
    mode = entry.get("mode", _TRIANGLES)
    if mode not in (_TRIANGLES, _STRIP, _FAN) or "POSITION" not in entry["attributes"]:
        return 0
    corners = accessors.count(entry.get("indices", entry["attributes"]["POSITION"]))
    return corners // 3 if mode == _TRIANGLES else max(corners - 2, 0)


def _instance_count(node: Node, accessors: Accessors) -> int:
    attributes = extension(node.entry, "EXT_mesh_gpu_instancing").get("attributes", {})
    counts = {accessors.count(index) for index in attributes.values()}
    if len(counts) > 1:
        raise damaged(f'the instances of "{node.name}" have attributes of different lengths')
    return counts.pop() if counts else 1


def _instances(node: Node, accessors: Accessors) -> np.ndarray:
    """(N, 4, 4), scene from mesh."""
    attributes = extension(node.entry, "EXT_mesh_gpu_instancing").get("attributes")
    if not attributes:
        return node.matrix[None]
    stated = {name: accessors[index] for name, index in attributes.items()}
    if not any(each.has_data for each in stated.values()):
        raise damaged(f'"{node.name}" claims instances, and has no data for them')
    count = _instance_count(node, accessors)
    translation, rotation, scale = (
        stated[name].all().astype(float) if name in stated else np.tile(default, (count, 1))
        for name, default in (
            ("TRANSLATION", [0, 0, 0]),
            ("ROTATION", [0, 0, 0, 1]),
            ("SCALE", [1, 1, 1]),
        )
    )
    return node.matrix @ compose(translation, rotation, scale)


def _read(
    document: Document, entry: Json, accessors: Accessors, materials: Materials
) -> _Primitive:
    attributes = entry["attributes"]
    material, uv_sets = materials.use(entry.get("material"), colored="COLOR_0" in attributes)
    names = {"position": "POSITION"}
    if materials.looks:
        names |= {"normal": "NORMAL", "color": "COLOR_0"}
        names |= {f"uv{slot}": f"TEXCOORD_{number}" for slot, number in enumerate(uv_sets)}
    present = {key: name for key, name in names.items() if name in attributes}
    sources = {key: accessors[attributes[name]] for key, name in present.items()}
    packed = extension(entry, DRACO)
    if packed and "bufferView" not in document.item("accessors", attributes["POSITION"]):
        data = document.view(packed["bufferView"])
        faces, decoded = decode_draco(data, _triangle_count(entry, accessors))
        for key, name in present.items():
            if name in packed["attributes"]:
                sources[key] = replace(sources[key], stored=decoded[packed["attributes"][name]])
    else:
        if not sources["position"].has_data:
            raise damaged(f"accessors[{attributes['POSITION']}] claims positions, and has no data")
        indices = accessors[entry["indices"]] if "indices" in entry else None
        faces = _faces(entry, indices, len(sources["position"]))
    corners = {key: source.take(faces) for key, source in sources.items()}
    return _Primitive(faces, len(sources["position"]), corners, material)


def _faces(entry: Json, indices: Accessor | None, vertices: int) -> np.ndarray:
    if indices is not None and indices.stored.dtype.kind != "u":
        raise damaged("a mesh's indices are not unsigned integers")
    order = np.arange(vertices) if indices is None else indices.all()[:, 0].astype(np.int64)
    mode = entry.get("mode", _TRIANGLES)
    if mode == _TRIANGLES:
        return order[: len(order) // 3 * 3].reshape(-1, 3)
    faces = np.column_stack([order[:-2], order[1:-1], order[2:]])
    if mode == _FAN:
        faces[:, 0] = order[0]
    else:
        faces[1::2] = faces[1::2, ::-1]
    return faces


def _ranges(first: np.ndarray, count: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the members of many ranges, one after another: whose each is, and its value."""
    owner = np.arange(len(count)).repeat(count)
    return owner, np.arange(len(owner)) + (first - np.cumsum(count) + count)[owner]


def _gather(
    primitives: list[_Primitive], key: str, corner: tuple[np.ndarray, np.ndarray]
) -> np.ndarray | None:
    """An attribute at the corners of all copies, if any primitive has it."""
    if not any(key in each.corners for each in primitives):
        return None
    width, default = _ATTRIBUTES[key]
    ends = np.cumsum([len(each.faces) for each in primitives]).tolist()
    pool = np.full((ends[-1], 3, width), default, float if key == "position" else np.float32)
    for each, end in zip(primitives, ends, strict=True):
        if (values := each.corners.get(key)) is not None:
            pool[end - len(values) : end, :, : values.shape[2]] = values
    return pool[corner]


def _uv_sets(first: np.ndarray | None, second: np.ndarray | None) -> np.ndarray | None:
    present = [each for each in (first, second) if each is not None]
    return np.stack(present, axis=2) if present else None
