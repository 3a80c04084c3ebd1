"""The tables that say how a scene is seen."""

from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    model_validator,
)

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
)


class Camera(Table):
    """Where the picture is taken from. Z is up on screen."""

    position: Point | None = None
    """The eye. Left out, the camera frames the scene."""
    target: Point | None = None
    """The point in the middle of the picture. Left out, the middle of the scene."""
    fov: Annotated[Angle, Field(gt=0, lt=180), Control(10, 120)] = 50
    """Vertical field of view, in degrees."""
    ortho_height: Annotated[Length, Control(1, 200)] | None = None
    """Makes the view orthographic, this many metres high. What lies behind the eye is cut off."""

    @model_validator(mode="after")
    def _looks_somewhere(self) -> Self:
        if self.position is not None and self.position == self.target:
            raise ValueError("position and target are the same point; move one")
        return self


class Light(Table):
    """Sun, sky, lamps and film. A scene whose buildings all use the grid layout has none."""

    hour: Annotated[Hour, Control(0, 24)] = 15.5
    """Time of day, as 17.5 or "17:30". The sun rises at 6 in +X and sets at 18 in -X."""
    north: Annotated[Angle, Control(-180, 180)] = 0
    """Turns the sun's path and the sky, in degrees clockwise from +Y."""
    sun: Annotated[tuple[Angle, Angle], Control(-180, 180)] | None = None
    """Places the sun outright: degrees clockwise from north, and degrees above the horizon."""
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
