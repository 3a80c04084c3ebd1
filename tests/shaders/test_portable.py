"""The files in shaders/interior/ lift into any engine."""

import re

import pytest

from tests.shaders.portable import complaints
from viewer import files
from viewer.gpu.glsl import assemble

FOLDER = files.bundled("shaders") / "interior"
NAMES = sorted(path.name for path in FOLDER.glob("*.glsl"))

ES = "#version 300 es\n" + "".join(
    f"precision highp {kind};\n"
    for kind in ("float", "int", "sampler2D", "sampler2DArray", "usampler2D")
)


@pytest.fixture
def lifted(write, tmp_path):
    def lifted(*names):
        includes = "".join(f'#include "interior/{name}"\n' for name in names)
        write("lifted.frag", f"{ES}{includes}void main() {{}}\n")
        return assemble("lifted.frag", tmp_path)

    return lifted


@pytest.mark.parametrize("name", NAMES)
def test_each_file_compiles_as_glsl_es_and_takes_everything_as_arguments(lifted, name):
    source = lifted(name)
    assert complaints(source) == ""
    assert not re.findall(
        r"\buniform\b|\bgl_\w+|^(?:flat )?(?:in|out)\b", source.text, re.MULTILINE
    )
    included = {path for path, _ in source.origins if path.suffix == ".glsl"}
    assert {path.parent for path in included - {FOLDER.parent / "custom.glsl"}} == {FOLDER}


def test_all_of_them_compile_together(lifted):
    assert complaints(lifted(*NAMES)) == ""


def test_the_check_catches_what_only_desktop_glsl_allows(lifted, write):
    write("interior/desktop.glsl", "\nfloat one() { return 1; }\n")
    assert "desktop.glsl:2: error" in complaints(lifted("desktop.glsl"))
