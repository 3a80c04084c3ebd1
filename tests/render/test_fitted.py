"""The fitted layout, against rooms and facades built from real triangles."""

import itertools

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from tests.render import reference
from viewer import files
from viewer.camera import View

SIZE = (200, 150)
PLAIN = {"back_wall": files.bundled("textures") / "back_wall.png"}
OPEN = {"facade": "none", "variation": False, **PLAIN}
HOLES = {  # one window of 2 x 1.5 m in each room of 4 x 3 m, 0.9 m up and 0.3 m deep
    **{"facade": "concrete", "windows": 1, "window_width": 0.5, "window_height": 0.5},
    **{"sill_height": 0.3, "setback": 0.3, "frame_width": 0, "panes": (1, 1)},
    **{"shops": False, "variation": False, "reflection": 0, **PLAIN},
}


def block(camera, material, size=(20, 16, 9), others=(), **light):
    """A box with its lowest corner on the origin."""
    return {
        "camera": camera,
        "light": {"haze": 0, "bloom": 0, **light},
        "building": [{"box": size, "position": np.divide(size, 2).tolist()}, *others],
        "material": {"default": material},
    }


def front(width, height):
    middle = [width / 2, 0, height / 2]
    return {"position": [width / 2, -30, height / 2], "target": middle, "ortho_height": height}


def wall_with_holes(length, storeys, across_axis):
    """A wall on the plane x = 0 or y = 0, with the windows of HOLES."""
    triangles = []
    for left, floor in itertools.product(range(0, length, 4), range(0, 3 * storeys, 3)):
        for u0, u1, z0, z1 in [(0, 1, 0, 3), (3, 4, 0, 3), (1, 3, 0, 0.9), (1, 3, 2.4, 3)]:
            triangles += reference.box((left + u0, 0, floor + z0), (left + u1, 0.3, floor + z1))
    return np.array(triangles)[..., [0, 1, 2] if across_axis == "y" else [1, 0, 2]].tolist()


@pytest.mark.parametrize(
    ("width", "height", "columns", "storeys"),
    [(20, 9, 5, 3), (21.9, 10.6, 5, 4), (22.1, 4.4, 6, 1)],
)
def test_a_wall_has_whole_rooms_and_whole_storeys(show, width, height, columns, storeys):
    size = (round(120 * width / height), 120)
    room = show(block(front(width, height), OPEN, (width, 16, height)), "room", size=size)
    numbers, pixels = np.unique(room[room > 0], return_counts=True)
    assert len(numbers) == columns * storeys
    assert pixels.max() < 1.08 * pixels.min()


@pytest.mark.parametrize("seed", range(6))
def test_rooms_agree_with_real_walls_wherever_the_building_is(show, seed):
    random = np.random.default_rng(seed)
    angles, shift = random.uniform(-180, 180, 3), random.uniform(-1, 1, 3) * 10 ** (seed + 1)
    turn = reference.rotation(angles)
    eye, target = (
        np.array([random.uniform(-5, 5), -16, random.uniform(-4, 4)]),
        np.array([0, -8, 0]),
    )
    camera = {"position": (turn @ eye + shift).tolist(), "target": (turn @ target + shift).tolist()}
    scene = block(camera, OPEN)
    scene["building"] = [
        {"box": (60, 16, 45), "rotation": angles.tolist(), "position": shift.tolist()}
    ]

    walls = reference.rectangle((-30, -3, -23), (30, -3, 23))
    for x in np.arange(-30, 31, 4):
        walls += reference.rectangle((x, -8, -23), (x, -3, 23))
    for z in np.arange(-22.5, 23, 3):
        walls += reference.rectangle((-30, -8, z), (30, -3, z))
    origins, directions = reference.camera_rays(camera, SIZE)
    distances, _ = reference.cast((origins - shift) @ turn, directions @ turn, walls)
    truth = reference.points_at(origins, directions, distances).reshape(*SIZE[::-1], 3)
    assert reference.agreement(show(scene, "position", size=SIZE), truth) >= 0.995


def test_roofs_are_plain(show):
    camera = {"position": [10, 8, 40], "target": [10, 8, 0], "ortho_height": 10}
    room, position, normal = show(block(camera, OPEN), "room", "position", "normal")
    assert not room.any()
    assert position[..., 2] == pytest.approx(9)
    assert normal[..., 2] == pytest.approx(1)


def test_a_corner_room_is_one_room_from_both_sides(show, tmp_path):
    v, u = np.indices((64, 64)) * 4
    Image.fromarray(np.dstack([u, v, 0 * u]).astype(np.uint8)).save(tmp_path / "floor.png")
    material = OPEN | {"floor": tmp_path / "floor.png", "variation": True, "blinds": 0}
    for (x, y), storey in itertools.product([(1, 3), (19, 1.5), (17, 15), (2.5, 13)], (0, 1)):
        target, seen = [x, y, 3 * storey], []
        outward = np.sign([x - 10, y - 8])
        for offset in ([outward[0] * 6, 0.5, 2.5], [0.5, outward[1] * 6, 2.5]):
            camera = {"position": np.add(target, offset).tolist(), "target": target, "fov": 1}
            passes = show(block(camera, material), "position", "room", "albedo", size=(3, 3))
            seen.append([each[1, 1] for each in passes])
        (first, room, color), (second, same_room, same_color) = seen
        assert [first, second] == [pytest.approx(target, abs=1e-3)] * 2
        assert room == same_room != 0
        assert abs(color.astype(int) - same_color).max() <= 2


def test_through_a_corner_room_one_sees_what_is_beyond(show):
    camera = {"position": [7, -5, 4.5], "target": [0, 2, 4.5], "fov": 1}
    assert np.isnan(show(block(camera, HOLES), "position", size=(3, 3))).all()

    other = {"box": (4, 40, 20), "position": (-10, 10, 10), "material": "red"}
    scene = block(camera, HOLES, others=[other], hour=9)
    scene["material"]["red"] = HOLES | {"window_width": 0, "wall_color": "red", "trim_color": "red"}
    position, color = show(scene, "position", "color", size=(3, 3))
    assert position[1, 1] == pytest.approx((-8, 10, 4.5), abs=1e-3)
    assert color[1, 1, 0] > 1.5 * color[1, 1, 1]


@pytest.mark.parametrize("eye", [(3, -4, 2), (16, -3, 7), (10, -9, 4.5)])
def test_reveals_agree_with_a_real_wall(show, eye):
    camera = {"position": eye, "target": [10, 0, 4.5], "fov": 25}
    position, room = show(block(camera, HOLES), "position", "room", size=SIZE)
    origins, directions = reference.camera_rays(camera, SIZE)
    distances, _ = reference.cast(origins, directions, wall_with_holes(20, 3, "y"))
    truth = reference.points_at(origins, directions, distances).reshape(position.shape)
    # Up to the glass; further in, rays that come through a window meet the wall's inner face.
    masonry = np.isfinite(position[..., 0]) & (room == 0)
    assert 0.002 < (position[masonry][:, 1] > 0.01).mean() < 0.5
    assert (
        reference.agreement(
            np.where(masonry[..., None], truth, np.nan),
            np.where(masonry[..., None], position, np.nan),
        )
        > 0.995
    )
    assert np.isnan(truth[room > 0]).mean() > 0.995


def sunlit(show, scene, size=SIZE):
    """Where the sun adds light, by taking it away and leaving all else as it is."""
    lit = show(scene, "color", size=size).astype(int)
    renderer = show.renderer
    renderer.stage.uniforms["sun_color"] = np.zeros(3)
    camera = scene["camera"]
    view = View(tuple(camera["position"]), tuple(camera["target"]), camera.get("fov", 50))
    return (lit - renderer.read(view, size)).sum(axis=-1)


@pytest.mark.parametrize(
    ("sun", "column", "shade"),
    [((160, 30), 2, False), ((215, 18), 2, False), ((250, 25), 0, False), ((180, 25), 2, True)],
)
def test_sun_patches_agree_with_shadow_rays(show, tmp_path, sun, column, shade):
    """Also through a corner room's other window, and in the shadow of another building."""
    middle = 4 * column + 2
    camera = {"position": [middle + 0.3, -0.6, 5.1], "target": [middle, 2.2, 3], "fov": 75}
    other = {"box": (6, 4, 20), "position": (7, -9, 10)}
    Image.new("L", (4, 4), 128).save(tmp_path / "grey.png")
    grey = dict.fromkeys(("floor", "side_wall", "back_wall"), tmp_path / "grey.png")
    scene = block(camera, HOLES | grey, others=[other] * shade, sun=sun, lit=0)
    position, normal, room = show(scene, "position", "normal", "room", size=SIZE)
    # Not the pixels that a sunlit reveal has a part of, nor the side wall's inner face.
    inside = sliding_window_view(np.pad(room > 0, 1), (3, 3)).all(axis=(2, 3))
    inside &= position[..., 0] > 0.31

    azimuth, elevation = np.radians(sun)
    to_sun = np.array([np.sin(azimuth), np.cos(azimuth), np.tan(elevation)]) * np.cos(elevation)
    solids = wall_with_holes(12, 2, "y") + wall_with_holes(4, 2, "x")
    for x in (4, 8, 12):
        solids += reference.rectangle((x, 0, 0), (x, 5, 6))
    solids += reference.rectangle((0, 0, 6), (20, 16, 6))
    solids += reference.box((4, -11, 0), (10, -7, 20)) * shade
    points = (position + 1e-4 * normal)[inside]
    blocked, _ = reference.cast(points, np.tile(to_sun, (len(points), 1)), solids)
    truth = np.isinf(blocked) & (normal[inside] @ to_sun > 0)

    gain = sunlit(show, scene)[inside]
    ours = gain > 0.55 * np.percentile(gain[truth], 20)
    assert truth.mean() > 0.03
    assert (ours & truth).sum() / (ours | truth).sum() > 0.93


def test_buildings_shade_the_ground(show):
    camera = {"position": [10, 24.01, 90], "target": [10, 24, 0], "fov": 30}
    gain = sunlit(show, block(camera, HOLES, sun=(180, 45)))
    origins, directions = reference.camera_rays(camera, SIZE)
    x, y, _ = reference.points_at(origins, directions, -90 / directions[:, 2]).T
    assert gain.ravel()[(abs(x - 10) < 9.5) & (abs(y - 20.5) < 4)].max() == 0
    assert gain.ravel()[y > 25.5].min() > 60


def lit_rooms(show, columns=60, storeys=40, seed=0, **light):
    size = (4 * columns, 16, 3 * storeys)
    scene = block(front(size[0], size[2]), OPEN | {"seed": seed, "shops": False}, size, **light)
    return show(scene, "color", size=(8 * columns, 6 * storeys))[3::6, 4::8].max(axis=-1) > 90


def test_lamps_come_on_one_by_one_and_in_the_share_asked_for(show):
    steps = [lit_rooms(show, hour=0, lit=share) for share in (0, 0.2, 0.6, 1)]
    assert [each.mean() for each in steps] == pytest.approx([0, 0.2, 0.6, 1], abs=0.03)
    assert all((later >= earlier).all() for earlier, later in itertools.pairwise(steps))


def test_more_lamps_are_on_in_the_evening_than_in_the_small_hours(show):
    assert lit_rooms(show, hour=19.5).mean() > 3 * lit_rooms(show, hour=3).mean() > 0


def test_variation_has_no_rows_diagonals_or_symmetry_and_follows_the_seed(show):
    lit, other = (lit_rooms(show, hour=0, lit=0.5, seed=seed) for seed in (0, 1))
    shifts = [np.roll(lit, shift, (0, 1)) for shift in itertools.product(range(-4, 5), range(1, 5))]
    for alike in [*shifts, np.roll(lit, 1, 0), lit[::-1], lit[:, ::-1], other]:
        assert (lit == alike).mean() == pytest.approx(0.5, abs=0.05)


def test_without_variation_all_rooms_look_alike(show):
    def spread(variation):
        scene = block(front(40, 12), OPEN | {"variation": variation}, (40, 16, 12))
        rooms = show(scene, "albedo", size=(320, 96)).reshape(4, 24, 10, 32, 3)
        return rooms[:, 1:-1, 1:-1].std(axis=(0, 2)).mean()

    assert spread(False) < 0.5 < 10 < spread(True)


def test_unlit_rooms_are_dim_by_day_and_walls_keep_their_outline_by_night(show):
    camera = {"position": [10, 40, 4.5], "target": [10, 16, 4.5], "fov": 35}
    day, room, depth = show(block(camera, HOLES, hour=12, lit=0), "color", "room", "depth")
    wall = np.isfinite(depth) & (room == 0)
    assert 30 < day[room > 0].mean() < day[wall].mean()
    night = show(block(camera, HOLES, hour=0, lit=0), "color")
    assert night[wall].mean() > 8
    assert abs(night[wall].mean(axis=0) - night[:10].mean(axis=(0, 1))).max() > 10


def test_styles_differ_at_a_glance(show):
    camera = {"position": [10, -22, 5], "target": [10, 0, 4.5], "fov": 22}
    styles = ("brick", "stone", "concrete", "glass", "plaster")
    pictures = [show(block(camera, {"facade": style, **PLAIN}), "color") for style in styles]
    for first, second in itertools.combinations(pictures, 2):
        assert abs(first.astype(int) - second).mean() > 25


def test_shops_have_wider_windows_at_street_level_only(show):
    def glazing(shops):
        scene = block(front(20, 9), {"facade": "brick", "shops": shops, **PLAIN})
        return (show(scene, "room", size=(200, 90)) > 0).reshape(3, -1).mean(axis=1)

    assert glazing(True)[:2] == pytest.approx(glazing(False)[:2])
    assert glazing(True)[2] > 1.5 * glazing(False)[2]


def test_a_facade_picture_is_glass_where_it_is_transparent(show, tmp_path):
    pixels = np.full((30, 40, 4), (200, 40, 40, 255), np.uint8)
    pixels[3:15, 4:20, 3] = 0
    Image.fromarray(pixels).save(tmp_path / "facade.png")
    material = OPEN | {"facade": str(tmp_path / "facade.png")}
    room, albedo = show(block(front(20, 9), material), "room", "albedo", size=(200, 90))
    assert np.array_equal(room > 0, np.tile(pixels[..., 3] == 0, (3, 5)))
    assert albedo[25, 35] == pytest.approx((200, 40, 40), abs=1)


def test_a_facade_picture_with_no_glass_gets_a_warning(show, tmp_path, caplog):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "solid.jpg")
    assert not show(block(front(20, 9), OPEN | {"facade": tmp_path / "solid.jpg"}), "room").any()
    assert "solid.jpg: this facade shows no rooms" in caplog.text


def test_a_sky_picture_shows_behind_the_building_and_in_its_glass(show, tmp_path):
    Image.new("RGB", (64, 32), (40, 230, 40)).save(tmp_path / "sky.png")
    camera = {"position": [10, -10, 1], "target": [10, 0, 8]}
    mirror = HOLES | {"reflection": 0.9}
    color, room = show(block(camera, mirror, sky=tmp_path / "sky.png", hour=12), "color", "room")
    for red, green, _ in (color[0, 0], color[room > 0].mean(axis=0)):
        assert green > 1.5 * red


def test_grid_and_fitted_buildings_share_a_scene(show):
    camera = {"position": [10, -20, 4.5], "target": [10, 0, 4.5]}
    scene = block(camera, OPEN, others=[{"box": [4] * 3, "position": [10, -6, 4], "material": "g"}])
    scene["material"]["g"] = {"layout": "grid", "facade": "none"}
    position, room, color = show(scene, "position", "room", "color")
    near = position[..., 1] < -2
    assert 0.02 < near.mean() < 0.2
    assert not set(room[near]) & set(room[~near])
    assert color[near].std() > 10
