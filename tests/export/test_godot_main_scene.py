"""An exported project's main scene in Godot, against the viewer."""

import numpy as np
import pytest

from tests.buildings.test_model_files import glazed, pane
from tests.export import godot
from tests.export.godot import Step, transform
from tests.export.pictures import mean_error, on_buildings, snapshot
from tests.export.test_godot import LIBRARY, cube_with
from tests.painted_models import exhibits
from viewer import export_scene, load_scene
from viewer.export.glsl import portable
from viewer.gpu.glsl import assemble
from viewer.images import LINEAR_FROM_BYTE

pytestmark = [pytest.mark.engine, godot.needed]

SCENE = """
shaders = "."
camera = { position = [16, -24, 9], target = [0, 0, 6], fov = 50 }
light = { hour = 14 }
uniforms = { tint = [0.1, 0.3, 0.8] }
building = [
    { box = [16, 12, 12], position = [0, 0, 6] },
    { box = [6, 6, 6], position = [13, 2, 3], rotation = [0, 0, 30], material = "grid" },
    { file = "a.gltf", glass = "Glass", position = [-32, -8, 0] },
]
prop = [
  { file = "exhibits.glb", position = [3, -8, 0], scale = 1 },
  { file = "exhibits.glb", position = [9, -9, 0], scale = [-0.4, 0.5, 0.6], rotation = [0, 0, 25] },
]
material.default = { facade = "brick", rooms = [{ bundled = "living_loft" }, { bundled = "cafe" }] }
material.grid = { layout = "grid", frequency = 0.5 }
"""
CUSTOM = """
#include "interior/material.glsl"
uniform vec3 tint;
uniform float strength = 0.4;
void custom_material(inout Material material) {
    if (material.part == PART_WALL && material.point.z > 6.0) material.albedo = tint;
}
vec3 custom_color(vec3 color, vec2 screen) {
    return color * (1.0 - strength * screen.y);
}
"""

NEAR = {"camera.position": [-3, -12, 5], "camera.target": [0, -6, 4.5]}
ABOVE = {"camera.position": [-30, -38, 25], "camera.target": [-10, 0, 3]}
VIEWS = {
    "own": {},
    "near": NEAR,
    "above": ABOVE,
    "night": ABOVE | {"light.hour": 21.25},
    "all lit": NEAR | {"light.hour": 21.25, "light.lit": 1},
    "uniform": NEAR | {"uniforms.tint": [0.9, 0.1, 0.1]},
    "orthographic": {"camera.position": [-9, -30, 22], "camera.ortho_height": 18},
}
"""Settings for the viewer. Godot gets there by changing properties of the one export."""


def step_to(settings):
    tint = settings.get("uniforms.tint")
    position = settings.get("camera.position", (16, -24, 9))
    return Step(
        {
            "Camera:transform": transform(position, settings.get("camera.target", (0, 0, 6))),
            "Camera:projection": int("camera.ortho_height" in settings),
            "Camera:size": settings.get("camera.ortho_height", 1),
            "Camera:far": 100 if "camera.ortho_height" in settings else 6000,
            "Buildings:hour": settings.get("light.hour", 14),
            "Buildings:lit_share": settings.get("light.lit", -1),
            "Buildings:uniforms": f'{{"tint": Vector3{tuple(tint)}}}' if tint else "{}",
        }
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("street")
    blue = {"pbrMetallicRoughness": {"baseColorFactor": [0.05, 0.2, 0.5, 1]}}
    glazed(folder, pane(5, 9, 1, 2.5), pane(13, 17, 4, 5.5), wall=blue)
    exhibits(folder)
    (folder / "street.toml").write_text(SCENE)
    (folder / "custom.glsl").write_text(CUSTOM)
    export_scene(load_scene(folder / "street.toml"), folder / "out", to="godot")
    return folder


@pytest.fixture(scope="module")
def expected(folder):
    """For each view, the viewer's picture and where its buildings are."""
    like = np.zeros((*godot.SIZE[::-1], 3))
    scenes = {name: load_scene(folder / "street.toml", each) for name, each in VIEWS.items()}
    return {name: (snapshot(each, like), on_buildings(each, like)) for name, each in scenes.items()}


@pytest.fixture(scope="module", params=godot.RENDERERS)
def shown(request, folder):
    steps = {name: step_to(settings) if settings else Step() for name, settings in VIEWS.items()}
    return godot.pictures(folder / "out", request.param, steps)


@pytest.mark.parametrize("view", VIEWS)
def test_it_shows_what_the_viewer_does(shown, expected, view):
    picture, buildings = expected[view]
    assert mean_error(shown[view], picture, buildings) < 2.5
    assert mean_error(shown[view], picture) < 2.5


def test_the_bound_tells_the_views_apart(expected):
    for one, other in (("near", "uniform"), ("above", "night"), ("near", "all lit")):
        assert mean_error(expected[one][0], *expected[other]) > 5


def test_godot_compiles_every_file_of_the_library(tmp_path):
    (tmp_path / "broken.glsl").write_text("uint high(uint word) { return word >> 16; }")
    (tmp_path / "project.godot").write_text("config_version=5")
    for name in ["broken.glsl", *(f"interior/{path.name}" for path in LIBRARY)]:
        (tmp_path / "host").write_text(
            "#version godot\nshader_type spatial;\n"
            f'#include "export/godot/tables.gdshaderinc"\n#include "{name}"\n'
            "uniform float compiled;\n"
        )
        features = ["SQUARE_MATRICES_ONLY", "FURNITURE", "CARDS", "FACADE_PICTURES", "LATTICE"]
        features += ["WALL_TEXTURES", "SIGNS", "DOORS", "SCREENS"]
        text, _ = portable(assemble("host", tmp_path, features).text, {})
        (tmp_path / name.split("/")[-1]).with_suffix(".gdshader").write_text(text)
    (tmp_path / "compile.gd").write_text(
        "extends SceneTree\nfunc _init():\n"
        '\tfor file in DirAccess.get_files_at("res://"):\n'
        '\t\tif file.ends_with("gdshader") and load("res://" + file).get_shader_uniform_list():\n'
        '\t\t\tprint("compiled ", file.get_basename())\n'
        "\tquit()\n"
    )
    printed = godot.run(tmp_path, "--script", "compile.gd", display=False)
    compiled = {line.split()[1] for line in printed.splitlines() if line.startswith("compiled ")}
    assert compiled == {path.stem for path in LIBRARY}, godot.errors(printed)


def test_a_game_exported_from_the_editor_still_has_the_buildings(tmp_path):
    name = 'a"\\ $hour #{x} \u00e9\n[autoload]\nx="*y.gd'
    (tmp_path / f"{name}.toml").write_text(load_scene("cube").source.read_text())
    scene, project = load_scene(tmp_path / f"{name}.toml"), tmp_path / "out"
    export_scene(scene, project, to="godot")
    (project / "export_presets.cfg").write_text(
        '[preset.0]\nname="game"\nplatform="Linux"\nrunnable=true\nexport_filter="all_resources"\n'
        'include_filter=""\nexclude_filter=""\n[preset.0.options]\nbinary_format/embed_pck=false\n'
    )
    (game := tmp_path / "game").mkdir()
    printed = godot.run(project, "--export-pack", "game", game / "game.pck", display=False)
    assert godot.errors(printed) == []
    pack = ("--main-pack", game / "game.pck")
    picture = godot.pictures(game, "gl_compatibility", {"own": Step()}, *pack)["own"]
    assert mean_error(picture, snapshot(scene, picture), on_buildings(scene, picture)) < 1


@pytest.mark.parametrize("renderer", godot.RENDERERS)
def test_time_runs_and_the_screen_starts_at_the_bottom_left(tmp_path, renderer):
    custom = (
        "uniform float time;\nvec3 custom_color(vec3 c, vec2 at) { return vec3(at, 0.1 * time); }"
    )
    scene = cube_with(tmp_path, custom)
    export_scene(scene, tmp_path / "out", to="godot")
    steps = {"first": Step(), "later": Step()}
    first, later = godot.pictures(tmp_path / "out", renderer, steps, "--fixed-fps", "1").values()
    cube = on_buildings(scene, first)
    assert mean_error(first[..., :2], snapshot(scene, first)[..., :2], cube) < 1
    blue = LINEAR_FROM_BYTE[[first[cube, 2], later[cube, 2]]]
    assert blue[1] - blue[0] == pytest.approx(0.1 * 2, abs=0.01)  # a step is two frames
