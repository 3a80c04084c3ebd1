"""What is taken for a window in a version 2 scene, and what is not."""

import contextlib
import logging
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.buildings import houses
from tests.buildings.houses import BLUE, BRICK, DARK, GREEN, WINDOWS, look, moved, open_parts
from tests.buildings.shapes import (
    ROOM,
    area_of,
    assert_sound,
    block,
    normals,
    room_behind,
    rooms,
    turned,
)
from tests.models.files import QUARTERS, Gltf
from viewer.buildings.glass.materials import says_glass
from viewer.buildings.glass.picking import pick_glass
from viewer.buildings.load import load_shell
from viewer.buildings.shell import Kind
from viewer.errors import InputError
from viewer.scene.schema import Building
from viewer.world.placing import Placed

WALL, CLEAR, NAMELESS = look("Wall", BRICK), look("m1", BLUE, 0.3), look("m2", DARK)
CLOTH = look("Cloth", GREEN)
MASSING = [(block(0, 0, 12, 10, 9), WALL)]
SOUTH = np.array([0, -1, 0])
GLASS_AREA = 9 * 1.4 * 1.5
TILES = [(x, x + 0.6, 5, 5.6) for x in (3.2, 4.2, 7.2, 8.2)]
MIRRORED = [(e, w, b, t) for w, e, b, t in WINDOWS]  # facing north, with the other diagonal
FRAMED_AREA = 9 * 1.28 * 1.38


def painted_area(shell, name):
    parts = [part.triangles for part in shell.painted if part.material.name == name]
    return sum(np.linalg.norm(normals(triangles), axis=1).sum() for triangles in parts)


HOUSES = {
    "one mesh with no materials": (houses.recessed(), GLASS_AREA),
    "clear": (houses.stuck_on(WALL, CLEAR, 0.02), GLASS_AREA),
    "inside out": ([(t[:, ::-1], own) for t, own in houses.stuck_on(WALL, CLEAR)], GLASS_AREA),
    "dark faces of the wall": (houses.flush(WALL, NAMELESS), GLASS_AREA),
    "swapped names": (houses.recessed(look("Glass", BRICK), look("Brick", DARK)), GLASS_AREA),
    "blue tiles between them": (
        [*houses.recessed(WALL, NAMELESS), (houses.sheets(TILES, -0.02), look("m3", BLUE))],
        GLASS_AREA,
    ),
    "German": (houses.double_glazed(WALL, look("Fensterglas"), look("Fensterrahmen")), FRAMED_AREA),
    "frames named as panes": (houses.double_glazed(WALL, *[look("Fenêtre")] * 2), FRAMED_AREA),
    "curtains and columns behind them": (
        [
            *houses.double_glazed(WALL, CLEAR, look("Frame")),
            (houses.sheets([(w, e, b - 0.6, t + 0.6) for w, e, b, t in WINDOWS[:6]], 0.45), CLOTH),
            (block(9.8, 0.4, 10.2, 0.8, 8.8), WALL),
        ],
        FRAMED_AREA,
    ),
    "a sheet for each side": (
        [*houses.recessed(WALL, CLEAR), (houses.sheets(MIRRORED, 0.15), CLEAR)],
        GLASS_AREA,
    ),
    "boxes with no materials": (houses.double_glazed(None, None, None), FRAMED_AREA),
    "a mere front": (
        [(houses.pierced(WINDOWS, 0.2), WALL), (houses.sheets(WINDOWS, 0.1), CLEAR)],
        GLASS_AREA,
    ),
}


@pytest.mark.parametrize("name", HOUSES)
def test_every_window_and_nothing_else_gets_a_room_on_its_own_storey(tmp_path, name):
    parts, area = HOUSES[name]
    shell = open_parts(tmp_path, parts)
    assert_sound(shell)
    assert set(shell.faces["kind"]) == {Kind.PANE}
    assert area_of(shell, Kind.PANE) == pytest.approx(area)
    assert (shell.faces["normal"] @ SOUTH > 0.99).all()
    found = rooms(shell)
    assert sorted(room.number for room in found) == list(range(9))
    assert sorted(room.storey for room in found) == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    for room in found:
        assert room.floor == pytest.approx(3 * room.storey, abs=0.21)
        assert (room.width, room.height) == pytest.approx((4, 3), abs=0.21)


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.floats(0, 360), st.floats(-5e5, 5e5), st.integers(0, 99))
def test_place_and_order_of_triangles_do_not_change_what_is_found(
    tmp_path_factory, turn, east, seed
):
    random = np.random.default_rng(seed)
    parts = [(random.permutation(triangles), own) for triangles, own in houses.recessed()]
    shell = open_parts(tmp_path_factory.mktemp("m"), moved(parts, turn, (east, 0, 7)))
    middles = turned(np.array([(w + 0.7, 0.15, b + 0.7) for w, _, b, _ in WINDOWS]), turn)
    found = [room_behind(shell, at + np.array([east, 0, 7]), turned(SOUTH, turn)) for at in middles]
    # Storey by storey, from the middle of the wall outward.
    assert [room.number for room in found] == [1, 4, 7, 0, 3, 6, 2, 5, 8]


@pytest.mark.parametrize(
    ("pane", "whole"), [(CLEAR, False), (NAMELESS, False), (CLEAR, True), (NAMELESS, True)]
)
def test_a_curtain_wall_has_a_storey_between_each_two_slabs(tmp_path, pane, whole):
    shell = open_parts(tmp_path, houses.curtain_wall(pane, whole=whole))
    assert painted_area(shell, pane[0]) == 0
    assert {room.storey for room in rooms(shell)} == {0, 1, 2, 3}
    for room in rooms(shell):
        assert -0.01 < room.floor - 3.6 * room.storey < 0.41  # within the slab


@pytest.mark.parametrize("pane", [CLEAR, NAMELESS])
def test_the_facets_of_bent_glass_share_rooms(tmp_path, pane):
    shell = open_parts(tmp_path, houses.round_tower(pane))
    assert len(shell.faces) == 3 * 48
    assert all(3 < room.width < 6.1 for room in rooms(shell))


@pytest.mark.parametrize("keys", [{}, {"glass": "m1"}])
def test_balustrades_canopies_and_skylights_keep_their_own_glass(tmp_path, keys):
    trimmings = houses.trimmings(CLEAR)
    juliet = houses.sheet(1.2, 2.8, 3.6, 4.6, -0.08)
    shell = open_parts(
        tmp_path, [*houses.recessed(WALL, CLEAR), *trimmings, (juliet, CLEAR)], **keys
    )
    assert area_of(shell, Kind.PANE) == pytest.approx(GLASS_AREA)
    whole = np.linalg.norm(normals(trimmings[1][0]), axis=1).sum()
    assert painted_area(shell, "m1") == pytest.approx(whole + 1.6)


PILASTERS = [(block(x, -0.3, x + 0.4, 0, 9), WALL) for x in (0, 4, 8, 11.6)]
LOGGIAS = [(x, x + 3, z, z + 2.5) for x in (0.5, 4.5, 8.5) for z in (3.2, 6.2)]
WINDOWLESS = {
    "pilasters and ledges": MASSING
    + PILASTERS
    + [(block(0, -0.2, 12, 0, z, z - 0.3), WALL) for z in (3, 6, 9)],
    "loggias": houses.recessed(windows=LOGGIAS, depth=1.5),
    "a door": houses.recessed(WALL, NAMELESS, [(5, 6, 0.01, 2.1)]),
    "a blue shed with a framed door": [
        (block(0, 0, 3.5, 5, 2.6), look("Paint", BLUE)),
        *((block(x, -0.1, x + 0.2, 0, 2.4), look("Frame")) for x in (0.2, 3.1)),
    ],
    "named glass all over": [(block(0, 0, 12, 10, 9), look("Glass", BLUE))],
    "a ghost": [(block(0, 0, 12, 10, 9), CLEAR)],
}


@pytest.mark.parametrize("name", WINDOWLESS)
def test_a_model_with_no_windows_gets_the_generated_facade(tmp_path, name):
    shell, forced = (open_parts(tmp_path, WINDOWLESS[name], **keys) for keys in ({}, {"glass": []}))
    assert rooms(shell)
    assert not shell.painted
    assert np.array_equal(shell.faces, forced.faces)
    assert np.array_equal(shell.cells, forced.cells)


@pytest.mark.parametrize(("version", "keys"), [(1, {}), (1, {"glass": []}), (2, {"glass": []})])
def test_version_1_and_an_empty_list_generate_a_facade(tmp_path, version, keys):
    shell = open_parts(tmp_path, houses.stuck_on(WALL, CLEAR), version, **keys)
    assert Kind.WALL in shell.faces["kind"]
    assert Kind.PANE not in shell.faces["kind"]
    assert not shell.painted


@pytest.mark.parametrize("thing", [houses.tree(0, 0), houses.tree(0, 0, 7), houses.car(0, 0)])
def test_a_tree_or_a_car_keeps_its_look_and_gets_no_rooms(tmp_path, thing):
    shell = open_parts(tmp_path, thing)
    assert not len(shell.triangles)
    assert sum(len(part.triangles) for part in shell.painted) == sum(len(t) for t, _ in thing)


@pytest.mark.parametrize("ground", [[], [(block(-20, -20, 30, 30, 0, -0.2), look("Lawn", GREEN))]])
def test_things_beside_a_building_leave_it_as_it_was(tmp_path, ground):
    things = houses.tree(-2, 3) + houses.car(3, -3)  # the crown reaches into the wall
    alone, shell = (open_parts(tmp_path, MASSING + ground + more) for more in ([], things))
    assert np.array_equal(shell.cells, alone.cells)
    assert {part.material.name for part in shell.painted} == {own[0] for _, own in things}
    house = houses.recessed(WALL, look("Glass", BLUE, 0.4)) + ground + things
    for keys in ({}, {"glass": "Glass"}):
        assert area_of(open_parts(tmp_path, house, **keys), Kind.PANE) == pytest.approx(GLASS_AREA)


@pytest.mark.parametrize("scale", [0.1, 0.5])
def test_a_toy_gets_rooms_at_its_own_scale(tmp_path, scale):
    found = rooms(open_parts(tmp_path, houses.recessed(WALL, NAMELESS), scale=scale))
    sizes = np.array([(room.width, room.depth, room.height) for room in found])
    assert sizes == pytest.approx(np.tile((4, 5, 3), (9, 1)) * scale, rel=0.01)


@pytest.mark.parametrize(
    "name",
    [
        "Translucent_Glass_Gray",
        "window.003",
        "FrostedGlass2",
        "VITRAGE",
        "fene\u0302tre",
        "Vidrio azul",
        "Стекло",
        "窓ガラス",
        "pane_01",
    ],
)
def test_names_of_glass(name):
    assert says_glass(name)


@pytest.mark.parametrize(
    "name",
    [
        "WindowFrame",
        "window_sill",
        "Fensterrahmen",
        "Fibreglass",
        "Glazed_Brick",
        "Glass - Spandrel",
        "GlazedTiles",
        "Wood panel",
        "Glasgow stone",
        "Grass",
        "",
    ],
)
def test_names_of_other_things(name):
    assert not says_glass(name)


def test_one_line_says_what_was_taken_and_how_to_change_it(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    open_parts(tmp_path, houses.stuck_on(WALL, CLEAR))
    [line] = caplog.messages
    assert '9 panes of "m1"' in line
    assert "not_glass" in line
    caplog.clear()
    open_parts(tmp_path, houses.stuck_on(WALL, CLEAR), glass="m1")
    assert not caplog.messages


def test_one_line_says_that_a_facade_replaces_a_texture(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    gltf, points = Gltf(), np.float32(block(0, 0, 12, 10, 9).reshape(-1, 3))
    material = {"pbrMetallicRoughness": {"baseColorTexture": gltf.texture(QUARTERS)}}
    gltf.show(points, None, material=material, TEXCOORD_0=points[:, :2].copy())
    load_shell(Building(file=str(gltf.write(tmp_path / "a.glb")), up="z"), ROOM, 2)
    [line] = caplog.messages
    assert "found no windows" in line
    assert "[[prop]]" in line


def test_a_name_is_matched_however_its_accents_are_stored(tmp_path):
    parts = houses.stuck_on(WALL, look("Fene\u0302tre"))
    shell = open_parts(tmp_path, parts, glass="FEN\u00caTRE")
    assert area_of(shell, Kind.PANE) == pytest.approx(GLASS_AREA)


def test_a_stray_vertex_raises_no_warning_of_numpys(tmp_path):
    spike = block(0, 0, 12, 10, 9)
    spike[(spike == (12, 10, 9)).all(axis=2)] = (12, 1e8, 9)
    with warnings.catch_warnings(action="error"), contextlib.suppress(InputError):
        open_parts(tmp_path, [(spike, WALL)], glass="Wall")


@pytest.mark.parametrize("version", [1, 2])
def test_marks_add_and_take_away_materials_and_patches(tmp_path, version):
    door, first, second = houses.sheet(3.2, 4.2, 0, 2), [2, 0, 1.5], [6, 0, 1.5]
    parts = [*houses.stuck_on(WALL, CLEAR), (door, look("Door"))]

    def area(**keys):
        return area_of(open_parts(tmp_path, parts, version, **keys), Kind.PANE)

    named = {"glass": "m1"} if version == 1 else {}
    assert area(**named, also_glass="door") == pytest.approx(GLASS_AREA + 2)
    assert area(**named, also_glass=[3.5, 0, 1], not_glass=[first]) == pytest.approx(
        GLASS_AREA - 0.1
    )
    assert area(**named, also_glass=[first, second], not_glass="m1") == pytest.approx(4.2)
    assert area(glass=[], also_glass=[first]) == pytest.approx(2.1)


def test_a_mark_that_means_nothing_is_named(tmp_path, caplog):
    parts = houses.stuck_on(WALL, CLEAR)
    with pytest.raises(InputError, match=r'not_glass: .* did you mean "Wall"'):
        open_parts(tmp_path, parts, not_glass="wal")
    open_parts(tmp_path, parts, also_glass=[[6, -5, 1], [6, 5, 9]])
    assert "[6.0, -5.0, 1.0] is not on the model" in caplog.text
    assert "not upright" in caplog.text


def test_a_click_gives_the_point_that_marks_its_patch(tmp_path):
    parts = [(t[..., [0, 2, 1]] * (0.5, 0.5, -0.5), own) for t, own in houses.stuck_on(WALL, CLEAR)]
    quarter_turn, position = turned(np.eye(3), 90).T, np.array([100, 0, 0])

    def click(point, **keys):
        shell = open_parts(tmp_path, parts, up="y", scale=2, **keys)
        return pick_glass(Placed(shell, quarter_turn, position), quarter_turn @ point + position)

    pane = click([2, 0, 1.5])
    assert (pane.material, pane.is_glass, len(pane.material_triangles)) == ("m1", True, 18)
    assert np.ptp(pane.patch_triangles, axis=(0, 1)) == pytest.approx([0, 1.4, 1.5])
    again = click([2.6, 0.01, 2.3], not_glass=[pane.point])
    assert (again.point, again.is_glass, again.material_is_glass) == (pane.point, False, True)
    assert (click([4, 0, 1.5]).material, click([4, -1, 1.5])) == ("Wall", None)
    assert not click([2, 0, 1.5], glass=[]).is_glass
