"""What the benchmark measures."""

import functools
import itertools
import math
import tempfile
from collections.abc import Sequence
from pathlib import Path

import moderngl
import numpy as np

from viewer.bench import scenes
from viewer.bench.geometry import RealRooms
from viewer.bench.timing import Draw, Timing, milliseconds, race
from viewer.camera import View, resolve
from viewer.gpu.programs import Program, Recipe
from viewer.gpu.targets import Size
from viewer.render.gathering import Moving
from viewer.render.renderer import Renderer
from viewer.render.sample import make_sample
from viewer.scene.load import load_scene, with_settings
from viewer.scene.schema import Scene

MODES: dict[str, dict[str, str]] = {
    "fragment": {"render.passes": "fragment"},
    "low": {"render.passes": "fragment", "render.quality": "low"},
    "compute": {"render.passes": "compute"},
    "version_1": {},  # the frozen shaders that old shader folders are drawn with
}

_WARM_UP_SECONDS = 1.0  # after the pause of a load, a GPU is slow for its first frames

FURNISHED = {"facade": "none", "variation": False, "use": "home"}
SUN_BEHIND = (0, 40)  # real triangles would need shadow maps of their own to match sunlit rooms


class Bench:
    """A pair's two timings are for the ratio's numerator and denominator."""

    def __init__(self, renderer: Renderer, size: Size) -> None:
        self._renderer, self._size, self._aspect = renderer, size, size[0] / size[1]

    def grid_over_flat(self) -> list[Timing]:
        return race(self._renderer, self._grid_and_flat())

    def frame_over_flat(self) -> list[Timing]:
        flat = self._grid_and_flat()[1]
        return race(self._renderer, [self._bundled("tower"), flat])

    def tower_over_version_1(self) -> list[Timing]:
        return race(
            self._renderer, [self._bundled("tower", mode) for mode in ("fragment", "version_1")]
        )

    def city_over_version_1(self) -> list[Timing]:
        return race(
            self._renderer, [self._bundled("city", mode) for mode in ("fragment", "version_1")]
        )

    def low_over_version_1(self) -> list[Timing]:
        return race(self._renderer, [self._bundled("tower", mode) for mode in ("low", "version_1")])

    def rooms_over_opaque(self) -> list[Timing]:
        material = {"facade": "stone", "rooms": scenes.PICTURE_ROOMS}
        scene, view = scenes.facade(100, self._aspect, material)
        return race(
            self._renderer, [self.drawing(scene, view, opaque=each) for each in (False, True)]
        )

    def many_over_few(self) -> list[Timing]:
        material = {"facade": "stone", "rooms": scenes.PICTURE_ROOMS}
        scenes_and_views = (scenes.facade(count, self._aspect, material) for count in (4e6, 1e3))
        return race(self._renderer, [self.drawing(*each) for each in scenes_and_views])

    def streets_over_none(self, view: View = scenes.FROM_THE_STREET) -> list[Timing]:
        both = (load_scene("city", {"ground.visible": each}) for each in (True, False))
        return race(self._renderer, [self.drawing(scene, view) for scene in both])

    def streets_from_above_over_none(self) -> list[Timing]:
        return self.streets_over_none(scenes.FROM_THE_AIR)

    def geometry_over_ours(
        self, rooms: int = 10_000, seconds: float = 0.8, *, simplified: bool = False
    ) -> list[Timing]:
        scene, view = scenes.facade(rooms, self._aspect, FURNISHED, sun=SUN_BEHIND)
        ours = self.drawing(scene, view)
        real = RealRooms(self._renderer, view, self._size, simplified=simplified)
        if self._renderer.software and real.triangles > 3e6:  # seconds a frame, and already warm
            return race(self._renderer, [real.draw], warm_up=False) + race(self._renderer, [ours])
        return race(self._renderer, [real.draw, ours], seconds=seconds)

    def simplified_over_ours(self) -> list[Timing]:
        return self.geometry_over_ours(simplified=True)

    def break_even_rooms(self) -> int | None:
        """The number of rooms in view under which real triangles are faster; None past 16,384."""
        before = None
        for rooms in (4, 16, 64, 256, 1024, 4096, 16384):
            real, ours = self.geometry_over_ours(rooms, seconds=0.2)
            lead = math.log(real.median_ms / ours.median_ms)
            if lead > 0:
                return round(rooms / 4 ** (lead / (lead - before))) if before else 0
            before = lead
        return None

    def worst_furnished_view(self, mode: str) -> tuple[float, str]:
        """Sunlit rooms with no facade to hide them, from the size and side that costs most."""
        results = []
        for use in ("home", "office"):
            material = {"facade": "none", "use": use, "blinds": 0}
            self._load(scenes.facade(20_000, self._aspect, material, sun=(200, 20))[0], mode)
            warm = False
            for pixels, (turn, tilt) in itertools.product(
                (50, 60, 70, 80, 90, 100, 120, 150, 200, 600), ((0, 0), (0, 25), (25, 15), (45, 20))
            ):
                view = scenes.close_up(pixels, self._size[1], turn, tilt)
                draw = functools.partial(self._renderer.draw, view, self._size)
                where = f"{use}s {pixels} px wide, {turn} degrees aside and {tilt} above"
                timing = race(self._renderer, [draw], seconds=0 if warm else _WARM_UP_SECONDS)[0]
                results.append((timing.median_ms, where))
                warm = True
        return max(results)

    def flights(self, modes: Sequence[str], buildings: int | None = None) -> list[np.ndarray]:
        """Milliseconds for each frame, Python included, over `city` or that many footprints."""
        with tempfile.TemporaryDirectory() as folder:
            settings = {}
            if buildings:
                scenes.write_metropolis(path := Path(folder) / "metropolis.geojson", buildings)
                settings = {"building.0.file": path}
            return [self._flight(load_scene("city", settings), mode) for mode in modes]

    def drawing(
        self, scene: Scene, view: View | None, mode: str = "fragment", *, opaque: bool = False
    ) -> Draw:
        """Draws a whole frame of the scene, also after another has been loaded."""
        self._load(scene, mode)
        stage, targets = self._renderer.stage, self._renderer.targets(self._size)
        view = view or resolve(scene.camera, stage.world.bounds, self._aspect)
        steps = stage.color_passes
        if opaque:
            unneeded = ("sort rooms", "room", "furniture")
            steps = [
                step
                for step in stage.variant("OPAQUE_WINDOWS")
                if not step.name.startswith(unneeded)
            ]
        return functools.partial(
            stage.draw, make_sample(view, self._size, stage.world.boxes), targets, steps
        )

    def _load(self, scene: Scene, mode: str) -> None:
        self._renderer.load(with_settings(scene, MODES[mode]), version_1=mode == "version_1")

    def _bundled(self, name: str, mode: str = "fragment") -> Draw:
        return self.drawing(load_scene(name), None, mode)

    def _flight(self, scene: Scene, mode: str) -> np.ndarray:
        self._load(scene, mode)
        views = scenes.flight(24 if self._renderer.software else 600)
        draw = self._renderer.draw if self._renderer.software else Moving(self._renderer).draw
        draws = [functools.partial(draw, view, self._size) for view in views]
        race(self._renderer, draws[:1], seconds=_WARM_UP_SECONDS)
        return np.array([milliseconds(self._renderer, draw) for draw in draws])

    def _grid_and_flat(self) -> list[Draw]:
        """One draw of a wall with the classic cube's shader and lattice, and one with a texture."""
        material = {
            "layout": "grid",
            "facade": "lattice",
            "frequency": (1 / 4, 1 / 5, 1 / 3),
            "tiling_side_wall": (1 / 5, -1 / 3),
            "tiling_back_wall": (1 / 4, -1 / 3),
            "tiling_floor_ceiling": (1 / 4, -1 / 5),
        }
        scene, view = scenes.facade(100, self._aspect, material)
        self._renderer.load(scene)
        stage, targets = self._renderer.stage, self._renderer.targets(self._size)
        sample, wall = make_sample(view, self._size, stage.world.boxes), stage.grids[0]
        flat = Recipe(stage.shaders, "bench/flat.vert", "bench/flat.frag")
        programs = [
            stage.programs.get(each)
            for each in (stage.grid_recipe(stage.color_passes[-1], 0), flat)
        ]
        for program in programs:  # sets their uniforms, which takes Python as long as a GPU draws
            stage.ready_for_grid(program, 0, sample, {"target_size": self._size})

        def draw(program: Program) -> None:
            targets.framebuffer("display").use()
            self._renderer.ctx.enable_only(moderngl.CULL_FACE)
            program.set(wall.textures)
            with targets.encoding("display"):
                wall.draw(program)

        return [functools.partial(draw, program) for program in programs]
