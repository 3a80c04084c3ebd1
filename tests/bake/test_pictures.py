"""A baked room as a picture, loaded back."""

import numpy as np
import pytest

from viewer.rooms.bake import bake_file
from viewer.rooms.bake.export import FORMATS, write_picture
from viewer.rooms.load import load_rooms
from viewer.scene.schema import RoomSource

BACK, LEFT, RIGHT, FLOOR, CEILING = range(5)


def loaded(path, format):
    return load_rooms(RoomSource(file=path, format=format))[0]


def at(picture, a, b):
    return picture[int(b * len(picture)), int(a * len(picture))].astype(float)


def hue(colour):
    """Which of red, green and blue are strong."""
    return "".join(np.array(list("rgb"))[colour[:3] > 0.5 * colour[:3].max()])


@pytest.mark.parametrize("suffix", [".png", ".exr"])
@pytest.mark.parametrize("format", FORMATS)
def test_a_picture_loads_back_the_right_way_round(room, tmp_path, format, suffix):
    write_picture(tmp_path / f"room{suffix}", room, format, cell=64)
    walls = loaded(tmp_path / f"room{suffix}", format).walls
    assert [hue(at(walls[side], 0.2, 0.15)) for side in (BACK, LEFT, RIGHT)] == ["b", "r", "g"]
    quarters = [(0.44, 0.33), (0.56, 0.33), (0.44, 0.47)]  # of the picture on the back wall
    assert [hue(at(walls[BACK], *place)) for place in quarters] == ["r", "g", "b"]
    # The window is at the left wall's left, the right wall's right, the ceiling's top.
    for wall, near, far in [
        (LEFT, (0.05, 0.2), (0.95, 0.2)),
        (RIGHT, (0.95, 0.2), (0.05, 0.2)),
        (CEILING, (0.05, 0.05), (0.05, 0.95)),
    ]:
        assert at(walls[wall], *near)[:3].sum() > at(walls[wall], *far)[:3].sum()


def test_a_projected_picture_states_its_depth(room, tmp_path):
    write_picture(tmp_path / "room.png", room, "projected", cell=32)
    assert loaded(tmp_path / "room.png", "projected").depth_in_widths == pytest.approx(1.25, 0.01)


def test_a_window_box_has_the_furniture_on_the_nearest_cards(room_file, tmp_path):
    bake_file(room_file, tmp_path / "room.png", format="windowbox")
    cards = {card.depth: card.picture for card in loaded(tmp_path / "room.png", "windowbox").cards}
    table_top, cupboard = (1 / 4, 1 - 0.725 / 3), (3.5 / 4, 1 - 0.5 / 3)
    assert at(cards[0.5], *table_top)[3] == 1 and hue(at(cards[0.5], *table_top)) == "rg"
    assert at(cards[0.5], 1 / 4, 1 - 0.4 / 3)[3] == 0  # under the table
    assert at(cards[0.8], *cupboard)[3] == 1 and at(cards[0.5], *cupboard)[3] == 0
