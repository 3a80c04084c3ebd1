"""Small scenes, and what their World puts behind each window."""

import json
from collections import namedtuple

import numpy as np
from PIL import Image

from viewer.cache import Cache
from viewer.scene.schema import Scene
from viewer.world import occupants
from viewer.world.tables import plan_axes
from viewer.world.world import build_world

Window = namedtuple(
    "Window", "number room use style lamp lamp_color blind sign door start width depth open"
)
SIDES = {(0, -1): "south", (1, 0): "east", (0, 1): "north", (-1, 0): "west"}


class _RoomsKept(Cache):
    """Reading the rooms is most of a small scene's cost. All else is built afresh."""

    def get(self, key, build):
        return super().get(key, build) if key[0] in ("rooms", "library") else build()


_CACHE = _RoomsKept()


def pictures(folder, *names, **keys):
    """A room of one grey picture for each name."""
    for name in names:
        Image.new("RGB", (4, 4), "grey").save(folder / f"{name}.png")
    return [{"back_wall": folder / f"{name}.png", **keys} for name in names]


def box(columns=5, rows=3, storeys=6, **keys):
    """Standing on the origin, with rooms 4 m wide and 3 m high."""
    size = [4 * columns, 4 * rows, 3 * storeys]
    return {"box": size, "position": [each / 2 for each in size], **keys}


SQUARE = np.array([(0, 0), (12, 0), (12, 12), (0, 12), (0, 0)])


def town(folder, properties):
    """12 m squares, 20 m apart along X, each with its properties."""
    features = [
        {
            "id": f"way/{100 + index}",
            "properties": {"height": 9, **own},
            "geometry": {
                "type": "Polygon",
                "coordinates": [np.add(SQUARE, (20 * index + 1000, 1000)).tolist()],
            },
        }
        for index, own in enumerate(properties)
    ]
    (folder / "town.geojson").write_text(json.dumps({"features": features}))
    return {"file": folder / "town.geojson"}


def fitted_of(building, rooms, rules=(), version=2, materials=None, **material):
    document = {
        "version": version,
        "building": building,
        "material": {"default": {"facade": "brick", "shops": False, "rooms": rooms, **material}},
        "rule": list(rules),
    }
    document["material"] |= materials or {}
    return build_world(Scene.model_validate(document), _CACHE).fitted


def windows(fitted):
    """By building, side, column and storey. A blank bay is left out."""
    found = occupants.occupants(fitted)
    faces, listed = fitted.faces[found.face], {}
    styles = occupants.style_of(fitted, found.face, found.direction)
    plan = np.pad(found.cell["start"] - faces["plan_origin"], [(0, 0), (0, 1)])
    starts = (plan_axes(faces) @ plan[..., None])[..., 0] + faces["origin"] + fitted.origin
    for index, (face, cell, own) in enumerate(zip(faces, found.cell, found.direction, strict=True)):
        side, storey = SIDES[tuple(face["normal"][:2].round())], int(found.storey[index])
        building = int(fitted.site.building_of_face[found.face[index]])
        listed[building, side, int(found.column[index]), storey] = Window(
            number=int(face["first_room"] + cell["room"] + storey),
            room=fitted.library.rooms[occupants.room_of_type(fitted)[found.type[index]]].name,
            style=int(styles[index]),
            sign=(None, *fitted.signs)[own["sign"]],
            lamp_color=tuple(own["lamp_color"].tolist()),
            start=tuple(starts[index, :2].round(3).tolist()),
            **{key: int(own[key]) for key in ("use", "lamp", "blind", "door")},
            **{key: round(float(cell[key]), 3) for key in ("width", "depth", "open")},
        )
    return listed


def changed(before, after):
    return {place for place in before if before[place] != after.get(place)}
