"""What goes into a web page. These need no browser."""

import re
from html.parser import HTMLParser

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import viewer
from tests.shaders.portable import complaints
from viewer.camera import resolve
from viewer.export.assets import Bundle
from viewer.export.job import prepare
from viewer.export.web.frames import describe_frames
from viewer.export.web.scene import describe_scene
from viewer.gpu.glsl import Source
from viewer.scene.schema import Scene


class Elements(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        self.texts.append(text)


def exported_cube(folder, name):
    (folder / f"{name}.toml").write_text('[material.default]\nlayout = "grid"\n')
    viewer.export_scene(viewer.load_scene(folder / f"{name}.toml"), folder / "page.html")
    return Elements(folder / "page.html")


def test_a_name_stays_text(tmp_path):
    name = """"><script>alert('$script')<!-- &amp; ${x} 東京"""
    hostile, plain = exported_cube(tmp_path, name), exported_cube(tmp_path, "plain")
    assert hostile.tags == plain.tags
    assert hostile.texts.count(name) == plain.texts.count("plain") == 2
    assert ("aria-label", name) in hostile.attributes


def test_the_page_names_no_other_file_and_no_address(tmp_path):
    page = exported_cube(tmp_path, "cube")
    assert [value for key, value in page.attributes if key in ("src", "href")] == ["data:,"]
    assert not re.findall(r"://|^import ", "\n".join(page.texts), re.MULTILINE)


def test_tower_is_at_most_15_megabytes(tmp_path):
    viewer.export_scene(viewer.load_scene("tower"), tmp_path / "tower.html")
    assert (tmp_path / "tower.html").stat().st_size <= 15e6


def test_every_program_of_every_frame_compiles_as_glsl_es():
    described = describe_frames(prepare(viewer.load_scene("tower")))
    lists = [*described["tiled_frames"].values(), *described["map_passes"].values()]
    lists += [described["frames"][name] for name in ("even", "add")]
    programs = {
        (step[stage], tuple(step["defines"]) * (stage == "fragment"))
        for steps in lists
        for step in steps
        for stage in ("vertex", "fragment")
    }
    assert {"best", "low", "sketch"} == set(described["tiled_frames"])
    for name, defines in programs:
        lines = "".join(f"#define {each}\n" for each in defines)
        text = described["header"] + lines + described["shaders"][name]["text"]
        assert complaints(Source(text, ((name, 1),)), name[-4:]) == ""


@pytest.fixture(scope="module")
def framed():
    table = {"building": [{"box": (7, 2, 4)}], "material": {"default": {"layout": "grid"}}}
    job = prepare(Scene.model_validate(table))
    return job.world, describe_scene(job, Bundle())["cameras"][0]["positions"]


@given(st.floats(0.2, 8))
def test_the_camera_frames_the_scene_in_any_window_as_a_snapshot_does(framed, aspect):
    world, positions = framed
    tallness, eyes = zip(*positions, strict=True)
    eye = [np.interp(1 / aspect, tallness, axis) for axis in np.transpose(eyes)]
    assert eye == pytest.approx(
        resolve(world.scene.camera, world.bounds, aspect).position, abs=1e-3
    )
