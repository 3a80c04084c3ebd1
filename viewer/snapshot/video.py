"""Frames into MP4, animated WebP, or numbered PNGs or EXRs. Each writer holds one at a time."""

import io
import logging
import os
import re
import struct
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image

from viewer import files, images
from viewer.errors import InputError, optional_module

log = logging.getLogger(__name__)

Frames = Iterable[tuple[int, np.ndarray]]
"""Each with its number: the pass `color`, or for EXR `linear`, with or without alpha."""
Writer = Callable[[Path, Frames, tuple[int, int], float], None]  # path, frames, size, fps

_WEBP_QUALITY = 80
_WEBP_MAX_SIDE = 16383
_WEBP_ANIMATED, _WEBP_ALPHA = 0x02, 0x10
_WEBP_FPS = (0.001, 90)  # browsers hold a frame of 10 ms or less for 100 ms
_STILLS = (".png", ".exr")
_NUMBER_MARK = re.compile(r"#+|%(\d?\d?)d")


def writer_for(
    path: Path, size: tuple[int, int], fps: float, *, transparent: bool = False
) -> Writer:
    """Choose by the name, and refuse what cannot work before any time is spent on rendering."""
    suffix = path.suffix.lower()
    if suffix in ("", *_STILLS) or (path.is_dir() and suffix not in (".mp4", ".webp")):
        return _write_stills
    if suffix == ".mp4":
        if transparent:
            raise InputError(f"{path}: MP4 has no alpha; end the name in .webp, .png or .exr")
        _ffmpeg()
        if (even := tuple(side + side % 2 for side in size)) != size:
            log.warning("%s: players need even sides, so the video is %dx%d", path, *even)
        return _write_mp4
    if suffix != ".webp":
        raise InputError(
            f"{path}: cannot record to this kind of file; end the name in .mp4, .webp, .png or "
            ".exr, or name a folder"
        )
    if max(size) > _WEBP_MAX_SIDE or not _WEBP_FPS[0] <= fps <= _WEBP_FPS[1]:
        raise InputError(
            f"{path}: WebP takes sides up to {_WEBP_MAX_SIDE} pixels and --fps from "
            f"{_WEBP_FPS[0]} to {_WEBP_FPS[1]}; record to .mp4 or .png"
        )
    return _write_webp


def frame_path(path: Path, number: int) -> Path:
    """`shot/` gives shot/0007.png, `shot.png` shot_0007.png, `s###.png` or `s%03d.png` s007.png."""
    if path.suffix.lower() not in _STILLS or path.is_dir():
        return path / f"{number:04}.png"
    marks = list(_NUMBER_MARK.finditer(path.stem))
    if not marks:
        return path.with_stem(f"{path.stem}_{number:04}")
    mark = marks[-1]
    digits = len(mark[0]) if mark[1] is None else int(mark[1] or 1)
    return path.with_stem(f"{path.stem[: mark.start()]}{number:0{digits}}{path.stem[mark.end() :]}")


def _write_stills(path: Path, frames: Frames, size: tuple[int, int], fps: float) -> None:
    for number, pixels in frames:
        if (still := frame_path(path, number)).suffix.lower() == ".exr":
            images.write_image(still, pixels)
            continue
        with files.replacing(still) as temporary:
            Image.fromarray(pixels).save(temporary, compress_level=3)


def _write_webp(path: Path, frames: Frames, size: tuple[int, int], fps: float) -> None:
    """Pillow and ffmpeg's animation encoder keep every frame to the end, so this joins stills.

    The chunks are those of the WebP container specification.
    """
    canvas = _uint24(size[0] - 1, size[1] - 1)
    with files.replacing(path) as temporary, temporary.open("wb") as stream:
        for number, pixels in frames:
            if not stream.tell():
                _start_webp(stream, canvas, transparent=pixels.shape[2] == 4)
            milliseconds = round(1000 * (number + 1) / fps) - round(1000 * number / fps)
            header = _uint24(0, 0) + canvas + _uint24(milliseconds) + b"\x02"  # no blending
            _write_chunk(stream, b"ANMF", header + _webp_chunks(pixels))
            if stream.tell() >= 2**32:
                raise InputError(f"{path}: WebP holds no more than 4 GB; record to .mp4")
        length = stream.tell() - 8
        stream.seek(4)
        stream.write(struct.pack("<I", length))


def _start_webp(stream: IO[bytes], canvas: bytes, *, transparent: bool) -> None:
    flags = _WEBP_ANIMATED | _WEBP_ALPHA * transparent
    behind = bytes([0, 0, 0, 0 if transparent else 255])
    stream.write(b"RIFF\0\0\0\0WEBP")
    _write_chunk(stream, b"VP8X", struct.pack("<I", flags) + canvas)
    _write_chunk(stream, b"ANIM", behind + b"\0\0")  # loop for ever


def _webp_chunks(pixels: np.ndarray) -> bytes:
    """A still, less its RIFF header and the VP8X chunk that it has if any of it is clear."""
    still = io.BytesIO()
    Image.fromarray(pixels).save(still, "WEBP", quality=_WEBP_QUALITY)
    chunks = still.getvalue()[12:]
    return chunks[18:] if chunks.startswith(b"VP8X") else chunks


def _uint24(*values: int) -> bytes:
    return b"".join(value.to_bytes(3, "little") for value in values)


def _write_chunk(stream: IO[bytes], name: bytes, data: bytes) -> None:
    stream.write(name + struct.pack("<I", len(data)) + data + b"\0" * (len(data) % 2))


def _ffmpeg() -> str:
    library = optional_module("imageio_ffmpeg", extra="video", purpose="Recording to MP4")
    try:
        return library.get_ffmpeg_exe()
    except RuntimeError:
        raise InputError("MP4 needs ffmpeg; install it, or record to .webp or .png") from None


def _write_mp4(path: Path, frames: Frames, size: tuple[int, int], fps: float) -> None:
    right, below = size[0] % 2, size[1] % 2
    even = f"{size[0] + right}x{size[1] + below}"
    with files.replacing(path) as temporary, tempfile.TemporaryFile() as errors:
        temporary.touch()  # fails with a clearer reason than ffmpeg's
        command = _ffmpeg_command(temporary, even, fps)
        # imageio-ffmpeg's own writer ignores ffmpeg's exit status, which would hide a full disk.
        encoder = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=errors)
        try:
            with encoder:
                assert encoder.stdin
                for _, pixels in frames:
                    padded = np.pad(pixels, ((0, below), (0, right), (0, 0)), mode="edge")
                    encoder.stdin.write(padded.tobytes())
        except OSError:  # each system has its own error for a dead pipe, and ffmpeg says more
            if not encoder.wait():
                raise
        if encoder.wait():
            errors.seek(0)
            reason = errors.read(400).decode(errors="replace").strip()
            raise InputError(f"{path}: ffmpeg could not write the video: {reason}")


def _ffmpeg_command(path: Path, size: str, fps: float) -> list[str]:
    source = f"-f rawvideo -pixel_format rgb24 -video_size {size} -framerate {fps:f} -i -"
    # Left alone, ffmpeg converts by BT.601 and says nothing, and players then assume BT.709.
    colour = (
        "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=yuv420p,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
    )
    options = f"-y -loglevel error {source} -vf {colour} -c:v libx264 -crf 18 -movflags +faststart"
    return [_ffmpeg(), *options.split(), f"file:{os.fspath(path)}"]
