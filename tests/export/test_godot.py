"""The files of a Godot project. These need no Godot."""

import base64
import json
import logging
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer import InputError, export_scene, files, load_scene
from viewer.export.godot import quoted
from viewer.gpu.glsl import without_comments

LIBRARY = sorted((files.bundled("shaders") / "interior").glob("*.glsl"))

REFUSED = {
    "a shift of an unsigned number by a signed one": (
        r"(?:\b\d+u|0x\w+u|\bu(?:int|vec\d)\([^()]*\))\s*(?:>>|<<)\s*\d+\b",
        "uint high = uint(word) >> 16;",
    ),
    "a mask of a vector by a scalar": (
        r"\b[iu]vec\d\([^()]*\)\s*[&|^]\s*\d\w*",
        "uvec3 low = uvec3(words) & 255u;",
    ),
    "a float vector from a loop's integers": (
        r"\bfor \(int (\w+)\b[^}]*?\bvec\d\((?:[^()]*,\s*)?\1\s*[,)]",
        "for (int i = 0; i < 2; i++) sum += vec2(i, 0.0);",
    ),
    "a matrix from scalars": (r"\bmat\d\(\s*-?[\d.]+\s*,", "mat2 m = mat2(1.0, 0.0, 0.0, 1.0);"),
    "a matrix that is not square": (r"\bmat\dx\d\b", "mat4x3 mapping;"),
    "a uniform": (r"\buniform\b", "uniform float a, b;"),
    "a global that can change": (r"(?m)^(?!const|struct)\w+ \w+\s*[=;]", "float total = 0.0;"),
    "the pixel's place": (r"\bgl_\w+|\bFRAGCOORD\b", "vec2 pixel = gl_FragCoord.xy;"),
    "a shadow or integer sampler": (r"\bsampler\w+Shadow\b|\b[iu]sampler", "usampler2D words"),
}
"""Those that text alone shows, each with an example. Godot itself finds the rest."""

_NOT_FOR_GODOT = re.compile(r"#ifndef (?:SQUARE_MATRICES_ONLY|TABLE)\b.*?#endif", re.DOTALL)


def manifest_of(folder):
    text = (folder / "buildings/assets.tres").read_text()
    return json.loads(base64.b64decode(re.search(r'manifest = \w+\("(.*)"', text)[1]))


def cube_with(tmp_path, custom, settings=()):
    (tmp_path / "custom.glsl").write_text(
        '#include "interior/material.glsl"\nvoid custom_material(inout Material material) {}\n'
        + custom
    )
    return load_scene("cube", {"shaders": str(tmp_path), **dict(settings)})


@pytest.mark.parametrize("construct", REFUSED)
def test_the_library_has_nothing_that_godot_refuses(construct):
    pattern, example = REFUSED[construct]
    assert re.search(pattern, example)
    texts = {path.name: _NOT_FOR_GODOT.sub("", without_comments(path)) for path in LIBRARY}
    assert [name for name, text in texts.items() if re.search(pattern, text)] == []


def test_the_subfolder_needs_nothing_outside_it(tmp_path):
    export_scene(load_scene("cube"), tmp_path, to="godot")
    folder, needed = tmp_path / "buildings", set()
    for path in folder.iterdir():
        text = path.read_text()
        assert not re.search(r"res://|uid://|class_name|#include", text), path
        needed |= set(re.findall(r'(?:path=|preload\()"([^"]+)"', text))
    assert needed == {path.name for path in folder.iterdir()} - {"buildings.tscn"}


@given(st.text())
def test_any_name_is_one_string_on_one_line(name):
    assert re.fullmatch(r'"(?:[^"\\]|\\["\\])*"', quoted(name))
    assert quoted(name).isprintable()
    assert not name.isprintable() or json.loads(quoted(name)) == name


def test_a_users_globals_are_kept_apart_from_ours_and_godots(tmp_path):
    custom = """
        const float PI = 3.14;
        uniform float albedo = 2, exposure = 0.5;
        uniform float time;
        float wave(float x) { if (x > 0.0) { return sin(PI * x); } return 0.0; }
        vec3 custom_color(vec3 color, vec2 screen) {
            return matte(0, color, color, color).albedo * albedo * exposure * wave(time);
        }"""
    export_scene(cube_with(tmp_path, custom, {"uniforms.albedo": 3}), tmp_path / "out", to="godot")
    text = (tmp_path / "out/buildings/grid_lattice.gdshader").read_text()
    assert "color).albedo * user_albedo * user_exposure * user_wave(user_time);" in text
    assert "if (x > 0.0) { return sin(user_PI * x); }" in text
    assert "uniform float exposure;" in text
    users = manifest_of(tmp_path / "out")["user_uniforms"]
    assert {name: (each["value"], each["runs"]) for name, each in users.items()} == {
        "user_albedo": ([3], False),
        "user_exposure": ([0.5], False),
        "user_time": ([0], True),
    }


def test_a_variable_is_kept_apart_from_a_later_uniform_of_its_name(tmp_path):
    custom = """
        struct Film { float exposure; };
        vec3 custom_color(vec3 color, vec2 screen) {
            float exposure = Film(2.0).exposure;
            return color * exposure;
        }"""
    export_scene(cube_with(tmp_path, custom), tmp_path / "out", to="godot")
    text = (tmp_path / "out/buildings/grid_lattice.gdshader").read_text()
    assert text.index("return color * exposure_own;") < text.index("uniform float exposure;")
    assert "{ float exposure; }" in text and "float exposure_own = Film(2.0).exposure;" in text


def test_a_uniform_of_the_wrong_size_is_refused_and_nothing_is_written(tmp_path):
    custom = "uniform vec3 tint;\nvec3 custom_color(vec3 color, vec2 screen) { return tint; }"
    with pytest.raises(InputError, match=r"uniforms\.tint: the shader takes 3"):
        export_scene(cube_with(tmp_path, custom, {"uniforms.tint": 1}), tmp_path / "o", to="godot")
    assert not (tmp_path / "o").exists()


def test_edits_to_the_viewers_own_programs_are_named_in_the_warning(tmp_path, caplog):
    export_scene(load_scene("cube"), tmp_path / "out", to="godot")
    assert caplog.messages == []
    original = (files.bundled("shaders") / "grid.frag").read_text()
    (tmp_path / "grid.frag").write_text(f"{original}float mine;\n")
    with caplog.at_level(logging.WARNING):
        export_scene(load_scene("cube", {"shaders": str(tmp_path)}), tmp_path / "out", to="godot")
    assert ["your edits to grid.frag" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize(
    ("position", "expected"), [((30, 40, 5), (30, 5, -40)), ((5e5, 67e5, 20), (0, 0.5, 0))]
)
def test_the_node_is_at_the_scenes_origin_unless_that_is_far(tmp_path, position, expected):
    export_scene(load_scene("cube", {"building.0.position": position}), tmp_path, to="godot")
    [part] = manifest_of(tmp_path)["parts"]
    assert np.allclose(part["placement"][9:], expected)
