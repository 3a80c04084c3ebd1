"""What the web page shows, against the viewer."""

import numpy as np
import pytest

import viewer
from tests.buildings.test_model_files import glazed, pane
from tests.export.pictures import mean_error, on_buildings, snapshot
from tests.painted_models import exhibits
from tests.rooms import labelled
from viewer import images
from viewer.camera import resolve
from viewer.render import frame
from viewer.render.passes.base import Pass
from viewer.render.renderer import Renderer

pytestmark = pytest.mark.engine

ON_A_GPU = """
const { getParameter } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.getParameter = function (name) {
  const value = getParameter.call(this, name);
  return typeof value === "string" ? value.replaceAll("SwiftShader", "A GPU") : value;
};"""

HOOKS = """
#include "interior/material.glsl"
uniform vec3 paint = vec3(0.9, 0.1, 0.1), tint = vec3(1.0, 0.8, 0.6);
uniform float time;
void custom_material(inout Material material) {
    if (material.part == PART_WALL) material.albedo = paint;
}
vec3 custom_color(vec3 color, vec2 screen) {
    return mix(color, color * tint, screen.x) * (0.75 + 0.25 * cos(time));
}
"""

EVERYTHING = """
shaders = "shaders"
uniforms = { paint = [0.1, 0.6, 0.2], time = 1 }
light = { sky = "sky.exr", hour = 10, lit = 0.5 }
building = [
  { file = "a.gltf", glass = "Glass", material = "pictures" },
  { box = [9, 9, 15], position = [-7, 4, 7.5], material = "painted" },
  { box = [6, 6, 6], position = [8, -9, 3], rotation = [0, 0, 25], material = "grid" },
]
prop = [
  { file = "exhibits.glb", position = [2, -14, 0], scale = 1.5 },
  { file = "exhibits.glb", position = [-5, -9, 0], scale = [-0.5, 1, 0.6], rotation = [0, 0, 25] },
]
[material]
pictures = { rooms = [{ file = "room.png", format = "windowbox" }] }
painted = { facade = "facade.png", rooms = [{ bundled = "cafe" }] }
grid = { layout = "grid", frequency = 0.5, facade = "facade.png" }
"""


@pytest.fixture
def shown(open_tab, tmp_path):
    def shown(scene, size=(320, 180), address="#bare", **options):
        viewer.export_scene(scene, tmp_path / "page.html")
        tab = open_tab((tmp_path / "page.html").as_uri() + address, size, offline=True, **options)
        tab.page.evaluate("interiorsReady")
        return tab

    return shown


def at_rest(tab):
    tab.page.wait_for_function("interiors.resting")
    return tab.picture()


def with_hooks(folder, text=HOOKS):
    (folder / "shaders").mkdir()
    (folder / "shaders/custom.glsl").write_text(text)
    return {"shaders": str(folder / "shaders")}


@pytest.mark.slow
def test_tower_is_as_in_the_viewer_by_day_by_night_and_at_low_quality(shown):
    view = {"position": [-60, -90, 20], "target": [20, 20, 40]}
    moved = {f"camera.{key}": value for key, value in view.items()}
    hours = (9.25, 20.1)  # between those that the page has tables for
    changes = [{}, {"render.quality": "low"}, *(moved | {"light.hour": hour} for hour in hours)]
    expected = []
    with Renderer.headless() as renderer:  # one for all, as it keeps its rooms and programs
        for scene in (viewer.load_scene("tower", each) for each in changes):
            renderer.load(scene)
            expected.append(renderer.read(resolve(scene.camera, renderer.bounds, 1), (320, 180)))
    high, low, *at_hours = expected

    tab = shown(viewer.load_scene("tower"))
    assert mean_error(tab.picture(), high) < 1
    tab.page.evaluate("interiors.stage.prepare('low', interiors.view)")
    tab.page.evaluate("interiors.show('low')")
    assert mean_error(tab.picture(), low) < 1 < mean_error(high, low)

    tab.page.evaluate("view => interiors.setView(view)", view)
    slide = "(slider, hour) => { slider.value = hour; slider.dispatchEvent(new Event('input')); }"
    for hour, picture in zip(hours, at_hours, strict=True):
        tab.page.locator("#hour").evaluate(slide, hour)
        assert mean_error(at_rest(tab), picture) < 1
    assert tab.errors == []
    assert {url.partition(":")[0] for url in tab.requests} == {"file"}


@pytest.mark.slow
def test_models_grids_pictures_and_hooks_go_along_on_a_gpu_in_a_tall_window(
    shown, tmp_path, monkeypatch
):
    monkeypatch.setattr("viewer.render.passes.gathering.STILL_SAMPLES", 4)
    blue = {"pbrMetallicRoughness": {"baseColorFactor": [0.05, 0.2, 0.5, 1]}}
    glazed(tmp_path, pane(2, 7, 4, 7), pane(13, 18, 4, 7), wall=blue)
    card = labelled.card((1, 0, 1), 0.2, 0.6)
    labelled.saved(tmp_path / "room.png", labelled.window_box(cards=[card] * 4))
    up, across = np.mgrid[0:1:300j, 0:1:600j]
    sky = np.dstack([across, 1 - up, np.ones_like(up), np.ones_like(up)])
    sky[40:44, 100:104, :3] = 5000
    images.write_image(tmp_path / "sky.exr", sky)
    facade = np.full((96, 96, 4), (0.7, 0.5, 0.3, 1))
    facade[16:80, 12:84, 3] = 0
    images.write_image(tmp_path / "facade.png", facade)
    with_hooks(tmp_path)
    exhibits(tmp_path)
    (tmp_path / "scene.toml").write_text(EVERYTHING)
    scene = viewer.load_scene(tmp_path / "scene.toml")

    tab = shown(scene, (251, 263), before=ON_A_GPU)
    assert tab.page.evaluate("interiors.stage.frames === interiors.stage.manifest.frames")
    picture, expected = at_rest(tab), viewer.render_scene(scene, size=(251, 263), samples=4)
    assert mean_error(picture, expected) < 1
    assert mean_error(picture, expected, on_buildings(scene, picture)) < 1.5

    # In motion it gathers as the window does, on edges alone.
    step = """async (x) => {
      const { view, size } = interiors.shown;
      const position = view.position.with(0, view.position[0] + x);
      interiors.stage.draw("moving", { ...view, position }, size);
    }"""
    pictures = []
    for steps in ([0], [0.3, 0.2, 0.1, 0]):
        for each in steps:
            tab.page.evaluate(step, each)
        pictures.append(tab.picture())
    assert mean_error(pictures[0], snapshot(scene, picture)) < 1
    assert mean_error(pictures[1], picture) < mean_error(pictures[0], picture)
    assert tab.errors == []


@pytest.mark.parametrize("camera", [{}, {"camera.ortho_height": 1.6}])
def test_the_cube_is_as_in_the_viewer_at_the_screens_own_pixels_and_after_a_resize(shown, camera):
    tab = shown(cube := viewer.load_scene("cube", camera), (160, 90), device_scale_factor=2)
    picture = tab.picture()
    assert mean_error(picture, snapshot(cube, picture)) < 1
    tab.page.set_viewport_size({"width": 100, "height": 120})
    tab.page.wait_for_function("`${interiors.shown.size}` === '200,240'")
    picture = at_rest(tab)
    assert mean_error(picture, snapshot(cube, picture)) < 1


def test_a_new_pass_reaches_the_page(shown, tmp_path, monkeypatch):
    (tmp_path / "shaders").mkdir()
    cube = viewer.load_scene("cube", {"shaders": str(tmp_path / "shaders")})
    (tmp_path / "shaders/fill.frag").write_text(
        "#version 330 core\nuniform vec3 ink;\nout vec4 result;\n"
        "void main() { result = vec4(ink, 0.0); }\n"
    )
    before = snapshot(cube, np.empty((180, 320)))
    red = Pass("red", "fill.frag", ("display",), uniforms={"ink": (1, 0, 0)}, blend="add")
    passes = frame.color_passes
    monkeypatch.setattr(frame, "color_passes", lambda world: [*passes(world), red])
    picture = shown(cube).picture()
    assert (picture[..., 0] == 255).all()
    assert mean_error(picture[..., 1:], before[..., 1:]) < 1


@pytest.mark.slow
def test_time_runs(shown, tmp_path):
    tab = shown(viewer.load_scene("cube", with_hooks(tmp_path)))
    darkest = "(0.75 + 0.25 * Math.cos(interiors.stage.seconds)) < 0.6"
    centre = """() => {
      const { gl } = interiors.stage, pixel = new Uint8Array(4);
      gl.readPixels(160, 90, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return pixel[0];
    }"""
    levels = []
    for moment in (darkest, darkest.replace("< 0.6", "> 0.95")):
        levels.append(tab.page.wait_for_function(f"{moment} && ({centre})()").json_value())
    assert levels[0] < 0.85 * levels[1]


@pytest.mark.parametrize(
    ("before", "hooks", "words"),
    [
        ("HTMLCanvasElement.prototype.getContext = () => null", HOOKS, "needs WebGL 2"),
        ("", HOOKS.replace("0.75 +", "int(3) *"), "int(3) * 0.25"),  # only desktop GLSL converts it
    ],
    ids=["no WebGL 2", "desktop GLSL"],
)
def test_a_page_that_cannot_draw_says_why(open_tab, tmp_path, monkeypatch, before, hooks, words):
    monkeypatch.setattr("viewer.export.check_hooks", lambda job: None)  # as with no OpenGL
    cube = viewer.load_scene("cube", with_hooks(tmp_path, hooks))
    viewer.export_scene(cube, tmp_path / "page.html")
    page = open_tab(tmp_path / "page.html", before=before).page
    assert words in page.evaluate("interiorsReady.catch((error) => error.message)")
    assert words in page.inner_text("#message") and page.is_visible("#message")
    assert not page.is_visible("progress") and not page.is_visible("nav")
