"""Rooms to bake, in glTF's axes: x right, y up, and the window at z = 0 with the room behind.

Parts are placed at (x, y, t), where t = -z. Baked, that is (x, t, y) in room space.
"""

import numpy as np
import trimesh
from PIL import Image
from trimesh.transformations import rotation_matrix, scale_matrix, translation_matrix
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

WIDTH, DEPTH, HEIGHT = 4.0, 5.0, 3.0
SIZE = np.array([WIDTH, HEIGHT, DEPTH])
GREY, RED, GREEN, BLUE = (0.6, 0.6, 0.6), (0.8, 0.1, 0.1), (0.1, 0.8, 0.1), (0.1, 0.1, 0.8)
YELLOW = (0.8, 0.8, 0.1)


def painted(mesh, colour=GREY, *, uv=None, **material):
    material = PBRMaterial(baseColorFactor=[*map(float, colour), 1.0][:4], **material)
    mesh.visual = TextureVisuals(uv=uv, material=material)
    return mesh


def box(low, high, colour=GREY, **material):
    """Between two corners (x, y, t), in metres."""
    corners = np.array([low, high]) * (1, 1, -1)
    return painted(trimesh.creation.box(bounds=np.sort(corners, axis=0)), colour, **material)


def ball(middle, radius, colour=GREY, subdivisions=2, **material):
    mesh = trimesh.creation.icosphere(subdivisions, radius)
    mesh.apply_translation(np.multiply(middle, (1, 1, -1)))
    mesh.vertex_normals  # noqa: B018 - once computed, they are exported
    return painted(mesh, colour, **material)


def quad(top_left, across, down, colour=GREY, **material):
    """It faces whoever sees `across` go right and `down` go down."""
    uv = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    points = (top_left + uv @ np.array([across, down])) * (1, 1, -1)
    mesh = trimesh.Trimesh(points, [(0, 3, 2), (0, 2, 1)], process=False)
    return painted(mesh, colour, uv=uv * (1, -1) + (0, 1), **material)


def walls(colours=(GREY,) * 5, **material):
    """Back, left, right, floor and ceiling, each lying as it does in a window box."""
    frames = [
        [(0, 1, 1), (1, 0, 0), (0, -1, 0)],
        [(0, 1, 0), (0, 0, 1), (0, -1, 0)],
        [(1, 1, 1), (0, 0, -1), (0, -1, 0)],
        [(0, 0, 1), (1, 0, 0), (0, 0, -1)],
        [(0, 1, 0), (1, 0, 0), (0, 0, 1)],
    ]
    return [quad(*(f * SIZE), c, **material) for f, c in zip(frames, colours, strict=True)]


def thick_walls():
    return [
        box((0, 0, 4.8), (4, 3, 5), BLUE),
        box((0, 0, 0), (0.2, 3, 5), RED),
        box((3.8, 0, 0), (4, 3, 5)),
        box((0, 0, 0), (4, 0.1, 5)),
        box((0, 2.9, 0), (4, 3, 5)),
    ]


def table(x, t, colour=GREEN):
    legs = [
        box((x + dx, 0, t + dt), (x + dx + 0.06, 0.7, t + dt + 0.06), colour)
        for dx in (0, 1.14)
        for dt in (0, 0.74)
    ]
    return [box((x, 0.7, t), (x + 1.2, 0.75, t + 0.8), colour), *legs]


def save(path, parts):
    trimesh.Scene(list(parts)).export(path)
    return path


def kit_room(folder):
    """A room furnished from the third-party pieces in `folder`."""
    plaster, wood = (0.75, 0.7, 0.62), (0.35, 0.2, 0.1)
    parts = walls([(0.35, 0.5, 0.55), plaster, plaster, wood, (0.85, 0.85, 0.85)])
    for name, x, y, t, turn in [
        ("rug_rectangle_stripes_A", 2.0, 0, 2.9, 0),
        ("couch_pillows", 2.0, 0, 4.45, 0),
        ("table_low", 2.0, 0.06, 2.9, 0),
        ("cactus_medium_A", 2.3, 0.37, 2.9, 20),
        ("armchair_pillows", 3.3, 0, 1.9, -70),
        ("lamp_standing", 0.5, 0, 4.5, 0),
        ("cabinet_medium_decorated", 0.34, 0, 2.4, 90),
        ("chair_A_wood", 1.1, 0, 1.0, 140),
        ("pictureframe_large_A", 2.0, 1.7, 4.995, 0),
        ("shelf_B_large_decorated", 3.995, 1.6, 3.4, -90),
    ]:
        place = translation_matrix((x, y, -t)) @ rotation_matrix(np.radians(turn), (0, 1, 0))
        for mesh in trimesh.load_scene(folder / f"{name}.gltf").geometry.values():
            parts.append(mesh.apply_transform(place @ scale_matrix(0.62)))
    glow = {"emissiveFactor": [1.0, 0.8, 0.55]}
    return [*parts, ball((2, 2.45, 2.6), 0.2, (0.9, 0.9, 0.85), **glow)]


CUPBOARD = slice(70, 82)  # its triangles in the generated room


def generated_room():
    """A blue back wall, a red left one and a green right one, with things of every kind."""
    picture = Image.fromarray(np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255,) * 3]]))
    picture = picture.resize((64, 64), Image.Resampling.NEAREST)
    return [
        *walls([BLUE, RED, GREEN, GREY, GREY]),
        *table(0.4, 2.0, YELLOW),
        box((2.9, 0, 3.0), (4.0, 1.1, 4.2)),  # a cupboard against the right wall
        box((0, 1.7, 1.0), (0.25, 1.75, 2.2)),  # a shelf on the left one
        ball((2.8, 0.4, 1.4), 0.4),
        quad((1.5, 2.2, 4.98), (1, 0, 0), (0, -0.8, 0), (1, 1, 1), baseColorTexture=picture),
        ball((2, 2.6, 2.5), 0.15, (0.8, 0.8, 0.8), 1, emissiveFactor=[1.0, 1.0, 1.0]),
    ]


def triangles_of(parts):
    """(T, 3, 3) in the axes of room space, straight from the meshes."""
    x, up, outward = np.moveaxis(np.concatenate([part.triangles for part in parts]), -1, 0)
    return np.stack([x, -outward, up], axis=-1)
