"""The passes declare what they use, fit everyone's limits, and run either way."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest
import trimesh
from PIL import Image

from tests.painted_models import exhibits
from tests.shaders.portable import uniforms_read
from viewer import InputError, files, load_scene
from viewer.camera import resolve
from viewer.gpu.glsl import assemble
from viewer.render import frame
from viewer.render.gathering import Moving, Still
from viewer.render.passes import gathering
from viewer.render.passes.film import copy
from viewer.render.renderer import Renderer
from viewer.world import sky
from viewer.world.records import REFLECTIONS_SIDE

SIZE = (64, 48)


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """A scene that has every feature which the shaders test for."""
    folder = tmp_path_factory.mktemp("everything")
    pixels = np.full((32, 64, 4), 200, np.uint8)
    pixels[4:20, 8:40, 3] = 0
    Image.fromarray(pixels).save(folder / "picture.png")
    wall, pane = trimesh.creation.box((6, 6, 6)), trimesh.creation.box((4, 3, 6.1))
    for mesh, name in ((wall, "Wall"), (pane, "Glass")):
        mesh.visual = trimesh.visual.TextureVisuals(
            material=trimesh.visual.material.PBRMaterial(name)
        )
    trimesh.Scene([wall, pane]).export(folder / "house.glb")
    exhibits(folder)
    (folder / "scene.toml").write_text("""
        light.sky = "picture.png"
        ground.block = [50, 50]
        prop = [{file = "exhibits.glb", position = [-6, -7, -1], rotation = [0, 0, -70]}]
        building = [
            {material = "brick"},
            {material = "picture", position = [30, 0, 0]},
            {material = "grid", box = [4, 4, 4], position = [0, -20, 0]},
            {material = "brick", file = "house.glb", glass = "Glass", position = [20, -20, 0]},
        ]
        [material]
        brick = {facade = "brick", rooms = [{bundled = "cafe", curtains = "picture.png"}]}
        picture = {facade = "picture.png", rooms = [{bundled = "cafe"}]}
        grid = {layout = "grid", facade = "picture.png"}
    """)
    return load_scene(folder)


@pytest.fixture(scope="module")
def drawn(everything):
    """The renderer after every kind of frame, and the name of every uniform that it has offered."""
    with Renderer.headless() as renderer:
        renderer.load(everything)
        runner, offered = renderer.stage.runner, set()
        ready = runner.ready
        runner.ready = lambda program, values: offered.update(values) or ready(program, values)
        view = resolve(everything.camera, renderer.bounds, 4 / 3)
        renderer.draw_sketch(view, SIZE)
        renderer.read(view, SIZE, samples=2)
        renderer.read(view, SIZE, "room")
        Moving(renderer).draw(view, SIZE)
        Still(renderer, view, SIZE, 2).refine()
        yield renderer, offered


def all_recipes(stage):
    steps = [*stage.color_passes, *stage.sketch_passes, *frame.data_passes(stage.world)]
    steps += gathering.moving_frames(stage.color_passes)["even"]
    steps += gathering.still_frames(stage.color_passes, 2)["add"]
    return stage.recipes([*steps, *stage.variant("REAL_TRIANGLES"), copy("display", "data")])


def declared(text, kind=r"\w+"):
    lists = re.findall(rf"uniform {kind} ([^;]+);", text)
    return {name.strip() for names in lists for name in names.split(",")}


def test_every_uniform_that_a_shader_reads_is_set(drawn):
    assert drawn[0].user_uniforms == {}


def test_every_uniform_that_is_set_is_declared_by_some_shader(drawn):
    renderer, offered = drawn
    text = "".join(each.text for recipe in all_recipes(renderer.stage) for each in recipe.stages())
    only_elsewhere = {"beyond"}  # by grid shaders of version 1
    assert offered - declared(text) == only_elsewhere


def test_a_pass_reads_each_of_its_inputs_and_writes_none_of_them(drawn):
    stage = drawn[0].stage
    for step in (*stage.color_passes, *stage.sketch_passes):
        if step.inputs:
            assert step.inputs.keys() <= stage.runner.program(step).samplers, step.name
        assert not {*step.inputs.values()} & {*step.outputs, step.depth}, step.name


def test_no_program_has_over_twelve_samplers(drawn):
    """As Khronos's compiler counts them: also those in a branch that is never taken."""
    counts = {}
    for recipe in all_recipes(drawn[0].stage):
        source = assemble(recipe.fragment, None, recipe.defines)
        samplers = declared(source.text, r"\w*sampler\w+")
        counts[recipe.fragment, recipe.defines] = len(samplers & uniforms_read(source))
    assert 8 < max(counts.values()) <= 12, counts


@pytest.mark.parametrize(("hour", "clouds"), [(12, 0.45), (17.7, 0.9), (22, 0)])
def test_the_worlds_ambient_light_is_that_of_the_sky_which_is_drawn(show, hour, clouds):
    show({"light": {"hour": hour, "clouds": clouds}}, "color", size=SIZE)
    uniforms, side = show.renderer.stage.uniforms, REFLECTIONS_SIDE
    drawn = np.frombuffer(uniforms["reflections"].read(), np.float16).reshape(side, side, 4)
    point = sky.directions()[:, :2] / abs(sky.directions()).sum(axis=1, keepdims=True)
    point = np.where(sky.directions()[:, 2:] < 0, (1 - abs(point[:, ::-1])) * np.sign(point), point)
    x, y = ((point + 1) / 2 * side).astype(int).T
    mean, gradient = sky.ambient(drawn[y, x, :3].astype(float))
    assert uniforms["ambient_mean"] == pytest.approx(mean, rel=0.01)
    assert uniforms["ambient_gradient"] == pytest.approx(gradient, abs=0.01 * mean.max())


def test_compute_passes_give_the_same_picture_as_fragment_passes(everything, tmp_path):
    """In a process of its own, as this one is held to OpenGL 3.3."""
    program = f"""
import numpy as np, viewer
from viewer.camera import View
from viewer.render.gathering import Moving
from viewer.render.renderer import Renderer, read_picture
with Renderer.headless() as renderer:
    for passes in ("fragment", "compute"):
        renderer.load(viewer.load_scene({str(everything.source)!r}, {{"render.passes": passes}}))
        recipes = renderer.stage.recipes(renderer.stage.color_passes)
        stages = [len(each.stages()) for each in recipes]
        assert (stages.count(1) > 12) == (passes == "compute")
        views = [View((-14, -9, 1), (0, -5, 0)), View((-60, -90, 20), (10, 0, 0))]
        pictures = [renderer.read(each, (203, 150)) for each in views]
        moving = Moving(renderer)
        for x in (-14, -13.97, -13.94):
            texture = moving.draw(View((x, -9, 1), (0, -5, 0)), (203, 150))
        pictures.append(read_picture(texture))
        np.save({str(tmp_path)!r} + "/" + passes, pictures)
"""
    unlimited = {
        name: value for name, value in os.environ.items() if not name.startswith("MESA_GL")
    }
    subprocess.run(
        [sys.executable, "-c", program],
        env=unlimited,
        check=True,
        cwd=files.bundled("shaders").parent,
    )
    fragment, compute = (
        np.load(tmp_path / f"{name}.npy").astype(int) for name in ("fragment", "compute")
    )
    assert fragment.std() > 20
    assert (abs(fragment - compute).max(axis=-1) > 2).mean() < 0.001


def test_forcing_compute_where_there_is_none_says_so(renderer):
    if renderer.ctx.version_code >= 430:
        pytest.skip("only Mesa can be held to a version")
    with pytest.raises(InputError, match=r"tower\.toml: render\.passes: .* needs OpenGL 4\.3"):
        renderer.load(load_scene("tower", {"render.passes": "compute"}))
