"""The camera as numbers: a View, its rays and its matrices. All of pyrr's quirks stay in here.

Matrices act on column vectors and are named for what they do, as in `clip_from_eye`.
"""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np
from pyrr import matrix44, quaternion

from viewer.errors import InputError
from viewer.scene.schema import Camera

Vector = tuple[float, float, float]

_FRAMING_DIRECTION = np.array([0.5, -0.76, 0.36])  # from the front right, a little above
_WIDEST_BUILDING = 300.0  # metres; a scene that is wider both ways is taken for a city
_STEEPEST_UPRIGHT = math.radians(75)  # looking straight up would take an endless shift


@dataclass(frozen=True)
class View:
    """A camera with nothing left to choose. Metres and degrees, in scene coordinates."""

    position: Vector
    target: Vector
    fov: float = 50.0
    ortho_height: float | None = None
    shift: tuple[float, float] = (0.0, 0.0)
    """How far the frame slides right and up, in picture heights."""
    upright: float = 0.0
    """1 keeps verticals upright. A flight passes through the values between 0 and 1."""

    def levelled(self) -> "View":
        """The same picture with `upright` worked into target and shift: `axes` are the film's."""
        if not self.upright or self.ortho_height:
            return self
        _, up, forward = self.axes()
        pitch = math.atan2(forward[2], up[2])
        # Past the steepest pitch the film tilts after all, and lies flat when looking straight up.
        fading = (math.pi / 2 - abs(pitch)) * _STEEPEST_UPRIGHT / (math.pi / 2 - _STEEPEST_UPRIGHT)
        turn = self.upright * math.copysign(min(abs(pitch), fading), pitch)
        reach = math.dist(self.position, self.target) * math.cos(turn)
        target = self.position + reach * (math.cos(turn) * forward - math.sin(turn) * up)
        shift = self.shift[0], self.shift[1] + math.tan(turn) / (2 * self.half_height())
        return replace(self, target=vector(target), shift=shift, upright=0.0)

    def unshifted(self) -> "View":
        """The nearest picture that a camera with no lens shift can take: it has the same middle."""
        lens = self.levelled()
        middle, plain = lens.middle() @ lens.axes()[:2], replace(lens, shift=(0.0, 0.0))
        if self.ortho_height:
            position, target = vector(lens.position + middle), vector(lens.target + middle)
            return replace(plain, position=position, target=target)
        reach = math.dist(lens.position, lens.target)
        return replace(plain, target=vector(lens.target + reach * middle))

    def axes(self) -> np.ndarray:
        """Rows: right, up and toward the target. Looking straight up or down, +X is right."""
        forward = np.subtract(self.target, self.position, dtype=float)
        x, y, z = forward / math.hypot(*forward)
        level = math.hypot(x, y)
        right_x, right_y = (y / level, -x / level) if level > 1e-12 else (1.0, 0.0)
        up = (right_y * z, -right_x * z, right_x * y - right_y * x)
        return np.array([(right_x, right_y, 0.0), up, (x, y, z)])

    def half_height(self) -> float:
        """Half the picture's height: in metres if orthographic, else one metre from the eye."""
        return self.ortho_height / 2 if self.ortho_height else math.tan(math.radians(self.fov) / 2)

    def middle(self) -> np.ndarray:
        """How far right and up `shift` moves the picture's middle, in `half_height`'s units."""
        return 2 * self.half_height() * np.array(self.shift)

    def rays(
        self, size: tuple[int, int], rows: slice = slice(None)
    ) -> tuple[np.ndarray, np.ndarray]:
        """Origin and unit direction at each pixel's centre, as (H, W, 3) with row 0 at the top."""
        width, height = size
        lens = self.levelled()
        (right, up, forward), (x, y) = lens.axes(), lens.middle()
        pixel = 2 * self.half_height() / height
        across = (x + (np.arange(width) + 0.5 - width / 2) * pixel)[None, :, None] * right
        offsets = (
            across + (y + (height / 2 - 0.5 - np.arange(height)[rows]) * pixel)[:, None, None] * up
        )
        if self.ortho_height:
            return self.position + offsets, np.broadcast_to(forward, offsets.shape)
        directions = forward + offsets
        directions /= np.linalg.norm(directions, axis=-1, keepdims=True)
        return np.broadcast_to(self.position, offsets.shape), directions

    def clip_from_eye(self, aspect: float, near: float, far: float) -> np.ndarray:
        """Projects an offset from the eye, measured along the scene's axes."""
        top = self.half_height()
        if self.ortho_height:
            projection = matrix44.create_orthogonal_projection(
                -top * aspect, top * aspect, -top, top, near, far, dtype=np.float64
            )
        else:
            projection = matrix44.create_perspective_projection(
                float(self.fov), aspect, near, far, dtype=np.float64
            )
        lens, turn, slide = self.levelled(), np.eye(4), np.eye(4)
        turn[:3, :3] = lens.axes() * [[1], [1], [-1]]  # OpenGL looks along -Z
        slide[:2, 3] = -lens.middle() / (top * aspect, top)
        return slide @ projection.T @ turn  # pyrr's matrices act on rows


def vector(values: np.ndarray) -> Vector:
    x, y, z = map(float, values)
    return x, y, z


def corners(bounds: np.ndarray) -> np.ndarray:
    """The eight corners of a box given as its lowest and highest points."""
    return np.array(list(itertools.product(*bounds.T)))


def resolve(camera: Camera, bounds: np.ndarray, aspect: float) -> View:
    """Fill in what a scene's camera leaves out, from the (2, 3) bounds of its buildings."""
    if camera.position is None:
        return _framed(camera, bounds, aspect)
    target = camera.target or vector(bounds.mean(axis=0))
    if math.dist(camera.position, target) < 1e-9:
        raise InputError("camera.position is the point that it looks at; set camera.target")
    return _through(camera, camera.position, target)


def _through(camera: Camera, position: Vector, target: Vector) -> View:
    return View(position, target, camera.fov, camera.ortho_height, camera.shift, camera.upright)


def _framed(camera: Camera, bounds: np.ndarray, aspect: float) -> View:
    """A building whole. Of a city only a district, since from afar it has no windows."""
    *sides, height = bounds[1] - bounds[0]
    city = min(sides) > max(_WIDEST_BUILDING, height) and not camera.ortho_height
    spires = 0.3 * height if city else 0  # most of a city is far lower than its bounds
    target = camera.target or vector(bounds.mean(axis=0) - (0, 0, spires))
    start = _through(camera, vector(target + _FRAMING_DIRECTION), target)
    if not city:
        return backed_off(start, bounds, aspect)
    half = _WIDEST_BUILDING / 2 * (min(sides) / _WIDEST_BUILDING) ** (1 / 6)  # chosen by eye
    district = np.column_stack([np.add.outer((-half, half), target[:2]), bounds[:, 2]])
    x, y, z = backed_off(start, district, aspect).position
    return replace(start, position=(x, y, max(z, float(bounds[1, 2]) + 1)))  # inside no tower


def backed_off(view: View, bounds: np.ndarray, aspect: float) -> View:
    """The view moved along its line of sight until the bounds just fit, with a margin.

    They fit before `shift` slides the frame.
    """
    axes, sight = view.levelled().axes(), view.axes()[2]
    sight = sight / (sight @ axes[2])  # so far along it is a metre from the film
    x, y, ahead = ((corners(bounds) - view.target) @ axes.T).T
    reach = np.maximum(abs(x) / aspect, abs(y - ahead * (sight @ axes[1]))) * 1.12
    distance = (reach / math.tan(math.radians(view.fov) / 2) - ahead).max()
    return replace(view, position=vector(view.target - sight * max(distance, 1e-3)))


def quaternion_of(turn: np.ndarray) -> np.ndarray:
    """The unit quaternion x, y, z, w of a (3, 3) rotation."""
    found = quaternion.create_from_matrix(turn, dtype=np.float64)
    return (found / np.linalg.norm(found)).clip(-1, 1)


def rotation_matrix(degrees: Vector) -> np.ndarray:
    """(3, 3): about the fixed X, then Y, then Z axis."""
    cos_x, cos_y, cos_z = np.cos(np.radians(degrees))
    sin_x, sin_y, sin_z = np.sin(np.radians(degrees))
    about_x = np.array([[1, 0, 0], [0, cos_x, -sin_x], [0, sin_x, cos_x]])
    about_y = np.array([[cos_y, 0, sin_y], [0, 1, 0], [-sin_y, 0, cos_y]])
    about_z = np.array([[cos_z, -sin_z, 0], [sin_z, cos_z, 0], [0, 0, 1]])
    return about_z @ about_y @ about_x
