"""OBJ and MTL."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.models.files import QUARTERS, encoded, read_text
from viewer import files
from viewer.errors import InputError
from viewer.models.polygons import triangulate, triangulate_all
from viewer.models.read import read_model

POINTS = "v 0 0 0|v 1 0 0|v 0 1 0"
CORNERS = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
RED = np.uint8([[(255, 0, 0)]])


def with_mtl(folder, lines, faces="vt 0 0|vt 1 0|vt 0 1|usemtl m|f 1/1 2/2 3/3", **images):
    for name, pixels in images.items():
        (folder / f"{name}.png").write_bytes(encoded(pixels))
    (folder / "a.mtl").write_text(f"newmtl m|{lines}".replace("|", "\n"), encoding="utf-8")
    return read_text(folder, "a.obj", f"mtllib a.mtl|{POINTS}|{faces}")


@pytest.mark.parametrize(
    "lines",
    [
        "v 0 0 0 # origin|v 1 0 0|v 0 1 0#last|f 1 2 3 # roof",
        f"# from C:\\models\\|{POINTS}|f 1 2 3",
        f"g C:\\models\\|{POINTS}|f 1 2 \\ |  3",
        "\tv\t0 0 0 1|v +1,0 0,0 0|v 0, 1e0, -0|f 1// 2/ 3//",
        f"{POINTS}|l 1 2|f 1 2|vp 1|s off|usemtl|f -3 -2 -1|v 9 9 9",
        f"f 1/7/7 2/7/7 3/7/7|{POINTS}",
    ],
)
def test_a_triangle_as_exporters_spell_it(tmp_path, lines):
    assert read_text(tmp_path, "a.obj", lines).triangles.tolist() == [CORNERS]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (f"{POINTS}|f 1 2 4", "vertex 4, and there are 3"),
        (f"{POINTS}|f 0 1 2", "vertex 0"),
        (f"{POINTS}|f -4 1 2", "a face uses vertex"),
        (f"{POINTS}|v 1 2|f 1 2 3", "vertex 4 has fewer"),
        (f"{POINTS}|v 1 2 3m|f 1 2 3", "'3m' is not a number"),
    ],
)
def test_a_mistake_is_named(tmp_path, lines, message):
    with pytest.raises(InputError, match=f"a.obj: .*{message}"):
        read_text(tmp_path, "a.obj", lines)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_wide_text_is_told_to_be_utf_8(tmp_path, encoding):
    (tmp_path / "a.obj").write_text(f"{POINTS}|f 1 2 3".replace("|", "\n"), encoding=encoding)
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_model(tmp_path / "a.obj")


def test_too_many_faces_are_refused_before_they_are_parsed(tmp_path):
    (tmp_path / "a.obj").write_text("\nf x" * 3_000_001)
    with pytest.raises(InputError, match="more than 3,000,000 triangles"):
        read_model(tmp_path / "a.obj")


def test_negative_indices_count_back_from_their_own_face(tmp_path):
    part = "o {}|" + POINTS + "|vt {} 0|vn {}|f -3/-1/-1 -2/-1/-1 -1/-1/-1"
    lines = part.format("door", 0.25, "2 0 0") + "|" + part.format("Big  pane", 0.75, "0 1 0")
    model = read_text(tmp_path, "a.obj", lines)
    assert model.uv[:, 0, 0].tolist() == [[0.25, 1], [0.75, 1]]
    assert model.normals[:, 0].tolist() == [[1, 0, 0], [0, 1, 0]]
    assert [model.part_names[index] for index in model.part] == ["door", "Big pane"]


def test_the_first_material_comes_last_as_room_numbers_expect(tmp_path):
    faces = "f 1 2 4|usemtl b|f 1 2 5|usemtl a #2|f 1 2 6|usemtl b|f 1 2 7|usemtl unused"
    model = read_text(tmp_path, "a.obj", f"{POINTS}|v 0 4 0|v 0 5 0|v 0 6 0|v 0 7 0|{faces}")
    assert model.triangles[:, 2, 1].tolist() == [6, 5, 7, 4]
    assert [model.materials[index].name for index in model.material] == ["a #2", "b", "b", ""]
    assert np.argsort(model.rank[:, 2]).tolist() == [0, 1, 2, 3]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(seed=st.integers(0, 2**32), on_grid=st.booleans())
def test_polygons_cut_together_are_as_if_cut_one_by_one(seed, on_grid):
    random = np.random.default_rng(seed)
    sizes = random.choice([0, 2, 3, 4, 4, 4, 4, 6], 60)
    points = random.normal(size=(sizes.sum(), 3))
    points = points.round() if on_grid else points
    starts, expected = np.cumsum(sizes) - sizes, []
    for start, size in zip(starts, sizes, strict=True):
        if size >= 3:
            cut = (
                triangulate(points[start : start + size], [size])
                if size > 3
                else np.array([[0, 1, 2]])
            )
            expected += (cut + start).tolist()
    assert triangulate_all(points, sizes)[0].tolist() == expected


def test_a_face_without_uvs_does_not_cost_the_others_their_texture(tmp_path):
    model = with_mtl(
        tmp_path, "map_Kd p.png", "vt .7 .7|usemtl m|f 1/1 2/1 3/1|f 3 2 1", p=QUARTERS
    )
    assert model.materials[0].base_color_at(model.uv)[0, 0].tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("written", "actual"),
    [
        ("BRICK.PNG", "brick.png"),
        ('"old brick.png"', "old brick.png"),
        ("-s 2 2 2 1.png # tiled", "1.png"),
        ("brick.png -bm 1", "brick.png"),
        ("C:\\Users\\me\\house\\Textures\\x.png", "Textures/x.png"),
        ("/home/me/maps/WALLS/x.png", "Maps/walls/x.png"),
        ("file:///C:/old%20brick.png", "old brick.png"),
        ("x.png", "Textures/x.png"),
        ("fac\u0327ade.png", "fa\u00e7ade.png"),
    ],
)
def test_a_texture_is_found_as_another_machine_named_it(tmp_path, written, actual):
    (tmp_path / actual).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / actual).write_bytes(encoded(RED))
    with files.recording() as seen:
        [material] = with_mtl(tmp_path, f"map_Kd {written}").materials
    assert material.base_color_map.pixels.tolist() == [[[255, 0, 0, 255]]]
    assert files.is_among(tmp_path / actual, seen)


def test_a_texture_is_looked_for_beside_its_mtl(tmp_path):
    (tmp_path / "looks").mkdir()
    (tmp_path / "looks/x.png").write_bytes(encoded(RED))
    (tmp_path / "looks/a.mtl").write_text("newmtl m\nmap_Kd x.png")
    model = read_text(tmp_path, "a.obj", f"mtllib looks\\a.mtl|{POINTS}|usemtl m|f 1 2 3")
    assert model.materials[0].base_color_map


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (encoded(QUARTERS)[:45], "damaged"),
    ],
    ids=["missing", "pointer", "cut"],
)
def test_a_texture_that_cannot_be_read_is_named_with_the_cause(tmp_path, caplog, content, cause):
    if content:
        (tmp_path / "brick.png").write_bytes(content)
    [material] = with_mtl(tmp_path, "Kd 1 0 0|map_Kd brick.png").materials
    assert material.base_color == (1, 0, 0, 1)
    [message] = caplog.messages
    assert "brick.png" in message and cause in message


def test_sixteen_bits_of_grey_keep_their_level(tmp_path):
    [material] = with_mtl(tmp_path, "map_Kd p.png", p=np.uint16([[32896]])).materials
    assert material.base_color_map.pixels.tolist() == [[[128, 128, 128, 255]]]


@pytest.mark.parametrize(
    ("lines", "alpha"),
    [
        ("d 0.25", 0.25),
        ("Tr 0.25", 0.75),
        ("d 0.5|Tr 0.1", 0.5),
        ("d 1|Tr 1", 1),
        ("Tr 1", 1),
        ("d 0", 1),
    ],
)
def test_dissolve_is_alpha_but_nothing_is_invisible(tmp_path, lines, alpha):
    [material] = with_mtl(tmp_path, lines).materials
    assert (material.base_color[3], material.alpha_mode) == (
        alpha,
        "blend" if alpha < 1 else "opaque",
    )


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("", (1, 0)),
        ("Ns 250", (0.5, 0)),
        ("Ns 250|Ks 0 0 0", (1, 0)),
        ("Ns 250|Pr .2|Pm .9", (0.2, 0.9)),
    ],
)
def test_roughness_comes_from_pr_or_else_from_ns(tmp_path, lines, expected):
    [material] = with_mtl(tmp_path, lines).materials
    assert (material.roughness, material.metalness) == expected


def test_maps_are_packed_as_gltf_has_them(tmp_path):
    images = {"c": RED, "d": np.uint8([[0, 255]]), "r": np.uint8([[60]]), "m": np.uint8([[0, 200]])}
    lines = "map_Kd c.png|map_d d.png|map_Pr r.png|map_Pm m.png|Ke 0 0 0|map_Ke c.png"
    [material] = with_mtl(tmp_path, lines, **images).materials
    assert material.base_color_map.pixels.tolist() == [[[255, 0, 0, 0], [255, 0, 0, 255]]]
    assert material.metallic_roughness_map.pixels[0, :, 1:3].tolist() == [[60, 0], [60, 200]]
    assert (material.alpha_mode, material.roughness, material.metalness) == ("mask", 1, 1)
    assert material.emission_at(np.zeros((2, 2))).tolist() == [1, 0, 0]


def test_scale_and_offset_count_from_the_bottom_of_the_picture(tmp_path):
    model = with_mtl(tmp_path, "map_Kd -s 2 3 1 -o .5 .25 -clamp on p.png", p=RED)
    texture = model.materials[0].base_color_map
    from_bottom = texture.coordinates(model.uv)[0] * (1, -1) + (0, 1)
    assert from_bottom.tolist() == [[0.5, 0.25], [2.5, 0.25], [0.5, 3.25]]
    assert texture.wrap == ("clamp", "clamp")


@pytest.mark.parametrize("keyword", ["norm", "bump", "map_Bump"])
def test_a_picture_of_normals_is_taken_as_it_is(tmp_path, keyword):
    [material] = with_mtl(
        tmp_path, f"{keyword} -bm 0.5 p.png", p=np.uint8([[(100, 140, 250)]])
    ).materials
    assert (material.normal_map.pixels[0, 0, :3].tolist(), material.normal_scale) == (
        [100, 140, 250],
        0.5,
    )


def test_the_normals_of_a_bump_lean_away_from_its_top(tmp_path):
    heights = np.zeros((5, 5), np.uint8)
    heights[2, 2] = 255
    normals = with_mtl(tmp_path, "bump p.png", p=heights).materials[0].normal_map.pixels
    assert normals[2, 3, 0] > 200 and normals[1, 2, 1] > 200  # right of it, and above it
    assert normals[0, 0].tolist() == [128, 128, 255, 255]


def test_an_empty_library_is_named(tmp_path, caplog):
    (tmp_path / "a.mtl").touch()
    read_text(tmp_path, "a.obj", f"mtllib a.mtl|{POINTS}|usemtl wall|f 1 2 3")
    assert '"a.mtl" are left out: the file is empty' in caplog.text
