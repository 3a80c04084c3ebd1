"""GeoPackage, Shapefile and FlatGeobuf to a layer, through pyogrio.

GDAL picks a driver by what a file holds, and some of its drivers follow addresses. So it is given
only plain local paths, to files that start as one of these three formats does.
"""

import contextlib
import re
import shutil
import sqlite3
import tempfile
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import shapely

from viewer import files
from viewer.buildings.read.cropping import crop_region
from viewer.buildings.read.layer import BROKEN, MAX_FEATURES, NOWHERE, TOO_MANY, Layer
from viewer.buildings.read.request import Box
from viewer.buildings.read.schemas import layer_kinds
from viewer.buildings.read.systems import System, transformed
from viewer.buildings.read.tags import flat_properties
from viewer.buildings.report import naming
from viewer.errors import InputError, optional_module

FILE_LIMIT = 4096 * files.MEGABYTE
_STARTS = {
    ".gpkg": ("GeoPackage", re.compile(rb"SQLite format 3\0.{52}GP", re.DOTALL)),
    ".shp": ("Shapefile", re.compile(rb"\0\0\x27\x0a")),
    ".fgb": ("FlatGeobuf", re.compile(rb"fgb.fgb.{4}\0", re.DOTALL)),
}
_DAMAGE = (
    RuntimeError,
    ValueError,
    OSError,
    EOFError,
    zipfile.BadZipFile,
    zlib.error,
    sqlite3.Error,
)
_BESIDE_SHAPES = (".shx", ".dbf", ".prj", ".cpg")
_NEEDED = (*_STARTS, *_BESIDE_SHAPES)
_ORDINARY = re.compile(
    r"""CREATE\s+(TABLE|(UNIQUE\s+)?INDEX|TRIGGER|VIEW)\b"""
    r"""|CREATE VIRTUAL TABLE ("[^"]*"|'[^']*'|\[[^]]*]|\w+)\s+USING\s+(rtree|fts\d)\s*\(""",
    re.IGNORECASE,
)
_NAMES_FILES = re.compile(
    r"(grids\s*=|PROJ4_GRIDS\W+|PARAMETERFILE\[.*?,\W*)(?!\W*null)|\+(init|file)\b"
)
_ARCHIVE_MARKS = re.compile(r"[!?#;]|^/vsi")  # with these, pyogrio takes a path for an address


def read_gis(path: Path, crop: Box | None) -> Layer:
    pyogrio = optional_module("pyogrio", extra="maps", purpose=f"{path}: reading this format")
    files.readable(path, limit=FILE_LIMIT)
    with naming(path), warnings.catch_warnings(action="ignore"):
        try:
            with _datasets(path) as datasets:
                return _read(pyogrio, datasets, crop)
        except UnboundLocalError:  # how pyogrio 0.13 fails on a definition that is not UTF-8
            raise InputError("its coordinate system is damaged; export it again") from None
        except _DAMAGE as error:
            raise InputError(f"cannot be read ({error!s:.200}); export it again") from None


def _read(pyogrio: Any, datasets: list[Path], crop: Box | None) -> Layer:
    sources = [
        pyogrio.read_info(each, layer=index, force_total_bounds=False) | {"file": each}
        for each in map(_checked, datasets)
        for index, (_, shape) in enumerate(pyogrio.list_layers(each))
        if shape is not None
    ]
    if not sources:
        raise InputError("holds no shapes; give a Shapefile, GeoPackage or FlatGeobuf")
    layers = [_layer(pyogrio, source, crop) for source in sources]
    bounds = np.array([source["total_bounds"] or [np.nan] * 4 for source in sources])
    whole = _joined(layers, [source["layer_name"] for source in sources])
    return replace(whole, uncropped=bounds if crop else None)


@contextlib.contextmanager
def _datasets(path: Path) -> Iterator[list[Path]]:
    """The file itself, or copies of what it holds if GDAL cannot be handed its path."""
    group = [path, *_beside(path)] if path.suffix.lower() == ".shp" else [path]
    is_archive = path.suffix.lower() == ".zip"
    if not is_archive and not _ARCHIVE_MARKS.search(str(path.absolute())):
        yield [path.absolute()]
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if is_archive:
            _unpack(path, folder)
        else:
            for each in group:
                shutil.copyfile(each, folder / _plain(each.name))
        yield sorted(each for each in folder.rglob("*") if each.suffix in _STARTS)


def _beside(shapes: Path) -> list[Path]:
    names = [shapes.with_suffix(end) for each in _BESIDE_SHAPES for end in (each, each.upper())]
    for name in names:
        files.depend_on(name)
    return [name for name in names if name.is_file()]


def _unpack(path: Path, folder: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        wanted = [(each, PurePosixPath(each.filename)) for each in archive.infolist()]
        # A Mac adds a hidden twin of each file, with the same suffix.
        wanted = [(e, n) for e, n in wanted if n.suffix.lower() in _NEEDED and n.name[0] != "."]
        if sum(each.file_size for each, _ in wanted) > FILE_LIMIT:
            raise InputError(f"unpacks to more than {FILE_LIMIT // files.MEGABYTE} MB")
        parents: dict[PurePosixPath, int] = {}
        for member, name in wanted:
            target = folder / str(parents.setdefault(name.parent, len(parents))) / _plain(name.name)
            target.parent.mkdir(exist_ok=True)
            with archive.open(member) as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)


def _plain(name: str) -> str:
    return re.sub(r"[^\w.]", "_", name.lower())


def _checked(path: Path) -> Path:
    kind, start = _STARTS[path.suffix.lower()]
    with path.open("rb") as stream:
        if not start.match(stream.read(100)):
            raise InputError(f"not a {kind}, though it is named like one; export it again")
    if kind == "Shapefile" and not any(path.with_suffix(end).is_file() for end in (".shx", ".SHX")):
        raise InputError(f"{path.stem}.shx is missing; keep a Shapefile's parts together")
    if kind == "GeoPackage":
        _check_tables(path)
    return path


def _check_tables(package: Path) -> None:
    """A virtual table can stand for any other file. Only those that are indexes are harmless."""
    address = f"{package.as_uri()}?mode=ro&immutable=1"
    with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
        tables = database.execute("SELECT name, sql FROM sqlite_master").fetchall()
    for name, sql in tables:
        if not _ORDINARY.match(str(sql or "CREATE INDEX")):
            raise InputError(f'its table "{name!s:.80}" is read from elsewhere; export it again')


def _layer(pyogrio: Any, source: dict[str, Any], crop: Box | None) -> Layer:
    crs = _crs(source["crs"])
    box = crop and crop_region(crop, System(crs, bool(crs and crs.is_geographic))).bounds
    if not crop and source["features"] > MAX_FEATURES:
        raise InputError(TOO_MANY)
    meta, numbers, shapes, columns = pyogrio.raw.read(
        source["file"],
        layer=source["layer_name"],
        bbox=box,
        return_fids=True,
        datetime_as_string=True,
    )
    if len(numbers) > MAX_FEATURES:
        raise InputError(TOO_MANY)
    tags: list[dict[str, Any]] = [{"@id": number} for number in numbers.tolist()]
    for key, column in zip(meta["fields"].tolist(), columns, strict=True):
        for each, value in zip(tags, column.tolist(), strict=True):
            if isinstance(value, str | int | float) and value == value:  # a null number is NaN
                each[key] = value
    whole = shapely.from_wkb(shapes, on_invalid="fix")
    geometry, feature = whole, np.arange(len(whole))
    for _ in range(2):  # a collection may hold multi-part shapes
        geometry, part = shapely.get_parts(geometry, return_index=True)
        feature = feature[part]
    sound = ~shapely.is_empty(geometry) & (shapely.get_type_id(geometry) <= 3)
    lost, absent = len(whole) - len(np.unique(feature[sound])), sum(each is None for each in shapes)
    skipped = Counter({"without geometry": absent, BROKEN: lost - absent})
    tags = [flat_properties({"properties": each}) for each in tags]
    return Layer(geometry[sound], feature[sound], tags, crs, skipped)


def _crs(text: str | None) -> Any:
    from pyproj import CRS

    if text and _NAMES_FILES.search(text):
        raise InputError("its coordinate system needs other files; export it with an EPSG code")
    # GeoPackage has two systems that stand for none.
    return CRS(text) if text and "undefined" not in text[:60].lower() else None


def _joined(layers: list[Layer], names: list[str]) -> Layer:
    """In the coordinate system of the first layer of buildings."""
    is_area = [bool((shapely.get_dimensions(each.geometry) == 2).any()) for each in layers]
    kinds = layer_kinds(names, [each.tags for each in layers], is_area)
    scores = [
        (kind in ("building", None)) + area for kind, area in zip(kinds, is_area, strict=True)
    ]
    system = layers[int(np.argmax(scores))].system
    for layer, kind in zip(layers, kinds, strict=True):
        for tags in layer.tags if kind else ():
            tags["@layer"] = kind
    layers = [_in_system(each, system) for each in layers]
    first = np.cumsum([0, *(len(each.tags) for each in layers)])
    return Layer(
        np.concatenate([each.geometry for each in layers]),
        np.concatenate([each.feature + at for each, at in zip(layers, first, strict=False)]),
        [tags for each in layers for tags in each.tags],
        system,
        sum((each.skipped for each in layers), Counter()),
    )


def _in_system(layer: Layer, system: Any) -> Layer:
    if not (layer.system and system) or layer.system == system:
        return layer
    points = shapely.get_coordinates(layer.geometry, include_z=True)
    points[:, :2] = transformed(points[:, :2], layer.system, system).clip(-NOWHERE, NOWHERE)
    return replace(layer, geometry=shapely.set_coordinates(layer.geometry, points))
