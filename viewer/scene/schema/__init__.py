"""Every key of a scene file. The panel's controls and docs/scene.md are made from these classes."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from viewer.errors import suggestion
from viewer.scene.schema.building import Building, Prop
from viewer.scene.schema.material import Facade, Material, RoomFormat, RoomSource, Use
from viewer.scene.schema.rule import Rule, Where
from viewer.scene.schema.table import Table
from viewer.scene.schema.view import Bookmark, Bookmarks, Camera, Ground, Light, Render, Snapshot
from viewer.scene.values import (
    Credit,
    File,
    LongitudeLatitude,
    Uniform,
    Whole,
    as_list,
    key_name,
    word,
)

__all__ = [
    "FORMAT_VERSION",
    "HEADINGS",
    "Bookmark",
    "Building",
    "Camera",
    "Facade",
    "Ground",
    "Light",
    "Material",
    "Prop",
    "Render",
    "RoomFormat",
    "RoomSource",
    "Rule",
    "Scene",
    "Snapshot",
    "Table",
    "Use",
    "Where",
]

FORMAT_VERSION = 2


class Scene(Table):
    """A whole scene file."""

    version: Annotated[Whole, Field(ge=1, le=FORMAT_VERSION)] = 1
    """Version of the scene format. 2 has [better defaults](#versions) for the same keys."""
    shaders: File | None = None
    """A folder whose shaders replace the bundled ones of the same name."""
    origin: LongitudeLatitude | None = None
    """Longitude and latitude of (0, 0), so that [several maps](cities.md#several-files) line up."""
    credit: Credit | None = None
    """A line in the corner of pictures and exports. `true` is [the one that the maps ask
    for](cities.md#credit)."""
    camera: Camera = Camera()
    light: Light = Light()
    ground: Ground = Ground()
    render: Render = Render()
    building: Annotated[tuple[Building, ...], BeforeValidator(as_list)] = (Building(),)
    prop: Annotated[tuple[Prop, ...], BeforeValidator(as_list)] = ()
    material: dict[str, Material] = Field(default_factory=dict)
    rule: Annotated[tuple[Rule, ...], BeforeValidator(as_list)] = ()
    bookmark: Bookmarks = ()
    uniforms: dict[str, Uniform] = Field(default_factory=dict)
    """Values for the uniforms that you add to a shader, by name."""
    snapshot: Snapshot = Snapshot()

    _source: Path | None = PrivateAttr(default=None)
    _spellings: dict[str, list[str]] = PrivateAttr(default_factory=dict)
    _usual_material: str = PrivateAttr(default="default")

    @property
    def source(self) -> Path | None:
        """The file that this came from: a scene, or the building or room that it was made for."""
        return self._source

    def material_name(self, building: Building) -> str:
        if building.material is None:
            return self._usual_material
        return self.material_spelling(building.material)

    def material_spelling(self, name: str) -> str:
        """A material's name as its heading has it."""
        if name in self.material:
            return name
        alike = self._spellings.get(word(name), ())
        return alike[0] if len(alike) == 1 else name

    def _free_materials(self) -> list[str]:
        """A material that is there for a rule is not meant for every building."""
        ruled = {word(rule.material) for rule in self.rule} - {"default"}
        return [name for name in self.material if word(name) not in ruled]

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
    def _something_to_show(self) -> Self:
        if self.prop and "building" not in self.model_fields_set:
            vars(self)["building"] = ()  # the default box is for a scene with nothing else
        if not (self.building or self.prop):
            raise ValueError("building: needs at least 1 entry; add a [[building]] or a [[prop]]")
        return self

    @model_validator(mode="after")
    def _materials_exist(self) -> Self:
        self._spellings = {}
        for name in self.material:
            self._spellings.setdefault(word(name), []).append(name)
        free = self._free_materials()
        for index, building in enumerate(self.building):
            self._check_material(building.material, f"building.{index}.material", free)
        for index, rule in enumerate(self.rule):
            self._check_material(rule.material, f"rule.{index}.material", free)
        bare = [index for index, each in enumerate(self.building) if each.material is None]
        if bare and len(free) > 1 and "default" not in free:
            raise ValueError(f"building.{bare[0]}: needs a material; choose from {', '.join(free)}")
        self._usual_material = free[0] if len(free) == 1 else "default"
        return self

    def _check_material(self, typed: str | None, key: str, free: list[str]) -> None:
        if typed is None:
            return
        name = self.material_spelling(typed)
        if name not in self.material and (name != "default" or free):
            hint = suggestion(name, self.material) if self.material else f"add [material.{name}]"
            raise ValueError(f'{key}: no material is named "{name}"; {hint}')


HEADINGS: dict[str, type[Table]] = {
    "": Scene,
    "[camera]": Camera,
    "[light]": Light,
    "[ground]": Ground,
    "[[building]]": Building,
    "[[prop]]": Prop,
    "[material.NAME]": Material,
    "[[material.NAME.rooms]]": RoomSource,
    "[[rule]]": Rule,
    "[rule.where]": Where,
    "[[bookmark]]": Bookmark,
    "[render]": Render,
    "[snapshot]": Snapshot,
}
"""Each table, by the heading that it has in a file."""
