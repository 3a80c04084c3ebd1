"""Models as artists export them."""

import json
import logging

import numpy as np
import pytest
import trimesh
from PIL import Image
from trimesh.transformations import rotation_matrix

from tests.bake import models
from tests.bake.models import ball, box, quad, walls
from viewer.errors import InputError
from viewer.rooms.bake import bake_file
from viewer.rooms.bake.model import read_model
from viewer.rooms.bake.shell import split, wall_pictures
from viewer.rooms.bake.simplify import BUDGET, simplify

QUARTERS = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]])


def gltf(tmp_path, parts, edit):
    """The parts as a glTF file with its buffers beside it, after `edit(document)`."""
    for name, data in trimesh.Scene(parts).export(file_type="gltf").items():
        (tmp_path / name).write_bytes(data)
    document = json.loads((tmp_path / "model.gltf").read_text())
    edit(document)
    (tmp_path / "model.gltf").write_text(json.dumps(document))
    return tmp_path / "model.gltf"


def pictures(path, up="y"):
    return wall_pictures(split(*read_model(path, up))[0], 2, 1)


def textured_walls():
    return walls([(1, 1, 1)] * 5, baseColorTexture=Image.fromarray(QUARTERS))


@pytest.mark.parametrize("suffix", ["glb", "GLB", "obj"])
def test_each_wall_picture_lies_as_in_a_window_box(tmp_path, suffix):
    path = models.save(tmp_path / f"room.{suffix.lower()}", textured_walls())
    assert np.allclose(pictures(path.rename(tmp_path / f"a room.{suffix}")), QUARTERS / 255)


def test_a_z_up_model_has_its_window_toward_minus_y(tmp_path):
    turn = rotation_matrix(np.pi / 2, (1, 0, 0))
    path = models.save(tmp_path / "room.glb", [w.apply_transform(turn) for w in textured_walls()])
    assert np.allclose(pictures(path, "z"), QUARTERS / 255)


def test_node_transforms_place_and_mirror_meshes_without_turning_them_inside_out(tmp_path):
    scene = trimesh.Scene(walls())
    mirror = np.diag([-0.5, 1, 1, 1.0])
    mirror[:3, 3] = (3, 0.5, -1)
    scene.add_geometry(box((0, 0, 0), (1, 1, 1)), transform=mirror)
    scene.export(tmp_path / "room.glb")
    _, furniture = split(*read_model(tmp_path / "room.glb", "y"))
    assert np.allclose(furniture.corners.min(axis=(0, 1)), (2.5, 1, 0.5))
    assert np.allclose(furniture.corners.max(axis=(0, 1)), (3, 2, 1.5))
    outward = furniture.corners.mean(axis=1) - (2.75, 1.5, 1)
    assert ((outward * furniture.facing).sum(axis=1) > 0).all()


@pytest.mark.parametrize("suffix", ["glb", "obj"])
def test_a_ball_is_smooth_and_a_box_stays_sharp(tmp_path, suffix):
    mesh, _ = read_model(models.save(tmp_path / f"ball.{suffix}", [ball((0, 0, 0), 1)]), "y")
    assert np.allclose(mesh.normals, mesh.corners - 1, atol=0.04)
    mesh, _ = read_model(models.save(tmp_path / f"box.{suffix}", [box((0, 0, 0), (1, 1, 1))]), "y")
    assert np.allclose(mesh.normals, mesh.facing[:, None])


def test_dark_base_colours_and_emissive_strength_are_exact(tmp_path):
    def edit(document):
        document["materials"][0] = {
            "pbrMetallicRoughness": {"baseColorFactor": [0.001, 0.005, 0.5, 1]},
            "emissiveFactor": [1, 0.5, 0],
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 6}},
        }

    mesh, _ = read_model(gltf(tmp_path, [box((0, 0, 0), (1, 1, 1))], edit), "y")
    assert np.allclose(mesh.mean_colours(1), (0.001, 0.005, 0.5, 6, 3, 0))


@pytest.mark.parametrize(
    ("transform", "wrap", "expected"),
    [
        ({"offset": [0.5, 0]}, 10497, QUARTERS[:, ::-1]),
        ({"offset": [0.5, 0]}, 33071, QUARTERS[:, [1, 1]]),
        ({"offset": [1, 0]}, 33648, QUARTERS[:, ::-1]),
        ({"scale": [1, 0.5]}, 10497, QUARTERS[[0, 0]]),
        ({"offset": [0, 1], "rotation": np.pi / 2}, 10497, np.rot90(QUARTERS, -1)),
    ],
)
def test_texture_transforms_and_wrap_modes_apply(tmp_path, transform, wrap, expected):
    def edit(document):
        document["samplers"] = [{"wrapS": wrap}]
        document["textures"][0]["sampler"] = 0
        link = document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        link["extensions"] = {"KHR_texture_transform": transform}

    assert np.allclose(pictures(gltf(tmp_path, textured_walls(), edit)), expected / 255)


def test_vertex_colours_are_linear_in_gltf_and_srgb_in_obj(tmp_path):
    mesh = trimesh.creation.box()
    mesh.visual.vertex_colors = (255, 128, 0, 255)
    for name, green in (("box.glb", 0.502), ("box.obj", 0.216)):
        colours = read_model(models.save(tmp_path / name, [mesh]), "y")[0].mean_colours(1)
        assert np.allclose(colours[:, :3], (1, green, 0), atol=0.005)


def test_an_obj_takes_colour_and_glow_from_its_mtl(tmp_path):
    (tmp_path / "my room.mtl").write_bytes(b"newmtl lamp\r\nKd 0.5 0.25 0.125\r\nKe 3 2 1\r\n")
    lines = ["mtllib my room.mtl", "v 0 0 0", "v 1 0 0", "v 0 1 1", "usemtl lamp", "f 1 2 3"]
    (tmp_path / "room.obj").write_text("\r\n".join(lines), encoding="utf-8-sig")
    mesh, _ = read_model(tmp_path / "room.obj", "y")
    assert np.allclose(mesh.mean_colours(1), (0.5, 0.25, 0.125, 3, 2, 1))


@pytest.mark.parametrize(
    ("lines", "colour"),
    [
        ("Kd 0,5 0,25 0", (0.5, 0.25, 0)),
        ("\tKD .5, 2.5e-1, 0 # 1 coat", (0.5, 0.25, 0)),
        ("Kd 0.5\nKa 0.2\nKs spectral gloss.rfl\nd -halo 1", (0.5, 0.5, 0.5)),
        ("map_Kd -s 1 1 1 -bm 0.2 -clamp on red oak.png", (1, 0, 0)),
        ("map_Kd -clamp off C:\\maps\\red oak.png", (1, 0, 0)),
    ],
)
def test_an_mtl_is_read_as_exporters_spell_it(tmp_path, lines, colour):
    Image.new("RGB", (1, 1), "red").save(tmp_path / "red oak.png")
    (tmp_path / "room.mtl").write_text(f"newmtl  oak\n{lines}\n")
    model = "mtllib room.mtl|v 0 0 0|v 1 0 0|v 0 1 1|vt 0 0|usemtl oak|f 1/1 2/1 3/1"
    (tmp_path / "room.obj").write_text(model.replace("|", "\n"))
    assert np.allclose(read_model(tmp_path / "room.obj", "y")[0].mean_colours(1)[:, :3], colour)


def test_a_missing_texture_is_named_and_the_colour_is_used(tmp_path, caplog):
    (tmp_path / "room.mtl").write_text("newmtl oak\nKd 0.5 0.25 0.125\nmap_Kd oak.png\n")
    lines = "mtllib room.mtl|v 0 0 0|v 1 0 0|v 0 1 1|vt 0 0|usemtl oak|f 1/1 2/1 3/1"
    (tmp_path / "room.obj").write_text(lines.replace("|", "\n"))
    mesh, _ = read_model(tmp_path / "room.obj", "y")
    assert "oak.png" in caplog.text
    assert np.allclose(mesh.mean_colours(1)[:, :3], (0.5, 0.25, 0.125))


def test_real_gltf_and_obj_chairs_take_their_colours_from_the_palette(real_data):
    folder = real_data / "furniture"
    palette = np.asarray(Image.open(folder / "furniturebits_texture.png").convert("RGB"))
    for name in ("chair_A_wood.gltf", "chair_C.obj"):
        part = trimesh.load_mesh(folder / name, process=False)
        u, v = part.visual.uv[part.faces].mean(axis=1).T * len(palette)
        expected = (palette[-1 - v.astype(int), u.astype(int)] / 255) ** 2.2
        colours = read_model(folder / name, "y")[0].mean_colours(8)[:, :3]
        assert np.allclose(colours.mean(axis=0), expected.mean(axis=0), atol=0.03)


def test_glass_is_left_out(tmp_path):
    pane = quad((1, 2, 2), (1, 0, 0), (0, -1, 0), (1, 1, 1, 0.2), alphaMode="BLEND")
    mesh, _ = read_model(models.save(tmp_path / "room.glb", [*walls(), pane]), "y")
    assert len(mesh) == 10


def test_a_heavy_model_is_simplified_within_a_centimetre_and_keeps_its_colours(tmp_path, caplog):
    balls = [ball((1, 1, 2), 0.6, models.RED, 5), ball((3, 1, 2), 0.6, models.BLUE, 5)]
    middles = np.array([(1, 2, 1), (3, 2, 1)])  # in room space
    shell, heavy = split(*read_model(models.save(tmp_path / "room.glb", [*walls(), *balls]), "y"))
    with caplog.at_level(logging.INFO, "viewer"):
        light = simplify(heavy, shell.size, np.random.default_rng(0))
    assert "from 40,960 to" in caplog.text
    assert 0.9 * BUDGET < len(light) <= BUDGET
    right = (light.corners[:, 0, 0] > 2).astype(int)
    radii = np.linalg.norm(light.corners.mean(axis=1) - middles[right], axis=1)
    assert abs(radii - 0.6).max() < 0.01
    expected = np.array([models.RED, models.BLUE])[right]
    assert np.allclose(light.mean_colours(2)[:, :3], expected, atol=0.01)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("room.glb", b"", "room.glb"),
        ("room.glb", b"glTF" + bytes(40), "room.glb"),
        ("room.gltf", b"[1, 2]", "room.gltf"),
        ("room.fbx", b"Kaydara", "export it as GLB"),
        ("room.obj", b"# nothing\n", "no triangles"),
        ("room.obj", b"v 0 0 0\nv 400 0 0\nv 0 300 500\nf 1 2 3\n", "in metres"),
        ("room.obj", b"v 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3\n", "0 deep"),
    ],
)
def test_a_bad_model_is_refused_and_the_old_output_stays(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "out.room").write_text("old")
    with pytest.raises(InputError, match=message):
        bake_file(tmp_path / name, tmp_path / "out.room")
    assert (tmp_path / "out.room").read_text() == "old"


@pytest.mark.parametrize(
    ("output", "options", "message"),
    [
        ("out.png", {}, "--format"),
        ("out.room", {"format": "cubemap"}, ".png or .exr"),
        ("out.png", {"format": "panorama"}, "projected"),
        ("out.room", {"quality": "drafy"}, '"draft"'),
    ],
)
def test_options_that_do_not_fit_are_refused_before_any_work(tmp_path, output, options, message):
    with pytest.raises(InputError, match=message):
        bake_file(tmp_path / "unread.glb", tmp_path / output, **options)
