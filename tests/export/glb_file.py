"""A GLB read by the specification alone, with the scene's axes: Z is up."""

import io
import json
import struct
from dataclasses import dataclass

import numpy as np
from PIL import Image
from trimesh.transformations import quaternion_matrix

from tests.render import reference

_TYPES = {5123: "<u2", 5125: "<u4", 5126: "<f4"}
_Z_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])


@dataclass
class Primitive:
    material: dict
    corners: dict  # (T, 3, N) for each attribute; positions, normals and tangents are the scene's

    @property
    def has_rooms(self):
        return self.material["name"].startswith("interiors")


class GlbFile:
    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.document, self._buffer = json.loads(data[20 : 20 + length]), data[28 + length :]
        (root,) = self.document["scenes"][0]["nodes"]
        self.root = self.document["nodes"][root]
        self.primitives = list(self._primitives(self.root, _Z_UP, np.zeros(3)))

    def picture(self, texture):
        """From what a material says of it."""
        source = self.document["textures"][texture["index"]]["source"]
        return np.array(Image.open(io.BytesIO(self._view(self.document["images"][source]))))

    def texels(self, texture, uv):
        picture = self.picture(texture)
        transform = texture.get("extensions", {}).get("KHR_texture_transform", {})
        uv = (uv * transform.get("scale", 1) + transform.get("offset", 0)) % 1
        column, row = (uv * picture.shape[1::-1] * (1 - 1e-9)).astype(int).T
        return picture[row, column]

    def seen(self, camera, size):
        """For each pixel, its primitive's index or -1, its distance, and its TEXCOORD_0."""
        origins, directions = reference.camera_rays(camera, size)
        which, nearest = np.full(len(origins), -1), np.full(len(origins), np.inf)
        uv = np.full((len(origins), 2), np.nan)
        for index, primitive in enumerate(self.primitives):
            corners = primitive.corners
            for number, triangle in enumerate(corners["POSITION"]):
                distance, _ = reference.cast(origins, directions, [triangle])
                hit = distance < nearest
                which[hit], nearest[hit] = index, distance[hit]
                if hit.any() and "TEXCOORD_0" in corners:
                    offsets = origins[hit] - triangle[0] + distance[hit, None] * directions[hit]
                    own = corners["TEXCOORD_0"][number]
                    weights = offsets @ np.linalg.pinv(triangle[1:] - triangle[0])
                    uv[hit] = own[0] + weights @ (own[1:] - own[0])
        return which.reshape(size[::-1]), nearest.reshape(size[::-1]), uv.reshape(*size[::-1], 2)

    def _view(self, owner):
        view = self.document["bufferViews"][owner["bufferView"]]
        return self._buffer[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]

    def _array(self, index):
        accessor = self.document["accessors"][index]
        values = np.frombuffer(self._view(accessor), _TYPES[accessor["componentType"]])
        return values.reshape(accessor["count"], -1)

    def _primitives(self, node, turn, position):
        position = position + turn @ node.get("translation", [0, 0, 0])
        turn = turn @ quaternion_matrix(np.roll(node.get("rotation", [0, 0, 0, 1]), 1))[:3, :3]
        turn = turn * node.get("scale", 1)
        for child in node.get("children", []):
            yield from self._primitives(self.document["nodes"][child], turn, position)
        for each in self.document["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
            indices = self._array(each["indices"]).reshape(-1, 3)
            corners = {
                name: self._array(index)[indices].astype(float)
                for name, index in each["attributes"].items()
            }
            for name in corners.keys() & {"POSITION", "NORMAL", "TANGENT"}:
                corners[name][..., :3] = corners[name][..., :3] @ turn.T
            corners["POSITION"] += position
            yield Primitive(self.document["materials"][each["material"]], corners)
