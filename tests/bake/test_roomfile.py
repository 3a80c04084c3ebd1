import contextlib
import io
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from viewer.errors import InputError
from viewer.rooms.bake.simplify import BUDGET
from viewer.rooms.bake.tree import build_tree
from viewer.rooms.room import Tree
from viewer.rooms.roomfile import read_room, write_room

VERSION_1 = Path(__file__).with_name("version_1.room")  # never rewrite this file


def rewritten(folder, name, change):
    """The sample, with one member passed through `change`. None leaves it out."""
    path = folder / "changed.room"
    with zipfile.ZipFile(VERSION_1) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for member in old.namelist():
            data = change(old.read(member)) if member == name else old.read(member)
            if data is not None:
                new.writestr(member, data)
    return path


def header(**changes):
    return lambda data: json.dumps(json.loads(data) | changes)


def first_number(value, kind):
    patch = np.array(value, kind).tobytes()
    return lambda data: patch + data[len(patch) :]


def small_picture(_):
    stream = io.BytesIO()
    Image.new("RGB", (8, 8)).save(stream, "WEBP")
    return stream.getvalue()


def test_a_version_1_file_opens():
    room = read_room(VERSION_1)
    furniture = room.furniture
    assert (room.use, furniture.size, room.depth_in_widths) == ("home", (4, 5, 3), 1.25)
    assert np.allclose(room.walls[:, 4, 4, 0], [0.1, 0.2, 0.3, 0.4, 0.5], atol=0.01)
    assert furniture.wall_light[:, :, 0, 0, 0].tolist() == [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]
    assert furniture.atlas[:, 0, 0].tolist() == [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
    assert furniture.triangles[:, 0, 0].tolist() == [0.125, 0.75]
    assert furniture.uv[1].tolist() == [[0.5, 0.5], [1, 0.5], [0.5, 1]]
    assert furniture.hung_on.tolist() == [8, 0]
    assert furniture.tree.first.tolist() == [1, 0, 1]
    assert furniture.light_field[:, :, 99, 99, 0].tolist() == [[10, 20], [30, 40], [50, 60]]
    assert furniture.light_field[:, 1, 99, 99, 3].tolist() == [100, 150, 200]


def test_the_file_has_up_second_and_a_room_has_it_last(room, room_file):
    read = {"triangles": room.furniture.triangles, "tree_bounds": room.furniture.tree.bounds}
    with zipfile.ZipFile(room_file) as archive:
        for name, points in read.items():
            x, up, inward = np.frombuffer(archive.read(f"{name}.bin"), "<f4").reshape(-1, 3).T
            assert np.array_equal(points.reshape(-1, 3).T, [x, inward, up])


def test_without_the_extra_rooms_open_and_baking_says_what_to_install():
    program = f"""
import pathlib, sys
sys.modules.update(scipy=None, embreex=None)
from viewer.rooms.bake import bake_file
from viewer.rooms.roomfile import read_room
print(read_room(pathlib.Path({str(VERSION_1)!r})).use)
bake_file(pathlib.Path("a.glb"), pathlib.Path("a.room"))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == "home\n"
    assert "InputError" in result.stderr and "interior-mapping[bake]" in result.stderr


def test_geometry_and_light_come_back_exactly_and_the_rest_nearly(room, tmp_path):
    write_room(tmp_path / "copy.room", room)
    copy = read_room(tmp_path / "copy.room")
    for part in ("triangles", "uv", "hung_on", "atlas", "wall_light"):
        assert np.array_equal(getattr(copy.furniture, part), getattr(room.furniture, part))
    assert abs(copy.walls - room.walls).max() < 0.02
    assert abs(copy.furniture.light_field - room.furniture.light_field.astype(int)).mean() < 1


def test_a_room_of_pure_noise_still_fits_in_3_mb(room, tmp_path):
    random = np.random.default_rng(0)
    triangles = random.random((BUDGET, 3, 3), np.float32)
    tree, order = build_tree(triangles, np.ones(3))
    pictures = {
        name: random.integers(256, size=getattr(room.furniture, name).shape, dtype=np.uint8)
        for name in ("atlas", "wall_light", "light_field")
    }
    furniture = replace(
        room.furniture,
        triangles=triangles[order],
        tree=tree,
        uv=random.random((BUDGET, 3, 2), np.float32),
        hung_on=np.zeros(BUDGET, np.uint8),
        **pictures,
    )
    noise = replace(room, walls=random.random((5, 512, 512, 4)), furniture=furniture)
    write_room(tmp_path / "noise.room", noise)
    assert (tmp_path / "noise.room").stat().st_size <= 3_000_000
    assert len(read_room(tmp_path / "noise.room").furniture.triangles) == BUDGET


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("room.json", header(version=2, size="another shape"), "version 2 room, newer"),
        ("room.json", header(size=[4, 0, 3]), "size"),
        ("room.json", header(triangles=3), "wrong length"),
        ("room.json", header(wall_size=10**6), "wall_size"),
        ("room.json", lambda _: "[" * 100_000, "room.json"),
        ("uv.bin", lambda _: None, "uv.bin is missing"),
        ("uv.bin", lambda _: bytes(20_000_000), "unpacks to more"),
        ("triangles.bin", first_number(np.nan, "<f4"), "not between 0 and 1"),
        ("triangles.bin", first_number(0.9, "<f4"), "does not contain"),
        ("hung_on.bin", first_number(1, "u1"), "wall that does not exist"),
        ("tree_first.bin", first_number(0, "<i4"), "do not form a tree"),
        ("tree_first.bin", first_number(2**31 - 1, "<i4"), "do not form a tree"),
        ("tree_first.bin", first_number([1, 7], "<i4"), "each triangle once"),
        ("tree_count.bin", first_number(-1, "<i4"), "neither 1 nor 2"),
        ("atlas.webp", small_picture, "wrong size"),
        ("atlas.webp", lambda data: data[:40], "cannot be read"),
    ],
)
def test_an_inconsistent_file_is_refused_with_its_cause(tmp_path, member, change, message):
    with pytest.raises(InputError, match=f"changed.room: .*{message}"):
        read_room(rewritten(tmp_path, member, change))


def test_a_tree_too_deep_for_the_shader_is_refused(tmp_path):
    room, leaves = read_room(VERSION_1), 26
    nodes = np.arange(2 * leaves - 1)
    count = (nodes % 2 == 1) | (nodes == nodes[-1])  # a comb
    bounds = np.zeros((len(nodes), 2, 3))
    furniture = replace(
        room.furniture,
        triangles=np.zeros((leaves, 3, 3)),
        uv=np.zeros((leaves, 3, 2)),
        hung_on=np.zeros(leaves),
        tree=Tree(bounds, np.where(count, nodes // 2, nodes + 1), count),
    )
    write_room(tmp_path / "deep.room", replace(room, furniture=furniture))
    with pytest.raises(InputError, match="levels deep"):
        read_room(tmp_path / "deep.room")


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255), st.booleans())
def test_a_cut_or_changed_file_is_refused_or_reads_the_same(tmp_path_factory, where, flip, cut):
    data = bytearray(VERSION_1.read_bytes())
    place = int(where * len(data))
    data[place] ^= flip
    path = tmp_path_factory.mktemp("damage") / "damaged.room"
    path.write_bytes(data[:place] if cut else data)
    with contextlib.suppress(InputError):
        damaged, whole = read_room(path).furniture, read_room(VERSION_1).furniture
        assert np.array_equal(damaged.triangles, whole.triangles)
        assert np.array_equal(damaged.atlas, whole.atlas)
