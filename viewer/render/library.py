"""All the rooms of a scene, whatever their format, in one set of textures."""

from collections.abc import Sequence
from dataclasses import dataclass

import moderngl
import numpy as np

from viewer.render import textures
from viewer.render.cache import Cache
from viewer.render.furniture import upload_furniture
from viewer.rooms.load import bundled_rooms, load_rooms
from viewer.rooms.room import LIGHT_RANGE, MAX_CARDS, WALL_LIGHT_SIZE, Furniture, Room
from viewer.scene.schema import Material, RoomSource

PICTURE_BUDGET = 48 * 2**20  # texels of wall pictures: about half a gigabyte on the GPU

Sources = tuple[RoomSource, ...]
"""What one material's rooms are read from. Empty means the bundled rooms."""

_BUNDLED = {"empty_flat": 1, "bedroom_child": 2}  # how common, against 3 for the others

_LIGHT_FROM_BYTE = (LIGHT_RANGE * (np.arange(256) / 255) ** 3).astype(np.float16)

ROOM_TYPE = np.dtype(
    [
        ("layers", "f4", 3),  # first picture, first picture with lamps on, first light
        ("furnished", "f4"),
        ("aspect", "f4"),
        ("depth_in_widths", "f4"),
        ("depth", "f4", 2),
        ("cards", "i4", 2),
        ("curtains", "i4", 2),
        ("card_depths", "f4", MAX_CARDS),
        ("furniture", "i4", 4),
    ]
)


@dataclass(frozen=True, eq=False)
class Library:
    uniforms: dict[str, object]
    defines: tuple[str, ...]
    rooms: list[Room]
    types: np.ndarray  # of ROOM_TYPE, one for each room
    furniture: list[Furniture]  # of the rooms that have any
    indices: dict[Sources, list[int]]

    def choices(self, material: Material, use: str) -> list[int]:
        """The rooms that suit a use or, failing that, the nearest thing."""
        own = self.indices[sources_of(material)]
        wishes: list[set[str | None]] = [{use}] if use == "shop" else []
        for wanted in (*wishes, {use, None}, {"home", "office", None}):
            if suitable := [index for index in own if self.rooms[index].use in wanted]:
                return suitable
        return own


def sources_of(material: Material) -> Sources:
    walls = {key: getattr(material, key) for key in ("floor", "ceiling", "side_wall", "back_wall")}
    return material.rooms + ((RoomSource(**walls),) if any(walls.values()) else ())


def load_library(ctx: moderngl.Context, materials: Sequence[Material], cache: Cache) -> Library:
    lists = tuple(dict.fromkeys(map(sources_of, materials)))

    def rooms_of(source: RoomSource | None) -> list[Room]:
        return cache.get(
            ("rooms", source), lambda: load_rooms(source) if source else bundled_rooms()
        )

    def build() -> Library:
        rooms: list[Room] = []
        spans: dict[RoomSource | None, range] = {}
        for source in dict.fromkeys(source for each in lists for source in each or (None,)):
            loaded = rooms_of(source)
            spans[source] = range(len(rooms), len(rooms) + len(loaded))
            rooms += loaded
        indices = {each: [i for source in each for i in spans[source]] for each in lists}
        if () in indices:  # a room is as common as it is listed
            indices[()] = [i for i in spans[None] for _ in range(_BUNDLED.get(rooms[i].name, 3))]
        return _upload(ctx, rooms, indices)

    return cache.get(("library", lists), build)


def _upload(ctx: moderngl.Context, rooms: list[Room], indices: dict[Sources, list[int]]) -> Library:
    pictures: list[np.ndarray] = []
    lights = list(_plain_lights())
    shared_curtains: dict[int, int] = {}

    def add(layers: Sequence[np.ndarray] | np.ndarray, to: list[np.ndarray] = pictures) -> int:
        to.extend(layers)
        return len(to) - len(layers)

    types = np.zeros(len(rooms), ROOM_TYPE)
    for record, room in zip(types, rooms, strict=True):
        walls = add(room.walls)
        record["layers"] = walls, walls if room.lit_walls is None else add(room.lit_walls), 0
        record["aspect"], record["depth_in_widths"] = room.aspect or 0, room.depth_in_widths or 0
        record["cards"] = add([card.picture for card in room.cards]), len(room.cards)
        record["card_depths"][: len(room.cards)] = [card.depth for card in room.cards]
        if room.curtains is not None:
            if id(room.curtains) not in shared_curtains:
                shared_curtains[id(room.curtains)] = add(room.curtains)
            record["curtains"] = shared_curtains[id(room.curtains)], len(room.curtains)
        if room.furniture:
            baked = room.furniture.wall_light.reshape(-1, WALL_LIGHT_SIZE, WALL_LIGHT_SIZE, 3)
            record["layers"][2] = add(_LIGHT_FROM_BYTE[baked[..., [0, 1, 2, 2]]], to=lights)
            record["aspect"], record["depth_in_widths"] = 0, 0
            record["depth"] = room.furniture.size[1]

    side = min(max(map(len, pictures)), int((PICTURE_BUDGET / len(pictures)) ** 0.5))
    uniforms: dict[str, object] = {
        "pictures": textures.layers(ctx, pictures, (side, side)),
        "wall_lights": textures.layers(ctx, lights, (WALL_LIGHT_SIZE, WALL_LIGHT_SIZE)),
    }
    defines = ["CARDS"] if any(room.cards or room.curtains is not None for room in rooms) else []

    types["furnished"] = -1
    pieces = {i: r.furniture for i, r in enumerate(rooms) if r.furniture and len(r.furniture.uv)}
    if pieces:
        furniture, places = upload_furniture(ctx, list(pieces.values()))
        types["furnished"][list(pieces)] = np.arange(len(pieces))
        types["furniture"][list(pieces), :3] = places
        uniforms |= furniture
        defines.append("FURNITURE")
    return Library(uniforms, tuple(defines), rooms, types, list(pieces.values()), indices)


def _plain_lights() -> np.ndarray:
    """Daylight and lamp light for rooms that are only pictures, which have shading of their own."""
    across, down = np.meshgrid(*[(np.arange(WALL_LIGHT_SIZE) + 0.5) / WALL_LIGHT_SIZE] * 2)
    depth = np.stack([np.ones_like(across), across, 1 - across, 1 - down, down])
    centred = 1 - ((across - 0.5) ** 2 + (down - 0.5) ** 2)
    lights = np.concatenate([0.46 - 0.2 * depth**0.7, np.broadcast_to(1.2 * centred, depth.shape)])
    return np.repeat(lights[..., None], 4, axis=-1).astype(np.float16)
