"""Small glTF files with every kind of material. Shapes are given with Z up, and face south."""

import numpy as np
import trimesh

from viewer.export.glb import CLAMP, MIRROR, REPEAT, Glb, y_up
from viewer.export.gltf.encoding import png

_SURFACE = ("baseColor", "metallic", "roughness")
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)[[0, 1, 2, 0, 2, 3]]

QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], np.uint8)


def card(left=-1, right=1, bottom=0, top=2, y=0, **attributes):
    """Upright. Its picture is the right way up, and fills it once."""
    x, z = (_SQUARE * (right - left, top - bottom) + (left, bottom)).T
    return {
        "POSITION": np.column_stack([x, np.full(6, y), z]),
        "TEXCOORD_0": _SQUARE * (1, -1) + (0, 1),
        **attributes,
    }


def ball(middle=(0, 0, 1), radius=1, subdivisions=2):
    sphere = trimesh.creation.icosphere(subdivisions)
    normals = sphere.vertices[sphere.faces].reshape(-1, 3)
    return {"POSITION": normals * radius + middle, "NORMAL": normals}


def picture(pixels, wrap=(REPEAT, REPEAT), nearest=False, **keys):
    """For a material's key that ends in Texture. One colour will do for `pixels`."""
    pixels = np.asarray(pixels, np.uint8)
    return {"pixels": np.array(pixels, ndmin=3), "wrap": wrap, "nearest": nearest, **keys}


def saved(path, *primitives):
    """Each is attributes and a material, which is a dielectric unless it says otherwise."""
    glb, entries = Glb(), []
    for attributes, keys in primitives:
        material = {"pbrMetallicRoughness": {"metallicFactor": 0}}
        for key, value in keys.items():
            table = material["pbrMetallicRoughness"] if key.startswith(_SURFACE) else material
            table[key] = _texture(glb, **value) if key.endswith("Texture") else value
        columns = {
            name: y_up(values) if name in ("POSITION", "NORMAL") else np.asarray(values)
            for name, values in attributes.items()
        }
        entries.append(glb.primitive(columns, material=glb.add("materials", **material)))
    glb.node(mesh=glb.add("meshes", primitives=entries))
    path.write_bytes(glb.to_bytes())
    return path


def _texture(glb, pixels, wrap, nearest, **keys):
    image = glb.image(png(pixels), name="picture")
    return {"index": glb.sampled(image, wrap=wrap, nearest=nearest), **keys}


def glass(color, alpha):
    keys = {"alphaMode": "BLEND", "doubleSided": True, "roughnessFactor": 0.1}
    return {"baseColorFactor": [*color, alpha], **keys}


def exhibits(folder):
    """One model with every feature of a material, 6 m wide and 4 m high, standing at Z = 0."""
    v, u = np.mgrid[-1:1:32j, -1:1:32j]
    leaf = np.dstack([60 + 0 * u, 150 + 60 * v, 40 + 0 * u, 255 * (np.hypot(u, v) < 0.8)])
    domes = np.dstack([u, -v, np.full_like(u, 1.2)])
    domes = 127.5 + 127.5 * domes / np.linalg.norm(domes, axis=-1, keepdims=True)
    packed = np.dstack([160 + 95 * u, 170 + 60 * v, 255 * (u > 0)])
    blocks = QUARTERS.repeat(8, axis=0).repeat(8, axis=1)
    turned = {"KHR_texture_transform": {"offset": [0.2, 0], "rotation": 0.3, "scale": [3, 2]}}
    tints = np.column_stack([0.3 + 0.7 * _SQUARE, np.ones((6, 2))])
    return saved(
        folder / "exhibits.glb",
        (
            card(-3, -1, 2, 4, TEXCOORD_1=_SQUARE, COLOR_0=tints),
            {"baseColorTexture": picture(blocks, (MIRROR, CLAMP), texCoord=1, extensions=turned)},
        ),
        (
            card(-1, 1, 2, 4),
            {
                "baseColorFactor": [0.7, 0.5, 0.4, 1],
                "metallicFactor": 1,
                "normalTexture": picture(domes),
                "metallicRoughnessTexture": picture(packed),
                "occlusionTexture": picture(packed),
            },
        ),
        (
            card(1, 3, 3, 4),
            {
                "baseColorFactor": [0, 0, 0, 1],
                "emissiveFactor": [1, 1, 1],
                "emissiveTexture": picture(QUARTERS, nearest=True),
                "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
            },
        ),
        (
            card(1, 3, 2, 3),
            {"baseColorFactor": [0.1, 0.4, 0.8, 1], "extensions": {"KHR_materials_unlit": {}}},
        ),
        (
            card(-3, -1),
            {"baseColorTexture": picture(leaf), "alphaMode": "MASK", "doubleSided": True},
        ),
        (
            ball(),
            {"baseColorFactor": [1, 0.8, 0.4, 1], "metallicFactor": 1, "roughnessFactor": 0.3},
        ),
        (card(0.5, 2.5, y=-1.2), glass((0.2, 0.5, 0.9), 0.3)),
        (card(2, 3), {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.9}}}),
    )


def exhibited(folder, x, y, z=0):
    """Three props: as it is; stretched and turned; and mirrored, from behind."""
    file = str(exhibits(folder))
    return [
        {"file": file, "position": [x, y, z]},
        {"file": file, "position": [x - 6, y, z], "scale": [0.7, 1, 1.3], "rotation": [0, 0, 25]},
        {"file": file, "position": [x + 6, y, z], "scale": [-0.8, 1, 1], "rotation": [0, 0, 170]},
    ]
