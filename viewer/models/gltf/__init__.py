"""glTF 2.0, as text or GLB. Compressed meshes and images are left to their libraries."""

from viewer.models.folder import Folder
from viewer.models.gltf.accessors import Accessors
from viewer.models.gltf.document import Document
from viewer.models.gltf.materials import Materials
from viewer.models.gltf.meshes import flatten
from viewer.models.gltf.nodes import scene_nodes
from viewer.models.model import Model
from viewer.models.textures import Images


def read(data: bytes, folder: Folder, images: Images | None) -> Model:
    document = Document(data, folder)
    return flatten(
        document, scene_nodes(document), Accessors(document), Materials(document, images)
    )
