"""The tables that say what a building's walls show."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    field_validator,
    model_validator,
)

from viewer.errors import suggestion
from viewer.files import bundled_room_files
from viewer.scene.schema.table import Table
from viewer.scene.values import (
    Color,
    Control,
    Counts,
    File,
    Length,
    Number,
    Share,
    Thickness,
    Whole,
    Word,
    as_list,
    not_zero,
    on_all_axes,
    word,
    word_or_path,
)

Facade = Literal["auto", "none", "lattice", "brick", "stone", "concrete", "glass", "plaster"]
RoomFormat = Literal["projected", "windowbox", "cubemap", "panorama"]
Use = Literal["home", "office", "shop"]
TrimPart = Literal["auto", "parapets", "cornices", "plant", "chimneys", "balconies", "awnings"]


def _trim_parts(value: Any) -> Any:
    if isinstance(value, bool):
        return ["auto"] * value
    return [] if word(value) == "none" else as_list(value)


Frequency = Annotated[Number, Field(gt=0), AfterValidator(not_zero)]
Tiling = Annotated[tuple[Number, Number], Control(-8, 8)]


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
    bays: Annotated[Whole, Field(ge=1, le=16), Control(1, 6)] | None = None
    """How many bays it spans. Left out: one, unless it is furnished and 7 m wide or more."""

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
    wall_texture: File | None = None
    """A tileable picture of the wall's colour, in place of the style's own masonry.
    `wall_color` tints it. For the fitted layout."""
    wall_normal: File | None = None
    """Its normal map, with green up or down."""
    wall_roughness: File | None = None
    """Its roughness: grey, or in the green of a packed occlusion, roughness and metalness."""
    wall_texture_size: Annotated[Length, Control(0.2, 8)] = 2
    """How wide one repeat of those pictures is on the wall. Its height follows their shape."""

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
    trim: Annotated[tuple[Annotated[TrimPart, Word], ...], BeforeValidator(_trim_parts)] | None = (
        None
    )
    """Real geometry on a generated facade. `auto`, or `true`, is what suits the style, and `false`
    is none. Left out: `auto` in version 2, and none in version 1."""
    weathering: Share = 0.5
    """How much dirt is on walls and roofs: streaks, stains and splashes."""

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
    """Piers, ledges, sills, cornices and balconies."""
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
