"""What the commands and the Python API give when all is well."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

import viewer
from viewer.cli import main
from viewer.render.outputs import PASSES

ROOT = Path(__file__).parents[2]

# Straight at an open 2 m cube of 1 m rooms, which fills the middle of a 12 x 8 picture.
HEAD_ON = """
camera = { position = [0, -10, 0], target = [0, 0, 0], ortho_height = 4 }
building = { box = [2, 2, 2] }
material.open = { layout = "grid", frequency = 1, facade = "none" }
"""
CUBE = np.s_[2:6, 4:8]


def snapshot(*arguments, output="out.png", size="12x8"):
    assert main(["snapshot", *map(str, arguments), "-o", output, "--size", size]) == 0
    return np.load(output) if output.endswith(".npy") else np.array(Image.open(output))


@pytest.fixture
def head_on():
    Path("scene.toml").write_text(HEAD_ON)
    return "scene.toml"


@pytest.mark.parametrize(
    ("name", "dtype", "top_left"),
    [
        ("position", np.float64, (-0.75, 0, 0.75)),
        ("normal", np.float32, (0, -1, 0)),
        ("depth", np.float32, 10),
    ],
)
def test_numbers_have_the_promised_type_and_nan_around_them(head_on, name, dtype, top_left):
    values = snapshot(head_on, "--pass", name, output="out.npy")
    assert (values.dtype, values.shape) == (dtype, (8, 12, *np.shape(top_left)))
    assert values[CUBE][0, 0] == pytest.approx(top_left, abs=1e-3)
    assert np.isfinite(values).sum() == np.isfinite(values[CUBE]).sum() == values[CUBE].size


def test_the_room_pass_has_one_integer_for_each_room(head_on):
    rooms = snapshot(head_on, "--pass", "ROOM", output="out.npy")
    assert (rooms.dtype.kind, rooms.shape) == ("i", (8, 12))
    assert np.count_nonzero(rooms) == 16 and len(np.unique(rooms[CUBE])) == 4


@pytest.mark.parametrize("name", PASSES)
def test_every_pass_can_be_saved_as_a_picture(head_on, name):
    picture = snapshot(head_on, "--pass", name)
    assert (picture.dtype, picture.shape) == (np.uint8, (8, 12, 3))
    assert (picture[CUBE] != picture[0, 0]).any(axis=-1).mean() > 0.9


def test_the_help_names_every_pass(capsys):
    with pytest.raises(SystemExit):
        main(["snapshot", "--help"])
    words = capsys.readouterr().out.replace(",", " ").replace(";", " ").split()
    assert set(PASSES) <= set(words)


def test_snapshots_are_identical_from_run_to_run_with_no_display(python):
    Path("scene.toml").write_text("material.a.rooms = { bundled = 'living_nordic' }")
    for run in "12":
        options = f"snapshot scene.toml -o {run}.png --size 64x48 --samples 2".split()
        assert python("-m", "viewer", *options, PYTHONHASHSEED=run).returncode == 0
    assert Path("1.png").read_bytes() == Path("2.png").read_bytes()
    assert np.array(Image.open("1.png")).std() > 10


def test_three_lines_of_python_give_what_the_command_writes():
    scene = viewer.load_scene("cube", {"camera.fov": 30})
    pixels = viewer.render_scene(scene, size=(48, 32), samples=2)
    written = snapshot("cube", "--set", "camera.fov=30", "--samples", 2, size="48 X 32")
    assert pixels.dtype == np.uint8 and np.array_equal(pixels, written)
    assert not np.array_equal(pixels, snapshot("cube", "--samples", 2, size="48x32"))


def test_a_mesh_gets_a_scene_that_shows_all_of_it():
    trimesh.creation.box((8, 6, 12)).export("My House.OBJ", "obj")  # Y is up
    points = snapshot("My House.OBJ", "--pass", "position", output="out.npy", size="96x54")
    seen = np.isfinite(points[..., 0])
    assert seen.sum() == seen[1:-1, 1:-1].sum() > seen.size / 8
    assert np.ptp(points[seen], axis=0) == pytest.approx((8.3, 12.5, 6.3), abs=0.9)  # with trim


def test_a_room_picture_gets_a_building_whose_whole_front_is_in_view():
    Image.new("RGB", (64, 32), "lime").save("panorama.png")
    albedo = snapshot("panorama.png", "--pass", "albedo", size="96x54")
    room = abs(albedo - np.array([0, 255, 0])).max(axis=-1) < 30
    assert room.mean() > 0.3
    assert room.sum() == room[3:-3, 3:-3].sum()


@pytest.mark.parametrize(
    ("arguments", "file"),
    [([], "tower"), (["cube"], "cube"), (["view", "a.glb"], "a.glb"), (["--size=9x9", "a"], "a")],
)
def test_with_no_command_the_file_opens_in_the_viewer(monkeypatch, arguments, file):
    opened = []
    monkeypatch.setattr("viewer.app.window.run_viewer", lambda name, *_, **__: opened.append(name))
    assert main(arguments) == 0 and opened == [file]


def test_init_gives_the_cube_with_files_whose_edits_show():
    assert main(["init", "my folder"]) == 0
    first = snapshot("my folder/scene.toml", size="48x32")
    assert np.array_equal(first, snapshot("cube", size="48x32"))

    Image.new("RGB", (4, 4), "blue").save("my folder/textures/floor.png")
    second = snapshot("my folder", size="48x32")
    assert not np.array_equal(first, second)

    Path("my folder/shaders/interior/trace.glsl").write_text("#error mine\n")
    with pytest.raises(viewer.InputError, match=r"trace\.glsl:1: .*mine"):
        viewer.render_scene(viewer.load_scene("my folder"), size=(8, 8))


def test_a_new_users_first_snapshot_tests_cover_the_fitted_layout():
    assert main(["init", "mine"]) == 0
    with Path("mine/fitted.toml").open("a") as scene:  # it ends with its material
        scene.write('rooms = [{ bundled = "living_nordic" }]\n[snapshot]\nsize = [320, 180]\n')
    assert main(["test", "mine", "--update"]) == 0
    assert main(["test", "mine"]) == 0
    hooks = Path("mine/shaders/custom.glsl")
    red_frames = (
        "material) {\n    if (material.part == PART_FRAME) material.albedo = vec3(1, 0, 0);"
    )
    hooks.write_text(hooks.read_text().replace("material) {", red_frames))
    assert main(["test", "mine/scene.toml"]) == 0
    assert main(["test", "mine/fitted.toml"]) == 1


def test_init_never_overwrites(capsys):
    taken = Path("mine/textures/floor.png")
    taken.parent.mkdir(parents=True)
    taken.write_text("mine")
    assert main(["init", "mine"]) == 2
    assert "already exists" in capsys.readouterr().err
    assert [path.read_text() for path in Path().rglob("*.*")] == ["mine"]


def test_the_version_is_the_projects(python):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    result = python("-m", "viewer", "--version")
    assert (result.returncode, result.stdout) == (0, f"{project['version']}\n")


def test_the_command_starts_without_its_heavy_imports(python):
    loaded = python("-c", "import sys, viewer.cli; print(*sys.modules)").stdout.split()
    assert "viewer.cli" in loaded
    assert not {"importlib.metadata", "numpy", "moderngl", "pydantic"} & set(loaded)
