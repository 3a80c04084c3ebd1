"""The `.room` file: a zip of a JSON header, raw arrays and pictures. See docs/room-file.md."""

import contextlib
import io
import json
import math
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from PIL import Image
from pydantic import BaseModel, Field, ValidationError

from viewer import files
from viewer.errors import InputError
from viewer.images import LINEAR_FROM_BYTE, srgb_from_linear
from viewer.rooms.room import (
    ATLAS_SIZE,
    FIELD_SIZE,
    WALL_LIGHT_SIZE,
    Furniture,
    Room,
    Tree,
)
from viewer.scene.schema import Use

VERSION = 1
FILE_LIMIT = 3_000_000
MAX_TRIANGLES = 16_384
MAX_TREE_DEPTH = 24  # branches above a leaf

_UNPACKED_LIMIT = 16 * files.MEGABYTE
_FIELD_SHAPE = FIELD_SIZE[::-1]
_HALF_FROM_BYTE = LINEAR_FROM_BYTE.astype(np.float16)
_SLACK = 1e-4  # of room space: far more than float32 rounds by, far less than shows

# JPEG qualities of (the walls and the light field, everything else), tried in turn until the file
# fits. None is lossless, which keeps neighbouring patches of the atlas apart.
_QUALITIES = ((92, None), (90, 95), (80, 85), (50, 50), (10, 10))

_Metres = Annotated[float, Field(ge=1e-3, le=1e4)]


class _Header(BaseModel):
    format: Literal["interior-mapping room"]
    version: Literal[1]
    size: tuple[_Metres, _Metres, _Metres]
    use: Use | None = None
    wall_size: Annotated[int, Field(ge=1, le=1024)]
    triangles: Annotated[int, Field(ge=0, le=MAX_TRIANGLES)]
    nodes: Annotated[int, Field(ge=0, le=2 * MAX_TRIANGLES)]


def write_room(path: Path, room: Room) -> None:
    """Store a baked room. The same room always gives the same bytes."""
    if room.furniture is None:
        raise ValueError("only a baked room can be stored")
    for qualities in _QUALITIES:
        data = _zipped(_members(room, room.furniture, *qualities))
        if len(data) <= FILE_LIMIT:
            files.write_bytes(path, data)
            return
    raise InputError(f"{path}: this room does not fit in 3 MB; bake a simpler model")


@dataclass(frozen=True)
class BakedPictures:
    """As in room.Furniture, but all RGBA bytes, which is how a GPU keeps them."""

    walls: np.ndarray  # sRGB
    wall_light: np.ndarray
    atlas: np.ndarray
    light_field: np.ndarray


@dataclass(frozen=True, eq=False)
class PackedRoom:
    """A `.room` whose pictures are still compressed: unpacked, they are fifteen times the size.

    The fields that room.Furniture has too are the same.
    """

    path: Path
    data: bytes
    use: str | None
    size: tuple[float, float, float]
    wall_size: int
    triangles: np.ndarray
    hung_on: np.ndarray
    uv: np.ndarray
    tree: Tree
    screens: np.ndarray  # all 0 if the file has none
    curtains: np.ndarray | None = None  # as in Room

    @property
    def name(self) -> str:
        return self.path.stem

    def unpack(self) -> BakedPictures:
        with _opened(self.path, self.data) as archive:
            coverage = _picture(archive, "field_coverage", (3, 1, *_FIELD_SHAPE), "L")
            field = _picture(archive, "field", (3, 2, *_FIELD_SHAPE), "RGBA")
            return BakedPictures(
                walls=_picture(archive, "walls", (5, self.wall_size, self.wall_size), "RGBA"),
                wall_light=_picture(archive, "wall_light", (2, 5, *[WALL_LIGHT_SIZE] * 2), "RGBA"),
                atlas=_picture(archive, "atlas", (3, ATLAS_SIZE, ATLAS_SIZE), "RGBA"),
                # This sets alpha, and cuts JPEG's ringing where nothing is.
                light_field=np.minimum(field, coverage.repeat(4, axis=-1)),
            )


def open_room(path: Path) -> PackedRoom:
    """Read a `.room`, and check all but its pictures."""
    data = files.read_bytes(path, limit=_UNPACKED_LIMIT)
    with _opened(path, data) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED_LIMIT:
            raise ValueError("it unpacks to more than 16 MB")
        header = _header(path, _member(archive, "room.json"))
        triangles = _swap_y_and_z(_array(archive, "triangles", "<f4", header.triangles, 3, 3))
        hung_on = _array(archive, "hung_on", "u1", header.triangles)
        if not np.isin(hung_on, (0, 2, 4, 8)).all():
            raise ValueError("hung_on.bin names a wall that does not exist")
        tree = Tree(
            bounds=_swap_y_and_z(_array(archive, "tree_bounds", "<f4", header.nodes, 2, 3)),
            first=_array(archive, "tree_first", "<i4", header.nodes),
            count=_array(archive, "tree_count", "<i4", header.nodes),
        )
        _check_tree(tree, triangles)
        uv = _array(archive, "uv", "<f4", header.triangles, 3, 2)
        screens = np.zeros_like(hung_on)
        if "screens.bin" in archive.namelist():
            screens = _array(archive, "screens", "u1", header.triangles)
    return PackedRoom(
        path, data, header.use, header.size, header.wall_size, triangles, hung_on, uv, tree, screens
    )


def read_room(path: Path) -> Room:
    """Read and check all of a `.room`. The room takes the file's name."""
    packed = open_room(path)
    pictures, (width, depth, height) = packed.unpack(), packed.size
    furniture = Furniture(
        size=packed.size,
        wall_light=pictures.wall_light[..., :3],
        triangles=packed.triangles,
        hung_on=packed.hung_on,
        uv=packed.uv,
        atlas=pictures.atlas[..., :3],
        tree=packed.tree,
        light_field=pictures.light_field,
        screens=packed.screens,
    )
    return Room(
        name=packed.name,
        walls=_HALF_FROM_BYTE.take(pictures.walls),
        aspect=width / height,
        depth_in_widths=depth / width,
        use=packed.use,
        furniture=furniture,
    )


@contextlib.contextmanager
def _opened(path: Path, data: bytes) -> Iterator[zipfile.ZipFile]:
    """In the block, a ValueError says what is damaged."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise InputError(f"{path}: damaged, or not a .room file; bake it again") from error
    except ValueError as error:
        raise InputError(f"{path}: damaged ({error}); bake it again") from error


def _swap_y_and_z(points: np.ndarray) -> np.ndarray:
    """From room space's (x, inward, up) to the file's (x, up, inward), or back."""
    return points.take([0, 2, 1], axis=-1)


def _members(room: Room, furniture: Furniture, coarse: int, fine: int | None) -> dict[str, bytes]:
    header = {
        "format": "interior-mapping room",
        "version": VERSION,
        "size": [float(side) for side in furniture.size],
        "use": room.use,
        "wall_size": room.walls.shape[1],
        "triangles": len(furniture.triangles),
        "nodes": len(furniture.tree.first),
    }
    walls = np.rint(255 * srgb_from_linear(room.walls[..., :3].astype(np.float32)))
    screens = np.zeros(0) if furniture.screens is None else furniture.screens
    return {
        "room.json": json.dumps(header, indent=2).encode(),
        "triangles.bin": _swap_y_and_z(furniture.triangles).astype("<f4").tobytes(),
        "uv.bin": furniture.uv.astype("<f4").tobytes(),
        "hung_on.bin": furniture.hung_on.astype("u1").tobytes(),
        **({"screens.bin": screens.astype("u1").tobytes()} if screens.any() else {}),
        "tree_bounds.bin": _swap_y_and_z(furniture.tree.bounds).astype("<f4").tobytes(),
        "tree_first.bin": furniture.tree.first.astype("<i4").tobytes(),
        "tree_count.bin": furniture.tree.count.astype("<i4").tobytes(),
        **_encoded("walls", walls.astype(np.uint8), coarse),
        **_encoded("wall_light", furniture.wall_light, fine),
        **_encoded("atlas", furniture.atlas, fine),
        **_encoded("field", furniture.light_field[..., :3], coarse),
        **_encoded("field_coverage", furniture.light_field[:, 0, ..., 3:].repeat(3, -1), None),
    }


def _encoded(name: str, pictures: np.ndarray, quality: int | None) -> dict[str, bytes]:
    """A stack of RGB pictures as one tall one."""
    image = Image.fromarray(pictures.reshape(-1, *pictures.shape[-2:]))
    stream = io.BytesIO()
    if quality is None:
        image.save(stream, "WEBP", lossless=True, method=2, quality=50)
        return {f"{name}.webp": stream.getvalue()}
    image.save(stream, "JPEG", quality=quality, subsampling=0)
    return {f"{name}.jpg": stream.getvalue()}


def _zipped(members: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in members.items():
            entry = zipfile.ZipInfo(name)  # dated 1980, not now
            entry.create_system = 3  # or Windows would write other bytes
            entry.external_attr = 0o644 << 16
            method = zipfile.ZIP_STORED if name.endswith(".webp") else zipfile.ZIP_DEFLATED
            archive.writestr(entry, data, method)
    return stream.getvalue()


def _member(archive: zipfile.ZipFile, *names: str) -> bytes:
    """The first of `names` that is there."""
    for name in names:
        if name in archive.namelist():
            entry = archive.getinfo(name)
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError(f"{name} is neither stored nor deflated")
            with archive.open(entry) as stream:
                return stream.read(entry.file_size)
    raise ValueError(f"{names[0]} is missing")


def _header(path: Path, text: bytes) -> _Header:
    try:
        return _Header.model_validate_json(text)
    except ValidationError as error:
        faults: dict[str, Any] = {".".join(map(str, e["loc"])): e for e in error.errors()}
    version = faults.get("version", {}).get("input")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"{path}: a version {version} room, newer than the version {VERSION} that this "
            "program reads; update interior-mapping"
        )
    key, fault = next(iter(faults.items()))
    raise ValueError(f"room.json {key}: {fault['msg']}")


def _array(archive: zipfile.ZipFile, name: str, kind: str, *shape: int) -> np.ndarray:
    data = _member(archive, f"{name}.bin")
    if len(data) != math.prod(shape) * np.dtype(kind).itemsize:
        raise ValueError(f"{name}.bin has the wrong length")
    values = np.frombuffer(data, kind).reshape(shape)
    if kind == "<f4" and not (abs(values - 0.5) <= 0.5 + _SLACK).all():  # NaN fails too
        raise ValueError(f"{name}.bin has numbers that are not between 0 and 1")
    return values


def _picture(archive: zipfile.ZipFile, name: str, shape: tuple[int, ...], mode: str) -> np.ndarray:
    data = _member(archive, f"{name}.webp", f"{name}.jpg")
    try:
        with Image.open(io.BytesIO(data), formats=("WEBP", "JPEG")) as image:
            if image.size != (shape[-1], math.prod(shape[:-1])) or image.mode != "RGB":
                raise ValueError(f"the picture {name} has the wrong size or channels")
            return np.asarray(image.convert(mode)).reshape(*shape, -1)
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError(f"the picture {name} cannot be read") from error


def _check_tree(tree: Tree, triangles: np.ndarray) -> None:
    """A shader that walks the tree must end, stay in its arrays and meet every triangle."""
    nodes = len(tree.first)
    if nodes == 0 and len(triangles) == 0:
        return
    first, count = tree.first.astype(np.int64), tree.count
    if not np.isin(count, (0, 1, 2)).all():
        raise ValueError("a leaf of the tree has neither 1 nor 2 triangles")
    branches, leaves, pairs = (np.flatnonzero(test) for test in (count == 0, count > 0, count == 2))
    children = np.concatenate([first[branches], first[branches] + 1])
    parents = np.tile(branches, 2)
    if not np.array_equal(np.sort(children), np.arange(1, nodes)) or (children <= parents).any():
        raise ValueError("the tree's nodes do not form a tree")
    held = np.concatenate([first[leaves], first[pairs] + 1])
    if not np.array_equal(np.sort(held), np.arange(len(triangles))):
        raise ValueError("the tree does not hold each triangle once")
    holders = np.concatenate([leaves, pairs])
    for points, owners in ((tree.bounds[children], parents), (triangles[held], holders)):
        box = tree.bounds[owners]
        if (points < box[:, :1] - _SLACK).any() or (points > box[:, 1:] + _SLACK).any():
            raise ValueError("a box of the tree does not contain what is in it")
    level = np.zeros(1, np.int64)
    for _ in range(MAX_TREE_DEPTH + 1):
        left = first[level[count[level] == 0]]
        level = np.concatenate([left, left + 1])
    if len(level):
        raise ValueError(f"the tree is more than {MAX_TREE_DEPTH} levels deep")
