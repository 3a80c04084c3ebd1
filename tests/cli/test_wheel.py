"""The package as people install it."""

import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

import viewer

ROOT = Path(__file__).parents[2]

# What the installed `interiors` script does, once it is sure not to have found the checkout.
SCRIPT = """
import sys, viewer.files
from importlib.metadata import PathDistribution
from pathlib import Path
site = Path("site").resolve()
assert viewer.files.bundled("shaders").resolve().is_relative_to(site)
points = PathDistribution(next(site.glob("*.dist-info"))).entry_points
main = points.select(group="console_scripts")["interiors"].load()
sys.exit(main("snapshot cube -o cube.png --size 48x32".split()) or main(["init", "mine"]))
"""


def test_the_wheel_is_small_and_complete_and_works_outside_the_checkout(python, tmp_path):
    built = python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    assert built.returncode == 0, built.stderr
    (wheel,) = tmp_path.glob("interior_mapping-*.whl")
    assert wheel.stat().st_size < 25_000_000
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall("site")

    for folder in ("viewer", "viewer/shaders", "viewer/textures"):
        source = ROOT / Path(folder).name
        for path in source.rglob("[!.]*.*"):
            if "__pycache__" not in path.parts:
                assert Path("site", folder, path.relative_to(source)).is_file()

    result = python("-c", SCRIPT, PYTHONPATH=str(tmp_path / "site"))
    assert result.returncode == 0, result.stderr
    expected = viewer.render_scene(viewer.load_scene("cube"), size=(48, 32))
    assert np.array_equal(Image.open("cube.png"), expected)
    assert Path("mine/shaders/interior/trace.glsl").is_file()
