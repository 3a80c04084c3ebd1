"""The surveyed street as a Mitsuba scene."""

from typing import Any

import mitsuba as mi
import numpy as np
from scipy import ndimage

from viewer.camera import View
from viewer.render.renderer import Renderer
from viewer.world.records import LAMP_HEIGHT
from viewer.world.styles import styles_of

from . import survey
from .survey import GROUND_SIDE, TEXEL, UP, Relief, Wall
from .triangles import ground, masonry

mi.set_variant("scalar_rgb")

_SKY_TEXELS = 96  # from the zenith to the nadir
_SUN_CLEARANCE = np.cos(np.radians(2.5))
_BOUNCES = 8
Plugin = dict[str, Any]


class Street:
    """What is the same at every hour is surveyed once."""

    def __init__(self, renderer: Renderer) -> None:
        self.renderer, self.scene = renderer, survey.street({})
        self.walls = survey.walls_of(self.scene)
        self.reliefs = survey.reliefs(renderer, self.walls)
        self.plan, self.built = survey.from_above(renderer)

    def trace(
        self, light: dict[str, Any], view: View, size: tuple[int, int], samples: int
    ) -> np.ndarray:
        glows = survey.windows(self.renderer, self.walls, light)
        parts = [self._sky(light), *self._sun_and_lamps(), *self._ground_and_roofs()]
        for wall, relief, glow in zip(self.walls, self.reliefs, glows, strict=True):
            parts += [_mesh(*masonry(wall, relief), relief.albedo), self._glass(wall, relief, glow)]
        scene = mi.load_dict(
            {"type": "scene", "integrator": {"type": "path", "max_depth": _BOUNCES + 1}}
            | {f"part{index}": part for index, part in enumerate([*parts, _camera(view, size)])}
        )
        return np.nan_to_num(np.array(mi.render(scene, spp=samples)))

    def _sky(self, light: dict[str, Any]) -> Plugin:
        down = np.linspace(0, np.pi, _SKY_TEXELS)[:, None]
        around = np.linspace(0, 2 * np.pi, 2 * _SKY_TEXELS, endpoint=False)
        x, y = np.sin(down) * np.sin(around), np.sin(down) * np.cos(around)
        directions = np.stack(np.broadcast_arrays(x, y, np.cos(down).clip(0.01)), axis=-1)
        colors = survey.sky(self.renderer, light, directions)
        # The sun is a light of its own, so its disc comes out of the sky.
        near_sun = directions @ self._uniforms["sky_to_sun"] > _SUN_CLEARANCE
        colors[near_sun] = colors[near_sun].min(axis=0, initial=np.inf)
        to_world = mi.ScalarTransform4f().rotate([1, 0, 0], 90)  # Mitsuba's Y is up
        weight = np.pi * GROUND_SIDE**2 / 16 * colors.mean()
        return {"type": "envmap", "bitmap": _bitmap(colors), "to_world": to_world} | _often(weight)

    def _sun_and_lamps(self) -> list[Plugin]:
        """White sends back all of our irradiance, so Mitsuba's is pi times as much."""
        sun, lamp = (np.pi * self._uniforms[name] for name in ("sun_color", "street_lamp"))
        found = []
        if sun.any():
            toward = (-self._uniforms["sky_to_sun"]).tolist()
            plugin = {"type": "directional", "direction": toward, "irradiance": _rgb(sun)}
            found.append(plugin | _often(GROUND_SIDE**2 / 16 * sun.mean()))
        for x, y in self._lamps if lamp.any() else ():
            aim = mi.ScalarTransform4f().look_at([x, y, LAMP_HEIGHT], [x, y, 0], [1, 0, 0])
            beam = {"type": "spot", "to_world": aim, "beam_width": 70, "cutoff_angle": 101}
            power = lamp * LAMP_HEIGHT**2
            reach = 1 / (1 + (np.hypot(x, y) / 30) ** 4)
            found.append(beam | {"intensity": _rgb(power)} | _often(6 * reach * power.mean()))
        return found

    def _ground_and_roofs(self) -> list[Any]:
        corners = np.array([(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)])[[0, 1, 2, 0, 2, 3]]
        roofs = [corners * each.box / 2 + each.position for each in self.scene.building]
        # Walls are recessed, so a strip of ground shows where the plan has only roof.
        built = ndimage.binary_dilation(self.built, iterations=2)
        nearest = ndimage.distance_transform_edt(built, return_distances=False, return_indices=True)
        fitted = self.renderer.world.fitted
        assert fitted
        level, kerbs = ground(fitted.streets.layout.edges, fitted.origin)
        stone = np.full((2, 2, 3), 0.8 * self._uniforms["ground_color"])
        parts = (level, self.plan[*nearest]), (kerbs, stone), (np.vstack(roofs), self.plan)
        return [_mesh(at, 0.5 + at[:, :2] * (1, -1) / GROUND_SIDE, color) for at, color in parts]

    def _glass(self, wall: Wall, relief: Relief, glow: np.ndarray) -> Plugin:
        """One sheet behind the masonry, which mirrors and shines."""
        depth, frame = relief.depth.max(), np.eye(4)
        cut = round(depth / TEXEL)  # or it would stand out of the walls at its ends
        halves = wall.size / 2 - (cut * TEXEL, 0)
        frame[:3, :3] = np.column_stack([*(wall.right, UP) * halves[:, None], wall.normal])
        frame[:3, 3] = wall.middle - depth * wall.normal
        root = styles_of(self.scene.material[wall.material])[0].reflection ** 0.5
        mirror = {"type": "plastic", "diffuse_reflectance": 0.0, "int_ior": (1 + root) / (1 - root)}
        glow = (glow * relief.glass[..., None] * (1 - root**2))[::-1, cut:-cut] + 1e-9
        light = {"type": "area", "radiance": _texture(glow)}
        on_street = abs(wall.middle[1] + wall.normal[1] * 8) < 1
        power = np.pi * glow.mean() * wall.size.prod() * (1 if on_street else 0.1)
        return {
            "type": "rectangle",
            "to_world": mi.ScalarTransform4f(frame.tolist()),
            "bsdf": mirror,
            "emitter": light | _often(power),
        }

    @property
    def _uniforms(self) -> dict[str, Any]:
        assert self.renderer.world.fitted
        return {key: np.asarray(each) for key, each in self.renderer.world.fitted.uniforms.items()}

    @property
    def _lamps(self) -> np.ndarray:
        fitted = self.renderer.world.fitted
        assert fitted
        return fitted.streets.layout.lights + fitted.origin[:2]


def _often(power: float) -> Plugin:
    """How often a light is tried. It changes the noise, not the result."""
    return {"sampling_weight": float(power) + 1e-6}


def _rgb(color: np.ndarray) -> Plugin:
    return {"type": "rgb", "value": color.tolist()}


def _bitmap(picture: np.ndarray) -> Any:
    return mi.Bitmap(np.ascontiguousarray(picture, np.float32))


def _texture(picture: np.ndarray) -> Plugin:
    return {"type": "bitmap", "bitmap": _bitmap(picture), "raw": True, "wrap_mode": "clamp"}


def _mesh(points: np.ndarray, places: np.ndarray, albedo: np.ndarray) -> Any:
    matte = {"type": "diffuse", "reflectance": _texture(albedo.clip(0, 1))}
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict({"type": "twosided", "bsdf": matte})
    mesh = mi.Mesh("mesh", len(points), len(points) // 3, properties, has_vertex_texcoords=True)
    buffers = mi.traverse(mesh)
    buffers["vertex_positions"] = points.astype(np.float32).ravel()
    buffers["vertex_texcoords"] = places.astype(np.float32).ravel()
    buffers["faces"] = np.arange(len(points), dtype=np.uint32)
    buffers.update()
    return mesh


def _camera(view: View, size: tuple[int, int]) -> Plugin:
    lens = view.levelled()
    return {
        "type": "perspective",
        "to_world": mi.ScalarTransform4f().look_at(lens.position, lens.target, [0, 0, 1]),
        "fov": lens.fov,
        "fov_axis": "y",
        "principal_point_offset_y": -lens.shift[1],
        "film": {"type": "hdrfilm", "width": size[0], "height": size[1], "filter": {"type": "box"}},
        "sampler": {"type": "multijitter"},
    }
