"""Editing the shaders of a scene that is on the GPU."""

import ctypes
import re

import numpy as np
import pytest
from PIL import Image

from viewer import InputError, files, load_scene
from viewer.camera import resolve
from viewer.images import srgb_from_linear
from viewer.render.renderer import Renderer

SIZE = (16, 12)


def flat(color, declarations=""):
    """A grid.frag that uses none of the viewer's uniforms."""
    return (
        f"#version 330 core\n{declarations}\nout vec4 result;\n"
        f"void main() {{ result = vec4({color}, 1.0); }}\n"
    )


def picture(renderer):
    return renderer.read(resolve(load_scene("cube").camera, renderer.bounds, 4 / 3), SIZE)


def middle(pixels):
    return pixels[6, 8].tolist()


@pytest.fixture(scope="module")
def renderer():
    with Renderer.headless() as renderer:
        yield renderer


@pytest.fixture
def show(renderer, tmp_path):
    def show(**uniforms):
        renderer.load(load_scene("cube", {"uniforms": uniforms}), tmp_path)
        return picture(renderer)

    return show


def test_on_mesa_these_tests_get_opengl_3_3_and_nothing_newer(renderer):
    if "Mesa" not in renderer.ctx.info["GL_VERSION"]:
        pytest.skip("only Mesa can be held to a version")
    assert renderer.ctx.version_code == 330


def test_shaders_saved_on_windows_draw_the_same(show, write):
    before = show()
    for name in ("grid.vert", "grid.frag", "interior/trace.glsl"):
        text = (files.bundled("shaders") / name).read_text(encoding="utf-8")
        write(name, "\ufeff// Gr\u00f6\u00dfe\r\n" + text.replace("\n", "\r\n"))
    assert np.array_equal(show(), before)


def encoded(*light):
    return pytest.approx((255 * srgb_from_linear(np.array(light))).tolist(), abs=1)


def test_a_shader_may_drop_every_uniform_and_attribute(show, write):
    write("grid.frag", flat("0.2, 0.4, 0.6"))
    assert middle(show()) == encoded(0.2, 0.4, 0.6)
    write("grid.vert", "#version 330 core\nvoid main() { gl_Position = vec4(2, 2, 2, 1); }")
    pixels = show()
    assert (pixels == pixels[0, 0]).all()


@pytest.mark.parametrize("name", ["grid.vert", "grid.frag", "interior/trace.glsl"])
@pytest.mark.parametrize("fault", ["float broken() { return oops; }", "#error oops"])
def test_a_broken_edit_names_its_line_and_keeps_the_last_scene(renderer, show, write, name, fault):
    before = show()
    text = (files.bundled("shaders") / name).read_text(encoding="utf-8")
    path = write(name, text + fault)
    line = len(text.splitlines()) + 1
    with pytest.raises(InputError, match=rf"^{re.escape(str(path))}:{line}: .*oops"):
        show()
    assert np.array_equal(picture(renderer), before)
    write(name, text)
    assert np.array_equal(show(), before)


def test_stages_that_do_not_fit_together_are_refused(show, write):
    write("grid.frag", flat("surface, 0.0", "in vec2 surface;"))
    with pytest.raises(InputError, match=r"grid\.frag.*surface"):
        show()


def test_a_texture_that_nothing_sets_is_refused(show, write):
    write("grid.frag", flat("texture(mine, vec2(0)).rgb", "uniform sampler2D mine;"))
    with pytest.raises(InputError, match='reads "mine"'):
        show()


def test_changing_the_type_of_one_of_the_viewers_uniforms_is_refused(show, write):
    write("grid.frag", flat("ahead, 0.0", "uniform vec2 ahead;"))
    with pytest.raises(InputError, match='"ahead"; keep its type'):
        show()


@pytest.fixture
def own_uniforms(write):
    declarations = """
        uniform float red = 0.2;
        uniform vec2 rest = vec2(0.2, 0.0);
        uniform int times = 1;
        uniform bool off = false;
    """
    write("grid.frag", flat("off ? vec3(0.0) : vec3(red, rest) * float(times)", declarations))


def test_own_uniforms_take_the_scenes_values_and_else_the_shaders(renderer, show, own_uniforms):
    assert middle(show(red=0.4, rest=[0, 0.2], times=2, unused=1)) == encoded(0.8, 0, 0.4)
    assert middle(show(off=True)) == [0, 0, 0]
    assert middle(show()) == encoded(0.2, 0.2, 0)
    assert renderer.user_uniforms.keys() == {"red", "rest", "times", "off"}


@pytest.mark.parametrize("wrong", [{"rest": 1}, {"off": [1, 2]}, {"times": 0.5}, {"times": 1e12}])
def test_a_value_that_does_not_fit_its_uniform_changes_nothing(renderer, show, own_uniforms, wrong):
    before = show(red=0.4)
    with pytest.raises(InputError, match=f"toml: uniforms.{next(iter(wrong))}: the shader takes"):
        show(red=1, **wrong)
    assert np.array_equal(picture(renderer), before)


def living_objects(ctx):
    """Asks the driver, and not the code under test, which names are in use."""
    newest = ctx.program(vertex_shader="#version 330 core\nvoid main() {}").glo
    ctx.gc()
    names = range(1, newest + 2000)
    counts = {}
    for kind in ("Program", "Shader", "Buffer", "Texture", "VertexArray", "Framebuffer"):
        address = ctx.mglo._context.load(f"glIs{kind}")
        exists = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint)(address)
        counts[kind] = sum(map(exists, names))
    return counts


def test_500_reloads_leak_nothing(renderer, write, tmp_path):
    walls = dict.fromkeys(("floor", "ceiling", "side_wall", "back_wall"), str(tmp_path / "a.png"))

    def reload(number):
        broken = number % 50 == 2
        write("grid.frag", flat("oops" if broken else "vec3(1.0)") + " " * number)
        Image.new("RGB", (4 + number % 2, 4)).save(tmp_path / "a.png")
        changes = {"material.classic": {"layout": "grid", **walls}, "building.scale": 1 + number}
        try:
            renderer.load(load_scene("cube", changes), tmp_path)
        except InputError:
            assert broken
        picture(renderer)

    reload(0)
    reload(1)
    before = living_objects(renderer.ctx)
    for number in range(2, 502):
        reload(number)
    after = living_objects(renderer.ctx)
    for kind in ("Program", "Shader"):  # of each failed compile, moderngl keeps one out of reach
        assert 0 <= after.pop(kind) - before.pop(kind) <= 10
    assert after == before and before["Texture"] and before["Buffer"]


def test_a_broken_pass_is_not_compiled_again_for_every_frame(renderer, show, write):
    write("grid.frag", flat("vec3(1.0)", "#ifdef INSPECT\n#error oops\n#endif"))
    show()
    view, counts = resolve(load_scene("cube").camera, renderer.bounds, 4 / 3), []
    for _ in range(2):
        with pytest.raises(InputError, match=r"grid\.frag:3: .*oops"):
            renderer.read(view, SIZE, "depth")
        counts.append(living_objects(renderer.ctx))
    assert counts[0] == counts[1]
