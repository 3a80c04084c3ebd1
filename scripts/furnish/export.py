"""A furnished room as a GLB file, as an artist would export it."""

from collections import defaultdict
from typing import Any

import numpy as np
import trimesh
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from .colours import rgb
from .model import Finish, Model, Part, area_normals, unit
from .room import HEIGHT, Room

GLTF_FROM_ROOM = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])

TOUCHING = 0.002  # a face this close to another is covered by it
FLUSH = 0.03  # nobody sees into a gap this narrow between a face and the room's shell


def without_hidden_faces(model: Model, depth: float) -> Model:
    """Drop the triangles inside solids, and those flat against the floor, ceiling or back wall.

    Those against the side walls stay: in a corner room, either of them may be a window.
    """
    corners = model.corners
    facing = unit(area_normals(corners))
    hidden = np.zeros(len(corners), dtype=bool)
    for axis, sign, plane in ((2, -1, 0), (2, 1, HEIGHT), (1, 1, depth)):
        near = (np.abs(corners[..., axis] - plane) < FLUSH).all(axis=1)
        hidden |= near & (facing[:, axis] * sign > 0.99)
    lifted = corners + facing[:, None] * TOUCHING
    for solid in (part for part in model.parts if part.solid):
        low, high = Model((solid,)).bounds
        near = ((lifted > low - 1e-6) & (lifted < high + 1e-6)).all(axis=(1, 2))
        planes = unit(area_normals(solid.corners))
        offsets = (planes * solid.corners[:, 0]).sum(axis=1)
        hidden[near] |= (lifted[near] @ planes.T < offsets + 1e-6).all(axis=(1, 2))
    ends = np.cumsum([len(part.corners) for part in model.parts])
    kept = zip(model.parts, np.split(~hidden, ends[:-1]), strict=True)
    return Model(tuple(part.only(keep) for part, keep in kept if keep.any()))


def to_glb(room: Room) -> bytes:
    by_finish: dict[tuple[object, ...], list[Part]] = defaultdict(list)
    for part in sum(room.shell(), without_hidden_faces(room.furniture, room.depth)).parts:
        finish = part.finish
        look = finish.look if isinstance(finish.look, str) else id(finish.look)
        by_finish[look, finish.glow, finish.name].append(part)
    scene = trimesh.Scene([_mesh(parts) for parts in by_finish.values()])
    return scene.export(file_type="glb", include_normals=True, tree_postprocessor=_with_strengths)


def _with_strengths(document: dict[str, Any]) -> None:
    """glTF's emissive factor ends at 1, and an extension holds what is brighter."""
    extension = "KHR_materials_emissive_strength"
    document["extensionsUsed"] = [extension]
    for material in document["materials"]:
        if (strength := max(material.get("emissiveFactor", [0]))) > 1:
            material["emissiveFactor"] = [each / strength for each in material["emissiveFactor"]]
            material["extensions"] = {extension: {"emissiveStrength": strength}}


def _mesh(parts: list[Part]) -> trimesh.Trimesh:
    corners, normals, uv = (
        np.concatenate([getattr(part, name) for part in parts])
        for name in ("corners", "normals", "uv")
    )
    corners[..., 2] = corners[..., 2].clip(0)  # the cut end of a splayed leg dips into the floor
    return trimesh.Trimesh(
        vertices=corners.reshape(-1, 3) @ GLTF_FROM_ROOM.T,
        faces=np.arange(len(corners) * 3).reshape(-1, 3),
        vertex_normals=normals.reshape(-1, 3) @ GLTF_FROM_ROOM.T,
        visual=TextureVisuals(uv=uv.reshape(-1, 2), material=_material(parts[0].finish)),
        process=False,
    )


def _material(finish: Finish) -> PBRMaterial:
    if isinstance(finish.look, str):
        encoded, picture = rgb(finish.look) / 255, None
        colour = np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    else:
        colour, picture = np.ones(3), finish.look
    return PBRMaterial(
        name=finish.name,
        baseColorFactor=[*colour, 1.0],
        baseColorTexture=picture,
        emissiveFactor=colour * finish.glow,
        emissiveTexture=picture if finish.glow else None,
        metallicFactor=0.0,
        doubleSided=True,
    )
