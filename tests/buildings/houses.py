"""Models with windows, in the ways that people make them. Each is a list of (triangles, look)."""

import numpy as np
import shapely
import trimesh

from tests.buildings.shapes import ROOM, block, prism, profile, regular, turned
from viewer.buildings.load import load_shell
from viewer.scene.schema import Building

BRICK, WHITE, DARK, BLUE = (0.5, 0.2, 0.1), (0.8, 0.8, 0.8), (0.02, 0.02, 0.025), (0.2, 0.4, 0.7)
GREEN, RED = (0.05, 0.3, 0.05), (0.6, 0.02, 0.02)

WINDOWS = [(x, x + 1.4, z, z + 1.5) for x in (1.3, 5.3, 9.3) for z in (0.9, 3.9, 6.9)]
"""West, east, sill and head, in the south wall of a house of 12 x 10 x 9 m."""


def look(name, color=WHITE, alpha=1):
    return name, color, alpha


def open_parts(folder, parts, version=2, room_size=ROOM, **keys):
    """Through an OBJ file. A look of None is no material."""
    lines, looks, count = ["mtllib model.mtl"], {}, 1
    for triangles, own in parts:
        if own:
            looks[own[0]] = "Kd {} {} {}\nd {}".format(*own[1], own[2])
            lines.append(f"usemtl {own[0]}")
        lines += [f"v {x!r} {y!r} {z!r}" for x, y, z in triangles.reshape(-1, 3).tolist()]
        lines += [f"f {i} {i + 1} {i + 2}" for i in range(count, count + 3 * len(triangles), 3)]
        count += 3 * len(triangles)
    library = [f"newmtl {name}\n{values}" for name, values in looks.items()]
    (folder / "model.mtl").write_text("\n".join(library), encoding="utf-8")
    (folder / "model.obj").write_text("\n".join(lines), encoding="utf-8")
    building = Building(file=str(folder / "model.obj"), **{"up": "z", **keys})
    return load_shell(building, room_size, version)


def moved(parts, degrees=0, offset=(0, 0, 0)):
    return [(turned(triangles, degrees) + offset, own) for triangles, own in parts]


def sheet(west, east, bottom, top, y=0.0):
    """Facing south."""
    corners = np.array(
        [(west, y, bottom), (east, y, bottom), (east, y, top), (west, y, top)], float
    )
    return corners[[[0, 1, 2], [0, 2, 3]]]


def sheets(windows, y=0.0):
    return np.concatenate([sheet(*window, y) for window in windows])


def pierced(windows, thickness):
    """The south wall as a slab with holes."""
    holes = [shapely.box(w, b, e, t).exterior.coords for w, e, b, t in windows]
    wall = shapely.Polygon(shapely.box(0, 0, 12, 9).exterior.coords, holes)
    return prism(wall, thickness)[..., [0, 2, 1]][:, ::-1]


def _other_sides():
    whole = block(0, 0, 12, 10, 9)
    return whole[whole[..., 1].any(axis=1)]


def recessed(wall=None, pane=None, windows=WINDOWS, depth=0.15):
    """One skin, in which each pane is the back of a recess."""
    slab = pierced(windows, depth)
    within = (slab[..., 0] % 12 > 0).any(axis=1) & (slab[..., 2] % 9 > 0).any(axis=1)
    front = ~slab[..., 1].any(axis=1)
    reveals = within & ~front & (np.ptp(slab[..., 1], axis=1) > 0)
    skin = np.concatenate([slab[front | reveals], _other_sides()])
    return [(skin, wall), (sheets(windows, depth), pane)]


def stuck_on(wall, pane, gap=0.0, windows=WINDOWS):
    """Panes on an unbroken wall, or in its plane."""
    return [(block(0, 0, 12, 10, 9), wall), (sheets(windows, -gap), pane)]


def flush(wall, pane):
    """Panes that are faces of the wall."""
    slab = pierced(WINDOWS, 1)
    skin = np.concatenate([slab[~slab[..., 1].any(axis=1)], _other_sides()])
    return [(skin, wall), (sheets(WINDOWS), pane)]


def double_glazed(wall, pane, frame):
    """As CAD has it: thick walls, floor slabs, and two closed boxes of glass in each frame."""
    solids = [pierced(WINDOWS, 0.35), block(0, 9.7, 12, 10, 9)]
    solids += [block(x, 0.35, x + 0.3, 9.7, 9) for x in (0, 11.7)]
    solids += [block(0.3, 0.35, 11.7, 9.7, z + 0.2, z) for z in (0, 2.9, 5.9, 8.8)]
    rings = [shapely.box(w, b, e, t) for w, e, b, t in WINDOWS]
    rings = [ring - ring.buffer(-0.06, join_style="mitre") for ring in rings]
    frames = [prism(ring, 0.22, 0.1)[..., [0, 2, 1]][:, ::-1] for ring in rings]
    glass = [
        block(w + 0.06, y, e - 0.06, y + 0.006, t - 0.06, b + 0.06)
        for w, e, b, t in WINDOWS
        for y in (0.14, 0.17)
    ]
    return [(np.concatenate(a), b) for a, b in ((solids, wall), (frames, frame), (glass, pane))]


def curtain_wall(pane, storeys=4, bays=8, whole=False):
    """Slabs and mullions, with a pane to each bay or else one sheet to each side."""
    side, height = 1.5 * bays, 3.6 * storeys
    places = [(1.5 * bay, 3.6 * storey) for bay in range(bays) for storey in range(storeys)]
    post = block(-0.04, -0.1, 0.04, 0.1, 3.6, 0.4)
    posts = np.concatenate([post + np.array([x, 0, z]) for x, z in places])
    panes = [(x + 0.04, x + 1.46, z + 0.4, z + 3.6) for x, z in places]
    glass = sheets([(0, side, 0, height)] if whole else panes)
    half = side / 2
    slabs = [
        block(-half - 0.1, -half - 0.1, half + 0.1, half + 0.1, 0.4) + np.array([0, 0, 3.6 * i])
        for i in range(storeys + 1)
    ]
    front = moved([(posts, look("Metal")), (glass, pane)], offset=(-half, -half, 0))
    sides = [part for degrees in (0, 90, 180, 270) for part in moved(front, degrees)]
    return [(np.concatenate(slabs), look("Slab")), *sides]


def round_tower(pane, facets=48):
    """Ribbons of bent glass between bands of wall."""
    ring = regular(facets, 8)
    bands = [prism(ring, min(z + 1.5, 9), max(z, 0)) for z in (-0.6, 2.4, 5.4, 8.4)]
    glass = np.concatenate([prism(ring, z + 1.5, z) for z in (0.9, 3.9, 6.9)])
    return [(np.concatenate(bands), look("Wall")), (glass[np.ptp(glass[..., 2], axis=1) > 0], pane)]


def trimmings(glass):
    """For a house: stacked balconies with balustrades, a canopy, a roof railing and a skylight."""
    decks = [block(4, -1.5, 8, 0, z, z - 0.2) for z in (3, 6)]
    rails = [block(4, -1.52, 8, -1.46, z + 1.15, z + 1.1) for z in (3, 6)]
    panes = [block(4, -1.5, 8, -1.48, z + 1.1, z) for z in (3, 6)]
    panes += [block(x, -1.48, x + 0.02, 0, z + 1.1, z) for z in (3, 6) for x in (4, 7.98)]
    panes += [block(9, -1.2, 11, 0, 2.62, 2.6), block(0, 0, 12, 0.02, 10.1, 9)]
    panes += [block(4, 4, 6, 6, 9.3, 9)]
    return [(np.concatenate(decks + rails), look("Deck")), (np.concatenate(panes), glass)]


def pitched_roof():
    return [(profile([(-0.4, 9), (12.4, 9), (6, 13)], 10), look("Tiles", RED))]


def tree(x, y, radius=2.5):
    crown = trimesh.creation.icosphere(1, radius).triangles + np.array([x, y, 2.2 + radius])
    trunk = prism(regular(7, 0.2), 2.6) + np.array([x, y, 0])
    return [(trunk, look("Bark", BRICK)), (crown, look("Leaves", GREEN))]


def car(x, y):
    wheel = prism(regular(12, 0.33), 0.2)[..., [0, 2, 1]][:, ::-1]
    wheels = [wheel + np.array([u, v, 0.33]) for u in (0.8, 3.6) for v in (-0.02, 1.62)]
    body = [block(0, 0, 4.5, 1.8, 0.95, 0.25), block(1, 0.1, 3.4, 1.7, 1.55, 0.95)]
    glass = sheets([(1.2, 2.1, 1, 1.45), (2.3, 3.2, 1, 1.45)], 0.09)
    parts = [
        (np.concatenate(wheels), look("Tyre", DARK)),
        (np.concatenate(body), look("Paint", RED)),
        (glass, look("Glass", BLUE, 0.4)),
    ]
    return moved(parts, offset=(x, y, 0))
