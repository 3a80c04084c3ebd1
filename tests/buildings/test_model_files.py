"""glTF, OBJ, PLY and STL, and models with glass of their own."""

import base64
import json

import numpy as np
import pytest
import trimesh
from PIL import Image

from tests.buildings.shapes import (
    ELL,
    area_of,
    assert_sound,
    block,
    floor_plan,
    load,
    load_triangles,
    normals,
    prism,
    room_behind,
    rooms,
    summary,
    volume,
)
from viewer import files
from viewer.buildings.shell import Kind
from viewer.errors import InputError

SOUTH = (0, -1, 0)
HOUSE = block(0, 0, 20, 12, 9)


def y_up(points):
    return points[..., [0, 2, 1]] * (1, 1, -1)


def pane(west, east, bottom, top):
    a, b, c, d = [
        (west, -0.01, bottom),
        (east, -0.01, bottom),
        (east, -0.01, top),
        (west, -0.01, top),
    ]
    return np.array([[a, b, c], [a, c, d]], float)


def write_gltf(path, parts, nodes=({"mesh": 0},), **keys):
    """One mesh, with a primitive for each (triangles, material). UV is (x, y) / 20."""
    data, views, accessors, primitives = b"", [], [], []
    for index, (triangles, _) in enumerate(parts):
        points = y_up(triangles).reshape(-1, 3)
        for values in (points, points[:, :2] / 20):
            chunk, kind = values.astype("<f4").tobytes(), f"VEC{values.shape[1]}"
            accessors.append({"bufferView": len(views), "componentType": 5126})
            accessors[-1] |= {"count": len(values), "type": kind}
            views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(chunk)})
            data += chunk
        attributes = {"POSITION": 2 * index, "TEXCOORD_0": 2 * index + 1}
        primitives.append({"attributes": attributes, "material": index})
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": [{"primitives": primitives}],
        "materials": [material for _, material in parts],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"uri": uri, "byteLength": len(data)}],
    }
    path.write_text(json.dumps(document | keys))
    return data


@pytest.mark.parametrize("suffix", ["glb", "obj", "ply", "STL"])
def test_every_format_is_y_up_and_gives_the_same_rooms(tmp_path, suffix):
    triangles = prism(ELL, 15)
    mesh = trimesh.Trimesh(**trimesh.triangles.to_kwargs(y_up(triangles)))
    mesh.export(tmp_path / f"a.{suffix}", file_type=suffix.lower())
    expected = summary(load_triangles(tmp_path, triangles))
    assert summary(load(tmp_path / f"a.{suffix}")) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
@pytest.mark.parametrize("suffix", ["obj", "ply", "stl"])
def test_text_formats_as_a_french_windows_saves_them(tmp_path, suffix, encoding):
    mesh = trimesh.Trimesh(**trimesh.triangles.to_kwargs(y_up(block(0, 0, 20.5, 12, 9))))
    text = {
        "obj": "# fa\u00e7ade\n" + mesh.export(file_type="obj").replace(".", ","),
        "ply": mesh.export(file_type="ply", encoding="ascii")
        .decode()
        .replace("comment", "comment \u00e7"),
        "stl": mesh.export(file_type="stl_ascii").replace("solid", "solid \u00e7"),
    }[suffix]
    (tmp_path / f"a.{suffix}").write_text(text, encoding=encoding, newline="\r\n")
    assert volume(load(tmp_path / f"a.{suffix}")) == pytest.approx(20.5 * 12 * 9)


def test_instances_are_placed_and_mirrored_ones_stay_outward(tmp_path):
    nodes = [{"mesh": 0}, {"mesh": 0, "translation": [-10, 0, -30], "scale": [-1, 2, 1]}]
    write_gltf(tmp_path / "a.gltf", [(HOUSE, {})], nodes)
    shell = load(tmp_path / "a.gltf")
    assert_sound(shell)
    assert volume(shell) == pytest.approx(3 * 20 * 12 * 9)
    assert room_behind(shell, (-25, 30, 17), SOUTH).storey == 5


def test_a_required_extension_is_refused_by_name(tmp_path):
    required = ["KHR_materials_unlit", "ACME_voxels"]
    write_gltf(tmp_path / "a.gltf", [(HOUSE, {})], extensionsRequired=required)
    with pytest.raises(InputError, match="extension ACME_voxels,"):
        load(tmp_path / "a.gltf")


def test_a_buffer_beside_the_model_is_watched_and_named_when_missing(tmp_path):
    data = write_gltf(tmp_path / "a.gltf", [(HOUSE, {})], buffers=[{"uri": "my%20data.bin"}])
    with pytest.raises(InputError, match="needs the file"):
        load(tmp_path / "a.gltf")
    (tmp_path / "my data.bin").write_bytes(data)
    with files.recording() as seen:
        assert volume(load(tmp_path / "a.gltf")) == pytest.approx(20 * 12 * 9)
    assert tmp_path / "my data.bin" in seen


def test_an_obj_as_windows_saves_it_keeps_its_concave_roof(tmp_path):
    plan = np.roll(ELL.exterior.coords[:-1], -1, axis=0)
    lines = ["mtllib gone.mtl", *(f"v\t{x}  {y} {z}" for z in (0, 15) for x, y in plan), "vn 0 0 1"]
    lines += [f"f {i + 1} {(i + 1) % 6 + 1} {(i + 1) % 6 + 7} {i + 7}" for i in range(6)]
    lines += ["# Fa\u00e7ade", " f " + " ".join(f"{i}//1" for i in range(-6, 0))]
    (tmp_path / "a.obj").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    shell = load(tmp_path / "a.obj", up="z")
    assert area_of(shell, Kind.ROOF) == pytest.approx(ELL.area)
    assert len(rooms(shell)) == 5 * 24


@pytest.mark.parametrize("suffix", ["glb", "gltf", "obj", "ply", "stl", "fbx"])
@pytest.mark.parametrize("content", [b"", b"glTF\x02\0\0\0 ply v 1 2\nf 1 2 9 \xff" * 9])
def test_a_damaged_file_is_refused_by_name(tmp_path, suffix, content):
    (tmp_path / f"a.{suffix}").write_bytes(content)
    with pytest.raises(InputError, match=f"a.{suffix}"):
        load(tmp_path / f"a.{suffix}")


def glazed(folder, *panes, wall=None, **keys):
    parts = [(HOUSE, {"name": "Wall", **(wall or {})}), (np.concatenate(panes), {"name": "Glass"})]
    write_gltf(folder / "a.gltf", parts, **keys)
    return load(folder / "a.gltf", glass="glass")


def test_each_window_has_one_room_around_it_inside_the_building(tmp_path):
    windows = [(0.5, 1.4, 1, 2.4), (1.5, 2.4, 1, 2.4), (7.3, 8.7, 2.2, 3.9), (18, 19.5, 7, 8.5)]
    panes = [pane(*window) for window in windows]
    shell = glazed(tmp_path, *panes[:3], panes[3][:, ::-1])
    assert set(shell.faces["kind"]) == {Kind.PANE}
    numbers = []
    for west, east, bottom, top in windows:
        corners = [
            (x, 0, z) for x in (west + 0.01, east - 0.01) for z in (bottom + 0.01, top - 0.01)
        ]
        found = [room_behind(shell, corner, SOUTH) for corner in corners]
        assert len({room.number for room in found}) == 1
        numbers.append(found[0].number)
        assert (
            np.array(floor_plan(found[0]).bounds) * (-1, -1, 1, 1) <= (0.02, 0.02, 20.02, 12.02)
        ).all()
        assert found[0].width == pytest.approx(4, abs=0.01)
    assert numbers[0] == numbers[1]
    assert 0 <= min(numbers) <= max(numbers) < shell.buildings["rooms"][0]
    assert len(set(numbers)) == 3


def test_a_sheet_of_glass_has_many_rooms(tmp_path):
    assert len({room.number for room in rooms(glazed(tmp_path, pane(0, 20, 0, 9)))}) == 15


def test_the_rest_keeps_its_colour_and_one_texture_for_all_instances(tmp_path):
    Image.new("RGB", (4, 2), (10, 200, 30)).save(tmp_path / "wall.png")
    texture = {
        "index": 0,
        "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 3]}},
    }
    shell = glazed(
        tmp_path,
        pane(2, 4, 1, 2),
        wall={
            "pbrMetallicRoughness": {
                "baseColorFactor": [0.5, 0.25, 1, 1],
                "baseColorTexture": texture,
            }
        },
        nodes=[{"mesh": 0}, {"mesh": 0, "translation": [0, 0, -40]}],
        textures=[{"source": 0}],
        images=[{"uri": "wall.png"}],
    )
    [painted] = shell.painted
    area = np.linalg.norm(normals(painted.triangles), axis=1).sum()
    assert area == pytest.approx(2 * (2 * 20 * 12 + 64 * 9 - 2), abs=0.01)
    texture = painted.material.base_color_map
    assert texture.pixels[0, 0].tolist() == [10, 200, 30, 255]
    assert painted.material.base_color == (0.5, 0.25, 1, 1)
    assert texture.coordinates(painted.uv) == pytest.approx(
        painted.triangles[..., [0, 2]] / 20 * (2, 3) + (0.5, 0), abs=1e-5
    )


def test_a_missing_texture_is_mentioned_only_if_it_is_needed(tmp_path, caplog):
    wall = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
    keys = {"textures": [{"source": 0}], "images": [{"uri": "gone.png"}]}
    [painted] = glazed(tmp_path, pane(2, 4, 1, 2), wall=wall, **keys).painted
    assert painted.material.base_color_map is None
    assert "gone.png" in caplog.text
    caplog.clear()
    assert rooms(load(tmp_path / "a.gltf"))
    assert not caplog.text


@pytest.mark.parametrize("library", ["newmtl brick\nKd .5 .25 0\nnewmtl window glass", None])
def test_obj_materials_name_the_glass_with_or_without_their_library(tmp_path, library):
    points = np.concatenate([HOUSE, pane(2, 4, 1, 2)]).reshape(-1, 3)
    faces = [f"f {i} {i + 1} {i + 2}" for i in range(1, len(points), 3)]
    lines = ["mtllib my a.mtl", *(f"v {x} {y} {z}" for x, y, z in points)]
    lines += ["usemtl brick", *faces[:12], "usemtl window glass", *faces[12:]]
    (tmp_path / "a.obj").write_text("\n".join(lines))
    if library:
        (tmp_path / "my a.mtl").write_text(library)
    shell = load(tmp_path / "a.obj", up="z", glass="Window Glass")
    assert area_of(shell, Kind.PANE) == pytest.approx(2)
    assert shell.painted[0].material.base_color[:3] == ((0.5, 0.25, 0) if library else (0.6,) * 3)
    with pytest.raises(InputError, match='did you mean "window glass"'):
        load(tmp_path / "a.obj", glass="window glas")
