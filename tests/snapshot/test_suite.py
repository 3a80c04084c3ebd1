import base64
import contextlib
import importlib.util
import io
import os
import shlex
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from tests.snapshot.conftest import SCENE
from viewer import load_scene, render_scene
from viewer.cli import main
from viewer.render.renderer import Renderer
from viewer.snapshot.golden import Shot, read_golden
from viewer.version import VERSION

GOLDEN = Path("scenes/cube.png")
REPORT = Path("interiors-report.html")


def spoil(golden=GOLDEN, renderer=None, version=VERSION):
    shot = read_golden(golden)
    pixels = shot.pixels.copy()
    pixels[20:32, 40:52] ^= 128
    golden.write_bytes(Shot(pixels, renderer or shot.renderer, version).png())
    return pixels


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def picture(self, caption):
        (source,) = [keys["src"] for _, keys in self.tags if keys.get("alt") == caption]
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))))


def test_a_golden_is_the_scenes_snapshot_and_then_passes(project):
    expected = render_scene(load_scene("scenes/cube.toml"), size=(96, 64))
    assert (read_golden(GOLDEN).pixels == expected).all()
    assert read_golden(GOLDEN).renderer
    assert main(["test", "scenes/cube.toml"]) == 0
    assert not REPORT.exists()


def test_an_update_that_changes_nothing_leaves_the_file_alone(project):
    before = GOLDEN.stat()
    assert main(["test", "scenes", "--update"]) == 0
    assert (GOLDEN.stat().st_ino, GOLDEN.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_missing_golden_fails_and_is_not_written(project, capsys):
    GOLDEN.unlink()
    assert main(["test", "scenes"]) == 1
    assert "is missing" in capsys.readouterr().out
    assert not GOLDEN.exists()


def test_a_failure_is_reported_in_one_file_until_it_is_mended(project):
    actual, expected = read_golden(GOLDEN).pixels, spoil()
    assert main(["test", "scenes"]) == 1
    page = Page(REPORT)
    assert (page.picture("Expected") == expected).all()
    assert (page.picture("Actual") == actual).all()
    if importlib.util.find_spec("flip_evaluator"):
        assert page.picture("FLIP map")[26, 46].sum() > 10 * page.picture("FLIP map")[0, 0].sum()
    links = [keys[key] for _, keys in page.tags for key in ("src", "href") if key in keys]
    assert all(link.startswith("data:") for link in links)
    assert main(["test", "scenes", "--update"]) == 0
    assert not REPORT.exists()


def test_a_page_that_is_not_a_report_is_never_removed(project):
    REPORT.write_text("<p>mine</p>")
    assert main(["test", "scenes"]) == 0
    assert REPORT.read_text() == "<p>mine</p>"


def test_a_failure_says_when_the_renderers_differ(project, capsys):
    here = read_golden(GOLDEN).renderer
    spoil()
    assert main(["test", "scenes"]) == 1
    assert "renderers differ" not in capsys.readouterr().out
    assert main(["test", "scenes", "--update"]) == 0
    spoil(renderer="Another GPU")
    assert main(["test", "scenes"]) == 1
    assert f'made on "Another GPU", and this is "{here}"' in capsys.readouterr().out


def test_a_grids_golden_of_an_older_version_is_left_alone_and_is_not_blamed(project, capsys):
    shot = read_golden(GOLDEN)
    assert shot.version == VERSION
    GOLDEN.write_bytes(old := Shot(shot.pixels, shot.renderer).png())
    assert main(["test", "scenes"]) == main(["test", "scenes", "--update"]) == 0
    assert GOLDEN.read_bytes() == old
    spoil(version=None)
    assert main(["test", "scenes"]) == 1
    assert "look" not in capsys.readouterr().out


@pytest.fixture
def one_renderer(monkeypatch):
    """For every run in a test, which then lights its scene only once."""
    with Renderer.headless() as renderer:
        monkeypatch.setattr(Renderer, "headless", lambda: contextlib.nullcontext(renderer))
        yield


def test_a_fitted_scene_that_fails_across_versions_says_so_and_what_to_run(
    project, one_renderer, capsys, interiors_snapshot
):
    """A prop alone is lit as fitted buildings are, and has none of their slow shaders."""
    golden = Path("my lot.png")
    Path("roof.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3")
    Path("my lot.toml").write_text(
        'building = []\nprop = [{file = "roof.obj"}]\nsnapshot.size = [96, 64]'
    )
    assert main(["test", "my lot.toml", "--update"]) == 0
    shot = read_golden(golden)
    for version, blamed in ((VERSION[:-1] + "99", False), (None, True)):
        golden.write_bytes(shot.png())
        spoil(golden, version=version)
        capsys.readouterr()
        assert main(["test", "my lot.toml"]) == 1
        line = capsys.readouterr().out.partition("\n")[0]
        assert ("look of fitted scenes has changed" in line) == blamed
        assert not blamed or (f"this is {VERSION}" in line and "no version" in line)
    command = line.partition("run: ")[2]
    assert command in Page(REPORT).text
    with pytest.raises(pytest.fail.Exception, match=r"run: pytest .*_to_run --interiors-update"):
        interiors_snapshot("my lot.toml")

    golden.write_bytes(Shot(shot.pixels, shot.renderer).png())  # of 0.1, and yet the same
    assert main(shlex.split(command)[1:]) == 0
    assert read_golden(golden).version == VERSION


def test_tolerance_and_size_are_the_scenes_own(project, capsys):
    spoil()
    Path("scenes/cube.toml").write_text(SCENE + "tolerance = 128")
    assert main(["test", "scenes"]) == 0
    Path("scenes/cube.toml").write_text(SCENE.replace("[96, 64]", "[64, 64]"))
    assert main(["test", "scenes"]) == 1
    assert "the golden is 96x64, but snapshot.size is 64x64" in capsys.readouterr().out


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file names")
def test_names_stay_text_in_the_report_and_the_xml(project):
    name = "<b onclick='x'>\"a&amp;b\x01é"
    Path(f"scenes/{name}.toml").write_text(SCENE)
    spoil(renderer="<i>GPU")
    assert main(["test", "scenes", "--junit", "out.xml"]) == 1
    shown = f"scenes/{name}.toml".replace("\x01", r"\x01")
    page = Page(REPORT)
    assert shown in page.text
    assert not {"b", "i"} & {tag for tag, _ in page.tags}
    assert ElementTree.parse("out.xml").find(".//testcase").get("name") == shown


def test_a_broken_scene_exits_2_after_the_others_have_run(project, capsys):
    Path("scenes/bad.toml").write_text("[camrea]\nfov = 40")
    Path("scenes/new.TOML").write_text(SCENE)
    assert main(["test", "scenes", "--junit", "ci/out.xml"]) == 2
    assert 'did you mean "camera"' in capsys.readouterr().err
    suite = ElementTree.parse("ci/out.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    results = [[child.tag for child in case] for case in suite.iter("testcase")]
    assert results == [["error"], [], ["failure"]]


def test_a_folder_s_other_toml_files_are_not_scenes(project, capsys):
    Path("pyproject.toml").write_text('[build-system]\n[project]\nname = "mine"')
    for folder in (".git", "env"):
        Path(folder).mkdir()
        Path(folder, "tower.toml").write_text(SCENE)
    Path("env/pyvenv.cfg").touch()
    capsys.readouterr()
    assert main(["test", ".", str(project / "scenes/cube.toml")]) == 0
    assert capsys.readouterr().out.endswith("\n1 passed\n")


@pytest.mark.parametrize(
    "arguments", [["empty"], ["gone"], [str(GOLDEN)], ["--junit", "scenes/cube.toml", "scenes"]]
)
def test_a_mistaken_path_exits_2_and_loses_nothing(project, arguments):
    Path("empty").mkdir()
    assert main(["test", *arguments]) == 2
    assert Path("scenes/cube.toml").read_text() == SCENE


def test_an_update_never_overwrites_the_scenes_own_texture(project, capsys):
    Path("scenes/cube.toml").write_text(SCENE.replace('"grid"', '"grid"\nfloor = "cube.png"'))
    before = GOLDEN.read_bytes()
    assert main(["test", "scenes", "--update"]) == 2
    assert "the scene reads this file" in capsys.readouterr().err
    assert GOLDEN.read_bytes() == before


def test_a_golden_that_git_lfs_has_not_fetched_is_named_as_such(project, capsys):
    GOLDEN.write_text("version https://git-lfs.github.com/spec/v1\n")
    assert main(["test", "scenes"]) == 2
    assert "git lfs pull" in capsys.readouterr().err


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_fixture_passes_fails_and_updates_in_another_project(project):
    shutil.copy("scenes/cube.toml", "scenes/new.toml")
    Path("scenes/test_mine.py").write_text(
        "def test_old(interiors_snapshot): interiors_snapshot('cube.toml')\n"
        "def test_new(interiors_snapshot): interiors_snapshot('scenes/new.toml')\n"
    )
    result = run_pytest("--interiors-reports=reports")
    assert "1 failed, 1 passed" in result.stdout
    (report,) = (project / "reports").iterdir()
    assert f"Report: {report}" in result.stdout
    assert run_pytest("--interiors-update", "-k", "new").returncode == 0
    assert Path("scenes/new.png").read_bytes() == GOLDEN.read_bytes()


def test_the_fixture_imports_nothing_heavy_until_it_is_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("test_mine.py").write_text(
        "import sys\ndef test_light():\n"
        "    assert 'viewer.snapshot.pytest_plugin' in sys.modules\n"
        "    assert not {'numpy', 'PIL', 'moderngl', 'pydantic'} & set(sys.modules)\n"
    )
    result = run_pytest()
    assert result.returncode == 0, result.stdout
