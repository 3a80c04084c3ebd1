"""The catalogue of bundled rooms, and thumbnails."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer import files
from viewer.rooms.bundled import CATALOGUE
from viewer.rooms.room import Card, Room
from viewer.rooms.roomfile import open_room
from viewer.rooms.thumbnail import _rasterised, thumbnail

VERSION_1 = (
    "bedroom_child bedroom_double cafe empty_flat kitchen living_classic living_loft living_nordic "
    "meeting_room office_open office_private office_studio shop_books shop_clothes"
)


def test_version_1_deals_the_rooms_that_it_always_has():
    assert " ".join(name for name, entry in CATALOGUE.items() if entry.since == 1) == VERSION_1
    assert [CATALOGUE[name].weight for name in VERSION_1.split()] == [2, 3, 3, 1, *[3] * 10]


def test_the_catalogue_lists_every_file_and_gives_each_shop_a_sign():
    rooms = {name: open_room(path) for name, path in files.bundled_room_files().items()}
    assert rooms.keys() == CATALOGUE.keys()
    assert all(bool(CATALOGUE[name].signs) == (room.use == "shop") for name, room in rooms.items())
    dealt = {name for name, entry in CATALOGUE.items() if entry.since}
    assert rooms.keys() - dealt == {"lobby", "stairwell", "hotel_room", "vacant_floor"}


def test_a_thumbnail_has_each_wall_on_its_side_and_cards_in_front():
    colors = np.float16([(0, 0, 1, 1), (1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 0, 1), (1, 1, 1, 1)])
    card = np.zeros((8, 8, 4), np.float16)
    card[3, 3] = (1, 1, 0, 1)
    walls = np.broadcast_to(colors[:, None, None], (5, 8, 8, 4))
    picture = thumbnail(Room("a", walls, cards=(Card(0, card),)), (64, 64))
    shown = picture[[36, 32, 32, 62, 1, 28], [36, 1, 62, 32, 32, 28]]
    assert (shown / 255).tolist() == [*colors[:, :3].tolist(), [1, 1, 0]]


@pytest.mark.parametrize("size", [(128, 96), (200, 60), (1, 1)])
def test_a_thumbnail_of_a_wide_room_has_the_size_asked_for(size):
    picture = thumbnail(open_room(files.bundled_room_files()["restaurant"]), size)
    assert picture.shape == (size[1], size[0], 3) and picture.any()


@given(st.tuples(*[st.integers(-4, 20)] * 4), st.booleans())
def test_the_nearer_of_two_rectangles_covers_exactly_its_pixels(edges, nearer_first):
    def rectangle(left, top, right, bottom):
        return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)[
            [(0, 1, 2), (0, 2, 3)],
        ]

    (left, right), (top, bottom) = sorted(edges[:2]), sorted(edges[2:])
    order = slice(None, None, 1 if nearer_first else -1)
    corners = np.concatenate([rectangle(left, top, right, bottom), rectangle(0, 0, 16, 12)])[order]
    nearness = np.repeat([1.0, 0.5], 6).reshape(4, 3)[order]
    pixel, triangle, _ = _rasterised(corners, nearness, 16, 12)
    y, x = np.divmod(pixel, 16)
    assert len(pixel) == 16 * 12
    inside = (left <= x) & (x < right) & (top <= y) & (y < bottom)
    assert ((nearness[triangle, 0] == 1) == inside).all()
