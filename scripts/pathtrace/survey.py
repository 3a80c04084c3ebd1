"""Takes the street's shapes and colours from the renderer, but none of its outdoor light.

Relief, paint and rooms exist only in the shaders, so each wall is photographed head on.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from viewer import load_scene
from viewer.camera import View, vector
from viewer.render.renderer import Renderer
from viewer.scene.schema import Scene

FOLDER = Path(__file__).parent
UP = np.array([0.0, 0, 1])
ALBEDO, WALLS, GLASS = 1, 2, 3  # of `survey` in custom.glsl
TEXEL = 0.025  # metres
GROUND_SIDE, GROUND_TEXELS = 110.0, 2200
_STAND_BACK = 3.5  # metres, which fits in an alley
_SIGNS = (2.25, 2.75)  # metres up. They shine by themselves
_DARK = {"light.hour": 0, "light.sun": None, "light.lit": 0}  # so that nothing has a sheen


@dataclass(frozen=True)
class Wall:
    middle: np.ndarray
    normal: np.ndarray
    size: np.ndarray  # metres across and up
    material: str

    @property
    def right(self) -> np.ndarray:
        return np.cross(UP, self.normal)

    def head_on(self) -> tuple[View, tuple[int, int]]:
        eye = vector(self.middle + _STAND_BACK * self.normal)
        width, height = np.rint(self.size / TEXEL).astype(int).tolist()
        return View(eye, vector(self.middle), ortho_height=self.size[1]), (width, height)


@dataclass(frozen=True)
class Relief:
    """Pictures of a wall, with row 0 at the top."""

    depth: np.ndarray  # metres behind the wall's plane. Of glass, just behind the frames
    albedo: np.ndarray
    glass: np.ndarray


def street(settings: dict[str, Any], survey: int = 0) -> Scene:
    return load_scene(FOLDER / "street.toml", settings | {"uniforms.survey": float(survey)})


def walls_of(scene: Scene) -> list[Wall]:
    walls = []
    for building in scene.building:
        assert building.box and building.material
        for normal in np.array([(1.0, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)]):
            middle = building.position + normal * building.box / 2
            size = np.array([abs(np.cross(UP, normal)) @ building.box, building.box[2]])
            walls.append(Wall(middle, normal, size, building.material))
    return walls


def surveyed(renderer: Renderer, survey: int) -> None:
    renderer.load(street(_DARK, survey), FOLDER)


def reliefs(renderer: Renderer, walls: list[Wall]) -> list[Relief]:
    surveyed(renderer, GLASS)
    masks = [renderer.read(*wall.head_on(), "linear")[..., 1] > 0.5 for wall in walls]
    surveyed(renderer, ALBEDO)
    found = []
    for wall, glass in zip(walls, masks, strict=True):
        depth = np.nan_to_num(renderer.read(*wall.head_on(), "depth") - _STAND_BACK).round(2)
        glass = glass | (renderer.read(*wall.head_on(), "room") > 0)
        depth = np.where(glass, np.quantile(depth[~glass], 0.995) + 0.02, depth)
        albedo = renderer.read(*wall.head_on(), "linear")
        found.append(Relief(depth.clip(0, depth[glass].max()), albedo, glass))
    return found


def from_above(renderer: Renderer) -> tuple[np.ndarray, np.ndarray]:
    """The albedo of ground and roofs in a square about the origin, and where the roofs are."""
    view, lit = View((0, 0, 100), (0, 0, 0), ortho_height=GROUND_SIDE), []
    for strength in (1, 2):  # an upright sun casts no shadows, and lights no wall
        renderer.load(street({"light.sun": (0, 90), "light.sun_strength": strength}), FOLDER)
        lit.append(renderer.read(view, (GROUND_TEXELS, GROUND_TEXELS), "linear"))
    assert renderer.world.fitted
    albedo = (lit[1] - lit[0]) / (renderer.world.fitted.uniforms["sun_color"] / 2)
    return albedo, np.isfinite(renderer.read(view, (GROUND_TEXELS, GROUND_TEXELS), "depth"))


def walls_and_ground(renderer: Renderer, view: View, size: tuple[int, int]) -> np.ndarray:
    """The pixels that show nothing else: no sky, glass, window frame or sign."""
    surveyed(renderer, WALLS)
    marks = renderer.read(view, size, "linear", 16, transparent=True)
    falling = np.broadcast_to(view.rays(size)[1][..., 2] < 0, marks.shape[:2])
    height = renderer.read(view, size, "position")[..., 2]
    signs = (height > _SIGNS[0]) & (height < _SIGNS[1])
    return (marks[..., 1] + falling * (1 - marks[..., 3]) > 0.9) & ~signs


def windows(renderer: Renderer, walls: list[Wall], light: dict[str, Any]) -> list[np.ndarray]:
    """What the rooms send out. Their light is baked, so the path tracer takes it as it is."""
    matte = {f"material.{wall.material}.reflection": 0 for wall in walls}
    renderer.load(street(light | matte), FOLDER)
    return [renderer.read(*wall.head_on(), "linear") for wall in walls]


def sky(renderer: Renderer, light: dict[str, Any], directions: np.ndarray) -> np.ndarray:
    """Its colour along each direction, as seen from high above the roofs."""
    side, eye = 96, np.array([0, 0, 200.0])
    renderer.load(street(light), FOLDER)
    colors = np.zeros_like(directions)
    for forward in (*np.eye(3), *-np.eye(3)):
        view = View(vector(eye), vector(eye + forward), fov=90)
        x, y, ahead = np.moveaxis(directions @ view.axes().T, -1, 0)
        seen = ahead >= np.maximum(abs(x), abs(y))
        place = (0.5 + 0.5 * np.array([-y[seen], x[seen]]) / ahead[seen]) * side
        picture = renderer.read(view, (side, side), "linear")
        colors[seen] = picture[*place.astype(int).clip(0, side - 1)]
    return colors
