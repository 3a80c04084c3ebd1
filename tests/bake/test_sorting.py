"""What becomes a wall, what becomes furniture, and what goes with a wall."""

import numpy as np
import pytest
import trimesh

from tests.bake import models
from tests.bake.models import BLUE, GREEN, RED, ball, box, quad, table, thick_walls, walls
from viewer.rooms.bake.hanging import hung_on
from viewer.rooms.bake.model import read_model
from viewer.rooms.bake.shell import PLASTER, split, wall_pictures
from viewer.rooms.bake.visibility import look

RIGHT, BACK, LEFT = 2, 4, 8


@pytest.fixture
def sort(tmp_path):
    return lambda parts: split(*read_model(models.save(tmp_path / "room.glb", parts), "y"))


def coloured(mesh, colour):
    return (abs(mesh.mean_colours(1)[:, :3] - colour) < 0.01).all(axis=1)


def wall_with_hole(start, end):
    sides = [(0, 0, 4, 0.9), (0, 2.4, 4, 3), (0, 0.9, 0.8, 2.4), (3.2, 0.9, 4, 2.4)]
    return [box((x0, y0, start), (x1, y1, end), models.YELLOW) for x0, y0, x1, y1 in sides]


FRONTS = {
    "thin": lambda: [quad((0, 3, 0), (4, 0, 0), (0, -3, 0), models.YELLOW)],
    "thick": lambda: [box((0, 0, 0), (4, 3, 0.3), models.YELLOW)],
    "with a hole": lambda: wall_with_hole(0, 0.25),
    "behind a sill": lambda: [
        *wall_with_hole(0.08, 0.3),
        box((0.7, 0.85, 0), (3.3, 0.9, 0.36), models.YELLOW),
    ],
    "a parapet": lambda: [box((0, 0, 0), (4, 0.9, 0.2), models.YELLOW)],
}


@pytest.mark.parametrize("front", FRONTS)
@pytest.mark.parametrize("others", [walls, thick_walls])
def test_the_wall_on_the_window_side_is_left_out(sort, front, others):
    _, furniture = sort([*others(), *FRONTS[front](), box((1, 0.2, 0.5), (2, 1, 0.6), GREEN)])
    showing = abs(furniture.facing[:, 1]) > 0.9
    assert not (coloured(furniture, models.YELLOW) & showing).any()
    assert coloured(furniture, GREEN).sum() == 12


def test_the_ends_of_the_window_wall_do_not_flicker_through_thick_side_walls(sort):
    _, furniture = sort([*thick_walls(), box((0.2, 0.1, 0), (3.8, 2.9, 0.3), GREEN)])
    assert not coloured(furniture, GREEN).any()
    assert (coloured(furniture, RED) & (furniture.facing[:, 1] < -0.9)).sum() == 2  # its end


def test_a_desk_and_curtains_at_the_window_are_not_taken_for_a_wall(sort):
    things = [box((1, 0.6, 0), (3, 0.75, 0.6)), box((0.1, 0.05, 0.1), (0.7, 2.9, 0.15))]
    _, furniture = sort([*walls(), *things, box((3.3, 0.05, 0.1), (3.9, 2.9, 0.15))])
    assert len(furniture) == 36


def test_a_room_that_faces_away_is_pointed_out(sort, caplog):
    caplog.set_level("INFO", "viewer")
    sort([*walls(), *FRONTS["thin"]()])
    assert not caplog.text
    sort([*walls()[1:], *FRONTS["thin"]()])
    assert "facing away" in caplog.text


def test_a_room_with_the_wrong_axis_up_is_pointed_out(sort, caplog):
    caplog.set_level("INFO", "viewer")
    z_up = trimesh.transformations.rotation_matrix(np.pi / 2, (1, 0, 0))
    sort([wall.apply_transform(z_up) for wall in walls()])
    assert "--up" in caplog.text


def test_missing_walls_are_plaster(sort):
    shell, _ = sort([walls([BLUE] * 5)[side] for side in (0, 3)])
    pictures = wall_pictures(shell, 4, 1)
    assert np.allclose(pictures[[0, 3]], BLUE, atol=0.01)
    assert np.allclose(pictures[[1, 2, 4]], PLASTER)


def test_a_plain_box_that_faces_outward_is_an_empty_room(sort):
    shell, furniture = sort([box((0, 0, 0), (4, 3, 5), RED)])
    assert len(furniture) == 0
    assert np.allclose(wall_pictures(shell, 4, 1), RED, atol=0.01)


def test_furniture_on_the_floor_is_not_painted_on_it(sort):
    shell, _ = sort([*walls([BLUE] * 5), box((0, 0, 1), (2, 1, 3), RED)])
    assert np.allclose(wall_pictures(shell, 16, 1), BLUE, atol=0.01)


def test_a_lamp_that_lies_in_the_ceiling_stays_furniture(sort):
    panel = quad((1, 3, 1), (1, 0, 0), (0, 0, 1), emissiveFactor=[1, 1, 1])
    assert len(sort([*walls(), panel])[1]) == 2


THINGS = {
    "picture": ([((1, 1.4, 4.96), (2, 2, 4.995))], BACK),
    "shelf with a book": (
        [((0, 1.5, 1), (0.3, 1.53, 2)), ((0.1, 1.53, 1.2), (0.25, 1.8, 1.3))],
        LEFT,
    ),
    "door with a handle": (
        [((3.95, 0, 2), (4, 2.1, 2.9)), ((3.89, 1, 2.1), (3.95, 1.03, 2.2))],
        RIGHT,
    ),
    "cupboard": ([((3.5, 0, 1), (4, 2, 2))], 0),
    "bookcase of boards": ([((0, 0, 1), (0.02, 2, 2)), ((0.02, 1, 1), (0.3, 1.02, 2))], 0),
    "pendant": ([((1.9, 2.2, 2), (2.1, 3, 2.2))], 0),
    "rug": ([((0, 0, 1), (2, 0.02, 3))], 0),
}


@pytest.mark.parametrize("thing", THINGS)
def test_what_hangs_goes_with_its_wall_and_what_stands_stays(sort, thing):
    boxes, wall = THINGS[thing]
    skirting = box((0, 0, 0), (0.02, 0.1, 4.9), RED)
    shell, furniture = sort([*walls(), skirting, *(box(*each, GREEN) for each in boxes)])
    bits = hung_on(furniture.corners, shell)
    assert set(bits[coloured(furniture, GREEN)]) == {wall}
    assert set(bits[coloured(furniture, RED)]) == {LEFT}


def test_thick_walls_keep_their_inner_faces_and_go_with_their_side(sort):
    picture = box((0.2, 1.4, 2), (0.23, 2, 3), models.YELLOW)
    shell, furniture = sort([*thick_walls(), picture, *table(0.2, 1)])
    bits = hung_on(furniture.corners, shell)
    inner = coloured(furniture, RED) & (furniture.facing[:, 0] > 0.9)
    assert np.allclose(furniture.corners[inner][..., 0], 0.2) and inner.sum() == 2
    assert set(bits[inner | coloured(furniture, models.YELLOW)]) == {LEFT}
    assert set(bits[coloured(furniture, GREEN)]) == {0}


def test_buried_triangles_are_unseen_and_inside_out_ones_are_turned(sort):
    inside_out = ball((3, 1, 2), 0.3, BLUE, 1)
    inside_out.faces = inside_out.faces[:, ::-1]
    crate = box((1, 0.5, 1), (2, 1.5, 2), GREEN)
    shell, furniture = sort([*walls(), crate, ball((1.5, 1, 1.5), 0.3, RED, 1), inside_out])
    hung = np.zeros(len(furniture), np.uint8)
    sight = look(furniture, hung, shell.size, np.random.default_rng(1))
    assert np.array_equal(sight.seen, ~coloured(furniture, RED))
    assert np.array_equal(sight.reversed, coloured(furniture, BLUE))


def test_the_back_panel_of_a_full_bookcase_keeps_facing_the_room(sort):
    panel = quad((3.98, 2, 4), (0, 0, -1), (0, -2, 0), RED)
    books = [box((3.7, y, 2.98), (3.97, y + 0.35, 4)) for y in np.arange(0, 2, 0.4)]
    shell, furniture = sort([*walls(), panel, *books])
    sight = look(
        furniture, np.zeros(len(furniture), np.uint8), shell.size, np.random.default_rng(1)
    )
    assert not sight.reversed.any()
