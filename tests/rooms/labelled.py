"""A room whose every point has a colour of its own, and pictures of it in each format.

The pictures are made by casting rays, the other way round from how they are read.
"""

import numpy as np
from PIL import Image

from viewer.images import write_image

CENTRE = np.array([0.5, 0.5, 0.5])


def colour_at(points):
    """Red, green and blue tell x, y and z."""
    return 0.1 + 0.8 * np.asarray(points)


def pixel_centres(width, height):
    return np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)


def stacked(*parts):
    return np.stack(np.broadcast_arrays(*parts), axis=-1)


def leaving(origins, directions):
    """Where rays leave the unit cube."""
    with np.errstate(divide="ignore"):
        reach = np.maximum(-origins / directions, (1 - origins) / directions).min(axis=-1)
    return origins + directions * reach[..., None]


def with_alpha(colours, alpha=1.0):
    return np.dstack([colours, np.broadcast_to(alpha, colours.shape[:2])])


def walls(size):
    """What each of the five walls should hold."""
    a, b = pixel_centres(size, size)
    points = [(a, 1, 1 - b), (0, a, 1 - b), (1, 1 - a, 1 - b), (a, 1 - b, 0), (a, b, 1)]
    return colour_at([stacked(*each) for each in points])


def projected(depth, width=96, height=96):
    """Seen from one width outside a room that is `depth` widths deep, which the alpha states."""
    a, b = pixel_centres(width, height)
    window = stacked(a, 0, 1 - b)
    seen = colour_at(leaving(window, window - (0.5, -1 / depth, 0.5)))
    return with_alpha(seen, 1 / (1 + depth))


def cube_faces(size=48):
    """+X, -X, +Y, -Y, +Z, -Z, by the OpenGL specification's table of cube map faces."""
    s, t = (2 * each - 1 for each in pixel_centres(size, size))
    directions = [(1, -t, -s), (-1, -t, s), (s, 1, t), (s, -1, -t), (s, -t, 1), (-s, -t, -1)]
    rays = [stacked(right, ahead, up) for right, up, ahead in directions]
    return [with_alpha(colour_at(leaving(CENTRE, each))) for each in rays]


def sheet(rows):
    return np.vstack([np.hstack(row) for row in rows])


def cubemap(shape, size=48):
    px, nx, py, ny, pz, nz = cube_faces(size)
    o = with_alpha(np.zeros((size, size, 3)))
    layouts = {
        "4x3": [[o, py, o, o], [nx, pz, px, nz], [o, ny, o, o]],
        "3x4": [[o, py, o], [nx, pz, px], [o, ny, o], [o, nz[::-1, ::-1], o]],
        "6x1": [[px, nx, py, ny, pz, nz]],
        "1x6": [[px], [nx], [py], [ny], [pz], [nz]],
        "3x2": [[px, nx, py], [ny, pz, nz]],
        "2x3": [[px, nx], [py, ny], [pz, nz]],
    }
    return sheet(layouts[shape])


def window_box(size=48, cards=()):
    """Cards go clockwise from the bottom left. As in real files, other corners are opaque black."""
    back, left, right, floor, ceiling = map(with_alpha, walls(size), [0, 1, 0, 1, 0])
    corners = [*cards, *[with_alpha(np.zeros((size, size, 3)))] * 4]
    return sheet(
        [[corners[1], ceiling, corners[2]], [left, back, right], [corners[0], floor, corners[3]]]
    )


def card(colour, left, right, size=48, alpha=1.0):
    """Covers from `left` to `right`, on the lower half only."""
    a, b = pixel_centres(size, size)
    return with_alpha(
        np.full((size, size, 3), colour), alpha * ((left < a) & (a < right) & (b > 0.5))
    )


def panorama(width=256):
    a, b = pixel_centres(width, width // 2)
    turn, rise = (a - 0.5) * 2 * np.pi, (0.5 - b) * np.pi
    directions = stacked(np.sin(turn) * np.cos(rise), np.cos(turn) * np.cos(rise), np.sin(rise))
    return with_alpha(colour_at(leaving(CENTRE, directions)))


def flat_cells(colours, size):
    """An atlas of plain cells, in which a pixel that straddles two is a blend of them."""
    small = Image.fromarray(np.asarray(colours, np.uint8))
    fine = small.resize((size[0] * small.width, size[1] * small.height), Image.Resampling.NEAREST)
    return fine.reduce(small.size)


def saved(path, picture):
    write_image(path, picture)
    return path


SINGLE_FILES = {
    "projected": ("a.png", lambda: projected(1), {"format": "projected"}),
    "deep projected": ("a.exr", lambda: projected(3, 192, 192), {"format": "projected"}),
    "shallow projected": ("a.png", lambda: projected(0.25), {"format": "projected"}),
    "window box": ("a.exr", window_box, {"format": "windowbox"}),
    "wide cross": ("a.png", lambda: cubemap("4x3"), {}),
    "tall cross": ("a.png", lambda: cubemap("3x4"), {}),
    "row": ("a.png", lambda: cubemap("6x1"), {}),
    "column": ("a.exr", lambda: cubemap("1x6"), {}),
    "wide sheet": ("a.png", lambda: cubemap("3x2"), {"format": "cubemap"}),
    "tall sheet": ("a.png", lambda: cubemap("2x3"), {"format": "cubemap"}),
    "panorama": ("a.png", panorama, {}),
}
FORMATS = [*SINGLE_FILES, "six files"]
DEPTHS = {"projected": 1, "deep projected": 3, "shallow projected": 0.25}


def entry(name, folder):
    """Write the room in one of FORMATS, and give its entry for a material's `rooms`."""
    if name == "six files":
        return {"files": [saved(folder / f"{i}.png", face) for i, face in enumerate(cube_faces())]}
    file, make, keys = SINGLE_FILES[name]
    return {"file": saved(folder / file, make()), **keys}
