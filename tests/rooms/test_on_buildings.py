"""Each format through the real renderer, in a middle room of a wall: end rooms are corner rooms."""

import numpy as np
import pytest
from PIL import Image

from tests.rooms import labelled
from tests.rooms.labelled import saved
from viewer import bands, load_scene
from viewer.cache import Cache
from viewer.camera import View
from viewer.cli import main
from viewer.images import LINEAR_FROM_BYTE
from viewer.render.outputs import preview
from viewer.render.renderer import Renderer
from viewer.scene.load import with_settings
from viewer.scene.schema import RoomSource, Scene
from viewer.world import library

SIZE = (96, 96)
FRONT = -20  # y of the wall that is looked at
DEPTH = 5  # of room_size


@pytest.fixture(scope="module")
def renderer():
    with Renderer.headless() as made:
        yield made


def show(renderer, rooms, width=4, height=4, count=3, **keys):
    """A wall of `count` rooms each way, with one of them centred on x = z = 0."""
    material = {"facade": "none", "variation": False, "room_size": [width, DEPTH, height]}
    settings = {
        "building": [{"box": [count * width, -2 * FRONT, count * height]}],
        "material": {"default": {**material, "rooms": rooms, **keys}},
    }
    renderer.load(with_settings(Scene(), settings))


def looking_in(x=0, z=0, away=4, fov=40):
    return View((x, FRONT - away, z), (0, FRONT, 0), fov)


def albedo(renderer, view, size=SIZE):
    return LINEAR_FROM_BYTE[renderer.read(view, size, "albedo")]


def in_room(view, width, depth, height):
    """For each pixel: whether it looks into the middle room, and the (x, y, z) that it shows."""
    origins, directions = (each / (width, depth, height) for each in view.rays(SIZE))
    origins = origins + np.array([0.5, -FRONT / depth, 0.5])
    window = origins - directions * origins[..., 1:2] / directions[..., 1:2]
    inside = (abs(window[..., ::2] - 0.5) < 0.49).all(axis=-1)
    return inside, labelled.leaving(window, directions)


@pytest.mark.parametrize("name", labelled.FORMATS)
def test_each_format_shows_the_right_way_round_and_at_the_right_depth(renderer, tmp_path, name):
    show(renderer, [labelled.entry(name, tmp_path)], height=3)
    depth = 4 * labelled.DEPTHS[name] if name in labelled.DEPTHS else DEPTH
    for view in (looking_in(away=3, fov=55), looking_in(2.5, 1.5), looking_in(-2.5, -1.5)):
        inside, points = in_room(view, 4, depth, 3)
        x, y, z = np.moveaxis(renderer.read(view, SIZE, "position"), -1, 0)
        hit = labelled.stacked(x / 4 + 0.5, (y - FRONT) / depth, z / 3 + 0.5)
        assert abs(hit - points)[inside].max() < 0.01  # alpha states depth to one part in 128
        assert abs(albedo(renderer, view) - labelled.colour_at(points))[inside].mean() < 0.005


@pytest.mark.parametrize("alpha", [204, 128, 51])
def test_a_projected_tile_matches_itself_from_its_bake_camera(renderer, tmp_path, alpha):
    blotches = np.random.default_rng(alpha).integers(0, 256, (32, 32, 3), np.uint8)
    tile = Image.fromarray(blotches).resize((256, 256), Image.Resampling.BICUBIC)
    atlas = Image.new("RGBA", (512, 256), (0, 0, 0, alpha))
    atlas.paste(Image.merge("RGBA", [*tile.split(), Image.new("L", tile.size, alpha)]), (256, 0))
    atlas.save(tmp_path / "a.png")
    show(renderer, [{"file": tmp_path / "a.png", "grid": [2, 1]}])
    seen = renderer.read(looking_in(fov=53.13), tile.size, "albedo")
    assert abs(seen.astype(int) - tile).mean() < 5


@pytest.mark.parametrize(
    "name", ["t1_depth.png", "room_3.png", *[f"rooms_depth.png {n}" for n in (0, 5)], "fenestra"]
)
def test_a_real_tile_matches_itself_from_its_bake_camera(renderer, tmp_path, real_data, name):
    keys = {"format": "projected"}
    if name == "fenestra":
        tile = Image.open(real_data / "rooms/projected_fenestra/rooms.webp").crop((0, 0, 313, 313))
        keys["back_wall_fraction"] = 0.66
    else:
        file, _, index = name.partition(" ")
        tile = Image.open(real_data / "rooms/projected_obkf" / file)
        if index:
            left, top = int(index) % 3 * 512, int(index) // 3 * 512
            tile = tile.crop((left, top, left + 512, top + 512))
    tile.save(tmp_path / "a.png")
    show(renderer, [{"file": tmp_path / "a.png", **keys}])
    seen = renderer.read(looking_in(fov=53.13), tile.size, "albedo")
    assert abs(seen.astype(int) - np.asarray(tile)[..., :3]).mean() < 5


def test_cards_stand_at_their_depths_and_hide_what_is_behind(renderer, tmp_path):
    cards = [labelled.card((1, 0, 0), 0, 0.25), labelled.card((0, 1, 0), 0, 0.75)]
    path = saved(tmp_path / "a.exr", labelled.window_box(cards=cards))
    show(renderer, [{"file": path, "format": "windowbox", "card_depths": [0.2, 0.6]}])
    view = View((0, FRONT - 4, 0), (0, FRONT, 0), ortho_height=4)
    colours = albedo(renderer, view)
    behind = renderer.read(view, SIZE, "position")[..., 1] - FRONT
    assert colours[72, [12, 48]] == pytest.approx(np.array([(1, 0, 0), (0, 1, 0)]), abs=0.01)
    assert behind[72, [12, 48, 84]] == pytest.approx([0.2 * DEPTH, 0.6 * DEPTH, DEPTH], abs=0.001)
    assert behind[:44] == pytest.approx(DEPTH, abs=0.001)


@pytest.mark.parametrize("away", [70, 600])
def test_formats_mix_in_one_material_and_never_bleed(renderer, tmp_path, away):
    colours = np.array(
        [(250, 0, 0), (0, 250, 0), (0, 0, 250), (250, 250, 0), (0, 250, 250), (250, 0, 250)]
    )
    labelled.flat_cells([colours[:3]], (100, 33)).save(tmp_path / "atlas.png")
    for name, colour, grid in [("box", colours[3], (3, 3)), ("cross", colours[4], (3, 4))]:
        cells = np.zeros((*grid[::-1], 3))
        cells[1], cells[:3, 1] = colour, colour
        labelled.flat_cells(cells, (100, 100 * grid[1] // 3)).save(tmp_path / f"{name}.png")
    Image.new("RGB", (64, 32), tuple(colours[5])).save(tmp_path / "panorama.png")
    rooms = [
        {"file": tmp_path / "atlas.png", "grid": [3, 1]},
        {"file": tmp_path / "box.png", "format": "windowbox"},
        {"file": tmp_path / "cross.png"},
        {"file": tmp_path / "panorama.png"},
    ]
    show(renderer, rooms, count=15)
    view = looking_in(away / 4, away / 5, away, fov=np.degrees(40 / away))
    seen = renderer.read(view, SIZE, "albedo").reshape(-1, 1, 3)
    distances = abs(seen - colours).max(axis=-1)
    assert distances.min(axis=1).max() <= 2
    assert set(distances.argmin(axis=1)) == set(range(6))


@pytest.mark.parametrize(("width", "stretch"), [(3, 1), (4, 4 / 3), (6, 1), (12, 1)])
def test_a_picture_stretches_a_little_but_keeps_its_shape_in_a_wide_room(
    renderer, tmp_path, width, stretch
):
    a, b = labelled.pixel_centres(128, 128)
    disc = labelled.stacked(*[np.hypot(a - 0.5, b - 0.5) < 0.25] * 3).astype(float)
    show(renderer, [{"back_wall": saved(tmp_path / "disc.png", disc)}], width, 3)
    seen = albedo(renderer, View((0, FRONT - 4, 0), (0, FRONT, 0), ortho_height=2.9))[..., 0] > 0.5
    assert seen[:, 48].sum() == pytest.approx(96 * 1.5 / 2.9, abs=2)
    assert seen[48].sum() / seen[:, 48].sum() == pytest.approx(stretch, abs=0.05)


def test_the_lit_twin_shows_when_the_lamps_are_on(renderer, tmp_path):
    Image.new("RGB", (16, 16), (0, 0, 200)).save(tmp_path / "off.png")
    Image.new("RGB", (16, 16), (200, 0, 0)).save(tmp_path / "on.png")
    keys = {"file": tmp_path / "off.png", "format": "projected", "lit": tmp_path / "on.png"}
    scene = {"material.default": {"facade": "none", "variation": False, "rooms": [keys]}}
    for lit, hour, strongest in [(0, 12, 2), (1, 23, 0)]:
        settings = {"building.box": [12, 40, 9], "light.lit": lit, "light.hour": hour}
        renderer.load(with_settings(Scene(), scene | settings))
        assert renderer.read(looking_in(fov=20), SIZE).mean(axis=(0, 1)).argmax() == strongest


def test_a_saved_picture_shows_at_the_next_load(renderer, tmp_path):
    for level in (0.25, 0.5):
        show(renderer, [{"file": saved(tmp_path / "a.exr", np.full((8, 16, 3), level))}])
        assert albedo(renderer, looking_in()) == pytest.approx(level, abs=0.005)


def test_a_picture_opens_by_itself_or_names_the_option_that_it_needs(renderer, tmp_path, capsys):
    Image.new("RGB", (64, 32), "magenta").save(tmp_path / "panorama.png")
    renderer.load(load_scene(tmp_path / "panorama.png"))
    Image.new("RGB", (90, 60), "magenta").save(tmp_path / "atlas.png")
    command = ["snapshot", str(tmp_path / "atlas.png"), "-o", str(tmp_path / "out.png")]
    command += ["--size", "64x36", "--pass", "albedo"]
    assert main(command) == 2
    assert "--format projected" in capsys.readouterr().err
    assert main([*command, "--format", "projected", "--grid", "3x2"]) == 0
    with Image.open(tmp_path / "out.png") as picture:
        assert (np.asarray(picture) == (255, 0, 255)).all(axis=-1).mean() > 0.3


def test_an_atlas_with_more_cells_than_a_gpu_holds_gives_an_even_choice(
    renderer, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(library, "MOST_LAYERS", 100)
    levels = np.arange(64, dtype=np.uint8).reshape(8, 8) + 100
    Image.fromarray(levels.repeat(4, 0).repeat(4, 1)).save(tmp_path / "a.png")
    show(renderer, [{"file": str(tmp_path / "a.png"), "grid": [8, 8]}])
    kept = [room.walls[0, 0, 0, 0] for room in renderer.world.fitted.library.rooms]
    cells = abs(np.subtract.outer(kept, LINEAR_FROM_BYTE[levels.ravel()])).argmin(axis=1)
    assert len(cells) == 20 and set(np.diff(cells)) == {3, 4}
    assert "a.png: a GPU has room for 20 of its 64 cells" in caplog.text


def test_the_largest_atlases_share_the_layers_with_all_else():
    atlas = {"grid": (64, 64), "lit": "lit.png", "curtains": "curtains.png"}
    sources = [RoomSource(file=name, **atlas) for name in ("a.png", "b.png")]
    allowed = library.allowance((*sources, RoomSource(file="c.room")))
    assert allowed.cells == (2048 - 5) // (2 * (10 + 1))


def test_many_rooms_are_kept_no_larger_than_the_gpu_gets_them(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "PICTURE_BUDGET", 3 * 5 * 128**2)
    for name in "abc":
        Image.new("RGB", (256, 256), "tan").save(tmp_path / f"{name}.png")
    sources = [RoomSource(file=tmp_path / f"{name}.png", format="projected") for name in "abc"]
    rooms = library.load_library([tuple(sources)], 2, Cache()).rooms
    assert {room.walls.shape for room in rooms} == {(5, 128, 128, 4)}


@pytest.mark.parametrize("name", ["position", "room", "uv", "distances", "albedo", "linear"])
def test_a_picture_that_is_read_in_bands_is_the_same(renderer, tmp_path, monkeypatch, name):
    show(renderer, [labelled.entry("projected", tmp_path)])
    view = looking_in(12, 3, away=14)
    whole = renderer.read(view, (32, 24), name)
    picture = preview(name, whole)
    monkeypatch.setattr(bands, "PIXELS", 32 * 7)
    assert np.array_equal(renderer.read(view, (32, 24), name), whole, equal_nan=True)
    assert np.array_equal(preview(name, whole), picture) and picture.std() > 0
