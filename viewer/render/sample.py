"""One sample of one picture: its camera, as the matrices that shaders take."""

import math
from dataclasses import dataclass

import numpy as np

from viewer.camera import View
from viewer.gpu.targets import Size


@dataclass(frozen=True)
class Sample:
    """All float64, and relative to the eye, so that distance from the origin costs no precision."""

    eye: np.ndarray
    right: np.ndarray
    up: np.ndarray
    forward: np.ndarray
    clip_from_eye: np.ndarray
    origin_from_pixel: np.ndarray  # (3, 3), acting on (x, y, 1) as in gl_FragCoord
    direction_from_pixel: np.ndarray
    pixel_cone: tuple[float, float]  # a sample is x + y * t metres wide
    width: float  # in pixels

    @property
    def perspective(self) -> bool:
        return self.pixel_cone[1] > 0

    def clip_from(self, origin: np.ndarray, turn: np.ndarray | None = None) -> np.ndarray:
        """Projects coordinates whose origin and axes in the scene are given."""
        eye_from_local = np.eye(4)
        eye_from_local[:3, 3] = origin - self.eye
        if turn is not None:
            eye_from_local[:3, :3] = turn
        return self.clip_from_eye @ eye_from_local

    def ray_uniforms(self, eye: np.ndarray, local_from_scene: np.ndarray | None = None) -> dict:
        """For camera.glsl, in a space where the eye is at `eye`."""
        origin, direction = self.origin_from_pixel.copy(), self.direction_from_pixel
        if local_from_scene is not None:
            origin, direction = local_from_scene @ origin, local_from_scene @ direction
        origin[:, 2] += eye
        return {
            "origin_from_pixel": origin,
            "direction_from_pixel": direction,
            "pixel_cone": self.pixel_cone,
        }


def make_sample(
    view: View, size: Size, boxes: np.ndarray, sample: int = 0, samples: int = 1
) -> Sample:
    """`boxes` is (N, 2, 3) and holds everything that is drawn."""
    view, (width, height) = view.levelled(), size
    eye = np.array(view.position, dtype=float)
    right, up, forward = view.axes()
    pixel = 2 * view.half_height() / height
    jitter_x, jitter_y = jitter(sample, samples)

    left, bottom = view.shift[0] * height - width / 2, view.shift[1] * height - height / 2
    corner = (left + jitter_x) * right + (bottom + jitter_y) * up
    offset, ahead = np.array([right, up, corner]).T * pixel, np.zeros((3, 3))
    ahead[:, 2] = forward
    clip_from_eye = view.clip_from_eye(
        width / height, *_clipping(view, boxes - eye, width / height)
    )
    clip_from_eye[0] -= 2 * jitter_x / width * clip_from_eye[3]
    clip_from_eye[1] -= 2 * jitter_y / height * clip_from_eye[3]

    share = samples**-0.5
    if view.ortho_height:
        return Sample(
            eye, right, up, forward, clip_from_eye, offset, ahead, (pixel * share, 0.0), share
        )
    return Sample(
        eye,
        right,
        up,
        forward,
        clip_from_eye,
        np.zeros((3, 3)),
        ahead + offset,
        (0.0, pixel * share),
        share,
    )


def jitter(sample: int, samples: int) -> tuple[float, float]:
    """Hammersley's points, centred on the pixel."""
    mirrored = int(f"{sample:08b}"[::-1], 2) / 256
    return (sample + 0.5) / samples - 0.5, mirrored + 0.5 / samples - 0.5


def _clipping(view: View, boxes: np.ndarray, aspect: float) -> tuple[float, float]:
    """Near and far, as tight as the scene allows: the depth buffer has only 24 bits."""
    far = 1.01 * float(np.linalg.norm(abs(boxes).max(axis=(0, 1)))) + 1e-3
    if view.ortho_height:
        return 0.0, far
    gaps = np.maximum(np.maximum(boxes[:, 0], -boxes[:, 1]), 0)
    nearest = float(np.einsum("ij,ij->i", gaps, gaps).min()) ** 0.5
    to_corner = math.hypot(1, *abs(view.middle()) + view.half_height() * np.array([aspect, 1]))
    return max(0.9 * nearest / to_corner, min(far * 3e-4, 0.25)), far
