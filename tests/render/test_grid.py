import numpy as np
import pytest
from PIL import Image

from tests.render import reference
from viewer.camera import View

SIZE = (160, 120)
CORNER = {"position": [1.6, -2.2, 1.1], "target": [0, 0, 0], "fov": 35}
FRONT = {"position": [0, -3, 0], "target": [0, 0, 0], "ortho_height": 1.5}
COLORS = {"side_wall": "red", "back_wall": "lime", "floor": "blue", "ceiling": "yellow"}


def cube(camera, building=(), **material):
    return {
        "camera": camera,
        "building": [{"box": [1, 1, 1], **dict(building)}],
        "material": {"m": {"layout": "grid", "facade": "none", "frequency": [1.5] * 3, **material}},
    }


def random_scene(seed):
    random = np.random.default_rng(seed)
    position = random.uniform(-1, 1, 3) * random.choice([1, 500, 5e6])
    building = {
        "box": random.uniform(0.7, 4, 3).tolist(),
        "scale": random.uniform(0.6, 2, 3).tolist(),
        "rotation": random.uniform(-180, 180, 3).tolist(),
        "position": position.tolist(),
    }
    radius = np.linalg.norm(np.multiply(building["box"], building["scale"])) / 2
    eye = position + reference.unit(random.normal(size=3)) * radius * random.uniform(1.1, 3)
    lens = {"ortho_height": 2 * radius} if seed % 3 == 0 else {"fov": random.uniform(25, 80)}
    camera = {"position": eye.tolist(), "target": position.tolist(), **lens}
    return cube(camera, building, frequency=random.uniform(0.3, 3, 3).tolist())


def saved(path, pixels):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(path)
    return path


@pytest.mark.parametrize("seed", range(24))
def test_positions_and_normals_agree_with_real_walls(show, seed):
    scene = random_scene(seed)
    position, normal = show(scene, "position", "normal")
    true_position, true_normal = reference.grid_rooms(scene, SIZE)
    assert reference.agreement(position, true_position) >= 0.995
    assert reference.agreement(normal, true_normal) >= 0.995


def test_cube_with_other_peoples_textures_agrees_with_real_walls(show, real_data):
    paths = sorted((real_data / "surfaces").glob("*.jpg"))
    scene = cube(CORNER, **dict(zip(COLORS, paths, strict=False)))
    position = show(scene, "position", size=(640, 360))
    assert reference.agreement(position, reference.grid_rooms(scene, (640, 360))[0]) >= 0.995


@pytest.mark.parametrize("camera", [CORNER, FRONT])
@pytest.mark.parametrize("rotation", [(0, 0, 0), (0, 0, 90), (20, 30, 40)])
def test_a_wall_exactly_on_the_surface_is_never_seen(show, camera, rotation):
    scene = cube(camera, {"box": [4 / 3] * 3, "rotation": rotation})
    assert (
        reference.agreement(show(scene, "position"), reference.grid_rooms(scene, SIZE)[0]) > 0.998
    )


def test_rays_parallel_to_walls_reach_the_back_wall(show):
    position = show(cube(FRONT), "position")
    inside = np.isfinite(position[..., 0])
    assert inside.sum() == 80 * 80
    assert position[inside][:, 1] == pytest.approx(0, abs=1e-5)


def test_the_worked_example(renderer, show):
    """P = (4.2, 4.5) and a ray heading (+x, -y) give F = (4, 4) and S = (5, 4)."""
    show(cube(CORNER, {"box": [12, 9, 2]}, frequency=[1, 1, 1]), "depth")
    numbers = renderer.probe(View((3.2, 5.5, 0.5), (4.2, 4.5, 0.5)), (11, 11), (5, 5))
    assert numbers["P"] == pytest.approx((4.2, 4.5, 0.5), abs=1e-5)
    assert numbers["F"][:2] == (4, 4)
    assert numbers["S"][:2] == (5, 4)
    assert numbers["T"][:2] == pytest.approx((0.8 * 2**0.5, 0.5 * 2**0.5), abs=1e-5)
    assert numbers["wall"] == "back wall"
    assert numbers["hit"] == pytest.approx((4.7, 4, 0.5), abs=1e-5)
    assert numbers["UV"] == pytest.approx((4.7 * 1.5, 0.5 * -1.5), abs=1e-4)


def test_each_wall_shows_its_own_texture_with_no_line_between(show, tmp_path):
    paths = {name: tmp_path / f"{name}.png" for name in COLORS}
    for name, path in paths.items():
        Image.new("RGB", (37, 64), COLORS[name]).save(path)
    camera = {"position": [0.9, -1.5, 0.1], "target": [0, 0, 0]}
    albedo, normal = show(cube(camera, **paths), "albedo", "normal")
    for facing, color in [
        (abs(normal[..., 0]) > 0.9, (255, 0, 0)),
        (abs(normal[..., 1]) > 0.9, (0, 255, 0)),
        (normal[..., 2] > 0.9, (0, 0, 255)),
        (normal[..., 2] < -0.9, (255, 255, 0)),
    ]:
        assert facing.sum() > 50
        assert (albedo[facing] == color).all()


@pytest.mark.parametrize("far", [0, 5e6])
def test_textures_lie_as_the_table_says(show, tmp_path, far):
    v, u = (np.indices((256, 256)) + 0.5) / 256
    ramp = saved(tmp_path / "ramp.png", np.dstack([u, v, 0 * u]) * 255)
    tilings = {"side_wall": (0.7, -1.1), "back_wall": (-0.9, 0.6), "floor_ceiling": (1.3, 0.8)}
    camera = {"position": [far + 1.1, -1.4, 0.3], "target": [far, 0, 0]}
    material = dict.fromkeys(COLORS, ramp) | {f"tiling_{k}": pair for k, pair in tilings.items()}
    albedo, position, normal = show(
        cube(camera, {"position": [far, 0, 0]}, **material), "albedo", "position", "normal"
    )
    for axis, (along, tiling) in enumerate(
        zip(([1, 2], [0, 2], [0, 1]), tilings.values(), strict=True)
    ):
        here = abs(normal[..., axis]) > 0.9
        uv = (position[here] - [far, 0, 0])[:, along] * tiling % 1
        clear_of_seam = (abs(uv - 0.5) < 0.4).all(axis=1)
        assert clear_of_seam.sum() > 50
        assert abs(albedo[here][:, :2] - uv * 255)[clear_of_seam].max() < 3


def test_fine_detail_fades_to_its_mean_in_linear_light(show, tmp_path):
    checks = saved(tmp_path / "checks.png", np.indices((512, 512)).sum(axis=0) % 2 * 255)
    albedo, room = show(cube(CORNER, **dict.fromkeys(COLORS, checks)), "albedo", "room")
    assert abs(albedo[room > 0] - 188.0).max() <= 1  # half as bright, not 128


def test_the_mip_level_does_not_jump_where_walls_meet(show):
    mip = show(cube(CORNER), "mip")
    assert np.nanmax(mip) - np.nanmin(mip) < 2


def test_passes_have_the_promised_types_and_meanings(show):
    position, normal, depth, room = show(cube(CORNER), "position", "normal", "depth", "room")
    assert (position.dtype, normal.dtype, depth.dtype) == (np.float64, np.float32, np.float32)
    assert np.array_equal(np.isnan(depth), room == 0)
    distance = np.linalg.norm(position - CORNER["position"], axis=-1)
    assert depth == pytest.approx(distance, abs=1e-5, nan_ok=True)
    cells = np.floor((position + 1e-3 * normal)[room > 0] * 1.5)
    pairs = np.unique(np.column_stack([cells, room[room > 0]]), axis=0)
    assert len(pairs) == len(np.unique(cells, axis=0)) == len(np.unique(room)) - 1 == 7


def test_the_lattice_stands_on_the_walls_between_rooms(show):
    position, room = show(cube(FRONT, facade="lattice"), "position", "room")
    assert (room[59:61, 40:120] == 0).all() and (room[20:100, 79:81] == 0).all()
    assert position[60, 50, 1] == pytest.approx(-0.5)
    assert (room > 0).sum() > 0.7 * 80 * 80


@pytest.mark.parametrize("facade", ["brick", "picture"])
def test_a_grid_takes_a_style_or_a_picture_as_its_facade(show, tmp_path, facade):
    if facade == "picture":
        pixels = np.full((8, 8, 4), 255)
        pixels[2:6, 2:6, 3] = 0
        facade = str(saved(tmp_path / "facade.png", pixels))
    room = show(cube(FRONT, {"box": [4 / 3] * 3}, facade=facade), "room")
    assert 0.18 < (room > 0).sum() / 107**2 < 0.36
    assert len(np.unique(room)) == 1 + 4


def test_samples_smooth_the_outline_and_nothing_else(show):
    one, many = (show(cube(CORNER), "color", samples=n).astype(float) for n in (1, 16))
    large = show(cube(CORNER), "color", size=(640, 480)).reshape(120, 4, 160, 4, 3).mean((1, 3))
    assert abs(many - large).mean() < 0.6 * abs(one - large).mean()


def test_real_triangles_give_the_same_picture(renderer, show):
    show(cube(CORNER), "depth")
    comparison = renderer.compare(View((1.6, -2.2, 1.1), (0, 0, 0), 35), SIZE)
    assert comparison.triangles == 12 + 7 * 12
    assert comparison.differing < 0.002
