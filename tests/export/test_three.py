"""The files of the three.js export, and what it shares with Godot's. No browser is needed."""

import json
import logging
import re
import shutil
import subprocess
from html.parser import HTMLParser

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import viewer
from viewer import files
from viewer.camera import View
from viewer.export import engine
from viewer.export.job import prepare
from viewer.export.three.names import renamed

BOXES = """
ground.visible = false
light.bloom = 0
material.default.rooms = [{ bundled = "empty_flat" }]
material.grid.layout = "grid"
building = [
  { box = [8, 6, 9], position = [100, 50, 4.5] },
  { box = [2, 4, 6], position = [-10, 20, 3], rotation = [0, 0, 90], material = "grid" },
]
"""


@pytest.fixture
def boxes(tmp_path):
    (tmp_path / "boxes.toml").write_text(BOXES)
    return viewer.load_scene(tmp_path / "boxes.toml")


def test_parts_stand_with_y_up_and_north_along_minus_z(boxes):
    expected = {"fitted": [(96, 0, -53), (104, 9, -47)], "grid": [(-12, 0, -21), (-8, 6, -19)]}
    for part in engine.parts(prepare(boxes).world):
        local = part.attributes["position"]
        points = local @ part.placement[:3, :3].T + part.placement[:3, 3]
        assert np.allclose([points.min(axis=0), points.max(axis=0)], expected.pop(part.kind))
        a, b, c = local.reshape(-1, 3, 3).transpose(1, 0, 2)
        assert ((np.cross(b - a, c - a) * part.attributes["normal"][::3]).sum(axis=1) > 0).all()
    assert not expected


def test_a_camera_that_looks_north_is_not_turned():
    placement = engine.camera_placement(View((1, 2, 3), (1, 9, 3)))
    assert np.allclose(placement[:3], np.column_stack([np.eye(3), (1, 3, -2)]))


def test_only_what_the_scene_has_is_named_as_left_out(boxes, tmp_path, caplog):
    assert engine.left_out(prepare(boxes)) == []
    (shaders := tmp_path / "shaders").mkdir()
    for name, more in [("grid.frag", "const int MINE = 1;"), ("grid.vert", "// only a comment")]:
        (shaders / name).write_text((files.bundled("shaders") / name).read_text() + more)
    scene = viewer.load_scene(boxes.source, {"shaders": str(shaders), "ground.visible": True})
    with caplog.at_level(logging.WARNING):
        viewer.export_scene(scene, tmp_path / "out", to="three")
    [warning] = caplog.messages
    assert warning.endswith("your edits to grid.frag; move them to custom.glsl")


def test_three_is_a_peer_and_nothing_names_another_host(tmp_path):
    viewer.export_scene(viewer.load_scene("cube"), tmp_path, to="three")
    package = json.loads((tmp_path / "package.json").read_text())
    assert list(package["peerDependencies"]) == ["three"] and "dependencies" not in package
    for path in tmp_path.rglob("*.[jh]*"):
        text = path.read_text()
        assert not re.search(r"https?://(?!localhost)", text), path
        for relative in re.findall(r'"\./(?!node_modules)([\w./]+)"', text):
            assert (tmp_path / relative).is_file()


def test_a_name_stays_text(tmp_path):
    name = "<script>alert('$title')<\\script> ${x} &amp; \"é"
    (tmp_path / f"{name}.toml").write_text(BOXES)
    viewer.export_scene(viewer.load_scene(tmp_path / f"{name}.toml"), tmp_path / "out", to="three")

    texts = []
    parser = HTMLParser()
    parser.handle_data = texts.append
    page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    parser.feed(page)
    assert name in texts and "<script>alert" not in page
    assert json.loads((tmp_path / "out/assets/buildings.json").read_text())["name"] == name


def test_declarations_are_renamed_and_fields_locals_and_built_ins_are_not():
    text = """
        #define TWICE(x) (2.0 * x)
        precision highp float;
        struct Lit { vec3 glow; float t, b[2]; };
        struct Pair { Lit glow; };
        uniform float t, gain;
        const float[2] STEPS = float[2](max(1.0, 2.0), 3.0), MORE = STEPS;
        vec3 glow(Lit lit) { float local = lit.t; return lit.glow * TWICE(t) * local; }
        layout(location = 0) out vec4 result;
        vec3 interiors_call(Pair pair) { return glow(pair.glow).stp; }
        void main() {}
    """
    changed = re.findall(r"(\w+)_X", renamed(text, "_X"))
    assert " ".join(changed) == (
        "TWICE Lit Pair Lit t gain STEPS MORE STEPS glow Lit TWICE t result Pair glow"
    )


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="no glslangValidator")
@settings(max_examples=12)
@given(st.from_regex(r"[stpq]{1,2}|_?(glow|Wall|my_)[a-z0-9]{0,3}", fullmatch=True))
def test_a_shader_still_compiles_beside_a_host_that_has_the_same_name(tmp_path_factory, name):
    ours = f"""
        struct Box {{ float {name}; }};
        uniform float {name};
        float interiors_call(vec4 v) {{ return Box({name}).{name} + v.st.t; }}
    """
    host = f"vec2 {name}() {{ return vec2(0); }} void main() {{ interiors_call({name}().xyxy); }}"
    path = tmp_path_factory.getbasetemp() / "renamed.frag"
    path.write_text(f"#version 300 es\nprecision highp float;\n{renamed(ours, 'Ours')}{host}")
    result = subprocess.run(["glslangValidator", path], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
