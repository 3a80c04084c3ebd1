import numpy as np
import pytest
from PIL import Image

from viewer.errors import InputError
from viewer.snapshot.output import check_output, save_snapshot

ORANGE = np.full((6, 8, 3), (230, 120, 20), np.uint8)


@pytest.mark.parametrize(
    ("name", "kind"), [("a.png", "PNG"), ("new/a.JPG", "JPEG"), ("a.webp", "WEBP")]
)
def test_a_picture_is_written_in_the_format_of_its_suffix(tmp_path, name, kind):
    save_snapshot(tmp_path / name, ORANGE, "color")
    with Image.open(tmp_path / name) as image:
        assert image.format == kind
        assert np.asarray(image) == pytest.approx(ORANGE.astype(int), abs=0 if kind == "PNG" else 3)


def test_numbers_are_written_exactly_or_else_coloured(tmp_path):
    depth = np.array([[1.5, np.nan, 7]], np.float32)
    save_snapshot(tmp_path / "a.NPY", depth, "depth")
    np.testing.assert_array_equal(np.load(tmp_path / "a.NPY"), depth, strict=True)
    save_snapshot(tmp_path / "a.png", depth, "depth")
    with Image.open(tmp_path / "a.png") as image:
        assert len(image.getcolors()) == 3


@pytest.mark.parametrize("name", ["a.gif", "a", "."])
def test_a_name_that_cannot_be_written_is_refused(tmp_path, name):
    with pytest.raises(InputError, match=r"\.png"):
        check_output(tmp_path / name, "color")
