"""Every example in the manual runs, and everything that it points to is there."""

import re
import runpy
from urllib.parse import unquote

import pytest

from tests.docs.examples import run_block
from tests.docs.pages import PAGES, ROOT, Block, blocks, prose
from viewer import InputError, load_scene
from viewer.camera import resolve
from viewer.render.outputs import PASSES
from viewer.render.renderer import Renderer

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@each_page
def test_the_examples_run_in_their_order(page, request):
    for block in blocks(page):
        try:
            run_block(block, request.getfixturevalue)
        except Exception as error:
            error.add_note(f"in the example at {page.name}:{block.line}")
            raise


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("toml", "[camera]\nfvo = 40\n"),
        ("glsl", "float one() { return oops; }\n"),
        ("python", "import viewer\nviewer.load_scene('cub')\n"),
        ("js", "buildings.minute = 3;\n"),
        ("sh", "interiors bench --jsno\n"),
        ("sh", "interiors my.glb \\\n  --set camera.fvo=40\n"),
        ("sh", "interiors snapshot my.toml -o a.png --pass dpeth | head\n"),
        ("sh", "python scripts/gone.py\n"),
    ],
)
def test_a_wrong_example_is_caught(language, text):
    with pytest.raises((AssertionError, InputError)):
        run_block(Block(language, text, 1), None)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_and_images_resolve(page):
    for link in re.findall(r'(?:\]\(|\b(?:src|href)=")([^)" ]+)', prose(page)):
        if not re.match(r"\w+:", link):
            name, _, anchor = unquote(link).partition("#")
            target = page.parent / name if name else page
            assert target.exists(), link
            assert not anchor or target.suffix != ".md" or anchor in anchors(target), link


@each_page
def test_the_projects_files_that_are_named_exist(page):
    named = re.findall(r"`((?:docs|scripts|shaders|tests|textures|viewer)/[\w./-]*)`", prose(page))
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_scene_reference_matches_the_schema():
    script = runpy.run_path(str(ROOT / "scripts/make_reference.py"))
    page = script["PAGE"].read_text(encoding="utf-8")
    assert page == script["updated"](page), "run python scripts/make_reference.py"


def test_the_table_of_passes_matches_the_arrays():
    rows = re.findall(r"^\| `(\w+)` \| (\(H, W.*?) \|", prose(ROOT / "docs/snapshots.md"), re.M)
    scene = load_scene("cube")
    with Renderer.headless() as renderer:
        renderer.load(scene)
        view = resolve(scene.camera, renderer.bounds, 8 / 6)
        arrays = {name: renderer.read(view, (8, 6), name) for name in PASSES}
    assert dict(rows) == {
        name: f"{array.shape} {array.dtype}".replace("6, 8", "H, W")
        for name, array in arrays.items()
    }
