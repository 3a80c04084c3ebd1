"""PLY and STL."""

import struct

import numpy as np
import pytest
import trimesh

from tests.models.files import QUARTERS, SQUARE, SQUARE_FACES, encoded, read_text
from viewer.errors import InputError
from viewer.models.read import read_model

POINTS = np.float32([*SQUARE, (-1, 0.5, 0), (0.5, 2, 0)])
MIXED = [(0, 1, 2, 3), (0, 3, 4), (0, 1, 2, 5, 3), (3, 2, 5)]
FORMATS = ["ascii", "binary_little_endian", "binary_big_endian"]
XYZ = "property float x|property float y|property float z"


def ply(format, faces):
    header = f"ply|format {format} 1.0|element vertex 6|{XYZ}|element face {len(faces)}|"
    header += "property list uchar int vertex_indices|end_header|"
    rows = [("3f", point) for point in POINTS] + [(f"B{len(f)}i", (len(f), *f)) for f in faces]
    order = ">" if "big" in format else "<"
    body = [
        f"{' '.join(map(str, row))}\n".encode()
        if format == "ascii"
        else struct.pack(order + kind, *row)
        for kind, row in rows
    ]
    return header.replace("|", "\n").encode() + b"".join(body)


def read(path, content):
    path.write_bytes(content)
    return read_model(path)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("faces", [MIXED, MIXED[1::2], [MIXED[0], (0, 1, 5, 4)]])
def test_faces_of_any_size_come_in_the_order_that_room_numbers_rest_on(tmp_path, format, faces):
    (tmp_path / "b.ply").write_bytes(ply("ascii", faces))
    expected = trimesh.load_mesh(tmp_path / "b.ply", process=False).faces
    model = read(tmp_path / "a.ply", ply(format, faces))
    assert (model.rank == expected).all() and (model.triangles == POINTS[expected]).all()


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda data: data[:-8], "early end"),
        (lambda data: data.replace(b"face 4", b"face 4000000000"), "claims 4,000,000,006 rows"),
    ],
)
def test_a_ply_with_less_than_it_claims_is_refused(tmp_path, format, edit, message):
    with pytest.raises(InputError, match=f"a.ply: damaged: .*{message}"):
        read(tmp_path / "a.ply", edit(ply(format, MIXED)))


def test_a_ply_keeps_its_colours_normals_and_texture(tmp_path):
    (tmp_path / "p.png").write_bytes(encoded(QUARTERS))
    extra = "".join(
        f"|property uchar {name}" for name in ("red", "green", "blue", "nx", "ny", "nz")
    )
    header = f"ply|format ascii 1.0|comment TextureFile p.png|element vertex 3|{XYZ}{extra}"
    header += "|element face 1|property list uchar int vertex_indices"
    header += "|property list uchar float texcoord|end_header"
    rows = "".join(f"|{x} {y} 0 255 128 0 0 1 0" for x, y, _ in SQUARE[:3])
    model = read_text(tmp_path, "a.ply", f"{header}{rows}||3 0 1 2 6 .2 .2 .7 .2 .7 .7")
    assert np.allclose(model.colors, (1, 0.216, 0, 1), atol=0.001)
    assert (model.normals == (0, 1, 0)).all()
    assert model.materials[0].base_color_at(model.uv)[0, :, :3].tolist() == [
        [0, 0, 1],
        [1, 1, 1],
        [0, 1, 0],
    ]


def binary_stl(header=b""):
    records = (bytes(12) + each.tobytes() + bytes(2) for each in SQUARE[SQUARE_FACES])
    return header.ljust(80) + struct.pack("<I", 2) + b"".join(records)


def text_stl(normal="0 0 1"):
    corners = [
        "".join(f"vertex {x} {y} {z}\n" for x, y, z in each) for each in SQUARE[SQUARE_FACES]
    ]
    facets = (f"facet normal {normal}\nouter loop\n{each}endloop\nendfacet\n" for each in corners)
    return "".join(
        f"solid normal vertex\n{facet}endsolid normal vertex\n" for facet in facets
    ).encode()


@pytest.mark.parametrize(
    "content",
    [
        binary_stl(b"solid fa\xe7ade"),
        binary_stl() + b"\n",
        text_stl().upper(),
        text_stl("-1.#IND 0 nan"),
    ],
    ids=["named solid", "padded", "capitals", "no normals"],
)
def test_an_stl_opens_quietly(tmp_path, caplog, capsys, content):
    assert (read(tmp_path / "a.stl", content).triangles == SQUARE[SQUARE_FACES]).all()
    assert not caplog.text and not capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (binary_stl()[:-9], "claims 184 bytes"),
        (text_stl()[:-30], "ends before"),
        (text_stl().decode().encode("utf-16"), "UTF-8"),
    ],
    ids=["binary", "text", "wide"],
)
def test_a_cut_or_wide_stl_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / "a.stl", content)


@pytest.mark.parametrize("format", FORMATS)
def test_a_ply_with_any_byte_changed_opens_or_is_refused(tmp_path, format):
    random, whole = np.random.default_rng(1), ply(format, MIXED)
    for place in range(whole.index(b"element"), len(whole)):
        changed = whole[:place] + bytes([random.choice([*b"\0\xff\x7f9- \n"])]) + whole[place + 1 :]
        try:
            assert len(read(tmp_path / "a.ply", changed).triangles) > 0
        except InputError as error:
            assert "a.ply" in str(error)
