"""Wall textures, signs and doors in a GLB, against the renderer's albedo."""

import numpy as np
import pytest
from PIL import Image

import viewer
from tests.export.glb_file import GlbFile
from viewer.scene.schema import Scene

QUARTERS = np.array([[(200, 40, 40), (40, 200, 40)], [(40, 40, 200), (120, 120, 60)]], np.uint8)
CAMERA = {"position": [0, -16, 3], "target": [0, 0, 3], "fov": 20.8}
SIZE = (200, 96)


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    """The GLB, and the albedo: two shops and a home's door, under a storey with a sign."""
    folder = tmp_path_factory.mktemp("front")
    Image.fromarray(np.kron(QUARTERS, np.ones((64, 64, 1), np.uint8))).save(folder / "wall.png")
    material = {"facade": "brick", "use": "home", "rooms": [{"floor": folder / "wall.png"}]}
    scene = Scene.model_validate(
        {
            "version": 2,
            "camera": CAMERA,
            "building": [{"box": [4, 12, 12], "position": [0, 2, 6], "rotation": [0, 0, 90]}],
            "material": {"default": material | {"wall_texture": folder / "wall.png"}},
            "rule": [{"where": {"at": [4, 0, 4]}, "sign": "Hôtel Lyon"}],
        }
    )
    viewer.export_scene(scene, folder / "scene.glb")
    return GlbFile(folder / "scene.glb"), viewer.render_scene(scene, size=SIZE, pass_name="albedo")


def base_colors(glb, primitives):
    """(H, W, 4): the texels that the camera sees, were there only these primitives."""
    everything, glb.primitives = glb.primitives, primitives
    which, _, uv = glb.seen(CAMERA, SIZE)
    glb.primitives = everything
    colors = np.zeros((*which.shape, 4))
    for index in set(np.unique(which)) - {-1}:
        texture = primitives[index].material["pbrMetallicRoughness"]["baseColorTexture"]
        texels = glb.texels(texture, uv[which == index])
        colors[which == index, : texels.shape[1]] = texels
    return colors


def test_a_wall_texture_and_a_door_lie_where_the_viewer_draws_them(front):
    glb, albedo = front
    painted = base_colors(glb, [each for each in glb.primitives if each.has_rooms])[..., :3]
    near = abs(albedo[:, :, None].astype(int) - QUARTERS.reshape(4, 3)).max(axis=-1) < 3
    on_wall = near.any(axis=-1)
    assert on_wall.mean() > 0.15
    assert (abs(painted - albedo)[on_wall].max(axis=-1) < 45).mean() > 0.85
    assert painted[86:90, 113:120].max() < 110  # the foot of the door, where a window has wall


def test_letters_stand_where_the_viewer_draws_them(front):
    glb, albedo = front
    letters = [each for each in glb.primitives if each.material["name"] == "sign_letters"]
    inked = base_colors(glb, letters)[..., 3] > 127
    assert inked[:48].sum() > 15 and inked[48:].sum() > 15
    assert np.median(albedo[inked][:, 0]) > 160
    assert np.median(albedo[np.roll(inked, 3, axis=0) & ~inked][:, 0]) < 120
