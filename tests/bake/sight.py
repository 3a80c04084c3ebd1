"""What a camera should see in a room, from its model's own triangles. Scene axes: Z is up."""

from dataclasses import dataclass

import numpy as np

from tests.bake.caster import cast
from viewer import load_scene
from viewer.camera import resolve

PIXELS = (192, 144)


@dataclass(frozen=True)
class Shot:
    eye: np.ndarray
    target: np.ndarray
    fov: float

    def rays(self, size=PIXELS):
        """(H * W, 3) unit directions through the pixels' centres."""
        width, height = size
        forward = (self.target - self.eye) / np.linalg.norm(self.target - self.eye)
        right = np.cross(forward, (0, 0, 1)) / np.hypot(*forward[:2])
        rows, columns = np.indices((height, width)).reshape(2, -1, 1) + 0.5
        across = (columns - width / 2) * right + (height / 2 - rows) * np.cross(right, forward)
        rays = forward + across * np.tan(np.radians(self.fov / 2)) / (height / 2)
        return rays / np.linalg.norm(rays, axis=1, keepdims=True)

    def render(self, renderer, pass_name, size=PIXELS):
        camera = {"position": list(self.eye), "target": list(self.target), "fov": self.fov}
        view = resolve(
            load_scene("cube", {"camera": camera}).camera, renderer.bounds, size[0] / size[1]
        )
        return renderer.read(view, size, pass_name)


def shot(target, across, up, distance=9.0, fov=27.0):
    """From `across` degrees to the right of -Y, and `up` degrees above."""
    across, up = np.radians([across, up])
    away = [np.sin(across) * np.cos(up), -np.cos(across) * np.cos(up), np.sin(up)]
    return Shot(target + distance * np.array(away), np.array(target, float), fov)


def building(room, box, **material):
    material = {"facade": "none", "variation": False, "rooms": [room], **material}
    return load_scene("cube", {"building": [{"box": box}], "material": {"default": material}})


def placed(triangles, low, high, *, mirrored=False, turns=0):
    """A model's triangles, stretched to fill a box."""
    least, most = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
    x, y, z = np.moveaxis((triangles - least) / (most - least), -1, 0)
    x = 1 - x if mirrored else x
    for _ in range(turns):
        x, y = 1 - y, x
    return low + np.stack([x, y, z], axis=-1) * np.subtract(high, low)


def entering(view, low, high, axis=1, size=PIXELS):
    """The pixels whose rays enter a box by the side that faces the eye on that axis."""
    plane = (low if view.eye[axis] < low[axis] else high)[axis]
    rays = view.rays(size)
    points = view.eye + rays * ((plane - view.eye[axis]) / rays[:, axis : axis + 1])
    inside = (points > np.add(low, 0.01)) & (points < np.subtract(high, 0.01))
    return np.flatnonzero(np.delete(inside, axis, axis=1).all(axis=1))


def truth(view, triangles, pixels, size=PIXELS):
    """Of those pixels, the ones that meet a triangle; then which, and where."""
    rays = view.rays(size)[pixels]
    nearest, distances = cast(triangles, view.eye, rays)
    met = nearest >= 0
    return pixels[met], nearest[met], view.eye + rays[met] * distances[met, None]


def share_off(positions, pixels, expected):
    """The share of the pixels that are over 5 cm from where they should be."""
    errors = np.linalg.norm(positions.reshape(-1, 3)[pixels] - expected, axis=1)
    return np.mean(~(errors <= 0.05))
