"""Image files as people have them, to and from arrays of linear light."""

import contextlib
import io
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from viewer import files, primaries
from viewer.bands import bands, in_bands
from viewer.errors import InputError

FILE_LIMIT = 1024 * files.MEGABYTE
PIXEL_LIMIT = 16384 * 8192
_BRIGHTEST = float(np.finfo(np.float16).max)
_MOST_FLOATS = 4096 * 4096  # pixels; a larger picture is kept in half floats
_LAB = (8, 9, 10)  # TIFF's PhotometricInterpretation
_PILLOW_FORMATS = ("PNG", "JPEG", "WEBP", "TGA", "TIFF", "BMP", "GIF")
_OIIO_SUFFIXES = {".exr", ".hdr", ".tif", ".tiff"}  # Pillow reads no colour in floating point


def linear_from_srgb(values: np.ndarray) -> np.ndarray:
    """Both from 0 to 1."""
    return np.where(values <= 0.04045, values / 12.92, ((abs(values) + 0.055) / 1.055) ** 2.4)


def srgb_from_linear(values: np.ndarray) -> np.ndarray:
    """Both from 0 to 1."""
    values = np.clip(values, 0, 1)
    return np.where(values <= 0.0031308, values * 12.92, 1.055 * values ** (1 / 2.4) - 0.055)


LINEAR_FROM_BYTE = linear_from_srgb(np.arange(256) / 255).astype(np.float32)


@dataclass(frozen=True)
class Picture:
    """An image as compact as its file has it, so that a huge one can be converted in parts."""

    stored: np.ndarray  # (H, W, 4), upright: sRGB if uint8 or uint16, linear if floating point
    premultiplied: bool = False  # whether the file claims that its colour is multiplied by alpha

    @property
    def size(self) -> tuple[int, int]:
        return self.stored.shape[1], self.stored.shape[0]

    @property
    def hdr(self) -> bool:
        return self.stored.dtype.kind == "f"

    def linear(self, rows: slice = slice(None), columns: slice = slice(None)) -> np.ndarray:
        """A part as float32: linear RGB, and alpha just as the file has it."""
        part = self.stored[rows, columns]
        if self.hdr:
            linear = np.fmin(np.fmax(part.astype(np.float32), 0), _BRIGHTEST)  # NaN becomes 0
            linear[..., 3] = np.minimum(linear[..., 3], 1)
            return linear
        white = np.float32(np.iinfo(part.dtype).max)
        linear = LINEAR_FROM_BYTE[part] if white == 255 else linear_from_srgb(part / white)
        linear[..., 3] = part[..., 3] / white
        return linear

    def shrunk(self, size: tuple[int, int], *, coverage: bool = False) -> np.ndarray:
        """As `linear`, with a side that is longer than in `size` filtered down to that.

        If alpha is `coverage`, the colour comes multiplied by it, once.
        """
        (width, height), (across, down) = self.size, np.minimum(self.size, size).tolist()
        spread = slice(None, None, 1 + max(self.size) // 512)
        multiply = coverage and not self.is_multiplied(self.linear(spread, spread))

        def narrowed(rows: slice) -> np.ndarray:
            part = self.linear(rows)
            if multiply:
                part[..., :3] *= part[..., 3:]
            return resized(part, (across, len(part)))

        return resized(in_bands(height, width, narrowed), (across, down))

    def is_multiplied(self, glimpse: np.ndarray) -> bool:
        """Every EXR claims to be, but colour where nothing is covered shows that one is not."""
        return self.premultiplied and not (glimpse[glimpse[..., 3] == 0] > 1 / 255).any()


def read_image(path: Path, longest: int = PIXEL_LIMIT) -> np.ndarray:
    """(H, W, 4) float32, upright: linear RGB, and alpha just as the file has it."""
    return read_picture(path).shrunk((longest, longest))


def read_picture(path: Path) -> Picture:
    read = _read_with_oiio if path.suffix.lower() in _OIIO_SUFFIXES else _read_with_pillow
    try:
        return read(path)
    except Image.DecompressionBombError:
        raise InputError(f"{path}: more than 16384 x 8192 pixels; scale it down") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        check_fetched(path)
        raise InputError(
            f"{path}: damaged, or not PNG, JPEG, WebP, TGA, TIFF, EXR or HDR; "
            "export it again as one of those"
        ) from error


def check_fetched(path: Path) -> None:
    """A clone without Git LFS has a few lines of text in place of each picture."""
    with contextlib.suppress(OSError), path.open("rb") as stream:
        if stream.read(23) == b"version https://git-lfs":
            raise InputError(f"{path}: a Git LFS pointer, not the picture; run git lfs pull")


def _read_with_pillow(path: Path) -> Picture:
    data = files.read_bytes(path, limit=FILE_LIMIT)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about size, which has its own limit here, and EXIF
        with Image.open(io.BytesIO(data), formats=_PILLOW_FORMATS) as image:
            if image.width * image.height > PIXEL_LIMIT:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith(("I", "F")):  # converting these would clip them
                grey = np.asarray(image).astype(np.float32 if image.mode == "F" else np.uint16)
                return Picture(_as_rgba(grey[..., None], [0, 0, 0]))
            return Picture(_rgba_bytes(_in_srgb(image)))


def _rgba_bytes(image: Image.Image) -> np.ndarray:
    """In bands, because going to numpy all at once makes three more copies of a huge image."""
    pixels = np.empty((image.height, image.width, 4), np.uint8)
    for top in range(0, image.height, 256):
        band = image.crop((0, top, image.width, min(top + 256, image.height)))
        pixels[top : top + 256] = np.asarray(band.convert("RGBA"))
    return pixels


def _in_srgb(image: Image.Image) -> Image.Image:
    """Phones and photo editors save in wider colour spaces, which look dull if read as sRGB."""
    embedded = image.info.get("icc_profile")
    if not embedded or image.mode not in ("RGB", "RGBA", "CMYK"):
        return image
    from PIL import ImageCms

    with contextlib.suppress(ImageCms.PyCMSError, OSError):  # a bad profile spoils no pixels
        profile = ImageCms.ImageCmsProfile(io.BytesIO(embedded))
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, profile, srgb, outputMode=mode) or image
    return image


def _read_with_oiio(path: Path) -> Picture:
    import OpenImageIO

    oiio: Any = OpenImageIO
    options = oiio.ImageSpec()
    options.attribute("oiio:UnassociatedAlpha", 1)  # or it would multiply the colour by alpha
    image = oiio.ImageBuf(str(files.readable(path, limit=FILE_LIMIT)), 0, 0, options)
    spec = image.spec()
    if image.has_error or spec.deep or spec.depth != 1:
        raise OSError(image.geterror())
    if spec.get_int_attribute("tiff:PhotometricInterpretation") in _LAB:
        raise InputError(f"{path}: its colours are Lab; convert it to RGB and save it again")
    channels = _colour_channels(spec.channelnames)
    first, count = min(channels), max(channels) + 1 - min(channels)
    if max(spec.roi.npixels, spec.roi_full.npixels) * max(count, 4) > PIXEL_LIMIT * 4:
        raise Image.DecompressionBombError
    kind = str(spec.channelformat(channels[0]))
    kind = {"double": "float", "int8": "uint8"}.get(kind, kind)
    kind = kind if kind in ("uint8", "half", "float") else "uint16"
    kind = "half" if kind == "float" and spec.roi.npixels > _MOST_FLOATS else kind
    np.empty((spec.roi.npixels, count + 4), kind)  # a MemoryError now, where reading would crash
    if not image.read(0, 0, first, first + count, True, kind):
        raise OSError(image.geterror())
    if image.orientation != 1:
        image = oiio.ImageBufAlgo.reorient(image)
    shown = image.roi_full  # an EXR may store less or more than it shows
    stated = spec.getattribute("chromaticities") or primaries.NAMED.get(
        spec.get_string_attribute("colorInteropID")
    )
    to_srgb = primaries.srgb_from(stated) if stated and kind in ("half", "float") else None

    def rgba(rows: slice) -> np.ndarray:
        band = shown.copy()
        band.ybegin, band.yend = shown.ybegin + rows.start, shown.ybegin + rows.stop
        pixels = image.get_pixels(kind, band)
        if "ink4" in spec.channelnames:  # CMYK with alpha, which the library leaves as it is
            white = np.float32(1 if pixels.dtype.kind == "f" else np.iinfo(pixels.dtype).max)
            pixels[..., :3] = (white - pixels[..., :3]) * (white - pixels[..., 3:4]) / white
        pixels = _as_rgba(pixels, [channel - first for channel in channels])
        if to_srgb is not None:
            finite = np.nan_to_num(pixels[..., :3]).clip(-_BRIGHTEST, _BRIGHTEST)
            pixels[..., :3] = (finite @ to_srgb.T).clip(0, _BRIGHTEST)
        return pixels

    return Picture(
        in_bands(shown.height, shown.width, rgba),
        premultiplied=spec.alpha_channel >= 0
        and not spec.get_int_attribute("oiio:UnassociatedAlpha"),
    )


def _colour_channels(names: tuple[str, ...]) -> list[int]:
    """Where red, green, blue and any alpha are. Renderers write them in layers: `Combined.R`."""
    index = {name.upper(): number for number, name in enumerate(names)}
    if "INK4" in index:
        return [0, 1, 2, 4]
    if "CHANNEL3" in index:  # Photoshop saves an alpha channel in a TIFF with no stated purpose
        index.setdefault("A", index["CHANNEL3"])
    layers = [name[:-1] for name in index if name == "R" or name.endswith(".R")]
    layers.sort(key=lambda layer: (layer != "", "COMBINED" not in layer and "RGBA" not in layer))
    for layer in layers:
        if f"{layer}G" in index and f"{layer}B" in index:
            return [index[layer + channel] for channel in "RGBA" if layer + channel in index]
    return [index.get("Y", 0)] * 3 + ([index["A"]] if "A" in index else [])


def _as_rgba(pixels: np.ndarray, channels: list[int]) -> np.ndarray:
    if channels == [0, 1, 2, 3]:
        return pixels
    opaque = 1 if pixels.dtype.kind == "f" else np.iinfo(pixels.dtype).max
    rgba = np.full((*pixels.shape[:2], 4), opaque, pixels.dtype)
    for target, source in enumerate(channels):
        rgba[..., target] = pixels[..., source]
    return rgba


def write_image(path: Path, linear_rgba: np.ndarray) -> None:
    """Write (H, W, 4) or (H, W, 3) as 8-bit sRGB PNG or half-float EXR. Alpha is left as it is."""
    suffix = path.suffix.lower()
    if suffix not in (".png", ".exr"):
        raise InputError(f"{path}: cannot write this kind of image; end the name in .png or .exr")
    with files.replacing(path) as temporary:
        (_write_png if suffix == ".png" else _write_exr)(temporary, linear_rgba)


def _write_png(path: Path, linear: np.ndarray) -> None:
    linear = linear.astype(np.float32, copy=False)
    encoded = np.dstack([srgb_from_linear(linear[..., :3]), np.clip(linear[..., 3:], 0, 1)])
    Image.fromarray(np.round(encoded * 255).astype(np.uint8)).save(path)


def write_numbers(path: Path, values: np.ndarray) -> None:
    """Write (H, W, 1) or (H, W, 3) as an EXR of whole floats, for what is not light."""
    with files.replacing(path) as temporary:
        _write_exr(temporary, values, "float")


def _write_exr(path: Path, linear: np.ndarray, kind: str = "half") -> None:
    import OpenImageIO

    oiio: Any = OpenImageIO
    height, width, channels = linear.shape
    image = oiio.ImageBuf(oiio.ImageSpec(width, height, channels, kind))
    if image.has_error:  # and writing it would crash
        raise MemoryError(image.geterror())
    for rows in bands(height, width):
        part = np.ascontiguousarray(linear[rows], np.float32)
        where = oiio.ROI(0, width, rows.start, rows.stop, 0, 1, 0, channels)
        image.set_pixels(where, np.minimum(part, _BRIGHTEST) if kind == "half" else part)
    image.specmod().attribute("DateTime", "2000:01:01 00:00:00")  # same pixels, same file
    if not image.write(str(path), kind):
        raise OSError(image.geterror())


def resized(picture: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """An (H, W, C) picture filtered to (width, height), each channel by itself."""
    if picture.shape[1::-1] == size:
        return picture
    result = np.empty((size[1], size[0], picture.shape[2]), picture.dtype)
    for index in range(picture.shape[2]):
        channel = Image.fromarray(picture[..., index].astype(np.float32))
        result[..., index] = np.asarray(channel.resize(size, Image.Resampling.BILINEAR))
    return result
