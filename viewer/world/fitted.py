"""All the buildings in the fitted layout and the props, with their rooms, light and ground."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from viewer.buildings.report import progress
from viewer.cache import Cache
from viewer.scene.schema import Material, RoomSource, Scene
from viewer.texels import LayerSet, Picture, Table
from viewer.uniforms import TIME
from viewer.world import records, sky, tables
from viewer.world.directing.plan import Plan, make_plan, ruled_materials
from viewer.world.directing.table import Directed, direct
from viewer.world.facade_pictures import load_facade_pictures
from viewer.world.library import Library, load_library, sources_of
from viewer.world.lighting import light_uniforms
from viewer.world.mesh import FaceMesh
from viewer.world.outdoors.build import Outdoors, build_outdoors
from viewer.world.painted import Copies, painted_copies
from viewer.world.placing import Placed, extent
from viewer.world.props import Props
from viewer.world.rules.repainting import repainted
from viewer.world.signs import Lettering, texts_of, typeset
from viewer.world.site import Site, survey
from viewer.world.streets.build import Streets, build_streets
from viewer.world.styles import is_all_glass, styles_of
from viewer.world.trim.build import Trim, build_trim
from viewer.world.trim.placing import Parts, place_trim
from viewer.world.trim.survey import focus_of, survey_roofs
from viewer.world.trim.wishes import PARTS, wishes_of
from viewer.world.variants import variant_records

_WHITE = Picture(np.full((1, 1, 4), 255, np.uint8))
_FOR_PROPS_ALONE = Material(rooms=(RoomSource(bundled="empty_flat"),))  # no table may be empty


@dataclass(frozen=True, eq=False)
class Fitted:
    """Coordinates are relative to `origin`, where float32 holds a millimetre for 8 km."""

    buildings: tuple[Placed, ...]
    origin: np.ndarray
    mesh: FaceMesh
    site: Site
    plan: Plan
    light_map_size: tuple[int, int]
    painted: tuple[Copies, ...]  # with the trim's
    trim: tuple[Trim, ...]
    streets: Streets
    library: Library
    faces: np.ndarray  # these five are the records in the tables
    cells: np.ndarray
    directions: np.ndarray
    room_types: np.ndarray
    styles: np.ndarray
    lettering: Lettering  # follows the styles in their table
    sky_picture: sky.SkyPicture | None
    features: tuple[str, ...]  # names that the shaders test
    uniforms: dict[str, Any]
    textures: dict[str, Table | Picture]  # by the name of their sampler
    layers: tuple[LayerSet, ...]

    @property
    def signs(self) -> tuple[str, ...]:
        """The texts that rules and maps put on signs."""
        return self.plan.signs

    @property
    def has_faces(self) -> bool:
        """Props have none, and nor has a model with no windows that keeps its look."""
        return any(len(placed.shell.triangles) for placed in self.buildings)

    @property
    def trim_boxes(self) -> list[np.ndarray]:
        """Each is (N, 2, 3), in the scene."""
        return [each.chunks.boxes + self.origin for each in self.trim]

    @property
    def flickers(self) -> bool:
        """Whether it has screens that follow a host's clock."""
        return "SCREENS" in self.features and "screen_time" not in self.uniforms

    @property
    def rooms(self) -> int:
        return sum(placed.rooms for placed in self.buildings)


def build_fitted(
    entries: Sequence[tuple[Placed, Material]],
    grids: tuple[Placed, ...],
    props: Sequence[Props],
    scene: Scene,
    whole: np.ndarray,
    cache: Cache,
) -> Fitted:
    """`whole` is the World's bounds, whose bottom is the ground."""
    buildings = tuple(placed for placed, _ in entries)
    is_new = not cache.has(("mesh", buildings))  # most edits take too little time for a bar
    count = is_new * sum(len(placed.shell.buildings) for placed in buildings)
    with progress("Laying out the city", count) as bar:

        def reached(share: float) -> None:
            bar.update(round(share * count) - bar.n)

        return _fitted(entries, grids, props, scene, whole, cache, reached)


def _fitted(
    entries: Sequence[tuple[Placed, Material]],
    grids: tuple[Placed, ...],
    props: Sequence[Props],
    scene: Scene,
    whole: np.ndarray,
    cache: Cache,
    reached: Callable[[float], None],
) -> Fitted:
    """`reached` is told about what share of a large city's work is done."""
    buildings = tuple(placed for placed, _ in entries)
    own = [material for _, material in entries] or [_FOR_PROPS_ALONE]
    materials = list(dict.fromkeys([*own, *filter(None, ruled_materials(scene))]))
    bounds = extent(np.array([placed.bounds for placed in buildings] or [whole]))
    origin, ground = bounds.mean(axis=0), whole[0, 2]
    mesh = cache.get(("mesh", buildings), lambda: FaceMesh(buildings, origin))
    reached(0.05)

    ruled = [*map(sources_of, materials), *(rule.rooms for rule in scene.rule if rule.rooms)]
    library = load_library([*map(sources_of, own), *filter(None, ruled)], scene.version, cache)
    facades = load_facade_pictures(materials, cache)
    styles, by_material = tables.style_records(materials, facades)
    places = tuple(by_material[material] for _, material in entries)
    names = tuple(each.name for each in scene.building if scene.material_of(each).layout != "grid")
    site = cache.get(
        ("site", buildings, names, places, ground),
        lambda: survey(buildings, names, mesh, origin, places, ground),
    )
    reached(0.25)
    plan, room_types = make_plan(scene, own, by_material, library, site.mapped.names)
    styles = records.joined([styles, variant_records(site.variants, styles, own)], records.STYLE)
    streets = build_streets(site, grids, scene, bounds, ground, cache)
    reached(0.45)
    lamps = streets.layout.lights + origin[:2]
    painted = bool(props) or any(each.shell.painted for each in buildings)
    outdoors = cache.get(
        ("outdoors", mesh, grids, lamps.tobytes(), whole.tobytes(), painted),
        lambda: build_outdoors(site, grids, lamps, whole, painted=painted),
    )
    reached(0.65)
    wishes = wishes_of(materials, scene.version)
    wishes = np.append(wishes, wishes[site.variants["style"]])
    directed, parts = _directed(site, plan, outdoors, wishes, grids, scene, cache)
    reached(0.95)
    trim = build_trim(parts, styles, cache) if parts else ()
    room_types, lettering = _lettered(room_types, styles, library, plan, directed.directions, cache)
    reached(1)

    all_glass = all(is_all_glass(style) for each in materials for style in styles_of(each))
    doors = bool(directed.directions["door"].any())
    path = scene.light.sky
    picture = cache.get(("sky", path), lambda: sky.read_sky(path)) if path else None
    has = {
        "ALL_GLASS": all_glass and not doors,
        # Where they are likely these are on unasked, so that an edit needs no new shaders.
        "DOORS": doors or (plan.modern and not all_glass),
        "SIGNS": bool(plan.signs) or not all_glass,
        "SKY_PICTURE": picture is not None,
        "LOW_QUALITY": scene.render.quality == "low",
    }
    buildings = repainted(site, scene, ruled_materials(scene), cache)
    return Fitted(
        buildings=buildings,
        origin=origin,
        mesh=mesh,
        site=site,
        plan=plan,
        light_map_size=outdoors.light_map_size,
        painted=(
            *painted_copies(buildings, props, origin, scene.version, cache),
            *(each.copies for each in trim),
        ),
        trim=trim,
        streets=streets,
        library=library,
        faces=directed.faces,
        cells=directed.cells,
        directions=directed.directions,
        room_types=room_types,
        styles=styles,
        lettering=lettering,
        sky_picture=picture,
        features=(
            *library.features,
            *facades.features,
            *streets.features,
            *(name for name, present in has.items() if present),
        ),
        uniforms={
            **light_uniforms(scene.light, scene.ground, picture),
            **streets.uniforms,
            "has_ground": scene.ground.visible,
            "ground_level": ground - origin[2],
            "scene_origin": origin,
            **outdoors.uniforms,
            "outdoors_rows": tuple(map(float, directed.outdoors_rows)),
            **_stopped_screens(scene),
            "furniture_fade": records.FURNITURE_FADE,
        },
        textures={
            "building_table": directed.table,
            "material_table": records.packed(room_types, styles, lettering.table)[0],
            "furniture_table": library.furniture,
            **streets.textures,
            "noise": sky.noise(),
            "sky_picture": picture.picture if picture else _WHITE,
        },
        layers=(library.pictures, facades.layers),
    )


def _stopped_screens(scene: Scene) -> dict[str, float]:
    """A scene's own time holds the screens at that moment."""
    time = scene.uniforms.get(TIME)
    return {} if time is None else {"screen_time": float(np.ravel(time)[0])}


def _directed(
    site: Site,
    plan: Plan,
    outdoors: Outdoors,
    wishes: np.ndarray,
    grids: tuple[Placed, ...],
    scene: Scene,
    cache: Cache,
) -> tuple[Directed, Parts | None]:
    """What each cell shows, and the trim that goes with that."""
    roofs = None
    if len(site.faces) and any(wishes[part].any() for part in PARTS):
        focus = focus_of(site, scene.camera.position)
        roofs = cache.get(("roofs", site, grids, focus), lambda: survey_roofs(site, grids, focus))

    def build() -> tuple[Directed, Parts | None]:
        directed = direct(site, plan, outdoors)
        return directed, place_trim(roofs, directed, wishes, plan.first_style) if roofs else None

    return cache.get(("directed", site, plan, outdoors, roofs, wishes.tobytes()), build)


def _lettered(
    types: np.ndarray,
    styles: np.ndarray,
    library: Library,
    plan: Plan,
    directions: np.ndarray,
    cache: Cache,
) -> tuple[np.ndarray, Lettering]:
    """The room types, with the words of those that are behind a shop front; and all the signs."""
    in_shops = np.zeros(len(types), bool)
    for first, count in np.unique(
        directions["rooms"][directions["use"] == records.Use.SHOP], axis=0
    ):
        in_shops[first : first + count] = True
    names = [library.rooms[layer // 2].name for layer in types["far_layer"][in_shops]]
    types = records.joined([types], records.ROOM_TYPE)  # `copy` would leave chance bytes as padding
    texts, types["words"][in_shops] = texts_of(plan.signs, names)
    before = records.start_after(len(types), records.ROOM_TYPE, records.STYLE) + len(styles)
    types["first_sign"] = records.start_after(before, records.STYLE, records.SIGN)
    return types, cache.get(("signs", texts), lambda: typeset(texts))
