"""Shapes to load, and an independent reading of the shells that come back."""

import json
from collections import Counter, namedtuple

import numpy as np
import shapely
import trimesh

from viewer.buildings.load import load_shell
from viewer.buildings.shell import Kind
from viewer.scene.schema import Building

ROOM = (4, 5, 3)
ELL = shapely.Polygon([(0, 0), (28, 0), (28, 12), (12, 12), (12, 20), (0, 20)])

Room = namedtuple("Room", "building number storey start right width depth floor height turn open")


def load(path, room_size=ROOM, version=1, **keys):
    return load_shell(Building(file=str(path), **keys), room_size, version)


def prism(polygon, top, bottom=0.0):
    mesh = trimesh.creation.extrude_polygon(polygon, top - bottom, engine="earcut")
    return mesh.triangles + np.array([0, 0, bottom])


def block(west, south, east, north, top, bottom=0.0):
    return prism(shapely.box(west, south, east, north), top, bottom)


def profile(points, length):
    """A shape in X and Z, drawn out along Y."""
    return prism(shapely.Polygon(points), length)[..., [0, 2, 1]][:, ::-1]


def regular(sides, radius):
    angles = np.arange(sides) * 2 * np.pi / sides
    return shapely.Polygon(radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def turned(points, degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return points @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


def load_triangles(folder, *triangles, **keys):
    points = np.concatenate(triangles).reshape(-1, 3)
    lines = [f"v {x!r} {y!r} {z!r}" for x, y, z in points.tolist()]
    lines += [f"f {i} {i + 1} {i + 2}" for i in range(1, len(points), 3)]
    (folder / "model.obj").write_text("\n".join(lines))
    return load(folder / "model.obj", **{"up": "z", **keys})


def feature(polygon, **properties):
    properties = {key.replace("__", ":"): value for key, value in properties.items()}
    geometry = polygon if isinstance(polygon, dict | None) else shapely.geometry.mapping(polygon)
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def load_features(folder, *features, crs=None, **keys):
    document = {"type": "FeatureCollection", "features": features}
    if crs:
        document["crs"] = {"type": "name", "properties": {"name": crs}}
    (folder / "city.geojson").write_text(json.dumps(document))
    return load(folder / "city.geojson", **keys)


def _room(shell, face, column, storey):
    cell = shell.cells[face["first_cell"] + column + storey * face["storey_stride"]]
    height = face["storey_height"]
    return cell["depth"] > 0 and Room(
        *(int(face["building"]), int(cell["room"]) + storey, storey),
        *(cell["start"], cell["right"], float(cell["width"]), float(cell["depth"])),
        *(face["origin"][2] + storey * height, height, int(cell["turn"]), int(cell["open"])),
    )


def rooms(shell):
    """One entry for each cell and storey that has a room."""
    walls = {int(face["first_cell"]): face for face in shell.faces if face["columns"]}
    found = (
        _room(shell, face, column, storey)
        for face in walls.values()
        for storey in range(face["storeys"])
        for column in range(face["columns"])
    )
    return [room for room in found if room]


def room_behind(shell, point, outward):
    """What the shader finds at a point on the surface: a Room, or None."""
    point = np.asarray(point, float)
    nearest = trimesh.triangles.closest_point(shell.triangles, np.tile(point, (len(shell.face), 1)))
    facing = shell.faces["normal"][shell.face] @ outward > 0.5
    distance = np.where(facing, np.linalg.norm(nearest - point, axis=1), np.inf)
    assert distance.min() < 0.02, "the point is not on the surface"
    face = shell.faces[shell.face[distance.argmin()]]
    column = int((point - face["origin"])[:2] @ face["right"] // face["room_width"])
    storey = int((point[2] - face["origin"][2]) // face["storey_height"])
    inside = 0 <= column < face["columns"] and 0 <= storey < face["storeys"]
    return (inside and _room(shell, face, column, storey)) or None


def floor_plan(room):
    along, inward = room.right * room.width, np.array([-room.right[1], room.right[0]]) * room.depth
    return shapely.Polygon(room.start + np.array([0 * along, along, along + inward, inward]))


def summary(shell, degrees=0, offset=(0, 0, 0)):
    """The rooms in order, with a rotation and an offset undone."""
    rows = []
    for room in rooms(shell):
        place = turned(np.append(room.start, room.floor) - offset, -degrees)
        rows.append(
            [room.building, room.number, room.turn, room.open, room.width, *place, room.depth]
        )
    return np.array(sorted(rows))


def normals(triangles):
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2


def volume(shell):
    points = shell.triangles - shell.triangles.min(axis=(0, 1))
    return (normals(points)[:, 2] * points[..., 2].mean(axis=1)).sum()


def area_of(shell, kind):
    chosen = shell.triangles[shell.faces["kind"][shell.face] == kind]
    return np.linalg.norm(normals(chosen), axis=1).sum()


def assert_sound(shell):
    """What the renderer relies on."""
    faces = shell.faces[shell.face]
    offsets = np.einsum("tcx,tx->tc", shell.triangles - faces["origin"][:, None], faces["normal"])
    assert np.abs(offsets).max() < 0.03
    assert ((normals(shell.triangles) * faces["normal"]).sum(axis=1) > -1e-6).all()
    assert not shell.faces["columns"][shell.faces["kind"] > Kind.PANE].any()
    found = rooms(shell)
    sharing = Counter((room.building, room.number) for room in found)
    fronts = {(room.building, room.number): room for room in found if room.turn == 0}
    for room in found:
        assert 0 <= room.number < shell.buildings["rooms"][room.building]
        assert sharing[room.building, room.number] == 1 + room.open.bit_count()
        if room.open:
            front = fronts[room.building, room.number]
            assert floor_plan(room).hausdorff_distance(floor_plan(front)) < 0.3 * room.width
            assert abs(room.floor - front.floor) < 1e-6
