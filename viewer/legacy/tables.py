"""A World's records in the layouts that the shaders of version 1 read."""

import numpy as np

from viewer.arrays import starts
from viewer.texels import Table
from viewer.world.fitted import Fitted
from viewer.world.library import Library

_PER_ROW = 1024


def building_tables(fitted: Fitted) -> dict[str, Table]:
    """They know nothing of directions, so the buildings are as before any rule."""
    site, styles, types = fitted.site, fitted.styles, fitted.room_types
    faces, cells = site.faces, site.cells
    face = _words(faces)[:, :28]
    face[:, 11] = faces["kind"] | faces["style"].astype(int) << 8
    face[:, 19] = np.where(faces["last_row"], faces["columns"], 0)
    hands = [[deal[0] for deal in deals.usual[0]] for deals in fitted.plan.deals]
    spans = np.array([[hand.first | hand.count << 16 for hand in row] for row in hands])
    entry, offices = site.entry[site.building_of_face], faces["offices"].astype(int)
    face[:, 21], face[:, 22] = spans[entry, offices], spans[entry, offices + 2]
    face[:, 23] = faces["offices"] + 2 * faces["shops"]

    style = _words(styles)[:, :40].view(np.float32)
    style[:, 15], style[:, 31] = styles["finish"], styles["variation"]

    room = np.zeros((len(types), 20), np.float32)
    layers = [types[f"{name}_layer"] for name in ("walls", "lit_walls", "light")]
    shape = [types[name] for name in ("aspect", "depth_in_widths", "depth", "depth")]
    room[:, :8] = np.column_stack(
        [*layers, np.where(types["furnished"], types["piece"], -1), *shape]
    )
    room[:, 12:16] = types["card_depths"]
    rows = _tree_rows(fitted.library)
    first_row = np.append(8 * starts(rows), 0)[types["piece"].astype(int)]
    whole = room.view(np.int32)
    whole[:, 8:12] = np.column_stack([types["cards"], types["curtains"]])
    whole[:, 16:19] = np.column_stack(
        [first_row, -(-types["nodes"] // _PER_ROW), types["first_triangle"]]
    )
    tables = {
        "face_table": face,
        "cell_table": _words(cells),
        "style_table": style,
        "room_table": room,
    }
    return {name: _table(words) for name, words in tables.items()}


def furniture_tables(library: Library) -> dict[str, Table]:
    texels = library.furniture.words.reshape(-1, 4)
    count = sum(len(piece.triangles) for piece in library.pieces)
    triangles = texels[: 8 * count].reshape(-1, 32)[:, :24].copy()
    triangles.view(np.float32)[:, 18] = triangles[:, 18]  # the walls that it hangs on
    trees = [np.zeros((0, 4), np.uint32)]
    for record in library.types[library.types["furnished"]]:
        own = texels[record["first_node"] :][: 8 * record["nodes"]].reshape(8, -1, 4)
        trees.append(np.pad(own, ((0, 0), (0, -record["nodes"] % _PER_ROW), (0, 0))).reshape(-1, 4))
    return {
        "furniture_triangles": _table(triangles),
        "furniture_nodes": _table(np.concatenate(trees)),
    }


def _tree_rows(library: Library) -> np.ndarray:
    return -(-library.types["nodes"][library.types["furnished"]] // _PER_ROW)


def _words(own: np.ndarray) -> np.ndarray:
    return own.view(np.uint32).reshape(len(own), own.itemsize // 4).copy()


def _table(words: np.ndarray) -> Table:
    padded = np.zeros((max(-(-len(words) // _PER_ROW), 1) * _PER_ROW, words.shape[1]), np.uint32)
    padded[: len(words)] = words.view(np.uint32)
    return Table(padded.reshape(-1, _PER_ROW * words.shape[1] // 4, 4))
