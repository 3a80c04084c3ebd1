"""glTF's materials and textures."""

import sys

import numpy as np
import pytest

from tests.models.files import QUARTERS, SQUARE, SQUARE_FACES, Gltf, encoded, ktx2
from viewer.images import linear_from_srgb, srgb_from_linear
from viewer.models import textures

UV = SQUARE[:, :2].copy()


def based_on(link):
    return {"pbrMetallicRoughness": {"baseColorTexture": link}}


def material_of(gltf, folder, entry):
    return gltf.show(material=entry, TEXCOORD_0=UV).read(folder).materials[0]


def test_an_empty_material_has_the_specification_s_defaults(tmp_path):
    found = material_of(Gltf(), tmp_path, {})
    assert (found.base_color, found.metalness, found.roughness) == ((1, 1, 1, 1), 1, 1)
    assert (found.alpha_mode, found.double_sided, found.emission) == ("opaque", False, (0, 0, 0))


def test_every_factor_and_map_is_read(tmp_path):
    gltf = Gltf(samplers=[{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}])
    links = [gltf.texture(np.full((1, 1), level, np.uint8), sampler=0) for level in range(5)]
    pbr = {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0.5, "roughnessFactor": 0.6}
    entry = {
        "pbrMetallicRoughness": pbr
        | {"baseColorTexture": links[0], "metallicRoughnessTexture": links[1]},
        "normalTexture": links[2] | {"scale": -2},
        "occlusionTexture": links[3] | {"strength": 0.7},
        "emissiveTexture": links[4],
        "emissiveFactor": [1, 0.5, 0],
        "alphaMode": "MASK",
        "alphaCutoff": 0.8,
        "doubleSided": True,
        "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 4},
            "KHR_materials_transmission": {"transmissionFactor": 0.9},
            "KHR_materials_unlit": {},
        },
    }
    m = material_of(gltf, tmp_path, entry)
    assert (*m.base_color, m.metalness, m.roughness) == (0.1, 0.2, 0.3, 0.4, 0.5, 0.6)
    assert (m.occlusion_strength, m.alpha_cutoff, m.transmission) == (0.7, 0.8, 0.9)
    assert (m.normal_scale, m.emission, m.alpha_mode) == (-2, (4, 2, 0), "mask")
    assert m.double_sided and m.unlit
    maps = m.base_color_map, m.metallic_roughness_map, m.normal_map, m.occlusion_map, m.emission_map
    assert [each.pixels[0, 0, 0] for each in maps] == [0, 1, 2, 3, 4]
    assert {(each.wrap, each.nearest) for each in maps} == {(("clamp", "mirror"), True)}


@pytest.mark.parametrize(
    ("keys", "number"),
    [
        ({}, 0),
        ({"texCoord": 1}, 1),
        ({"texCoord": 2}, 2),
        ({"extensions": {"KHR_texture_transform": {"texCoord": 1}}}, 1),
    ],
)
def test_each_map_takes_the_uv_set_that_it_names(tmp_path, keys, number):
    gltf = Gltf()
    link = gltf.texture(QUARTERS)
    sets = {f"TEXCOORD_{index}": UV + 10 * index for index in range(3)}
    model = gltf.show(material=based_on(link | keys) | {"emissiveTexture": link}, **sets).read(
        tmp_path
    )
    [material] = model.materials
    assert (material.base_color_map.coordinates(model.uv) == UV[SQUARE_FACES] + 10 * number).all()
    assert (material.emission_map.coordinates(model.uv) == UV[SQUARE_FACES]).all()
    assert material.base_color_map.pixels is material.emission_map.pixels


@pytest.mark.parametrize("textured", [False, True])
@pytest.mark.parametrize(
    ("metalness", "color"), [(0, (0.5, 0.2, 0.1)), (0.5, (0.8, 0.4, 0.2)), (1, (1, 0.7, 0.3))]
)
def test_specular_glossiness_gives_back_the_metal_that_it_came_from(
    tmp_path, metalness, color, textured
):
    specular = 0.04 * (1 - metalness) + np.multiply(color, metalness)
    diffuse = np.multiply(color, (1 - metalness) * 0.96 / max(1 - specular.max(), 1e-9))
    gltf, old = (
        Gltf(),
        {"diffuseFactor": [*diffuse, 1], "specularFactor": [*specular], "glossinessFactor": 0.8},
    )
    if textured:
        one, other = (
            np.uint8([[[*np.rint(255 * srgb_from_linear(c)), 204]]]) for c in (diffuse, specular)
        )
        old = {
            "diffuseTexture": gltf.texture(one),
            "specularGlossinessTexture": gltf.texture(other),
        }
    found = material_of(
        gltf, tmp_path, {"extensions": {"KHR_materials_pbrSpecularGlossiness": old}}
    )
    packed = found.metallic_roughness_map.pixels[0, 0, 1:3] / 255 if textured else np.ones(2)
    assert packed * (found.roughness, found.metalness) == pytest.approx((0.2, metalness), abs=0.01)
    assert found.base_color_at(np.zeros((2, 2)))[:3] == pytest.approx(color, abs=0.015)


def test_a_transmission_map_leaves_the_rest_of_its_atlas_opaque(tmp_path):
    gltf = Gltf()
    clear = {"transmissionFactor": 1, "transmissionTexture": gltf.texture(np.uint8([[0, 255]] * 2))}
    entry = based_on(gltf.texture(QUARTERS)) | {"extensions": {"KHR_materials_transmission": clear}}
    found = material_of(gltf, tmp_path, entry)
    assert (found.transmission, found.alpha_mode) == (0, "blend")
    assert found.base_color_map.pixels[0].tolist() == [[255, 0, 0, 255], [0, 255, 0, 51]]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("EXT_texture_webp", encoded(np.uint8([[(200, 100, 50, 128)]]), "WEBP", lossless=True)),
        ("KHR_texture_basisu", ktx2((200, 100, 50, 128))),
    ],
    ids=["webp", "ktx2"],
)
def test_an_extension_s_image_is_read(tmp_path, name, data):
    gltf = Gltf(extensionsRequired=[name])
    link = gltf.texture(data)
    gltf.json["textures"] = [{"extensions": {name: {"source": 0}}}]
    found = material_of(gltf, tmp_path, based_on(link)).base_color_at(np.zeros((2, 2)))
    assert found == pytest.approx([*linear_from_srgb(np.array([200, 100, 50]) / 255), 128 / 255])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ktx2((1, 2, 3, 4)), 'extra "compressed"'),
        (encoded(QUARTERS)[:45], "damaged"),
        (b"", "damaged"),
    ],
    ids=["no extra", "cut", "empty"],
)
def test_an_image_that_cannot_be_read_is_named_once(tmp_path, monkeypatch, caplog, data, cause):
    monkeypatch.setitem(sys.modules, "opengl_basisu", None)
    gltf = Gltf()
    link = gltf.texture(data, name="bricks")
    assert material_of(gltf, tmp_path, based_on(link) | {"normalTexture": link}).normal_map is None
    [message] = caplog.messages
    assert 'a.glb: the texture "bricks"' in message and cause in message


def test_an_unused_texture_is_not_opened(tmp_path, caplog):
    gltf = Gltf(extensionsRequired=["KHR_texture_basisu"])
    gltf.add("materials", **based_on(gltf.texture(b"no picture")))
    assert len(gltf.show().read(tmp_path).triangles) == 2
    assert not caplog.text


def test_textures_past_the_memory_limit_are_kept_small(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(textures, "_FULL_SIZE_PIXELS", 1000)
    gltf = Gltf()
    for level in range(2):
        gltf.show(material=based_on(gltf.texture(np.full((2, 1024), level, np.uint8))))
    assert [m.base_color_map.pixels.shape[1] for m in gltf.read(tmp_path).materials] == [1024, 512]
    assert "1 GB of textures" in caplog.text
