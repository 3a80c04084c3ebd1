"""PLY."""

import io

import numpy as np
import trimesh

from viewer.models.assemble import assemble
from viewer.models.folder import Folder
from viewer.models.model import Model, ModelMaterial
from viewer.models.textures import Images


def read(data: bytes, folder: Folder, images: Images | None) -> Model:
    header, end, body = data.partition(b"end_header")
    data = header.decode("ascii", "ignore").encode() + end + body
    mesh = trimesh.load_mesh(io.BytesIO(data), file_type="ply", process=False, skip_materials=True)
    return assemble(np.asarray(mesh.triangles), np.asarray(mesh.faces), [ModelMaterial()])
