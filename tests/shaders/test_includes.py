"""Shader text and drivers' logs. No OpenGL in here."""

import pytest

from viewer import InputError, files
from viewer.gpu.glsl import MAX_INCLUDE_DEPTH, MAX_MESSAGES, assemble

VERSION = "#version 330 core\n"

LOGS = {
    "Mesa": "0:{line}(5): {level}: `oops' undeclared",
    "NVIDIA": '0({line}) : {level} C1008: undefined variable "oops"',
    "AMD": "{LEVEL}: 0:{line}: 'oops' : undeclared identifier",
}


def log(driver, line, level="error"):
    return LOGS[driver].format(line=line, level=level, LEVEL=level.upper())


def code(source):
    return [line.strip() for line in source.text.splitlines() if line.strip()]


@pytest.fixture
def nested(write, tmp_path):
    write("main.frag", f'{VERSION}/* two\nlines */\n#include "lib/a.glsl"\nin_main\n')
    write("lib/a.glsl", '// a\n#include "b.glsl"\nin_a')
    write("lib/b.glsl", "\ufeff// \u00e9\r\n\r\n\r\nin_b\r\n")
    return assemble("main.frag", tmp_path, ["ONE", "TWO 2"])


def test_includes_stand_in_place_and_defines_follow_the_version(nested):
    defines = ["#define ONE", "#define TWO 2"]
    assert code(nested) == [VERSION.strip(), *defines, "in_b", "in_a", "in_main"]
    assert nested.text.isascii() and "\r" not in nested.text


@pytest.mark.parametrize("driver", LOGS)
@pytest.mark.parametrize(
    ("text", "file", "line"),
    [("in_main", "main.frag", 5), ("in_a", "lib/a.glsl", 3), ("in_b", "lib/b.glsl", 4)],
)
def test_a_log_is_traced_to_the_file_and_line(nested, tmp_path, driver, text, file, line):
    said = nested.explain(log(driver, nested.text.splitlines().index(text) + 1) + "\n\0")
    assert said.startswith(f"{tmp_path / file}:{line}: error") and "oops" in said
    assert "\n" not in said


@pytest.mark.parametrize("driver", LOGS)
def test_warnings_and_a_flood_of_errors_do_not_bury_the_first(nested, driver):
    said = nested.explain("\n".join([log(driver, 1, "warning"), *[log(driver, 999)] * 50]))
    assert ": warning" not in said and len(said.splitlines()) == MAX_MESSAGES


def test_a_line_in_no_known_form_is_shown_as_it_is(nested, tmp_path):
    assert nested.explain("link failed!") == f"{tmp_path / 'main.frag'}: link failed!"


def test_each_file_is_included_once_even_in_a_circle(write, tmp_path):
    write("main.frag", VERSION + '#include "lib/a.glsl"\n  # include <lib\\b.glsl>\n')
    write("lib/a.glsl", '#include "../lib/b.glsl"\na')
    write("lib/b.glsl", '#include "./a.glsl"\n#include "lib/a.glsl"\nb')
    assert code(assemble("main.frag", tmp_path))[1:] == ["b", "a"]


def test_an_include_in_a_comment_is_left_out(write, tmp_path):
    write("main.frag", VERSION + '// /* #include "a"\nkept\n/* //\n#include "b"\n*/ too')
    assert code(assemble("main.frag", tmp_path))[1:] == ["kept", "too"]


def test_ones_own_file_replaces_the_bundled_one_also_as_an_include(write, tmp_path):
    write("interior/trace.glsl", "mine")
    with files.recording() as watched:
        source = assemble("grid.frag", tmp_path)
    assert "mine" in code(source) and "struct WallHit {" not in code(source)
    assert tmp_path / "grid.frag" in watched  # so that adding it is noticed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERSION + '\n#include "gone.glsl"', r'main\.frag:3: cannot find "gone\.glsl"'),
        ("void main() {}", r"main\.frag:1: .*#version 330 core"),
        ('#include "main.frag"', r"main\.frag:1: .*#version 330 core"),
        (VERSION + "\n" + "/* " * 500_000, r"main\.frag:3: this comment never ends"),
        (VERSION + '#include "0.glsl"', f"nest over {MAX_INCLUDE_DEPTH} deep"),
    ],
    ids=["missing", "no version", "nothing", "open comment", "deep"],
)
def test_text_that_cannot_be_put_together_is_refused(write, tmp_path, text, message):
    write("main.frag", text)
    for depth in range(MAX_INCLUDE_DEPTH + 1):
        write(f"{depth}.glsl", f'#include "{depth + 1}.glsl"')
    with pytest.raises(InputError, match=message):
        assemble("main.frag", tmp_path)
