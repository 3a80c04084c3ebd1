"""All that directing needs to know of a scene's materials and rules, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from viewer.errors import SettingError
from viewer.images import linear_from_srgb
from viewer.scene.schema import Material, Rule, Scene, Where
from viewer.world.dealing import Deal, Dealer, MaterialDeals
from viewer.world.library import Library, sources_of
from viewer.world.records import ROOM_TYPE, STYLE, Blind, Lamp, Use, start_after
from viewer.world.styles import styles_of
from viewer.world.tables import MaterialPlace

_WITH_DOORS = ("auto", "brick", "stone", "concrete", "glass", "plaster")
_DARKEST = 1e-4  # of a lamp's channels. The shaders take a red of 0 for no lamp


@dataclass(frozen=True)
class Tenancy:
    """Which rooms a rule gives its cells. What is None stays as the building has it."""

    deal: Deal | None = None  # from the rule's own `rooms`, with their `use`
    use: Use | None = None
    deals: MaterialDeals | None = None  # these three from its material
    offices: bool | None = None
    shops: bool | None = None


@dataclass(frozen=True)
class Order:
    """A rule. The fields after `tenancy` are those of records.DIRECTION, but for `window`."""

    where: Where = field(compare=False)
    written: str  # `where` in words, as its tags cannot be hashed
    facade: MaterialPlace | None
    tenancy: Tenancy | None
    lamp: Lamp | None
    lamp_color: tuple[float, ...] | None
    blind: Blind | None
    blind_drawn: int | None
    sign: int | None
    door: bool | None
    window: bool | None

    @property
    def keys(self) -> list[str]:
        """The names of what it sets."""
        stated = (key for key, value in vars(self).items() if value is not None)
        return [key for key in stated if key not in ("where", "written")]


@dataclass(frozen=True)
class Plan:
    """It stays equal while only colours and proportions change, so that nothing is rebuilt."""

    first_style: int  # in the material table
    first_variant: int
    modern: bool  # has the defaults of version 2
    north: float
    deals: tuple[MaterialDeals, ...]  # these two for each entry
    doors: tuple[bool, ...]
    orders: tuple[Order, ...]
    signs: tuple[str, ...]  # the names of a map's shops, and then the rules' texts with a blank


def ruled_materials(scene: Scene) -> list[Material | None]:
    """Of each rule."""
    materials = [
        rule.material and scene.material.get(scene.material_spelling(rule.material), Material())
        for rule in scene.rule
    ]
    for index, material in enumerate(materials):
        if material and material.layout == "grid":
            raise SettingError(f"rule.{index}.material: has the grid layout; give a fitted one")
    return [material or None for material in materials]


def make_plan(
    scene: Scene,
    materials: Sequence[Material],
    places: Mapping[Material, MaterialPlace],
    library: Library,
    shop_names: tuple[str, ...],
) -> tuple[Plan, np.ndarray]:
    """Also the room types that it deals from. `materials` has each entry's."""
    dealer = Dealer(library, scene.version, trades=bool(shop_names))
    deals = {material: dealer.of_material(material) for material in dict.fromkeys(materials)}
    ruled = [rule.sign for rule in scene.rule if rule.sign is not None]
    signs = tuple(dict.fromkeys([*shop_names, *ruled, *([""] if ruled else [])]))
    numbers = {text: number for number, text in enumerate(signs, start=1)}
    orders = tuple(
        _order(
            rule,
            places[material] if material else None,
            _tenancy(rule, material, materials[0], dealer),
            numbers,
        )
        for rule, material in zip(scene.rule, ruled_materials(scene), strict=True)
    )
    room_types = dealer.types()
    first_style = start_after(len(room_types), ROOM_TYPE, STYLE)
    plan = Plan(
        first_style=first_style,
        first_variant=first_style + sum(len(styles_of(material)) for material in places),
        modern=scene.version > 1,
        north=scene.light.north if any(rule.where.facing for rule in scene.rule) else 0,
        deals=tuple(deals[material] for material in materials),
        doors=tuple(each.facade in _WITH_DOORS for each in materials),
        orders=orders,
        signs=signs,
    )
    return plan, room_types


def _tenancy(
    rule: Rule, material: Material | None, usual: Material, dealer: Dealer
) -> Tenancy | None:
    """A material moves tenants only as far as it says: a coat of white changes no room."""
    if rule.rooms:
        return Tenancy(*dealer.of_rule(rule.rooms, (material or usual).room_size[1]))
    if material is None:
        return None
    tenancy = Tenancy(
        deals=dealer.of_material(material) if sources_of(material) else None,
        offices=None if material.use is None else material.use == "office",
        shops=material.shops,
    )
    return None if tenancy == Tenancy() else tenancy


def _order(
    rule: Rule, facade: MaterialPlace | None, tenancy: Tenancy | None, signs: dict[str, int]
) -> Order:
    color = rule.lamp_color and linear_from_srgb(np.array(rule.lamp_color)).clip(_DARKEST)
    return Order(
        where=rule.where,
        written=rule.where.model_dump_json(warnings=False),
        facade=facade,
        tenancy=tenancy,
        lamp=None if rule.lamp is None else Lamp[rule.lamp.upper()],
        lamp_color=None if color is None else tuple(color),
        blind=None if rule.blind is None else Blind[rule.blind.upper()],
        blind_drawn=None if rule.blind_drawn is None else 1 + round(1000 * rule.blind_drawn),
        sign=None if rule.sign is None else signs[rule.sign],
        door=rule.door,
        window=rule.window,
    )
