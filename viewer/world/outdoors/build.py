"""The site's skyline, neighbourhoods and light map layout, as sections of the building table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from viewer.world.outdoors.layout import face_extents, lay_out
from viewer.world.outdoors.nearby import nearby
from viewer.world.outdoors.skyline import skyline, square_around
from viewer.world.placing import Placed, extent
from viewer.world.records import TEXEL, TEXEL_BYTES
from viewer.world.site import Site, standing_triangles


@dataclass(frozen=True, eq=False)
class Outdoors:
    sections: tuple[np.ndarray, ...]  # in the order of the uniform `outdoors_rows`
    face_fields: dict[str, np.ndarray]  # of records.FACE
    light_map_size: tuple[int, int]
    uniforms: dict[str, Any]


def build_outdoors(
    site: Site, others: Sequence[Placed], lamps: np.ndarray, bounds: np.ndarray, *, painted: bool
) -> Outdoors:
    """`others` are the grid buildings. `lamps` is (N, 2), and with `bounds` in the scene.

    `painted` is whether there are props, or models that keep their look.
    """
    ground = float(bounds[0, 2] - site.origin[2])
    lamps = lamps - site.origin[:2]
    lit = np.column_stack([lamps, np.full(len(lamps), ground)])
    square = square_around(extent(np.concatenate([bounds - site.origin, lit])))
    heights, step = skyline(standing_triangles(site, others), square, ground)

    extents = face_extents(site.faces, site.mesh)
    layout = lay_out(extents, square.metres)
    width, height = layout.size
    size = width, height + layout.ground_tile * painted
    return Outdoors(
        (
            _texels(heights),
            nearby(site.faces, extents, lamps, square, ground),
            _texels(layout.owners),
        ),
        {
            "patch_corner": layout.corners,
            "patch_size": layout.sizes,
            "extent": extents.reshape(-1, 4),
        },
        size,
        {
            "skyline_place": (*square.low, square.texel, step),
            "skyline_side": float(square.side),
            "light_map_shape": tuple(map(float, (*size, layout.ground_tile, height * painted))),
        },
    )


def _texels(values: np.ndarray) -> np.ndarray:
    data = values.view(np.uint8)
    return np.pad(data, (0, -len(data) % TEXEL_BYTES)).view(TEXEL)
