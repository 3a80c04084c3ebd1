"""The tables that say how a scene is seen."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from viewer.scene.schema.table import Table
from viewer.scene.values import (
    MAX_SAMPLES,
    Angle,
    Color,
    Control,
    File,
    Hour,
    ImageSize,
    Length,
    Number,
    Point,
    Share,
    Whole,
    Word,
    as_list,
    not_zero,
)


def _upward(shift: Any) -> Any:
    return shift if isinstance(shift, list | tuple) else (0, shift)


def _seconds(time: Any) -> Any:
    if not isinstance(time, str):
        return time
    if clock := re.fullmatch(r"(\d{1,4}):([0-5]\d(\.\d+)?)", time.strip()):
        return 60 * int(clock[1]) + float(clock[2])
    return re.sub(r"\s*(s|secs?|seconds?)$", "", time.strip().lower())


_Slide = Annotated[Number, Field(ge=-10, le=10)]


class Camera(Table):
    """Where the picture is taken from. Z is up on screen."""

    position: Point | None = None
    """The eye. Left out, the camera frames the scene."""
    target: Point | None = None
    """The point in the middle of the picture. Left out, the middle of the scene."""
    fov: Annotated[Angle, Field(gt=0, lt=180), AfterValidator(not_zero), Control(10, 120)] = 50
    """Vertical field of view, in degrees."""
    ortho_height: Annotated[Length, Control(1, 200)] | None = None
    """Makes the view orthographic, this many metres high. What lies behind the eye is cut off."""
    shift: Annotated[tuple[_Slide, _Slide], BeforeValidator(_upward), Control(-1, 1)] = (0, 0)
    """Lens shift: slides the frame right and up by so many picture heights, and does not turn the
    camera. One number slides it up."""
    upright: bool = False
    """Keeps verticals upright: the camera stays level, and shifts its lens to reach the target."""

    @model_validator(mode="after")
    def _looks_somewhere(self) -> Self:
        if self.position is not None and self.position == self.target:
            raise ValueError("position and target are the same point; move one")
        return self


class Bookmark(Camera):
    """A camera for `interiors record` to fly through, with the keys of `[camera]` and these.

    It takes `fov`, `shift` and `upright` from `[camera]` unless it states them, and with the `fov`
    also `ortho_height`.
    """

    time: Annotated[Number, Field(ge=0), BeforeValidator(_seconds)] | None = None
    """Seconds into the video at which it is reached. Left out, evenly between its neighbours."""
    hour: Annotated[Hour, Control(0, 24)] | None = None
    """Time of day when it is reached. Sun and lamps move on from one bookmark's to the next's."""

    def with_lens_of(self, camera: Camera) -> Self:
        """What it takes does not count as set, so saving the scene does not write it out."""
        stated = self.model_fields_set
        lens = {"fov", "shift", "upright"} | (set() if "fov" in stated else {"ortho_height"})
        taken = {key: getattr(camera, key) for key in lens - stated}
        return self.model_construct(set(stated), **dict(self) | taken)


def _with_cameras_lens(marks: tuple[Bookmark, ...], info: ValidationInfo) -> tuple[Bookmark, ...]:
    return tuple(mark.with_lens_of(info.data.get("camera", Camera())) for mark in marks)


Bookmarks = Annotated[
    tuple[Bookmark, ...], BeforeValidator(as_list), AfterValidator(_with_cameras_lens)
]


class Light(Table):
    """Sun, sky, lamps and film. A scene whose buildings all use the grid layout has none."""

    hour: Annotated[Hour, Control(0, 24)] = 15.5
    """Time of day, as 17.5 or "17:30". The sun rises at 6 in +X and sets at 18 in -X."""
    north: Annotated[Angle, Control(-180, 180)] = 0
    """Turns the sun's path and the sky, in degrees clockwise from +Y."""
    sun: Annotated[tuple[Angle, Angle], Control(-180, 180)] | None = None
    """Places the sun outright: degrees clockwise from north, and degrees above the horizon."""
    sun_strength: Annotated[Number, Field(ge=0, le=16), Control(0, 2)] = 1
    """Scales the sun. 0 is an overcast day."""
    lit: Share | None = None
    """Share of rooms with their lamps on. Left out, it follows the hour."""
    sky: File | None = None
    """An equirectangular image in place of the procedural sky."""
    clouds: Share = 0.45
    """Cloud cover of the procedural sky."""
    haze: Share = 0.17
    """How soon the distance fades into the sky."""
    exposure: Annotated[Number, Field(ge=-16, le=16), Control(-4, 4)] = 0
    """Brightness, in stops."""
    bloom: Share = 0.3
    """Glow around bright things."""


class Ground(Table):
    """The plane under the lowest building."""

    visible: bool = True
    """False leaves only sky."""
    color: Color = (0.52, 0.51, 0.48)
    """Colour of the paving."""
    grass_color: Color = (0.37, 0.41, 0.29)
    """Colour of open land, away from buildings and streets."""
    block: Annotated[tuple[Length, Length], Control(20, 200)] | None = None
    """Draws a grid of streets this far apart along X and Y, with a crossing on the origin."""
    street: Annotated[Length, Control(4, 40)] = 12
    """Width of those streets from kerb to kerb."""
    trees: bool | None = None
    """Trees: a map's own, and more in woods, parks and along streets. On in version 2."""
    lamps: bool | None = None
    """Street lamps and their light. On in version 2; version 1 lights a `block` with no posts."""


class Render(Table):
    """How the fitted layout is drawn."""

    quality: Annotated[Literal["high", "low"], Word] = "high"
    """`low` is for phones and integrated graphics: no traced furniture, and simple relief."""
    passes: Annotated[Literal["auto", "fragment", "compute"], Word] = "auto"
    """What runs the screen passes. `auto` takes compute shaders where they are clearly faster."""


class Snapshot(Table):
    """How `interiors test` renders and judges this scene."""

    size: ImageSize = (640, 360)
    """Width and height of the picture."""
    samples: Annotated[Whole, Field(ge=1, le=MAX_SAMPLES)] = 1
    """Samples per pixel."""
    tolerance: Annotated[Whole, Field(ge=0, le=255)] = 4
    """A pixel differs when a channel is off by more than this many levels."""
    outliers: Annotated[Whole, Field(ge=0)] = 64
    """The test fails when more pixels than this differ."""
