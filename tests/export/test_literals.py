"""Whole numbers in a user's custom.glsl, which only desktop GLSL takes for floats."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.shaders.portable import complaints
from viewer import InputError, export_scene, load_scene
from viewer.export.glsl import ES_HEADER
from viewer.export.job import prepare
from viewer.export.literals import with_columns, with_float_literals
from viewer.gpu.glsl import assemble

LOOSE = """
#include "interior/material.glsl"
#define TAPS 3
const float GLOW = 2;
float band(int count, float x) { return fract(x * float(count)); }
void custom_material(inout Material material) {
    if (material.part == PART_TRIM && material.point.z > 30) material.emission = vec3(1, 0, 0) * 4;
    if (material.part == 3) material.albedo *= 2;
    for (int i = 0; i < TAPS; i++) { material.albedo[i] = band(i + 1, 0.5); }
    material.albedo[0] = pow(material.albedo.r, 2) + 1e-3;
}
vec3 custom_color(vec3 color, vec2 screen) { return mix(color, 1 - color, step(0.5, screen.x)); }
"""


def test_loose_hooks_compile_as_glsl_es_once_exported(tmp_path):
    (tmp_path / "custom.glsl").write_text(LOOSE)
    (tmp_path / "a.frag").write_text(f'{ES_HEADER}#include "custom.glsl"\nvoid main() {{}}')
    shaders = prepare(load_scene("cube", {"shaders": str(tmp_path)})).shaders
    assert complaints(assemble("a.frag", shaders)) == ""
    assert "error" in complaints(assemble("a.frag", replace(shaders, rewrite_custom=str)))


@pytest.mark.parametrize(
    "text",
    [
        "float half_of = float(1 / 2);",
        "int count = 3; count += 2;",
        "for (int i = 0; i < 3; i++) { }",
        "int first = 1, second; second = 2;",
        "float f(float x, int n) { return n > 2 ? x : x; }",
        "return matte(0, color, color, color).albedo;",
        "int three() { return 3; }",
        "uint bits = hash(7u) >> 8;",
        "vec2 a2 = vec2(1.5e+2, 2.);",
        "switch (material.part) { case 1: break; }",
        "#if 0\n#endif\n",
    ],
)
def test_what_is_meant_as_an_integer_or_is_a_float_already_stays(text):
    assert with_float_literals(text) == text


@given(st.lists(st.sampled_from(LOOSE.split(" ")), max_size=40).map(" ".join))
def test_only_decimal_points_are_added_and_only_once(text):
    once = with_float_literals(text)
    assert once.replace(".0", "") == text.replace(".0", "")
    assert with_float_literals(once) == once


def test_a_matrix_from_numbers_is_written_by_columns():
    turn = with_columns("mat2(cos(a), -sin(f(a, b)), sin(a), cos(a)) * mat2(1.0) * mat2(u, v)")
    expected = "mat2(vec2(cos(a), -sin(f(a, b))), vec2( sin(a), cos(a))) * mat2(1.0) * mat2(u, v)"
    assert turn == expected


@pytest.mark.parametrize(
    "fault", ["return colr;", "float sample = 1.0; return color * int(sample);"]
)
def test_hooks_that_would_not_compile_stop_the_export_with_their_line(tmp_path, fault):
    hook = f"uniform float gain = 2.0;\nvec3 custom_color(vec3 color, vec2 screen) {{\n{fault}\n}}"
    (tmp_path / "custom.glsl").write_text(hook)
    with pytest.raises(InputError, match=r"custom\.glsl:3: error"):
        export_scene(load_scene("cube", {"shaders": str(tmp_path)}), tmp_path / "cube.html")
    assert not (tmp_path / "cube.html").exists()
