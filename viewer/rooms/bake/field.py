"""The light field that stands in for the furniture of far rooms."""

import numpy as np

from viewer.rooms.bake.mesh import blend, floats, lattice
from viewer.rooms.bake.rays import FRONT, HUNG_ON, INWARD, LEFT, RIGHT, Tracer, pixel_centres
from viewer.rooms.bake.shading import bilinear, lit_atlas, stored_light
from viewer.rooms.room import FIELD_ANGLES, FIELD_TILE, FIELD_VIEWS

# Front, right and left, as seen from outside: the top left corner, and the way to the right.
_SIDES = (
    (FRONT, (0, 0, 1), (1, 0, 0)),
    (RIGHT, (1, 0, 1), (0, 1, 0)),
    (LEFT, (0, 1, 1), (0, -1, 0)),
)


def light_field(
    triangles: np.ndarray, hung_on: np.ndarray, uv: np.ndarray, atlas: np.ndarray, samples: int
) -> np.ndarray:
    """As `Furniture.light_field`, from `samples` rays a pixel."""
    (columns, rows), (width, height) = FIELD_VIEWS, FIELD_TILE
    across, down = (
        np.tan(np.radians(np.linspace(-angle, angle, views)))
        for angle, views in zip(FIELD_ANGLES, FIELD_VIEWS, strict=True)
    )
    jitter = (lattice(samples) - 0.5) / floats(FIELD_TILE)
    spots = (pixel_centres(width, height)[:, None] + jitter).reshape(-1, 2)
    colours = lit_atlas(atlas)
    field = np.zeros((3, 2, rows, height, columns, width, 4), np.uint8)
    for index, (side, corner, right) in enumerate(_SIDES):
        shown = hung_on & HUNG_ON[side] == 0
        tracer, shown_uv = Tracer(triangles[shown]), uv[shown]
        frame = floats([right, (0, 0, -1)])
        origins = floats(corner) + spots @ frame
        for row, column in np.ndindex(rows, columns):
            direction = INWARD[side] + floats([across[column], down[row]]) @ frame
            hits = tracer.cast(origins, np.broadcast_to(direction, origins.shape))
            seen = np.zeros((len(origins), 7), np.float32)
            seen[hits.rays, :6] = bilinear(colours, blend(shown_uv[hits.triangles], hits.weights))
            seen[hits.rays, 6] = 1
            field[index, :, row, :, column] = _tiles(seen.reshape(height, width, samples, 7))
    return field.reshape(3, 2, rows * height, columns * width, 4)


def _tiles(seen: np.ndarray) -> np.ndarray:
    """(2, H, W, 4) stored pixels of both lights, from (H, W, samples, 7) colours and coverage."""
    mean = np.einsum("hwsc->hwc", seen) / seen.shape[2]
    coverage = mean[..., 6:]
    stored = stored_light(mean[..., :6] / np.maximum(coverage, 1e-6)) * coverage
    return np.rint([np.dstack([light, 255 * coverage]) for light in np.dsplit(stored, 2)])
