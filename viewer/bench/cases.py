"""What the benchmark measures."""

import functools
import itertools
import math
import tempfile
from collections.abc import Callable
from pathlib import Path

import moderngl
import numpy as np

from viewer.bench import scenes
from viewer.bench.geometry import RealRooms
from viewer.bench.timing import Timing, milliseconds, race
from viewer.camera import View
from viewer.render.frame import make_frame
from viewer.render.renderer import Renderer
from viewer.render.targets import Size
from viewer.scene.load import load_scene
from viewer.scene.schema import Scene

FURNISHED = {"facade": "none", "variation": False, "use": "home"}
SUN_BEHIND = (0, 40)  # real triangles would need shadow maps of their own to match sunlit rooms


class Bench:
    """A pair's two timings are for the ratio's numerator and denominator."""

    def __init__(self, renderer: Renderer, size: Size) -> None:
        self._renderer, self._size, self._aspect = renderer, size, size[0] / size[1]

    def grid_over_flat(self) -> list[Timing]:
        material = {
            "layout": "grid",
            "facade": "none",
            "frequency": (1 / 4, 1 / 5, 1 / 3),
            "tiling_side_wall": (1 / 5, -1 / 3),
            "tiling_back_wall": (1 / 4, -1 / 3),
            "tiling_floor_ceiling": (1 / 4, -1 / 5),
        }
        scene, view = scenes.facade(100, self._aspect, material)
        self._renderer.load(scene)
        stage, targets = self._renderer.stage, self._renderer.targets(self._size)
        frame, grid = make_frame(view, self._size, stage.boxes, 0, 1), stage.grids[0]
        targets.framebuffer("display").use()
        self._renderer.ctx.enable_only(moderngl.CULL_FACE)
        programs = (grid.program, stage.programs.get("bench/flat.vert", "bench/flat.frag"))
        for program in programs:  # sets their uniforms, which takes Python as long as a GPU draws
            grid.draw_with(program, frame)
        with targets.encoding():
            return race(self._renderer, [functools.partial(grid.render, each) for each in programs])

    def rooms_over_opaque(self) -> list[Timing]:
        material = {"facade": "stone", "rooms": scenes.PICTURE_ROOMS}
        rooms = self.drawing(*scenes.facade(100, self._aspect, material))
        return race(self._renderer, [rooms, functools.partial(rooms, "OPAQUE_WINDOWS")])

    def many_over_few(self) -> list[Timing]:
        material = {"facade": "stone", "rooms": scenes.PICTURE_ROOMS}
        scenes_and_views = (scenes.facade(count, self._aspect, material) for count in (4e6, 1e3))
        return race(self._renderer, [self.drawing(*each) for each in scenes_and_views])

    def geometry_over_ours(self, rooms: int = 10_000, seconds: float = 0.8) -> list[Timing]:
        scene, view = scenes.facade(rooms, self._aspect, FURNISHED, sun=SUN_BEHIND)
        ours = self.drawing(scene, view)
        real = RealRooms(self._renderer, view, self._size)
        if self._renderer.software and rooms > 1000:  # seconds a frame, warm from smaller counts
            return race(self._renderer, [real.draw], warm_up=False) + race(self._renderer, [ours])
        return race(self._renderer, [real.draw, ours], seconds=seconds)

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

    def worst_furnished_view(self) -> tuple[float, str]:
        """Sunlit rooms with no facade to hide them, from the size and side that costs most."""
        results = []
        for use in ("home", "office"):
            material = {"facade": "none", "use": use, "blinds": 0}
            self._renderer.load(scenes.facade(20_000, self._aspect, material, sun=(200, 20))[0])
            for pixels, (turn, tilt) in itertools.product(
                (50, 60, 70, 80, 90, 100, 120, 200, 600), ((0, 0), (0, 25), (25, 15), (45, 20))
            ):
                view = scenes.close_up(pixels, self._size[1], turn, tilt)
                draw = functools.partial(self._renderer.draw, view, self._size)
                where = f"{use}s {pixels} px wide, {turn} degrees aside and {tilt} above"
                results.append((race(self._renderer, [draw], seconds=0)[0].median_ms, where))
        return max(results)

    def flight(self, buildings: int | None = None) -> np.ndarray:
        """Milliseconds for each frame, Python included, over `city` or that many footprints."""
        with tempfile.TemporaryDirectory() as folder:
            settings = {}
            if buildings:
                scenes.write_metropolis(path := Path(folder) / "metropolis.geojson", buildings)
                settings = {"building.0.file": path}
            self._renderer.load(load_scene("city", settings))
        views = scenes.flight(24 if self._renderer.software else 600)
        draws = [functools.partial(self._renderer.draw, view, self._size) for view in views]
        milliseconds(self._renderer, draws[0], repeats=3)
        return np.array([milliseconds(self._renderer, draw) for draw in draws])

    def drawing(self, scene: Scene, view: View) -> Callable[..., None]:
        """Draws a whole frame of the scene, also after another has been loaded."""
        self._renderer.load(scene)
        stage, targets = self._renderer.stage, self._renderer.targets(self._size)
        return functools.partial(
            stage.draw, make_frame(view, self._size, stage.boxes, 0, 1), targets
        )
