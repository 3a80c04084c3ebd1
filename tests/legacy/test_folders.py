"""Shader folders that `interiors init` wrote in version 1, when it copied every shader."""

import hashlib
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.painted_models import exhibited
from viewer import InputError, files, load_scene
from viewer.camera import resolve
from viewer.gpu.glsl import opened_archive, without_comments
from viewer.legacy.folders import ARCHIVE, read_folder
from viewer.render.renderer import Renderer
from viewer.scene.schema import Scene

HERE = Path(__file__).parent
GALLERY = HERE.parents[1] / "docs" / "gallery"
BUNDLED = files.bundled("shaders")
SIZE = (64, 36)
with zipfile.ZipFile(ARCHIVE) as archive:
    OLD = {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture(scope="module")
def renderer():
    with Renderer.headless() as renderer:
        yield renderer


@pytest.fixture
def folder(tmp_path):
    """Writes the old shaders as Windows would save them: all, or only the edited ones."""

    def folder(edits=None, *, whole=True):
        for name, text in ((OLD if whole else {}) | (edits or {})).items():
            files.write_bytes(tmp_path / name, ("\ufeff" + text.replace("\n", "\r\n")).encode())
        return tmp_path

    return folder


def edited(name, old, new):
    assert old in OLD[name]
    return {name: OLD[name].replace(old, new)}


def picture(renderer, shaders, scene="corner", size=SIZE, pass_name="color"):
    scene = load_scene((GALLERY if scene == "classic" else HERE) / f"{scene}.toml")
    renderer.load(scene, shaders)
    view = resolve(scene.camera, renderer.bounds, size[0] / size[1])
    return renderer.read(view, size, pass_name).astype(float)


HARMLESS = edited("fitted/color.frag", "void main() {", "void main() { float unused = 0.0;")


def test_the_archive_never_changes():
    text = "".join(f"{name}\n{OLD[name]}" for name in sorted(OLD))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "79c3b57c3110b1d8"


@pytest.mark.parametrize("scene", ["corner", "classic"])
def test_untouched_copies_give_way_to_the_bundled_shaders(renderer, folder, scene):
    assert np.array_equal(picture(renderer, folder(), scene), picture(renderer, None, scene))


@pytest.mark.parametrize("scene", ["corner", "city_night"])
def test_an_edited_folder_still_passes_its_goldens(renderer, folder, scene):
    """These two pictures were rendered by version 1, given today's bundled rooms."""
    golden = np.asarray(Image.open(HERE / f"{scene}.png").convert("RGB"))
    error = abs(picture(renderer, folder(HARMLESS), scene, (640, 360)) - golden).max(axis=-1)
    assert (error > 4).sum() <= 64


@pytest.mark.parametrize("whole", [True, False])
def test_an_edit_of_the_old_colour_pass_shows(renderer, folder, whole):
    green = edited(
        "fitted/color.frag", "    see_through = f", "    result = vec4(0, 1, 0, 0); see_through = f"
    )
    red, green, blue = picture(renderer, folder(green, whole=whole))[18, 20]
    assert green > 1.5 * max(red, blue)


def test_the_data_passes_and_the_split_view_work_with_an_old_folder(renderer, folder):
    rooms = picture(renderer, None, pass_name="room")
    assert (picture(renderer, folder(HARMLESS), pass_name="room") == rooms).mean() > 0.999
    view = resolve(renderer.world.scene.camera, renderer.bounds, 16 / 9)
    comparison = renderer.compare(view, (320, 180))
    assert comparison.triangles > 1000 and comparison.differing < 0.05
    assert renderer.user_uniforms == {}


def test_props_stand_and_cast_shadows_with_an_old_folder(renderer, folder, tmp_path):
    camera = {"position": [0, -14, 7], "target": [0, 0, 1]}
    scene = Scene.model_validate({"camera": camera, "prop": exhibited(tmp_path, 0, 0)})
    seen = []
    for shaders in (None, folder(HARMLESS)):
        renderer.load(scene, shaders)
        view = resolve(scene.camera, renderer.bounds, 16 / 9)
        seen.append([renderer.read(view, SIZE, name) for name in ("color", "depth", "normal")])
    (color, depth, normal), (old_color, old_depth, old_normal) = seen
    same = np.isclose(depth, old_depth, atol=1e-3)
    assert same.sum() > 0.9 * np.isfinite(depth).sum() > 100  # but for a mask's holes
    assert np.median((normal * old_normal).sum(axis=-1)[same]) > 0.99
    ground = np.isnan(old_depth)
    shade, old_shade = (
        each[ground, 1] < 0.8 * np.median(each[ground, 1]) for each in (color, old_color)
    )
    assert (shade & old_shade).sum() > 0.4 * (shade | old_shade).sum() > 10  # contact shade is new


@pytest.mark.parametrize("name", sorted(OLD))
def test_an_edit_in_any_file_is_what_gets_compiled(folder, name):
    path = folder({name: f"{OLD[name]}\nfloat mine() {{ return 1.0; }}\n"})
    shaders = read_folder(path)
    layout = shaders.grid if "grid" in name else shaders.fitted
    assert layout.find(name) == path / name
    if not layout.archive:  # only if nothing but its comments has changed since
        words = (
            without_comments(each / name).split() for each in (opened_archive(ARCHIVE), BUNDLED)
        )
        assert next(words) == next(words)


def test_an_edited_grid_shader_leaves_fitted_buildings_on_the_new_path(renderer, folder):
    path = folder(edited("grid.frag", "result = vec4(color, 1.0);", "result = vec4(1, 0, 0, 1);"))
    assert picture(renderer, path, "classic")[18, 32].tolist() == [255, 0, 0]
    assert np.array_equal(picture(renderer, path), picture(renderer, None))


def test_an_edited_copy_of_todays_file_is_not_taken_for_an_old_one(folder):
    text = (BUNDLED / "interior/masonry.glsl").read_text().replace("0.225", "0.3")
    shaders = read_folder(folder({"interior/masonry.glsl": text}, whole=False))
    assert shaders.fitted.archive is None and not shaders.fitted.ignored


@pytest.mark.parametrize(("included", "is_old"), [("trace", False), ("grid", True)])
def test_a_grid_shader_from_nothing_is_old_only_if_what_it_includes_has_changed(
    folder, included, is_old
):
    text = f"""#version 330 core
        #include "interior/{included}.glsl"
        out vec4 result;
        void main() {{ result = vec4(1.0); }}"""
    assert bool(read_folder(folder({"grid.frag": text}, whole=False)).old_edits) == is_old


def test_an_old_folders_own_custom_glsl_is_not_taken_for_the_hooks(renderer, folder):
    own = edited("grid.frag", "void main() {", '#include "custom.glsl"\nvoid main() { mine();')
    path = folder(own | {"custom.glsl": "void mine() {}\n"})
    assert picture(renderer, path, "classic").std() > 10
    assert np.array_equal(picture(renderer, path), picture(renderer, None))


def test_a_fault_in_an_old_file_names_its_line(renderer, folder):
    path = folder(
        {"fitted/lit_room.glsl": OLD["fitted/lit_room.glsl"] + "#error oops"}, whole=False
    )
    with pytest.raises(InputError, match=re.escape(str(path / "fitted/lit_room.glsl")) + ":160: "):
        picture(renderer, path)
