"""From an entry of a material's `rooms` to Rooms, whatever the format."""

import difflib
import logging
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer import files
from viewer.errors import InputError
from viewer.images import read_picture, resized
from viewer.rooms import layout, unfolded
from viewer.rooms.cells import UNSHARED, Allowance, Sheet, size_for, size_limit, spread
from viewer.rooms.panorama import panorama_size, panorama_walls
from viewer.rooms.projected import projected_rooms
from viewer.rooms.room import Room
from viewer.rooms.roomfile import PackedRoom, open_room
from viewer.scene.schema import RoomSource

log = logging.getLogger(__name__)

AnyRoom = Room | PackedRoom

CURTAIN_MEGABYTES = 64
_USUAL_LEVEL = 0.3  # the median of a well exposed room, in linear light


def load_rooms(source: RoomSource, allowed: Allowance = UNSHARED) -> list[AnyRoom]:
    """One room, or all those of an atlas in reading order."""
    rooms: Sequence[AnyRoom]
    if source.bundled:
        rooms = [_furnished_room(source, files.bundled_room_files()[source.bundled])]
    elif source.file and not source.file.exists() and (meant := _bundled_like(source.file)):
        advice = f'for the bundled room, write {{ bundled = "{meant[0]}" }}'
        raise InputError(f"{source.file}: no such file; {advice}")
    elif source.file and source.file.suffix.lower() == ".room":
        rooms = [_furnished_room(source, source.file)]
    elif source.file:
        rooms = _picture_rooms(source, source.file, allowed.cells)
    elif source.files:
        rooms = [_room_of_faces(source, source.files)]
    else:
        rooms = [_room_of_walls(source)]
    curtains = _curtains(source, source.curtains, allowed) if source.curtains else None
    rooms = [_shrunk(room, allowed.side) if isinstance(room, Room) else room for room in rooms]
    return [replace(room, use=source.use or room.use, curtains=curtains) for room in rooms]


def _shrunk(room: Room, side: int) -> Room:
    def each(pictures: np.ndarray) -> np.ndarray:
        if pictures.shape[1] <= side:
            return pictures
        return np.stack([resized(picture, (side, side)) for picture in pictures])

    cards = tuple(replace(card, picture=each(card.picture[None])[0]) for card in room.cards)
    lit = None if room.lit_walls is None else each(room.lit_walls)
    return replace(room, walls=each(room.walls), lit_walls=lit, cards=cards)


def _furnished_room(source: RoomSource, path: Path) -> PackedRoom:
    _refuse(source, path, "a furnished room", "format", "grid", "back_wall_fraction", "lit")
    return open_room(path)


def _picture_rooms(source: RoomSource, path: Path, most: int) -> list[Room]:
    sheets = _open([path, source.lit] if source.lit else [path])
    room_format = layout.format_of(source, sheets[0])
    grid = layout.grid_of(source, sheets[0], room_format)
    sheets = [replace(sheet, grid=grid) for sheet in sheets]
    sheet, lit = sheets[0], sheets[1] if source.lit else None
    if lit and not math.isclose(lit.aspect, sheet.aspect, rel_tol=0.02):
        raise InputError(
            f"{lit.name}: not the same shape as {path.name}; lit must be the same picture with "
            "the lamps on"
        )
    if room_format == "projected":
        return projected_rooms(path.stem, sheet, lit, source.back_wall_fraction, most)
    _refuse(source, path, f"a {room_format}", "back_wall_fraction")
    if room_format == "panorama":
        size = panorama_size(sheets)
        walls = [panorama_walls(each, size) for each in sheets]
    else:
        size = unfolded.flat_size(sheets)
        walls = [unfolded.flat_walls(unfolded.wall_cells(each), size) for each in sheets]
    room = Room(path.stem, walls[0], lit_walls=walls[1] if lit else None, aspect=1.0)
    if room_format == "windowbox":
        cards = unfolded.cards(sheet, source.card_depths, size)
        room = replace(room, aspect=sheet.aspect, cards=cards)
    return [room]


def _room_of_faces(source: RoomSource, paths: Sequence[Path]) -> Room:
    keys = ["grid", "back_wall_fraction", "lit"] + ["format"] * (source.format != "cubemap")
    _refuse(source, paths[0], "six cubemap faces", *keys)
    files.readable(paths[5], limit=2**63)  # -Z is the window, but a wrong name is still a mistake
    return _room_of_pictures([paths[face] for face in unfolded.FACE_OF_WALL])


def _room_of_walls(source: RoomSource) -> Room:
    paths = [
        getattr(source, key) or files.bundled("textures") / f"{key}.png"
        for key in ("back_wall", "side_wall", "side_wall", "floor", "ceiling")
    ]
    given = source.back_wall or source.side_wall or source.floor or source.ceiling
    _refuse(source, given, "wall pictures", "format", "grid", "back_wall_fraction", "lit")
    return _room_of_pictures(paths)


def _room_of_pictures(paths: list[Path]) -> Room:
    """From one file for each of WALLS."""
    sheets = _open(paths)
    walls = unfolded.flat_walls([(sheet, (0, 0)) for sheet in sheets], unfolded.flat_size(sheets))
    return Room(paths[0].stem, walls, aspect=sheets[0].aspect)


def _curtains(source: RoomSource, path: Path, allowed: Allowance) -> np.ndarray:
    sheet = replace(_open([path])[0], grid=source.curtains_grid or source.grid or (1, 1))
    places = spread(sheet.places(), allowed.cells, sheet.name)
    size = size_for(
        max(sheet.cell_size), min(size_limit(len(places), CURTAIN_MEGABYTES), allowed.side)
    )
    curtains = np.stack([sheet.square(place, size, coverage=True) for place in places])
    if curtains[..., 3].min() > 0.99:
        log.warning("%s: these curtains hide the whole window; save them with alpha", path)
    return curtains


def _open(paths: Sequence[Path]) -> list[Sheet]:
    """Pictures that belong together. If most of one is brighter than white, all are dimmed."""
    opened = {path: Sheet(str(path), read_picture(path)) for path in dict.fromkeys(paths)}
    level = max(_median_level(sheet) for sheet in opened.values())
    if level <= 1:
        return [opened[path] for path in paths]
    log.info(
        "%s: far too bright, so dimmed by %.1f stops", paths[0], math.log2(level / _USUAL_LEVEL)
    )
    return [replace(opened[path], gain=_USUAL_LEVEL / level) for path in paths]


def _median_level(sheet: Sheet) -> float:
    if not sheet.picture.hdr:
        return 0
    levels = sheet.glimpse((0, 0))[..., :3].mean(axis=-1)
    used = levels[levels > 0]  # half of a cross is black
    return float(np.median(used)) if used.size else 0


def _refuse(source: RoomSource, path: Path | None, kind: str, *keys: str) -> None:
    for key in keys:
        if getattr(source, key) is not None:
            raise InputError(f'{path}: "{key}" does not apply to {kind}; remove it')


def _bundled_like(file: Path) -> list[str]:
    """The bundled room, if any, whose name was written where a file's goes."""
    names = [] if file.suffix else list(files.bundled_room_files())
    return difflib.get_close_matches(file.name.lower(), names, n=1)
