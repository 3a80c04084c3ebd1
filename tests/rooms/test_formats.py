import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.rooms import labelled
from tests.rooms.labelled import saved
from viewer import files
from viewer.errors import InputError
from viewer.images import LINEAR_FROM_BYTE, Picture, read_image
from viewer.rooms import projected
from viewer.rooms.cells import Sheet
from viewer.rooms.load import load_rooms
from viewer.scene.schema import RoomSource


def load(**keys):
    return load_rooms(RoomSource(**keys))


def error_of(walls):
    """From the labelled room, in room widths."""
    return abs(walls[..., :3] - labelled.walls(walls.shape[1])) / 0.8


@pytest.mark.parametrize("name", labelled.FORMATS)
def test_each_format_puts_every_point_where_it_was(tmp_path, name):
    (room,) = load(**labelled.entry(name, tmp_path))
    assert error_of(room.walls).mean() < 0.003
    assert error_of(room.walls).max() < 0.05  # half a pixel, where a wall is 10 pixels deep
    assert room.walls.dtype == np.float16
    assert (room.walls[..., 3] == 1).all()
    assert (room.depth_in_widths or 0) == pytest.approx(labelled.DEPTHS.get(name, 0), rel=0.01)
    assert (room.aspect, room.cards, room.lit_walls) == (1, (), None)


@pytest.mark.parametrize("name", labelled.SINGLE_FILES)
def test_a_lit_twin_of_another_size_lies_on_the_same_walls(tmp_path, name):
    entry = labelled.entry(name, tmp_path)
    picture = read_image(entry["file"])
    twin = picture.repeat(2, axis=0).repeat(2, axis=1)
    (room,) = load(**entry, lit=saved(tmp_path / "lit.png", twin[..., :3] / 2))
    assert room.lit_walls.shape == room.walls.shape
    assert error_of(room.lit_walls * 2).mean() < 0.006


def test_each_tile_of_an_atlas_has_its_own_depth_in_reading_order(tmp_path):
    depths = [[0.25, 0.5, 1], [2, 3, 4]]
    tiles = [[labelled.projected(depth, 128, 96) for depth in row] for row in depths]
    rooms = load(file=saved(tmp_path / "a.png", labelled.sheet(tiles)), grid=(3, 2))
    assert [room.depth_in_widths for room in rooms] == pytest.approx(np.ravel(depths), rel=0.02)
    assert all(room.aspect == 4 / 3 and error_of(room.walls).mean() < 0.006 for room in rooms)


@pytest.mark.parametrize(
    ("alpha", "given_fraction", "depth"), [(1, None, 1), (0, None, 1), (1, 0.2, 4), (0.8, 0.25, 3)]
)
def test_depth_comes_from_the_key_or_else_the_alpha_or_else_is_one_width(
    tmp_path, alpha, given_fraction, depth
):
    path = saved(tmp_path / "a.png", labelled.with_alpha(labelled.projected(depth)[..., :3], alpha))
    (room,) = load(file=path, format="projected", back_wall_fraction=given_fraction)
    assert room.depth_in_widths == pytest.approx(depth)
    assert error_of(room.walls).mean() < 0.005


@given(
    st.integers(1, 5),
    st.integers(1, 5),
    st.integers(15, 90),
    st.integers(15, 90),
    st.integers(2, 40),
)
def test_no_cell_takes_anything_from_its_neighbours(columns, rows, width, height, size):
    colours = np.random.default_rng(0).integers(0, 256, (rows, columns, 3))
    atlas = labelled.flat_cells(colours, (width, height)).convert("RGBA")
    sheet = Sheet("atlas", Picture(np.asarray(atlas)), (columns, rows))
    for column, row in sheet.places():
        cell = sheet.square((column, row), size)[..., :3]
        assert abs(cell - LINEAR_FROM_BYTE[colours[row, column]]).max() < 1e-3


@pytest.mark.parametrize("size", [12, 33, 64])
def test_a_cell_of_fractional_size_is_not_shifted(size):
    a, b = labelled.pixel_centres(301, 200)
    sheet = Sheet("ramp", Picture(labelled.stacked(a, b, 0, 1).astype(np.float32)), (3, 3))
    across, down = labelled.pixel_centres(size, size)
    expected = labelled.stacked((1 + across) / 3, (2 + down) / 3)
    assert abs(sheet.square((1, 2), size)[..., :2] - expected)[1:-1, 1:-1].max() < 0.001


def test_an_atlas_s_empty_cells_make_no_rooms(tmp_path):
    labelled.flat_cells([[(9, 9, 9), (0, 0, 0), (0, 0, 99)]], (30, 10)).save(tmp_path / "a.png")
    assert [room.name for room in load(file=tmp_path / "a.png", grid=(3, 1))] == ["a 1", "a 3"]


def test_a_large_picture_is_averaged_and_not_aliased(tmp_path, monkeypatch):
    monkeypatch.setattr(projected, "ATLAS_MEGABYTES", 1)
    stripes = np.zeros((2000, 2000), np.uint8)
    stripes[:, ::2] = 255
    Image.fromarray(stripes).save(tmp_path / "a.png")
    (room,) = load(file=tmp_path / "a.png", format="projected")
    assert abs(room.walls[..., :3] - 0.5).max() < 0.08


def test_a_large_atlas_stays_within_its_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(projected, "ATLAS_MEGABYTES", 4)
    Image.new("RGB", (2048, 2048), "grey").save(tmp_path / "a.jpg")
    tracemalloc.start()
    rooms = load(file=tmp_path / "a.jpg", grid=(4, 4))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(rooms) == 16
    assert sum(room.walls.nbytes for room in rooms) <= 4 * 2**20
    assert peak < 2048 * 2048 * 10  # the whole picture in floats would take 16 bytes a pixel


@pytest.mark.parametrize("suffix", [".png", ".exr"])
def test_cards_are_read_clockwise_and_stand_nearest_first(tmp_path, suffix):
    cards = [labelled.card(c, 0, 0.25) for c in [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)]]
    path = saved(tmp_path / f"a{suffix}", labelled.window_box(cards=cards))
    (room,) = load(file=path, format="windowbox", card_depths=(0.9, 0.2, 0.4, 0.3))
    assert [card.depth for card in room.cards] == [0.2, 0.3, 0.4, 0.9]
    colours = [card.picture[-1, 0].tolist() for card in room.cards]
    assert colours == [[0, 1, 0, 1], [1, 1, 0, 1], [0, 0, 1, 1], [1, 0, 0, 1]]
    assert not any(card.picture[:24].any() or card.picture[:, 12:].any() for card in room.cards)


def test_unused_corners_make_no_cards(tmp_path):
    used, clear = labelled.card((1, 0, 0), 0, 1), labelled.card((1, 1, 1), 0, 0)
    box = labelled.window_box(cards=[used, used, clear])
    (room,) = load(file=saved(tmp_path / "a.exr", box), format="windowbox")
    assert [card.depth for card in room.cards] == [0, 0.5]
    assert load(file=saved(tmp_path / "a.png", box[..., :3]), format="windowbox")[0].cards == ()


@pytest.mark.parametrize(
    ("suffix", "premultiply"), [(".png", False), (".exr", True), (".exr", False)]
)
def test_a_sheer_card_is_multiplied_by_its_coverage_exactly_once(tmp_path, suffix, premultiply):
    sheer = labelled.card((0.8, 0.8, 0.8), 0, 1, alpha=0.5)
    if premultiply:
        sheer[..., :3] *= sheer[..., 3:]
    (room,) = load(
        file=saved(tmp_path / f"a{suffix}", labelled.window_box(cards=[sheer])), format="windowbox"
    )
    assert room.cards[0].picture[-1, 0] == pytest.approx([0.4, 0.4, 0.4, 0.5], abs=0.01)


def test_an_atlas_s_rooms_share_its_curtains(tmp_path):
    atlas = saved(tmp_path / "a.png", labelled.sheet([[labelled.projected(1)] * 2]))
    pair = [labelled.card((1, 0, 0), 0, 0.5), labelled.card((0, 0, 1), 0.5, 1)]
    curtains = saved(tmp_path / "c.png", labelled.sheet([pair]))
    first, second = load(file=atlas, grid=(2, 1), curtains=curtains, use="shop")
    assert first.curtains is second.curtains
    assert first.curtains[:, -1, [0, -1]].tolist() == [
        [[1, 0, 0, 1], [0] * 4],
        [[0] * 4, [0, 0, 1, 1]],
    ]
    assert first.use == second.use == "shop"
    assert (
        len(load(file=atlas, grid=(2, 1), curtains=curtains, curtains_grid=(1, 1))[0].curtains) == 1
    )


def test_walls_that_are_left_out_are_the_bundled_ones(tmp_path):
    Image.new("RGB", (60, 30), "red").save(tmp_path / "back.png")
    Image.new("L", (7, 9), 255).save(tmp_path / "side.png")
    (room,) = load(back_wall=tmp_path / "back.png", side_wall=tmp_path / "side.png")
    assert room.walls[:3, 9, 9, :3].tolist() == [[1, 0, 0], [1, 1, 1], [1, 1, 1]]
    assert room.aspect == 2
    for wall, name in zip(room.walls[3:], ["floor.png", "ceiling.png"], strict=True):
        assert abs(wall - read_image(files.bundled("textures") / name)).max() < 1e-3


@pytest.mark.parametrize("scale", [0.01, 1, 1.5])
def test_an_hdr_room_keeps_its_values(tmp_path, scale):
    path = saved(tmp_path / "a.exr", labelled.cubemap("4x3")[..., :3] * scale)
    assert error_of(load(file=path)[0].walls / scale).max() < 0.002


def test_a_room_in_physical_units_is_dimmed_together_with_its_twin(tmp_path):
    cross = labelled.cubemap("4x3")[..., :3]
    (room,) = load(
        file=saved(tmp_path / "a.exr", cross * 300), lit=saved(tmp_path / "b.exr", cross * 600)
    )
    assert 0.2 < np.median(room.lit_walls[..., :3]) < 0.5
    assert room.lit_walls[..., :3] / room.walls[..., :3] == pytest.approx(2, abs=0.01)


@pytest.mark.parametrize(
    ("size", "keys", "wanted"),
    [
        ((60, 60), {}, ['format = "projected"', "--format projected", "--format windowbox"]),
        ((90, 60), {}, ["--format cubemap", "grid = [3, 2]", "--grid 3x2"]),
        ((80, 60), {}, ["--format projected", "--format cubemap"]),
        ((160, 90), {}, ["--format projected"]),
        ((90, 60), {"format": "projected"}, ["grid = [3, 2]", "--grid 3x2", "--grid 1x1"]),
        ((60, 60), {"format": "cubemap"}, ["4:3", "files"]),
        ((60, 60), {"format": "windowbox", "grid": (2, 2)}, ["remove grid"]),
        ((60, 30), {"format": "panorama", "back_wall_fraction": 0.5}, ["back_wall_fraction"]),
        ((60, 60), {"grid": (64, 64)}, ["too few"]),
    ],
)
def test_what_cannot_be_known_is_asked_for(tmp_path, size, keys, wanted):
    path = saved(tmp_path / "mine.png", labelled.projected(1, *size)[..., :3])
    with pytest.raises(InputError, match=r"mine\.png") as raised:
        load(file=path, **keys)
    assert [words for words in wanted if words not in str(raised.value)] == []


def test_two_tiles_with_depth_in_their_alpha_are_not_taken_for_a_panorama(tmp_path):
    with pytest.raises(InputError, match="--grid 2x1"):
        load(file=saved(tmp_path / "a.png", labelled.sheet([[labelled.projected(1)] * 2])))


def test_a_twin_of_another_shape_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"b\.png: not the same shape"):
        load(
            **labelled.entry("panorama", tmp_path),
            lit=saved(tmp_path / "b.png", np.ones((9, 9, 3))),
        )


def test_every_file_of_a_room_is_watched_for_changes(tmp_path):
    curtains = saved(tmp_path / "c.exr", labelled.card((1, 1, 1), 0, 1))
    entry = labelled.entry("six files", tmp_path)
    with files.recording() as seen:
        load(**entry, curtains=curtains)
    assert set(seen) == {*entry["files"], curtains}


def test_a_bundled_room_is_found_by_name_and_can_be_given_another_use():
    (kitchen,) = load(bundled="Kitchen")
    (shop,) = load(file=files.bundled("textures") / "rooms/kitchen.room", use="shop")
    assert (kitchen.use, shop.use) == ("home", "shop")
    assert (kitchen.unpack().walls == shop.unpack().walls).all()
    assert [load(bundled=name)[0].use for name in ("office_open", "cafe")] == ["office", "shop"]


def test_the_real_atlas_has_the_depths_and_walls_that_its_maker_gave_it(real_data):
    rooms = load(file=real_data / "rooms/projected_obkf/rooms_depth.png", grid=(3, 2))
    assert [r.depth_in_widths for r in rooms] == pytest.approx([0.25, 0.5, 1, 2, 3, 4], rel=0.02)
    for room in rooms:  # blue at the back, red at the sides, green above and below
        strongest = np.median(room.walls[:, ::8, ::8, :3], axis=(1, 2)).argmax(axis=-1)
        assert strongest.tolist() == [2, 0, 0, 1, 1]
