"""Every key of a scene file. The panel's controls and docs/scene.md are made from these classes."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    field_validator,
    model_validator,
)

from viewer.errors import suggestion
from viewer.files import bundled_room_files
from viewer.scene.values import (
    MAX_SAMPLES,
    Angle,
    Color,
    Control,
    Counts,
    File,
    Hour,
    ImageSize,
    Length,
    Number,
    Point,
    Share,
    Thickness,
    Uniform,
    Whole,
    Word,
    as_list,
    key_name,
    on_all_axes,
    word,
    word_or_path,
)

FORMAT_VERSION = 1

Facade = Literal["auto", "none", "lattice", "brick", "stone", "concrete", "glass", "plaster"]
RoomFormat = Literal["projected", "windowbox", "cubemap", "panorama"]
Use = Literal["home", "office", "shop"]


def _not_zero(value: float) -> float:
    if abs(value) < 1e-6:
        raise ValueError("must not be zero")
    return value


Frequency = Annotated[Number, Field(gt=0), AfterValidator(_not_zero)]
Factor = Annotated[Number, AfterValidator(_not_zero)]
Tiling = Annotated[tuple[Number, Number], Control(-8, 8)]


class Table(BaseModel):
    """A TOML table. Its keys are read in any letter case, and an unknown one is an error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        known = {}
        for typed, value in table.items():
            key = key_name(typed)
            if key not in cls.model_fields:
                raise ValueError(f'unknown key "{typed}"; {cls._advice(key)}')
            if key in known:
                raise ValueError(f'"{key}" is given twice; remove one')
            known[key] = value
        return known

    @classmethod
    def _advice(cls, key: str) -> str:
        """TOML gives a key to the heading above it, so a known key is often just misplaced."""
        homes = [heading for heading, table in HEADINGS.items() if key in table.model_fields]
        hint = suggestion(key, cls.model_fields)
        if not homes or hint.startswith("did"):
            return hint
        return f"it goes under {' or '.join(homes)}" if all(homes) else "it goes above any [table]"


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


class Building(Table):
    """A box, a model or a city, and where it stands."""

    box: tuple[Length, Length, Length] | None = None
    """Size of a box centred on its origin. With no `box` or `file`: 20 x 12 x 18 m, or a 1 m cube
    in the grid layout."""
    file: File | None = None
    """A glTF, GLB, OBJ, PLY, STL, GeoJSON or CityJSON file."""
    up: Annotated[Literal["y", "z"], Word] = "y"
    """The axis that points up in a mesh file."""
    scale: Annotated[tuple[Factor, Factor, Factor], BeforeValidator(on_all_axes)] = (1, 1, 1)
    """Applied first; one number or three. It gives more rooms, not bigger ones."""
    rotation: tuple[Angle, Angle, Angle] = (0, 0, 0)
    """Then, degrees about the fixed X, Y and Z axes, in that order. Rooms turn too."""
    position: Point = (0, 0, 0)
    """Applied last."""
    material: str | None = None
    """Name of a material. Left out: the one named "default", or the only one."""
    glass: Annotated[tuple[str, ...], BeforeValidator(as_list)] = ()
    """Materials of the model that are glass. They get rooms, and the rest keeps its own look."""
    height_property: str | None = None
    """The GeoJSON property that holds a footprint's height, if it is not `height`."""
    default_height: Length | None = None
    """Height of a footprint that states none. Left out, it suits the footprint's kind and size."""

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if self.box and self.file:
            raise ValueError("has both box and file; remove one")
        return self


class RoomSource(Table):
    """One entry of a material's `rooms`: a file, six cubemap faces, walls, or a bundled room."""

    file: File | None = None
    """A room picture, an atlas of them, or a `.room`."""
    files: tuple[File, File, File, File, File, File] | None = None
    """Six cubemap faces: +X, -X, +Y, -Y, +Z, -Z."""
    bundled: Annotated[str, Word] | None = None
    """Name of a furnished room that comes with the package."""
    format: Annotated[RoomFormat, Word] | None = None
    """Needed where the picture's shape does not tell."""
    grid: Counts | None = None
    """Columns and rows of a projected atlas."""
    back_wall_fraction: Annotated[Share, Field(gt=0, lt=1)] | None = None
    """Projected: the back wall's width over the tile's. Left out: the alpha, or else 0.5."""
    lit: File | None = None
    """The same picture with the lamps on."""
    curtains: File | None = None
    """An atlas of curtains to hang in these rooms' windows. Alpha is coverage."""
    curtains_grid: Counts | None = None
    """Columns and rows of that atlas. Left out, the same as `grid`."""
    card_depths: Annotated[tuple[Share, ...], Field(max_length=4)] = (0, 0.5, 0.6, 0.8)
    """Window box: depth of each corner card, clockwise from the bottom left. The window is 0."""
    floor: File | None = None
    """With `ceiling`, `side_wall` and `back_wall`: a room made of one picture per surface."""
    ceiling: File | None = None
    """See `floor`."""
    side_wall: File | None = None
    """See `floor`."""
    back_wall: File | None = None
    """See `floor`."""
    use: Annotated[Use, Word] | None = None
    """Shops go at street level, homes and offices above. A room with no use goes anywhere."""

    @model_validator(mode="before")
    @classmethod
    def _bare_file_name(cls, entry: Any) -> Any:
        return {"file": entry} if isinstance(entry, str) else entry

    @field_validator("bundled")
    @classmethod
    def _known_room(cls, name: str | None) -> str | None:
        if name is not None and name not in (known := bundled_room_files()):
            raise ValueError(f'no bundled room is named "{name}"; {suggestion(name, known)}')
        return name

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        walls = self.floor or self.ceiling or self.side_wall or self.back_wall
        if sum(map(bool, (self.file, self.files, self.bundled, walls))) != 1:
            raise ValueError("give exactly one of file, files, bundled, or wall pictures")
        return self


class Material(Table):
    """What a building's walls show. A facade key that is left out comes from the style."""

    layout: Annotated[Literal["fitted", "grid"], Word] = "fitted"
    """`fitted`: whole rooms along each wall. `grid`: the classic, from the building's origin."""
    facade: Annotated[Facade | Path, BeforeValidator(word_or_path)] = "auto"
    """A style, or an image that is transparent on the glass. `none` is all open. `auto` suits
    each building's height, and is `lattice` in the grid layout."""
    facade_grid: Counts = (1, 1)
    """How many rooms and storeys a facade image covers."""

    frequency: Annotated[
        tuple[Frequency, Frequency, Frequency], BeforeValidator(on_all_axes), Control(0.05, 8)
    ] = (1.5, 1.5, 1.5)
    """Grid: rooms per metre along X, Y and Z."""
    floor: File | None = None
    """Texture of the floor. In the fitted layout the four textures make one more room."""
    ceiling: File | None = None
    """Texture of the ceiling."""
    side_wall: File | None = None
    """Texture of the walls that face along X."""
    back_wall: File | None = None
    """Texture of the walls that face along Y."""
    tiling_side_wall: Tiling = (1.5, -1.5)
    """Grid: repeats per metre along Y and Z."""
    tiling_back_wall: Tiling = (1.5, -1.5)
    """Grid: repeats per metre along X and Z."""
    tiling_floor_ceiling: Tiling = (1.5, -1.5)
    """Grid: repeats per metre along X and Y."""

    room_size: Annotated[tuple[Length, Length, Length], Control(2, 12)] = (4, 5, 3)
    """Width, depth and height of a room, before it is fitted to its wall."""
    rooms: Annotated[tuple[RoomSource, ...], BeforeValidator(as_list)] = ()
    """The rooms to choose from. Left out, the bundled furnished rooms."""
    use: Annotated[Literal["home", "office"], Word] | None = None
    """What is above street level. Left out, it suits each building."""
    shops: bool | None = None
    """Shop fronts at street level. Left out: yes, but only here and there with `auto`."""
    variation: bool = True
    """False: no mirroring, tint, blinds or curtains."""
    seed: Annotated[Whole, Control(0, 100)] = 0
    """Reshuffles rooms, lamps and styles."""
    blinds: Share = 0.5
    """Share of rooms with blinds or curtains."""

    windows: Annotated[Whole, Field(ge=1, le=3), Control(1, 3)] | None = None
    """Windows to a room."""
    window_width: Share | None = None
    """Width of a window, as a share of its bay. 0 makes a blank wall."""
    window_height: Share | None = None
    """Height of a window, as a share of the storey."""
    sill_height: Share | None = None
    """Height of the sill, as a share of the storey."""
    setback: Annotated[Thickness, Control(0, 0.6)] | None = None
    """Metres from the wall back to the window."""
    relief: Annotated[Thickness, Control(0, 0.6)] | None = None
    """Metres from the front of piers and ledges back to the wall."""
    pier_width: Annotated[Thickness, Control(0, 1.5)] | None = None
    """Width of the pier between two bays."""
    ledge_height: Annotated[Thickness, Control(0, 1.5)] | None = None
    """Height of the ledge at each floor."""
    frame_width: Annotated[Thickness, Control(0, 0.2)] | None = None
    """Width of the window frame. Glazing bars are a little thinner."""
    panes: Annotated[Counts, Control(1, 6)] | None = None
    """Panes across and up each window."""
    wall_color: Color | None = None
    """The wall around the windows."""
    trim_color: Color | None = None
    """Piers, ledges and sills."""
    frame_color: Color | None = None
    """Frames and glazing bars."""
    roof_color: Color | None = None
    """Roofs."""
    glass_color: Color | None = None
    """Tint of what is seen through the glass."""
    reflection: Share | None = None
    """Share of light that the glass reflects head on."""

    @field_validator("facade", mode="wrap")
    @classmethod
    def _known_style(cls, value: Any, handler: Any) -> Any:
        if not isinstance(value, str | Path):
            raise ValueError('must be the name of a style or an image, or "none"')
        if isinstance(value, str) and "." not in value and word(value) not in get_args(Facade):
            raise ValueError(f'unknown style "{value}"; {suggestion(value, get_args(Facade))}')
        return handler(value)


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


class Scene(Table):
    """A whole scene file."""

    version: Annotated[Whole, Field(ge=1, le=FORMAT_VERSION)] = FORMAT_VERSION
    """Version of the scene format."""
    shaders: File | None = None
    """A folder whose shaders replace the bundled ones of the same name."""
    camera: Camera = Camera()
    light: Light = Light()
    ground: Ground = Ground()
    render: Render = Render()
    building: Annotated[tuple[Building, ...], BeforeValidator(as_list), Field(min_length=1)] = (
        Building(),
    )
    material: dict[str, Material] = Field(default_factory=dict)
    bookmark: Annotated[tuple[Camera, ...], BeforeValidator(as_list)] = ()
    """Cameras for `interiors record` to fly through, each with the keys of `[camera]`."""
    uniforms: dict[str, Uniform] = Field(default_factory=dict)
    """Values for the uniforms that you add to a shader, by name."""
    snapshot: Snapshot = Snapshot()

    _source: Path | None = PrivateAttr(default=None)

    @property
    def source(self) -> Path | None:
        """The file that this came from: a scene, or the building or room that it was made for."""
        return self._source

    def material_name(self, building: Building) -> str:
        if building.material is None:
            return next(iter(self.material)) if len(self.material) == 1 else "default"
        alike = [name for name in self.material if word(name) == word(building.material)]
        return alike[0] if len(alike) == 1 else building.material

    def material_of(self, building: Building) -> Material:
        return self.material.get(self.material_name(building)) or Material()

    @model_validator(mode="before")
    @classmethod
    def _not_from_the_future(cls, table: Any) -> Any:
        for key, value in table.items() if isinstance(table, dict) else ():
            if key_name(key) == "version" and isinstance(value, int) and value > FORMAT_VERSION:
                raise ValueError(f"version {value} is newer than this program; upgrade it")
        return table

    @model_validator(mode="after")
    def _materials_exist(self) -> Self:
        for index, building in enumerate(self.building):
            name = self.material_name(building)
            if name in self.material or (name == "default" and not self.material):
                continue
            if building.material is None:
                names = ", ".join(self.material)
                raise ValueError(f"building.{index}: needs a material; choose from {names}")
            hint = suggestion(name, self.material) if self.material else f"add [material.{name}]"
            raise ValueError(f'building.{index}.material: no material is named "{name}"; {hint}')
        return self


HEADINGS: dict[str, type[Table]] = {
    "": Scene,
    "[camera]": Camera,
    "[light]": Light,
    "[ground]": Ground,
    "[[building]]": Building,
    "[material.NAME]": Material,
    "[[material.NAME.rooms]]": RoomSource,
    "[render]": Render,
    "[snapshot]": Snapshot,
}
"""Each table, by the heading that it has in a file."""
