"""The pictures in docs/gallery.md are this project's goldens."""

from pathlib import Path

import pytest

SCENES = sorted((Path(__file__).parents[1] / "docs" / "gallery").glob("*.toml"))


@pytest.mark.parametrize("scene", SCENES, ids=lambda path: path.stem)
def test_the_gallery_still_looks_as_it_did(interiors_snapshot, scene):
    interiors_snapshot(scene)
