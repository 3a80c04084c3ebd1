"""The tables that put something in a scene."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    model_validator,
)

from viewer.scene.schema.table import Table
from viewer.scene.values import (
    Angle,
    Bounds,
    Factor,
    File,
    Length,
    Point,
    Text,
    Word,
    as_list,
    on_all_axes,
)


def _patches(value: Any) -> Any:
    """One name or one point is a list of one."""
    items = as_list(value)
    return [items] if items and all(isinstance(item, int | float) for item in items) else items


Patches = Annotated[tuple[str | Point, ...], BeforeValidator(_patches)]
Scale = Annotated[tuple[Factor, Factor, Factor], BeforeValidator(on_all_axes)]


class Building(Table):
    """A box, a model or a city, and where it stands."""

    name: Text | None = None
    """What rules call it."""
    box: tuple[Length, Length, Length] | None = None
    """Size of a box centred on its origin. With no `box` or `file`: 20 x 12 x 18 m, or a 1 m cube
    in the grid layout."""
    file: File | None = None
    """A glTF, GLB, OBJ, PLY or STL model, or a [map](cities.md)."""
    up: Annotated[Literal["y", "z"], Word] = "y"
    """The axis that points up in a mesh file."""
    scale: Scale = (1, 1, 1)
    """Applied first; one number or three. It gives more rooms, not bigger ones."""
    rotation: tuple[Angle, Angle, Angle] = (0, 0, 0)
    """Then, degrees about the fixed X, Y and Z axes, in that order. Rooms turn too."""
    position: Point = (0, 0, 0)
    """Applied last."""
    material: str | None = None
    """Name of a material. Left out: the one named "default", or the only one."""
    glass: Annotated[tuple[str, ...], BeforeValidator(as_list)] | None = None
    """Materials of the model that are glass. They get rooms, and the rest keeps its own look.
    Left out, version 2 finds the windows. `[]` generates a facade."""
    also_glass: Patches = ()
    """More glass: materials by name, or flat patches by a point on each."""
    not_glass: Patches = ()
    """Materials and patches that are not glass, whatever was found or named."""
    crop: Bounds | None = None
    """The part of a map to show: west, south, east and north, in degrees or in the map's own
    coordinates."""
    surroundings: Annotated[tuple[File, ...], BeforeValidator(as_list)] = ()
    """Other maps to take roads, water and plants from. Their buildings are left out."""
    height_property: str | None = None
    """The property of a map that holds a footprint's height, if it is not `height`."""
    default_height: Length | None = None
    """Height of a footprint that states none. Left out, it suits the footprint's kind and size."""

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if self.box and self.file:
            raise ValueError("has both box and file; remove one")
        return self


class Prop(Table):
    """A model that keeps its own look, and gets no rooms."""

    file: File
    """A glTF, GLB, OBJ, PLY or STL file."""
    up: Annotated[Literal["y", "z"], Word] = "y"
    """The axis that points up in the file."""
    scale: Scale = (1, 1, 1)
    """Applied first; one number or three."""
    rotation: tuple[Angle, Angle, Angle] = (0, 0, 0)
    """Then, degrees about the fixed X, Y and Z axes, in that order."""
    position: Point = (0, 0, 0)
    """Applied last."""
