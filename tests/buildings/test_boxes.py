import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.buildings.shapes import (
    ROOM,
    assert_sound,
    block,
    floor_plan,
    load_triangles,
    room_behind,
    rooms,
    summary,
    volume,
)
from viewer.buildings.load import load_shell
from viewer.errors import InputError
from viewer.scene.schema import Building

lengths = st.floats(0.1, 40)


def box(*size, room_size=ROOM, **keys):
    return load_shell(Building(box=size, **keys), room_size)


@given(lengths, lengths, lengths)
def test_a_box_has_whole_rooms_all_round_and_each_corner_is_one_room(x, y, z):
    shell = box(x, y, z)
    assert len(shell.triangles) == 12
    assert volume(shell) == pytest.approx(x * y * z)
    assert_sound(shell)
    for room in rooms(shell):
        assert (np.abs(floor_plan(room).bounds) <= np.array([x, y, x, y]) / 2 + 1e-4).all()


@pytest.mark.parametrize(("length", "count"), [(1, 1), (5.9, 1), (6, 2), (10, 2), (14, 4), (21, 5)])
def test_counts_round_halves_to_even(length, count):
    wall = box(length, 8, length * 0.75).faces[0]
    assert (wall["columns"], wall["storeys"]) == (count, count)


def test_float_noise_does_not_change_a_count():
    assert box(10 + 1e-9, 8, 3).faces[0]["columns"] == box(10 - 1e-9, 8, 3).faces[0]["columns"] == 2


def test_the_y_walls_are_the_fronts_of_corner_rooms():
    shell = box(9, 20, 3)
    front = room_behind(shell, (4, -10, 0), (0, -1, 0))
    side = room_behind(shell, (4.5, -9, 0), (1, 0, 0))
    assert front.number == side.number
    assert (front.turn, front.width, front.depth, side.turn, side.depth) == (0, 4.5, 4, 1, 4.5)


def test_scale_gives_more_rooms_and_a_mirror_stays_outward():
    shell = box(4, 4, 3, scale=(-3, 2, 2))
    assert shell.faces["columns"][:2].tolist() == [3, 2]
    assert volume(shell) == pytest.approx(12 * 8 * 6)


def test_the_default_box_suits_the_layout():
    assert volume(load_shell(Building(), ROOM)) == pytest.approx(20 * 12 * 18)
    assert volume(load_shell(Building(), None)) == pytest.approx(1)


@pytest.mark.parametrize("size", [(20, 12, 18), (12, 12, 6), (14, 4.4, 7), (5, 4, 3)])
def test_a_box_and_a_mesh_of_it_have_the_same_rooms(tmp_path, size):
    x, y, z = np.array(size) / 2
    mesh = load_triangles(tmp_path, block(-x, -y, x, y, z, -z))
    assert summary(mesh) == pytest.approx(summary(box(*size)), abs=1e-5)


def test_a_box_of_too_many_rooms_is_refused():
    with pytest.raises(InputError, match="room_size"):
        box(1e5, 1e5, 1e5, room_size=(0.01, 0.01, 0.01))


def test_a_box_needs_no_geometry_library():
    script = (
        "import sys; from viewer.buildings.load import load_shell, Building;"
        "load_shell(Building(), (4, 5, 3)); print({'trimesh', 'shapely'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
