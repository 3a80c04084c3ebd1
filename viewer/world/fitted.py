"""All the buildings in the fitted layout, with their rooms, light and ground."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from viewer.cache import Cache
from viewer.images import linear_from_srgb
from viewer.models.model import Painted
from viewer.scene.schema import Ground, Material, Scene
from viewer.texels import LayerSet, Picture, Table
from viewer.world import records, sky, tables
from viewer.world.facade_pictures import load_facade_pictures
from viewer.world.library import Library, load_library
from viewer.world.lighting import light_uniforms
from viewer.world.mesh import FaceMesh
from viewer.world.placing import Placed, extent
from viewer.world.styles import is_all_glass, styles_of

PLAN_MARGIN = 90.0  # metres of ground around the buildings that know of them

_WHITE = Picture(np.full((1, 1, 4), 255, np.uint8))


@dataclass(frozen=True, eq=False)
class PaintedMesh:
    """A part of a model that keeps its own colours."""

    vertices: np.ndarray  # (N, 11) float32: position, normal, uv and colour
    base_color: Picture


@dataclass(frozen=True, eq=False)
class Fitted:
    """Coordinates are relative to `origin`, where float32 holds a millimetre for 8 km."""

    buildings: tuple[Placed, ...]
    origin: np.ndarray
    mesh: FaceMesh
    painted: list[PaintedMesh]
    library: Library
    faces: np.ndarray  # these four are the records in the tables
    cells: np.ndarray
    room_types: np.ndarray
    styles: np.ndarray
    sky_picture: sky.SkyPicture | None
    features: tuple[str, ...]  # names that the shaders test
    uniforms: dict[str, Any]
    textures: dict[str, Table | Picture]  # by the name of their sampler
    layers: tuple[LayerSet, ...]

    @property
    def rooms(self) -> int:
        return sum(placed.rooms for placed in self.buildings)


def build_fitted(
    entries: Sequence[tuple[Placed, Material]], scene: Scene, ground: float, cache: Cache
) -> Fitted:
    """`ground` is its height in the scene."""
    buildings = tuple(placed for placed, _ in entries)
    materials = list(dict.fromkeys(material for _, material in entries))
    bounds = extent(np.array([placed.bounds for placed in buildings]))
    origin = bounds.mean(axis=0)

    library = load_library(materials, cache)
    facades = load_facade_pictures(materials, cache)
    room_types, styles, by_material = tables.material_records(materials, library, facades)
    places = tuple(by_material[material] for _, material in entries)
    building_table, (faces, cells) = cache.get(
        ("building table", buildings, places, ground),
        lambda: records.packed(
            tables.face_records(buildings, places, origin, ground), tables.cell_records(buildings)
        ),
    )

    path = scene.light.sky
    picture = cache.get(("sky", path), lambda: sky.read_sky(path)) if path else None
    has = {
        "ALL_GLASS": all(is_all_glass(style) for each in materials for style in styles_of(each)),
        "SKY_PICTURE": picture is not None,
        "STREETS": scene.ground.block is not None,
        "LOW_QUALITY": scene.render.quality == "low",
    }
    return Fitted(
        buildings=buildings,
        origin=origin,
        mesh=cache.get(("mesh", buildings), lambda: FaceMesh(buildings, origin)),
        painted=cache.get(
            ("painted", buildings),
            lambda: [_painted(part, b, origin) for b in buildings for part in b.shell.painted],
        ),
        library=library,
        faces=faces,
        cells=cells,
        room_types=room_types,
        styles=styles,
        sky_picture=picture,
        features=(
            *library.features,
            *facades.features,
            *(name for name, present in has.items() if present),
        ),
        uniforms={
            **light_uniforms(scene.light, scene.ground, picture),
            **_ground_uniforms(scene.ground, bounds),
            "ground_level": ground - origin[2],
            "scene_origin": origin,
            "furniture_fade": records.FURNITURE_FADE,
        },
        textures={
            "building_table": building_table,
            "material_table": records.packed(room_types, styles)[0],
            "furniture_table": library.furniture,
            "noise": sky.noise(),
            "sky_picture": picture.picture if picture else _WHITE,
        },
        layers=(library.pictures, facades.layers),
    )


def _ground_uniforms(ground: Ground, bounds: np.ndarray) -> dict[str, Any]:
    block, middle = np.array(ground.block or (1, 1)), bounds.mean(axis=0)[:2]
    low, high = bounds[:, :2] / block
    return {
        "has_ground": ground.visible,
        "grass_color": linear_from_srgb(np.array(ground.grass_color)),
        "streets": (*ground.block, ground.street) if ground.block else (1.0, 1.0, 0.0),
        "ground_origin": middle % block if ground.block else (0.0, 0.0),
        # The lowest and highest corner of the street blocks that hold the buildings.
        "town": (np.array([np.floor(low), np.ceil(high)]) * block - middle).ravel(),
        "plan_scale": 1 / float(1.05 * np.ptp(bounds, axis=0).max() + 2 * PLAN_MARGIN),
    }


def _painted(part: Painted, placed: Placed, origin: np.ndarray) -> PaintedMesh:
    points = placed.to_scene(part.triangles) - origin
    normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    texture, colors = part.material.base_color_map, part.colors * part.material.base_color
    uv = texture.coordinates(part.uv) if texture else part.uv[:, :, 0]
    columns = [points, np.broadcast_to(normals[:, None], points.shape), uv, colors[..., :3]]
    vertices = np.concatenate(columns, axis=-1).reshape(-1, 11).astype(np.float32)
    return PaintedMesh(vertices, Picture(texture.pixels) if texture else _WHITE)
