"""Draco and meshopt."""

import sys

import DracoPy
import meshopt
import numpy as np
import pytest
import trimesh

from tests.models.files import Gltf
from viewer.errors import InputError

DRACO = "KHR_draco_mesh_compression"
BALL = trimesh.creation.icosphere(1)
POINTS, FACES = np.float32(BALL.vertices), np.uint32(BALL.faces)
UV = POINTS[:, :2] / 2 + 0.5


def assert_is_the_ball(model):
    assert trimesh.triangles.mass_properties(model.triangles).volume == pytest.approx(
        BALL.volume, rel=0.002
    )
    assert np.allclose(model.normals, model.triangles, atol=0.02)
    assert np.allclose(model.uv[:, :, 0], model.triangles[..., :2] / 2 + 0.5, atol=0.002)


def with_draco(edit=lambda data: data, **options):
    data = DracoPy.encode(
        POINTS, FACES, quantization_bits=14, generic_attributes={7: POINTS, 8: UV}, **options
    )
    [position] = (
        each["unique_id"] for each in DracoPy.decode(data).attributes if each["attribute_type"] == 0
    )
    gltf = Gltf(extensionsRequired=[DRACO])
    gltf.show(gltf.empty(POINTS), None, NORMAL=gltf.empty(POINTS), TEXCOORD_0=gltf.empty(UV))
    packed = {"bufferView": gltf.view(edit(data))}
    packed["attributes"] = {"POSITION": position, "NORMAL": 7, "TEXCOORD_0": 8}
    gltf.json["meshes"][0]["primitives"][0] |= {
        "indices": gltf.empty(FACES.ravel()),
        "extensions": {DRACO: packed},
    }
    return gltf


@pytest.mark.parametrize("options", [{}, {"preserve_order": True}, {"create_metadata": True}])
def test_draco_opens(tmp_path, options):
    assert_is_the_ball(with_draco(**options).read(tmp_path))


def test_draco_without_its_library_names_the_extra(tmp_path, monkeypatch):
    gltf = with_draco()
    monkeypatch.setitem(sys.modules, "DracoPy", None)
    with pytest.raises(InputError, match=r'a.glb: Draco compression needs the extra "compressed"'):
        gltf.read(tmp_path)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda data: data[:13] + b"\xff\xff\xff\x7f" + data[14:], "claims more than the 80"),
        (lambda data: data[:60], "cannot be decoded"),
        (lambda data: data[:12], "ends early"),
    ],
)
def test_damaged_draco_is_refused(tmp_path, edit, message):
    with pytest.raises(InputError, match=message):
        with_draco(edit).read(tmp_path)


def with_meshopt(name="EXT_meshopt_compression"):
    gltf = Gltf(extensionsRequired=[name], buffers=[{"byteLength": 10**4}])

    def accessor(like, stored, mode="ATTRIBUTES", filter="NONE", **keys):
        packed = gltf.place(meshopt.encode_gltf_buffer(stored, mode, int(name.startswith("KHR"))))
        packed |= {
            "count": len(stored),
            "byteStride": stored.strides[0],
            "mode": mode,
            "filter": filter,
        }
        stride = {"byteStride": stored.strides[0]} if mode == "ATTRIBUTES" else {}
        view = gltf.add(
            "bufferViews", buffer=1, byteLength=stored.nbytes, extensions={name: packed}, **stride
        )
        return gltf.empty(like, bufferView=view, **keys)

    octahedral = meshopt.encode_filter_oct(np.pad(POINTS, [(0, 0), (0, 1)]), 4, 8)
    normal = accessor(np.int8(POINTS), octahedral, filter="OCTAHEDRAL", normalized=True)
    gltf.show(accessor(POINTS, POINTS), None, NORMAL=normal, TEXCOORD_0=accessor(UV, UV))
    gltf.json["meshes"][0]["primitives"][0]["indices"] = accessor(
        FACES.ravel(), FACES.ravel(), "TRIANGLES"
    )
    return gltf


@pytest.mark.parametrize("name", ["EXT_meshopt_compression", "KHR_meshopt_compression"])
def test_meshopt_opens(tmp_path, name):
    assert_is_the_ball(with_meshopt(name).read(tmp_path))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"count": 10**7}, "claim to hold 120,000,000"),
        ({"count": 10**12}, "1 GB"),
        ({"byteLength": 40}, "cannot be decoded"),
    ],
)
def test_damaged_meshopt_is_refused(tmp_path, keys, message):
    gltf = with_meshopt()
    gltf.json["bufferViews"][1]["extensions"]["EXT_meshopt_compression"] |= keys
    with pytest.raises(InputError, match=message):
        gltf.read(tmp_path)
