"""The hooks in custom.glsl, and `time`."""

import numpy as np
import pytest
from PIL import Image

from tests.few_rooms import ONE_ROOM
from viewer import load_scene
from viewer.camera import resolve
from viewer.cli import main
from viewer.render.renderer import Renderer
from viewer.scene.load import with_settings

SIZE = (96, 64)
NEAR, MIDDLE, FAR = 5, 16, 70  # metres from the wall, at that size


def hooks(material="", color="return color;", declarations=""):
    return (
        f'#include "interior/material.glsl"\n{declarations}\n'
        f"void custom_material(inout Material material) {{ {material} }}\n"
        f"vec3 custom_color(vec3 color, vec2 screen) {{ {color} }}\n"
    )


# One file for several tests, as each new text means compiling every program again.
GLOW, BLUE, HALVES, OWN_NAMES = range(4)
TRIALS = hooks(
    f"""
    if (trial == {GLOW}) {{ // walls in red; what is behind the glass in green, right of the middle
        bool inside = material.part >= PART_BLIND;
        if (material.part != PART_GLASS) material.albedo = vec3(0.0);
        if (inside && material.point.x > 1000.0) material.emission = vec3(0.0, 1.0, 0.0);
        if (material.part == PART_WALL) material.emission = vec3(1.0, 0.0, 0.0);
    }}
    if (trial == {BLUE}) material.albedo = vec3(0.0, 0.0, 1.0);
    if (trial == {OWN_NAMES}) material.emission = vec3(noise(Surface(0.0)));
    """,
    f"""
    if (trial == {HALVES}) return screen.y > 0.5 ? vec3(1, 0, 0) : vec3(0, 0, 1);
    if (trial == {OWN_NAMES}) return vec3(color.rg, exposure * hash(vec2(1.0)));
    return color;
    """,
    """
    #include "interior/hash.glsl"
    uniform int trial;
    uniform float exposure = 0.1;
    struct Surface { float noise; };
    float noise(Surface surface) { return surface.noise; }
    float hash(vec2 point) { return float(hash(0u)) + point.x; }
    """,
)


def block(distance, quality="high", **more):
    camera = {"position": [1001, -distance, 4], "target": [1000, 0, 4], "fov": 40}
    building = {"box": [200, 10, 120], "position": [1000, 5, 0]}
    material = {"facade": "stone", "reflection": 0, "shops": False, "rooms": ONE_ROOM}
    document = {"camera": camera, "building": [building], "material": {"default": material}}
    return load_scene(
        "cube", document | {"light.haze": 0, "light.bloom": 0, "render.quality": quality} | more
    )


@pytest.fixture(scope="module")
def renderer():
    with Renderer.headless() as renderer:
        yield renderer


@pytest.fixture
def show(renderer, tmp_path):
    def show(scene, pass_name="color"):
        renderer.load(scene, tmp_path)
        return renderer.read(resolve(scene.camera, renderer.bounds, 1.5), SIZE, pass_name)

    return show


@pytest.fixture(scope="module")
def trial(renderer, tmp_path_factory):
    """Shows a scene with one of TRIALS."""
    folder = tmp_path_factory.mktemp("trials")
    (folder / "custom.glsl").write_text(TRIALS)

    def trial(number, scene, pass_name="color"):
        renderer.load(with_settings(scene, {"uniforms.trial": number}), folder)
        return renderer.read(resolve(scene.camera, renderer.bounds, 1.5), SIZE, pass_name)

    return trial


def test_a_users_own_names_may_be_ones_that_the_shaders_use(renderer, show, trial):
    plain = show(block(MIDDLE))
    picture = trial(OWN_NAMES, block(MIDDLE, uniforms={"exposure": 0.5}))
    assert abs(picture[..., :2].astype(int) - plain[..., :2]).max() <= 1
    assert abs(picture[..., 2].astype(int) - 188).max() <= 1
    assert renderer.user_uniforms == {"exposure": 0.5, "trial": OWN_NAMES}


@pytest.mark.parametrize("quality", ["high", "low"])
def test_a_material_changes_at_every_distance_and_quality(trial, quality):
    for distance in (NEAR, MIDDLE, FAR):
        left, right = np.array_split(trial(GLOW, block(distance, quality)).astype(int), 2, axis=1)
        assert left[..., 0].mean() > 40
        assert right[:, 12:, 1].mean() > left[:, :-12, 1].mean() + 25, distance


@pytest.mark.parametrize("scene", [block(MIDDLE, "low"), block(MIDDLE), load_scene("cube")])
def test_the_final_colour_is_what_the_hook_returns(trial, scene):
    picture = trial(HALVES, scene)
    assert (picture[:32] == (255, 0, 0)).all() and (picture[32:] == (0, 0, 255)).all()


def test_the_albedo_pass_and_the_grid_layout_take_the_hook_too(trial):
    red, green, blue = trial(BLUE, load_scene("cube"))[32, 48]
    assert red == green == 0 < blue
    assert (trial(BLUE, block(NEAR), "albedo") == (0, 0, 255)).all()


@pytest.mark.parametrize(
    "text",
    [
        "void custom_material(inout Material it) { it.albedo.rg = vec2(0.0); }",
        "vec3 custom_color(vec3 color, vec2 screen) { return color * vec3(0, 0, 1); }",
    ],
)
def test_either_hook_and_the_include_may_be_left_out(show, write, text):
    write("custom.glsl", text)
    red, green, blue = show(load_scene("cube"))[32, 48]
    assert red == green == 0 < blue


@pytest.fixture
def clock(write, tmp_path):
    """The red of the cube's middle is `time` seconds, in linear light."""
    write(
        "custom.glsl", hooks(color="return vec3(time, 0, 0);", declarations="uniform float time;")
    )

    def reds(command, *more):
        options = [
            "cube",
            "--size",
            "16x16",
            "--shaders",
            str(tmp_path),
            "-o",
            str(tmp_path / "out/a.png"),
        ]
        assert main([command, *options, *more]) == 0
        return [
            np.asarray(Image.open(path))[8, 8, 0] for path in sorted(tmp_path.glob("out/*.png"))
        ]

    return reds


def test_time_is_zero_in_a_snapshot(clock):
    assert clock("snapshot") == [0]


def test_time_follows_the_frame_in_a_recording(clock):
    assert clock("record", "--seconds", "2", "--fps", "4", "--frames", "1:3") == pytest.approx(
        [137, 188], abs=1
    )


def test_a_scenes_own_time_wins(clock):
    reds = clock("record", "--seconds", "1", "--fps", "2", "--set", "uniforms.time=0.5")
    assert reds == pytest.approx([188, 188], abs=1)
