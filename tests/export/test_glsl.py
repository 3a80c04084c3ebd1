import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer.errors import SettingError
from viewer.export.glsl import UserUniform, portable


@pytest.mark.parametrize(
    ("kind", "initialiser", "value"),
    [
        ("float", "-.5f", [-0.5]),
        ("float", "1 / 2", [0]),
        ("float", "1. / 2", [0.5]),
        ("vec3", "vec3(2)", [2, 2, 2]),
        ("vec4", "0.5 * vec4(vec2(1, 2),\n 3, 4e0)", [0.5, 1, 1.5, 2]),
        ("uint", "0xFFu + 2u", [257]),
        ("int", "0x1F", [31]),
        ("bool", "true", [1]),
    ],
)
def test_an_initialiser_is_taken_out_and_given_as_numbers(kind, initialiser, value):
    text, uniforms = portable(f"#version 330 core\nuniform {kind} a = {initialiser}, b;", {})
    assert text.strip() == f"uniform {kind} a; uniform {kind} b;"
    assert uniforms == {"a": UserUniform(kind, value)}


@given(st.lists(st.floats(-1e6, 1e6), min_size=3, max_size=3))
def test_any_numbers_come_back_as_they_were_written(numbers):
    _, uniforms = portable(f"uniform vec3 a = vec3({', '.join(map(repr, numbers))});", {})
    assert uniforms["a"].value == numbers


def test_what_only_a_compiler_could_work_out_becomes_a_constant_unless_the_scene_sets_it():
    source = "uniform float a = radians(30.0);"
    assert portable(source, {}) == ("const float a = radians(30.0);", {})
    assert portable(source, {"a": 2}) == ("uniform float a;", {"a": UserUniform("float", [2])})


def test_time_runs_unless_the_scene_sets_it():
    source = "uniform float time = 3.0;"
    assert portable(source, {})[1] == {"time": UserUniform("float", [3], runs=True)}
    assert portable(source, {"time": 7})[1] == {"time": UserUniform("float", [7], runs=False)}


@pytest.mark.parametrize(("kind", "value"), [("vec3", 1), ("float", (1, 2)), ("uint", -1)])
def test_a_value_of_the_wrong_kind_is_refused(kind, value):
    with pytest.raises(SettingError, match=r"uniforms\.a: the shader takes"):
        portable(f"uniform {kind} a;", {"a": value})
