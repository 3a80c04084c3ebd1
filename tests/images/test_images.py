import struct
import tracemalloc

import numpy as np
import OpenImageIO as oiio
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from viewer import bands, files
from viewer.errors import InputError
from viewer.images import (
    linear_from_srgb,
    read_image,
    read_picture,
    resized,
    srgb_from_linear,
    write_image,
)

GREY = 0.21586  # level 128 in linear light
QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (128, 128, 128)]], np.uint8)
LINEAR_QUARTERS = np.array([[(1, 0, 0), (0, 1, 0)], [(0, 0, 1), (GREY,) * 3]])


def quarters():
    return Image.fromarray(QUARTERS).resize((64, 32), Image.Resampling.NEAREST)


def write_with_oiio(path, pixels, kind, names=None, **attributes):
    spec = oiio.ImageSpec(pixels.shape[1], pixels.shape[0], pixels.shape[2], kind)
    spec.attribute("oiio:UnassociatedAlpha", 1)
    if names:
        spec.channelnames = names
    for name, value in attributes.items():
        setattr(spec, name, value)
    output = oiio.ImageOutput.create(str(path))
    assert output.open(str(path), spec)
    assert output.write_image(np.ascontiguousarray(pixels))
    output.close()
    return path


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.png", "RGB", {}),
        ("with space é.PNG", "RGBA", {}),
        ("palette.png", "P", {}),
        ("a.jpg", "RGB", {"quality": 100}),
        ("print.jpg", "CMYK", {"quality": 100}),
        ("misnamed.png", "RGB", {"format": "JPEG", "quality": 100}),
        ("a.webp", "RGB", {"lossless": True}),
        ("a.tga", "RGB", {"compression": "tga_rle"}),
        ("top_down.tga", "RGBA", {"orientation": 1}),
        ("a.tif", "RGB", {"compression": "tiff_lzw"}),
        ("jpeg.TIFF", "RGB", {"compression": "jpeg", "quality": 100}),
        ("palette.tif", "P", {}),
        ("print.tif", "CMYK", {}),
    ],
)
def test_every_kind_of_file_gives_the_same_upright_linear_picture(tmp_path, name, mode, options):
    quarters().convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name, **options)
    picture = read_image(tmp_path / name)
    assert (picture.shape, picture.dtype) == ((32, 64, 4), np.float32)
    assert picture[8::16, 16::32, :3] == pytest.approx(LINEAR_QUARTERS, abs=0.012)
    assert (picture[..., 3] == 1).all()


@pytest.mark.parametrize("suffix", [".png", ".tif"])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("kind", ["uint8", "uint16"])
def test_grey_and_colour_of_either_depth_keep_their_level(tmp_path, suffix, channels, kind):
    level = np.iinfo(kind).max // 255
    pixels = np.full((3, 5, channels), 128 * level, kind)
    has_alpha = channels in (2, 4)
    if has_alpha:
        pixels[..., -1] = 51 * level
    mode = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}[channels]
    path = tmp_path / f"a{suffix}"
    if kind == "uint8":
        Image.frombytes(mode, (5, 3), pixels.tobytes()).save(path)
    else:
        alpha = channels - 1 if has_alpha else -1
        write_with_oiio(path, pixels, kind, tuple(mode.replace("L", "Y")), alpha_channel=alpha)
    expected = [GREY, GREY, GREY, 0.2 if has_alpha else 1]
    assert read_image(path)[1, 2] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_a_black_and_white_bitmap_is_black_and_white(tmp_path, suffix):
    Image.fromarray(np.array([[True, False]])).save(tmp_path / f"a{suffix}")
    assert read_image(tmp_path / f"a{suffix}").tolist() == [[[1, 1, 1, 1], [0, 0, 0, 1]]]


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tif"])
@pytest.mark.parametrize(
    ("orientation", "stored_as"),
    [
        (2, Image.Transpose.FLIP_LEFT_RIGHT),
        (3, Image.Transpose.ROTATE_180),
        (4, Image.Transpose.FLIP_TOP_BOTTOM),
        (5, Image.Transpose.TRANSPOSE),
        (6, Image.Transpose.ROTATE_90),
        (7, Image.Transpose.TRANSVERSE),
        (8, Image.Transpose.ROTATE_270),
    ],
)
def test_a_turned_photograph_is_put_upright(tmp_path, suffix, orientation, stored_as):
    exif = Image.Exif()
    exif[0x0112] = orientation
    quarters().transpose(stored_as).save(tmp_path / f"a{suffix}", exif=exif)
    picture = read_image(tmp_path / f"a{suffix}")
    assert picture.shape == (32, 64, 4)
    assert picture[8::16, 16::32, :3] == pytest.approx(LINEAR_QUARTERS, abs=0.05)


def test_a_tiffs_fourth_channel_is_alpha_even_if_it_has_no_stated_purpose(tmp_path):
    Image.new("RGBX", (2, 2), (255, 128, 0, 51)).save(tmp_path / "a.tif")
    assert read_image(tmp_path / "a.tif")[0, 0] == pytest.approx([1, GREY, 0, 0.2], abs=1e-4)


def test_a_tall_palette_picture_keeps_its_transparency_to_the_last_row(tmp_path):
    image = Image.new("P", (2, 600))
    image.putpalette([255, 0, 0, 0, 0, 255])
    image.putpixel((0, 599), 1)
    image.save(tmp_path / "a.png", transparency=1)
    assert read_image(tmp_path / "a.png")[-1].tolist() == [[0, 0, 1, 0], [1, 0, 0, 1]]


def test_an_embedded_colour_profile_is_followed(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    for profile, expected in [(srgb, [1, 0, 0]), (swapped, [0, 0, 1]), (b"junk", [1, 0, 0])]:
        Image.new("RGBA", (2, 2), (255, 0, 0, 51)).save(tmp_path / "a.png", icc_profile=profile)
        assert read_image(tmp_path / "a.png")[0, 0] == pytest.approx([*expected, 0.2], abs=1e-3)


@pytest.mark.parametrize(
    ("name", "kind"), [("a.exr", "half"), ("a.EXR", "float"), ("a.tif", "float")]
)
def test_floating_point_files_are_linear_and_unclipped(tmp_path, name, kind):
    pixels = np.array([[(0.25, 0.5, 6, 0)], [(1, 2, 3, 0.5)]], np.float32)
    assert (read_image(write_with_oiio(tmp_path / name, pixels, kind)) == pixels).all()


def test_a_radiance_file_is_read_from_the_top(tmp_path):
    rows = bytes([128, 64, 0, 131, 0, 0, 128, 127])  # mantissas, and an exponent of two plus 128
    (tmp_path / "a.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n" + rows)
    expected = np.array([(4, 2, 0, 1), (0, 0, 0.25, 1)])
    assert read_image(tmp_path / "a.hdr")[:, 0] == pytest.approx(expected, abs=0.02)


def test_a_render_with_layers_gives_its_combined_picture(tmp_path):
    names = [f"View.{layer}.{c}" for layer in ("AO", "Combined") for c in "RGBA"] + ["Z"]
    pixels = np.array([[[9, 9, 9, 1, 0.125, 0.25, 0.5, 0.75, 40]]], np.float32)
    path = write_with_oiio(tmp_path / "a.exr", pixels, "half", names)
    assert read_image(path)[0, 0].tolist() == [0.125, 0.25, 0.5, 0.75]


def test_a_depth_channel_is_not_taken_for_alpha(tmp_path):
    pixels = np.array([[[0.5, 0.5, 0.5, 0.25]]], np.float32)
    path = write_with_oiio(tmp_path / "a.exr", pixels, "half", tuple("RGBZ"), alpha_channel=-1)
    assert read_image(path)[0, 0, 3] == 1


def test_an_exr_cropped_to_its_content_keeps_its_place(tmp_path):
    window = {"x": 2, "y": 1, "full_width": 4, "full_height": 3}
    path = write_with_oiio(tmp_path / "a.exr", np.ones((1, 1, 4), np.float32), "half", **window)
    picture = read_image(path)
    assert picture.shape == (3, 4, 4)
    assert np.argwhere(picture[..., 0]).tolist() == [[1, 2]]


def test_a_renderers_bad_pixels_are_made_harmless(tmp_path):
    pixels = np.array([[(np.nan, np.inf, -2, 7)]], np.float32)
    path = write_with_oiio(tmp_path / "a.exr", pixels, "float")
    assert read_image(path)[0, 0].tolist() == [0, 65504, 0, 1]


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp", ".tga", ".tif", ".exr", ".hdr"])
@pytest.mark.parametrize("share", [0, 0.01, 0.6])
def test_a_half_saved_file_is_refused_by_name(tmp_path, capfd, suffix, share):
    path = tmp_path / f"wall{suffix}"
    write_with_oiio(path, np.random.default_rng(0).random((64, 64, 3), np.float32), "half")
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(InputError, match=rf"wall\{suffix}: damaged"):
        read_image(path)
    assert capfd.readouterr().err == ""


def test_a_picture_past_the_limit_is_refused_from_its_header(tmp_path):
    (tmp_path / "a.tga").write_bytes(struct.pack("<3B9xHHBB", 0, 0, 2, 12000, 12000, 24, 0))
    window = {"full_width": 12000, "full_height": 12000}
    write_with_oiio(tmp_path / "a.exr", np.ones((1, 1, 3), np.float32), "half", **window)
    for name in ("a.tga", "a.exr"):
        with pytest.raises(InputError, match="scale it down"):
            read_image(tmp_path / name)


@pytest.mark.parametrize("name", ["gone.png", "gone.exr"])
def test_a_missing_file_is_named_and_watched(tmp_path, name):
    with files.recording() as seen, pytest.raises(InputError, match="no such file"):
        read_image(tmp_path / name)
    assert list(seen) == [tmp_path / name]


@pytest.mark.parametrize("suffix", [".png", ".exr"])
def test_what_is_written_reads_back_with_its_alpha_untouched(tmp_path, suffix):
    picture = np.random.default_rng(1).random((5, 7, 4))
    write_image(tmp_path / f"a{suffix}", picture * 0)
    read_image(tmp_path / f"a{suffix}")  # a cache in the library would now hold the old picture
    write_image(tmp_path / f"a{suffix}", picture)
    assert read_image(tmp_path / f"a{suffix}") == pytest.approx(picture, abs=0.005)
    assert [path.name for path in tmp_path.iterdir()] == [f"a{suffix}"]


@given(st.floats(0, 1))
def test_the_srgb_curves_undo_each_other(value):
    assert srgb_from_linear(linear_from_srgb(np.array(value))) == pytest.approx(value, abs=1e-6)


def test_shrinking_averages_and_does_not_weigh_colour_by_alpha():
    stripes = np.zeros((64, 64, 4), np.float16)
    stripes[::2, :, 0], stripes[1::2, :, 3] = 1, 1
    assert resized(stripes, (8, 4))[2, 4] == pytest.approx([0.5, 0, 0, 0.5], abs=0.01)


@pytest.mark.parametrize("name", ["wall.png", "wall.exr"])
def test_a_picture_that_git_lfs_has_not_fetched_says_so(tmp_path, name):
    (tmp_path / name).write_text("version https://git-lfs.github.com/spec/v1\nsize 12\n")
    with pytest.raises(InputError, match="git lfs pull"):
        read_image(tmp_path / name)


def test_a_cmyk_tiff_with_alpha_keeps_its_colour_and_its_alpha(tmp_path):
    inks = bytes([255, 0, 255, 0, 51, 0, 0, 0, 127, 255])  # green at a fifth, then grey
    tags = {256: 2, 257: 1, 258: 8, 262: 5, 273: 8, 277: 5, 279: len(inks), 338: 2}
    entries = b"".join(struct.pack("<HHIH2x", tag, 3, 1, value) for tag, value in tags.items())
    directory = struct.pack("<H", len(tags)) + entries + bytes(4)
    (tmp_path / "a.tif").write_bytes(b"II*\0" + struct.pack("<I", 18) + inks + directory)
    expected = np.array([[(0, 1, 0, 0.2), (GREY, GREY, GREY, 1)]])
    assert read_image(tmp_path / "a.tif") == pytest.approx(expected, abs=1e-3)


def write_exr(path, pixels, **attributes):
    image = oiio.ImageBuf(np.ascontiguousarray(pixels, np.float32))
    for name, value in attributes.items():
        typed = ("float[8]", value) if name == "chromaticities" else (value,)
        image.specmod().attribute(name, *typed)
    assert image.write(str(path))
    return path


ACESCG = (0.713, 0.293, 0.165, 0.83, 0.128, 0.044, 0.32168, 0.33767)
# sRGB's red, green and blue in each space, as the Academy and ITU-R BT.2087 publish them.
IN_ACESCG = [(0.6131, 0.0702, 0.0206), (0.3395, 0.9164, 0.1096), (0.0474, 0.0135, 0.8698)]
IN_REC2020 = [(0.6274, 0.0691, 0.0164), (0.3293, 0.9195, 0.088), (0.0433, 0.0114, 0.8956)]


@pytest.mark.parametrize(
    ("stored", "attributes"),
    [
        (IN_ACESCG, {"chromaticities": ACESCG}),
        (IN_REC2020, {"colorInteropID": "lin_rec2020_scene"}),
        (np.eye(3), {"chromaticities": (0.0,) * 8}),
    ],
)
def test_an_exr_is_read_in_the_primaries_that_it_states(tmp_path, stored, attributes):
    path = write_exr(tmp_path / "a.exr", [stored], **attributes)
    assert read_image(path)[0, :, :3] == pytest.approx(np.eye(3), abs=0.001)


def test_lab_is_refused_and_not_taken_for_rgb(tmp_path):
    Image.new("LAB", (4, 4), (115, 190, 171)).save(tmp_path / "a.tif")
    with pytest.raises(InputError, match=r"a\.tif: its colours are Lab"):
        read_image(tmp_path / "a.tif")


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("a.exr", [(0.25, 0.25, 0.25, 0.5), (0, 0, 0, 0)]),
        ("straight.exr", [(0.5, 0.5, 0.5, 0.5), (1, 1, 1, 0)]),
        ("a.png", [(0.5, 0.5, 0.5, 0.5), (0, 0, 0, 0)]),
    ],
)
def test_colour_is_multiplied_by_coverage_once(tmp_path, name, pixels):
    write_image(tmp_path / name, np.array([pixels]))
    read = read_picture(tmp_path / name).shrunk((2, 1), coverage=True)
    assert read[0] == pytest.approx(np.array([(0.25, 0.25, 0.25, 0.5), (0, 0, 0, 0)]), abs=0.004)


@pytest.mark.parametrize("name", ["a.png", "a.exr"])
def test_a_huge_picture_is_never_whole_in_floats(tmp_path, monkeypatch, name):
    write_image(tmp_path / name, np.random.default_rng(1).random((256, 512, 3)))
    whole = read_image(tmp_path / name)
    monkeypatch.setattr(bands, "PIXELS", 5000)
    tracemalloc.start()
    small = read_image(tmp_path / name, 32)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (small == resized(whole, (32, 32))).all()
    assert peak < whole.nbytes
