"""All the rooms of a scene, whatever their format, as one set of records and array textures."""

import bisect
import functools
import math
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from viewer import files
from viewer.cache import Cache
from viewer.images import LINEAR_FROM_BYTE
from viewer.rooms.bundled import CATALOGUE
from viewer.rooms.cells import UNSHARED, Allowance
from viewer.rooms.load import AnyRoom, load_rooms
from viewer.rooms.room import ATLAS_SIZE, FIELD_SIZE, LIGHT_FROM_BYTE, WALL_LIGHT_SIZE, Room
from viewer.rooms.roomfile import PackedRoom
from viewer.scene.schema import Material, RoomSource
from viewer.texels import Layers, LayerSet, Table
from viewer.world.far_rooms import mean_colors
from viewer.world.furniture import furniture_table
from viewer.world.records import FAR_ROOM_SIDE, FIELD_MIPMAPS, ROOM_TYPE, TYPICAL_ROOM

PICTURE_BUDGET = 48 * 2**20  # texels of wall pictures: about half a gigabyte on the GPU
MOST_LAYERS = 2048  # of an array texture, on desktop GPUs and in Mesa
_SIDE_STEP = 128  # so that one more room seldom means reading all the others again
_ROOMS_AHEAD = 2  # decoded by threads while the last one is uploaded

Sources = tuple[RoomSource, ...]
"""What one material's rooms are read from. Empty means the bundled rooms."""

_Step = dict[str, Sequence[np.ndarray] | np.ndarray]


@dataclass(frozen=True, eq=False)
class Library:
    rooms: list[AnyRoom]
    types: np.ndarray  # of ROOM_TYPE, one for each room
    indices: dict[RoomSource, range]
    pieces: list[PackedRoom]  # the rooms that have furniture
    furniture: Table
    pictures: LayerSet

    @property
    def features(self) -> tuple[str, ...]:
        """As in shaders/interior/features.glsl."""
        cards = self.types["cards"][:, 1].any() or self.types["curtains"][:, 1].any()
        screens = any(piece.screens.any() for piece in self.pieces)
        has = {"CARDS": cards, "FURNITURE": self.pieces, "SCREENS": screens}
        return tuple(name for name, present in has.items() if present)

    @functools.cached_property
    def bundled(self) -> dict[str, int]:
        """The bundled rooms that were loaded as they come, by name."""
        plain = (each for each in self.indices if each.bundled and not (each.use or each.curtains))
        return {str(source.bundled): self.indices[source][0] for source in plain}

    def rooms_of(self, source: RoomSource) -> range:
        return self.indices[_plain(source)]

    def blank_pictures(self) -> LayerSet:
        arrays = {
            name: replace(each, size=(1, 1), count=1, mipmaps=0)
            for name, each in self.pictures.arrays.items()
        }
        far = arrays["far_rooms"] = self.pictures.arrays["far_rooms"]
        greys = np.broadcast_to(
            np.resize(TYPICAL_ROOM, far.count)[:, None, None, None], (far.count, *far.size, 4)
        )
        return LayerSet(arrays, lambda: iter([{"far_rooms": greys}]))


def sources_of(material: Material) -> Sources:
    walls = {key: getattr(material, key) for key in ("floor", "ceiling", "side_wall", "back_wall")}
    return material.rooms + ((RoomSource(**walls),) if any(walls.values()) else ())


def load_library(lists: Sequence[Sources], version: int, cache: Cache) -> Library:
    """Where a list is empty, version 2 loads every bundled room, so that a rule can name any of
    them with no new upload."""
    known = files.bundled_room_files()
    dealt = [name for name, entry in CATALOGUE.items() if version > 1 or entry.since == 1]
    default = [RoomSource(bundled=name) for name in dealt if name in known and () in lists]
    listed = [*default, *(source for each in lists for source in each)]
    sources = tuple(dict.fromkeys(map(_plain, listed)))

    def build() -> Library:
        rooms: list[AnyRoom] = []
        indices, allowed = {}, allowance(sources)
        for source in sources:
            own = UNSHARED if _is_baked(source) and not source.curtains else allowed
            loaded = cache.get(("rooms", source, own), functools.partial(load_rooms, source, own))
            indices[source] = range(len(rooms), len(rooms) + len(loaded))
            rooms += loaded
        return library_of(rooms, indices)

    return cache.get(("library", sources), build)


def allowance(sources: Sources) -> Allowance:
    """So that the pictures fit one array texture, and none is kept much larger than it is there."""

    def layers(cells: int) -> int:
        return sum(_layers_for(source, cells) for source in sources)

    counts = range(1, UNSHARED.cells + 1)
    cells = max(bisect.bisect_right(counts, MOST_LAYERS, key=layers), 1)
    if layers(cells) == layers(UNSHARED.cells):  # so it stays the same as rooms come and go
        cells = UNSHARED.cells
    unpacked = sum(_layers_for(source, cells) for source in sources if not _is_baked(source))
    side = math.sqrt(PICTURE_BUDGET / max(unpacked, 1))
    return Allowance(cells, min(_SIDE_STEP * math.ceil(side / _SIDE_STEP), UNSHARED.side))


def _layers_for(source: RoomSource, cells: int) -> int:
    """The most that it can take, which is known before any picture is read."""
    is_atlas = source.format in (None, "projected")
    rooms = min(math.prod(source.grid or (1, 1)), cells) if is_atlas else 1
    curtains = min(math.prod(source.curtains_grid or source.grid or (1, 1)), cells)
    cards = 0 if is_atlas else len(source.card_depths)
    return rooms * (10 if source.lit else 5) + cards + (curtains if source.curtains else 0)


def _is_baked(source: RoomSource) -> bool:
    return bool(source.bundled or (source.file and source.file.suffix.lower() == ".room"))


def _plain(source: RoomSource) -> RoomSource:
    """Without the keys that change nothing in its pictures."""
    return source.model_copy(update={"bays": None}) if source.bays else source


def library_of(rooms: list[AnyRoom], indices: dict[RoomSource, range]) -> Library:
    types = np.zeros(len(rooms), ROOM_TYPE)
    types["far_layer"] = 2 * np.arange(len(rooms))
    pictures, lights, longest = 0, len(plain_lights()), 1
    for record, room in zip(types, rooms, strict=True):
        record["walls_layer"] = record["lit_walls_layer"] = pictures
        if isinstance(room, PackedRoom):
            record["light_layer"], record["depth"] = lights, room.size[1]
            pictures, lights, longest = pictures + 5, lights + 10, max(longest, room.wall_size)
            continue
        own = _own_pictures(room)
        record["aspect"], record["depth_in_widths"] = room.aspect or 0, room.depth_in_widths or 0
        record["lit_walls_layer"] += 5 * (room.lit_walls is not None)
        pictures, longest = pictures + len(own), max(longest, *map(len, own))
        record["cards"] = pictures - len(room.cards), len(room.cards)
        record["card_depths"][: len(room.cards)] = [card.depth for card in room.cards]

    # The rooms of an atlas share their curtains, which come after all other pictures.
    curtains = {id(room.curtains): room.curtains for room in rooms if room.curtains is not None}
    for shared in curtains.values():
        types["curtains"][[room.curtains is shared for room in rooms]] = pictures, len(shared)
        pictures, longest = pictures + len(shared), max(longest, shared.shape[1])

    furnished = [isinstance(room, PackedRoom) and len(room.triangles) > 0 for room in rooms]
    pieces = [room for room in rooms if isinstance(room, PackedRoom) and len(room.triangles)]
    table, places = furniture_table(pieces)
    types["furnished"], types["piece"][furnished] = furnished, np.arange(len(pieces))
    for name, values in places.items():
        types[name][furnished] = values

    side = min(longest, int((PICTURE_BUDGET / pictures) ** 0.5))
    in_bytes = not curtains and all(isinstance(room, PackedRoom) for room in rooms)
    arrays = {
        "pictures": Layers((side, side), pictures, "srgb" if in_bytes else "light"),
        "wall_lights": Layers((WALL_LIGHT_SIZE,) * 2, lights, "light"),
        "furniture_atlas": Layers((ATLAS_SIZE,) * 2, 3 * len(pieces), "bytes", mipmaps=0),
        "light_field": Layers(FIELD_SIZE, 6 * len(pieces), "bytes", mipmaps=FIELD_MIPMAPS),
        "far_rooms": Layers((FAR_ROOM_SIDE,) * 2, 2 * len(rooms), "light", mipmaps=0),
    }

    def read() -> Iterator[_Step]:
        yield {"wall_lights": plain_lights()}
        yield from _decoded(rooms, in_bytes)
        for shared in curtains.values():
            yield {"pictures": shared}

    return Library(rooms, types, indices, pieces, table, LayerSet(arrays, read))


def _decoded(rooms: Sequence[AnyRoom], in_bytes: bool) -> Iterator[_Step]:
    with ThreadPoolExecutor(_ROOMS_AHEAD) as pool:  # decoding pictures frees the interpreter
        waiting: deque[Future[_Step]] = deque()
        for room in rooms:
            waiting.append(pool.submit(_layers, room, in_bytes))
            if len(waiting) > _ROOMS_AHEAD:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _own_pictures(room: Room) -> list[np.ndarray]:
    lit = () if room.lit_walls is None else room.lit_walls
    return [*room.walls, *lit, *(card.picture for card in room.cards)]


def _layers(room: AnyRoom, in_bytes: bool) -> _Step:
    if isinstance(room, Room):
        lit = room.walls if room.lit_walls is None else room.lit_walls
        far = mean_colors((room.walls, lit), plain_lights(), cards=room.cards)
        return {"pictures": _own_pictures(room), "far_rooms": far}
    baked = room.unpack()
    lights = LIGHT_FROM_BYTE[baked.wall_light].reshape(-1, WALL_LIGHT_SIZE, WALL_LIGHT_SIZE, 4)
    step: _Step = {
        "pictures": baked.walls if in_bytes else LINEAR_FROM_BYTE[baked.walls],
        "wall_lights": lights,
        "far_rooms": mean_colors((baked.walls, baked.walls), lights, field=baked.light_field[0]),
    }
    if len(room.triangles):
        step["furniture_atlas"] = baked.atlas
        step["light_field"] = baked.light_field.reshape(-1, *FIELD_SIZE[::-1], 4)
    return step


@functools.cache
def plain_lights() -> np.ndarray:
    """Daylight and lamp light for rooms that are only pictures, which have shading of their own."""
    across, down = np.meshgrid(*[(np.arange(WALL_LIGHT_SIZE) + 0.5) / WALL_LIGHT_SIZE] * 2)
    depth = np.stack([np.ones_like(across), across, 1 - across, 1 - down, down])
    centred = 1 - ((across - 0.5) ** 2 + (down - 0.5) ** 2)
    lights = np.concatenate([0.46 - 0.2 * depth**0.7, np.broadcast_to(1.2 * centred, depth.shape)])
    return np.repeat(lights[..., None], 4, axis=-1).astype(np.float16)
