"""Wall textures in a GLB, against the renderer's albedo."""

import numpy as np
from PIL import Image

import viewer
from tests.export.glb_file import GlbFile
from viewer.scene.schema import Scene


def test_a_wall_texture_lies_where_the_viewer_draws_it(tmp_path):
    quarters = np.array([[(200, 40, 40), (40, 200, 40)], [(40, 40, 200), (220, 220, 60)]], np.uint8)
    Image.fromarray(np.kron(quarters, np.ones((64, 64, 1), np.uint8))).save(tmp_path / "wall.png")
    material = {"facade": "brick", "shops": False, "rooms": [{"floor": tmp_path / "wall.png"}]}
    document, size = (
        {
            "camera": {"position": [0, -14, 0], "target": [0, 0, 0], "fov": 35},
            "building": [{"box": [16, 4, 12]}],
            "material": {"default": material | {"wall_texture": tmp_path / "wall.png"}},
        },
        (96, 72),
    )
    scene = Scene.model_validate(document)
    viewer.export_scene(scene, tmp_path / "scene.glb")
    glb = GlbFile(tmp_path / "scene.glb")
    which, _, uv = glb.seen(document["camera"], size)
    painted = np.zeros((*which.shape, 3))
    for index in np.unique(which):
        texture = glb.primitives[index].material["pbrMetallicRoughness"]["baseColorTexture"]
        painted[which == index] = glb.texels(texture, uv[which == index])[:, :3]
    albedo = viewer.render_scene(scene, size=size, pass_name="albedo")
    on_wall = (albedo[:, :, None] == quarters.reshape(4, 3)).all(axis=-1).any(axis=-1)
    assert on_wall.mean() > 0.25
    assert (abs(painted - albedo)[on_wall].max(axis=-1) < 45).mean() > 0.9
