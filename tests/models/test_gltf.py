"""glTF's shapes, scenes and lights, and files that claim more than they have."""

import json
import tracemalloc

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.models.files import SQUARE, SQUARE_FACES, Gltf
from viewer.errors import InputError
from viewer.models.gltf import meshes
from viewer.models.read import read_model

QUARTER_TURN = [0, 0, 0.5**0.5, 0.5**0.5]  # about Z
UP = np.float32([(0, 0, 1)] * 4)


def facing(model):
    return np.cross(*np.moveaxis(model.triangles[:, 1:] - model.triangles[:, :1], 1, 0))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(seed=st.integers(0, 2**32))
def test_triangles_and_ranks_come_in_the_order_that_room_numbers_rest_on(tmp_path_factory, seed):
    random, gltf = np.random.default_rng(seed), Gltf()
    for _ in range(3):
        faces, mode = random.integers(0, 7, (4, 3)), int(random.choice([4, 5]))
        gltf.mesh(random.random((7, 3), np.float32), faces, mode=mode)
    gltf.json["meshes"][0]["primitives"] += gltf.json["meshes"][1]["primitives"]
    roots = []
    for index in range(8):
        pose = {"translation": 3, "rotation": 4, "scale": 3}
        pose = {key: random.normal(size=count).tolist() for key, count in pose.items()}
        gltf.add("nodes", mesh=int(random.integers(3)), children=[], **pose)
        parent = random.integers(-1, index)
        (roots if parent < 0 else gltf.json["nodes"][parent]["children"]).append(index)
    gltf.add("scenes", nodes=roots)
    path = gltf.write(tmp_path_factory.mktemp("order") / "a.glb")
    model, scene = read_model(path), trimesh.load_scene(path, process=False)
    triangles, rank, seen = [], [], 0
    for matrix, name in (scene.graph[node] for node in scene.graph.nodes_geometry):
        mesh = scene.geometry[name]
        faces = mesh.faces[:, ::-1] if np.linalg.det(matrix) < 0 else mesh.faces
        triangles.append(trimesh.transform_points(mesh.vertices, matrix)[faces])
        rank.append(faces + seen)
        seen += len(mesh.vertices)
    assert np.allclose(model.triangles, np.concatenate(triangles))
    assert (model.rank == np.concatenate(rank)).all()


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_strips_and_fans_face_one_way(tmp_path, mode, order):
    model = Gltf().show(SQUARE[order], None, mode=mode).show(mode=1).read(tmp_path)
    assert facing(model).tolist() == [[0, 0, 1]] * 2


def test_a_camera_keeps_its_mesh_and_its_children(tmp_path):
    gltf = Gltf(cameras=[{"type": "perspective"}], scenes=[{"nodes": [0]}])
    gltf.add("nodes", mesh=gltf.mesh(), camera=0, children=[1], translation=[0, 0, 1], name="Rig")
    gltf.add("nodes", mesh=0, translation=[0, 0, 2])
    model = gltf.read(tmp_path)
    assert model.triangles[:, 0, 2].tolist() == [1, 1, 3, 3]
    assert (model.part.tolist(), model.part_names) == ([0, 0, 1, 1], ("Rig", "Rig"))


def test_a_child_listed_as_a_root_stands_once_and_a_hidden_node_not_at_all(tmp_path):
    gltf = Gltf(scenes=[{"nodes": [0, 1, 2]}])
    gltf.add("nodes", children=[1], translation=[0, 0, 5])
    gltf.add("nodes", mesh=gltf.mesh())
    gltf.add("nodes", children=[3], extensions={"KHR_node_visibility": {"visible": False}})
    gltf.add("nodes", mesh=0)
    assert gltf.read(tmp_path).triangles[:, 0, 2].tolist() == [5, 5]


@pytest.mark.parametrize("stretch", [2, -2])
def test_normals_stay_square_to_a_stretched_or_mirrored_surface(tmp_path, stretch):
    ramp = SQUARE + SQUARE[:, :1] * np.float32([0, 0, 1])
    gltf = Gltf().show(ramp, NORMAL=UP - np.float32([1, 0, 0]))
    expected = np.array([-1 / stretch, 0, 1]) / 1.25**0.5
    by_caller = gltf.read(tmp_path).transformed(np.diag([stretch, 1, 1]))
    gltf.json["nodes"][0]["scale"] = [stretch, 1, 1]
    for model in (gltf.read(tmp_path), by_caller):
        assert np.allclose(model.normals, expected)
        assert (facing(model) @ expected > 0).all()


def test_a_normal_that_is_missing_or_zero_is_the_triangle_s(tmp_path):
    assert (Gltf().show(NORMAL=0 * UP).show().read(tmp_path).normals == (0, 0, 1)).all()


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int16, np.uint16])
def test_quantised_attributes_are_scaled_if_they_are_normalised(tmp_path, kind):
    gltf, top = Gltf(extensionsRequired=["KHR_mesh_quantization"]), np.iinfo(kind).max
    padded = np.column_stack([100 * SQUARE, np.ones(4)]).astype(kind)
    view = gltf.view(padded.tobytes(), byteStride=padded.strides[0])
    uv = gltf.accessor(kind(SQUARE[:, :2] * 0.95 * top), normalized=True)
    color = gltf.accessor(kind([(top, 0, 0)] * 4), normalized=True)
    model = gltf.show(
        gltf.empty(padded[:, :3], bufferView=view), TEXCOORD_0=uv, COLOR_0=color
    ).read(tmp_path)
    assert (model.triangles == 100 * SQUARE[SQUARE_FACES]).all()
    assert model.uv.max() == pytest.approx(0.95, abs=1 / top)
    assert (model.colors * model.materials[0].base_color == (1, 0, 0, 1)).all()


def sparse(gltf, rows, values):
    rows = {"bufferView": gltf.view(np.uint16(rows).tobytes()), "componentType": 5123}
    return {
        "count": len(values),
        "indices": rows,
        "values": {"bufferView": gltf.view(values.tobytes())},
    }


def test_sparse_values_replace_stored_ones_or_zeros(tmp_path):
    gltf = Gltf()
    gltf.show(
        gltf.accessor(
            SQUARE * np.float32([[1], [9], [1], [9]]), sparse=sparse(gltf, [1, 3], SQUARE[1::2])
        )
    )
    gltf.show(gltf.empty(SQUARE, sparse=sparse(gltf, [1, 2, 3], SQUARE[1:])))
    assert (gltf.read(tmp_path).triangles.reshape(2, 2, 3, 3) == SQUARE[SQUARE_FACES]).all()


def instanced(gltf, **attributes):
    keys = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
    gltf.add("nodes", mesh=gltf.mesh(), translation=[0, 0, 10], extensions=keys)


def test_gpu_instances_are_placed_inside_their_node(tmp_path):
    gltf = Gltf(extensionsRequired=["EXT_mesh_gpu_instancing"])
    turns = np.int16(np.array([[0, 0, 0, 1], QUARTER_TURN]) * 32767)
    instanced(
        gltf,
        TRANSLATION=gltf.accessor(np.float32([(0, 0, 0), (5, 0, 0)])),
        ROTATION=gltf.accessor(turns, normalized=True),
        SCALE=gltf.accessor(np.float32([(1, 1, 1), (2, 3, 1)])),
    )
    model = gltf.read(tmp_path)
    assert np.allclose(model.triangles[[0, 2], 2], [(1, 1, 10), (2, 2, 10)])
    assert model.part.tolist() == [0, 0, 1, 1]


def test_lights_are_placed_by_their_nodes(tmp_path):
    spot = {"type": "spot", "color": [1, 0.5, 0], "intensity": 8, "range": 3}
    spot["spot"] = {"innerConeAngle": 0.25, "outerConeAngle": 0.5}
    gltf = Gltf(extensions={"KHR_lights_punctual": {"lights": [spot]}}).show()
    link = {"KHR_lights_punctual": {"light": 0}}
    gltf.add("nodes", translation=[1, 2, 3], rotation=[-1, 0, 0, 1], scale=[5] * 3, extensions=link)
    [light] = gltf.read(tmp_path).lights
    assert (light.kind, light.range, light.cone) == ("spot", 3, (0.25, 0.5))
    assert np.allclose(
        [light.position, light.direction, light.intensity], [(1, 2, 3), (0, -1, 0), (8, 4, 0)]
    )


def test_a_mesh_is_read_once_however_many_nodes_show_it(tmp_path, monkeypatch):
    gltf, calls, read = Gltf().show(), [], meshes._read
    gltf.json["nodes"] = [{"mesh": 0, "translation": [x, 0, 0]} for x in range(3000)]
    monkeypatch.setattr(meshes, "_read", lambda *arguments: calls.append(1) or read(*arguments))
    assert (len(gltf.read(tmp_path).triangles), len(calls)) == (6000, 1)


def test_a_chain_of_nodes_may_be_deeper_than_python_s_stack(tmp_path):
    gltf = Gltf(nodes=[{"children": [i + 1], "translation": [1, 0, 0]} for i in range(3000)])
    assert gltf.show().read(tmp_path).triangles[0, 0, 0] == 3000


def change(kind, index, **keys):
    return lambda gltf: gltf.json[kind][index].update(keys)


def without_data(count):
    return lambda gltf: gltf.show(gltf.empty(SQUARE, count=count), None)


def nodes(*entries):
    return lambda gltf: gltf.json.update(nodes=list(entries), scenes=[{"nodes": [0]}])


def many_primitives_at_many_nodes(gltf):
    gltf.json["meshes"][0]["primitives"] *= 2000
    gltf.json["nodes"] *= 2000


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (change("accessors", 0, count=10**9), r"accessors\[0\] claims 12,000,000,000 bytes"),
        (change("accessors", 1, count=6 * 10**6), r"accessors\[1\] claims"),
        (change("accessors", 0, byteOffset=-12), "byteOffset is -12"),
        (change("accessors", 0, count=3), "vertex 3 of 3"),
        (change("accessors", 0, bufferView=-1), r"bufferViews\[-1\]"),
        (change("bufferViews", 0, byteLength=10**10), r"bufferViews\[0\] claims"),
        (change("bufferViews", 0, byteStride=10**9), "claims"),
        (without_data(3 * 10**9), "more than 3,000,000 triangles"),
        (without_data(6 * 10**6), "has no data"),
        (
            lambda g: change("accessors", 0, sparse=sparse(g, [1], SQUARE[:1]) | {"count": 10**9})(
                g
            ),
            "claims",
        ),
        (lambda g: change("accessors", 0, sparse=sparse(g, [7], SQUARE[:1]))(g), "sparse indices"),
        (lambda g: instanced(g, SCALE=g.empty(SQUARE, count=10**9)), "more than 3,000,000"),
        (lambda g: instanced(g, SCALE=g.accessor(SQUARE, count=10**6)), "claims"),
        (lambda g: instanced(g, SCALE=g.empty(SQUARE, count=10**6)), "has no data"),
        (many_primitives_at_many_nodes, "more than 3,000,000"),
        (nodes({"mesh": 0, "children": [1]}, {"children": [0]}), "inside itself"),
        (nodes({"mesh": 0, "children": [0]}), "inside itself"),
        (
            nodes(*({"mesh": 0, "children": [i + 1, i + 2]} for i in range(60)), {}, {}),
            "two parents",
        ),
        (nodes({"mesh": 0, "children": [5]}), r"nodes\[5\]"),
    ],
)
def test_a_false_claim_is_refused_before_it_takes_memory(tmp_path, edit, message):
    gltf = Gltf().show()
    edit(gltf)
    path = gltf.write(tmp_path / "a.glb")
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"a.glb: .*{message}"):
            read_model(path)
        assert tracemalloc.get_traced_memory()[1] < 5e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_json_in_another_encoding_opens_or_is_named(tmp_path, encoding):
    path = Gltf().show(material={"name": "NAME"}).write(tmp_path / "a.gltf")
    path.write_text(path.read_text().replace("NAME", "fa\u00e7ade"), encoding=encoding)
    if encoding == "cp1252":
        with pytest.raises(InputError, match="save it as UTF-8"):
            read_model(path)
    else:
        assert read_model(path).materials[0].name == "fa\u00e7ade"


@pytest.mark.parametrize("name", ["a.glb", "a.obj", "a.ply", "a.stl", "data.bin"])
def test_a_git_lfs_pointer_is_named(tmp_path, name):
    (tmp_path / name).write_text("version https://git-lfs.github.com/spec/v1\nsize 9\n")
    gltf = Gltf(buffers=[{"uri": name}]).show()
    gltf.json["bufferViews"][0]["buffer"] = 1
    path = gltf.write(tmp_path / "b.gltf") if name == "data.bin" else tmp_path / name
    with pytest.raises(InputError, match=f"{name}.*git lfs pull"):
        read_model(path)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    place=st.integers(0, 999),
    value=st.sampled_from([None, -1, 0.5, 7, 2**31, 1e308, np.nan, "x", [], {}, [1e308] * 3, True]),
)
def test_any_wrong_value_gives_a_usable_model_or_one_message(tmp_path_factory, place, value):
    gltf = Gltf()
    transform = {"KHR_texture_transform": {"scale": [1, 2], "rotation": 1}}
    link = gltf.texture(np.uint8([[1, 2]])) | {"extensions": transform}
    material = {"pbrMetallicRoughness": {"baseColorTexture": link, "baseColorFactor": [1] * 4}}
    gltf.show(material=material, NORMAL=UP, TEXCOORD_0=SQUARE[:, :2].copy())
    slots, holders = [], [gltf.json]
    for holder in holders:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        slots += [(holder, key) for key in keys]
        holders += [holder[key] for key in keys if isinstance(holder[key], dict | list)]
    holder, key = slots[place % len(slots)]
    holder[key] = value
    try:
        model = gltf.read(tmp_path_factory.getbasetemp())
    except InputError as error:
        assert "a.glb: " in str(error) and "\n" not in str(error)
    else:
        assert np.isfinite(model.materials[0].base_color_at(model.uv)).all()


def test_whole_numbers_may_be_written_with_a_point(tmp_path):
    gltf = Gltf(scene=0, scenes=[{"nodes": [0]}]).show(material={"name": "Wall"})
    gltf.json = json.loads(json.dumps(gltf.json), parse_int=float)
    assert np.array_equal(gltf.read(tmp_path).triangles, SQUARE[SQUARE_FACES])
