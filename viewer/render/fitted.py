"""All the buildings in the fitted layout, with their sky and ground, on the GPU.

Triangles only say which face each pixel shows. One pass over the screen then shades each pixel
once, however small or deeply stacked the triangles are.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import moderngl
import numpy as np

from viewer.render import tables, textures
from viewer.render.cache import Cache
from viewer.render.frame import Frame
from viewer.render.library import load_library
from viewer.render.mesh import Mesh, Runs
from viewer.render.outdoors import outdoor_uniforms, sky_defines
from viewer.render.painted import PaintedPart
from viewer.render.passes import INSPECT_DEFINES, SEES_THROUGH
from viewer.render.placed import Placed, extent
from viewer.render.programs import Program, Programs, Uniforms
from viewer.render.styles import is_all_glass, styles_of
from viewer.render.targets import Targets
from viewer.scene.schema import Material, Scene

FURNITURE_SWITCH = (52.0, 84.0)
"""A room's width in pixels: the light field below the first, triangles above the second."""

HAZE_HEIGHT = 250.0  # metres up, where a view passes through half as much of it
PLAN_SIDE = 1024
PLAN_MARGIN = 90.0  # metres
FACADE_PICTURE_SIDE = 2048

# Front to back: what is drawn shows as much as the alpha already there lets through.
_UNDER = (moderngl.DST_ALPHA, moderngl.ONE, moderngl.DST_ALPHA, moderngl.ZERO)


class FittedBuildings:
    def __init__(
        self,
        entries: Sequence[tuple[Placed, Material]],
        scene: Scene,
        ground: float,
        programs: Programs,
        cache: Cache,
    ) -> None:
        self._ctx = ctx = programs.ctx
        self._programs = programs
        self.buildings = buildings = tuple(placed for placed, _ in entries)
        materials = list(dict.fromkeys(material for _, material in entries))
        self.rooms = sum(int(placed.shell.buildings["rooms"].sum()) for placed in buildings)
        self.origin = origin = extent(np.array([each.bounds for each in buildings])).mean(axis=0)
        self.mesh = cache.get(("mesh", buildings), lambda: Mesh(ctx, buildings, origin))
        self.painted = cache.get(
            ("painted", buildings),
            lambda: [PaintedPart(ctx, p, b, origin) for b in buildings for p in b.shell.painted],
        )
        self.library = load_library(ctx, materials, cache)

        facades = tuple(dict.fromkeys(m.facade for m in materials if isinstance(m.facade, Path)))
        styles, self.types, by_material = tables.material_tables(materials, self.library, facades)
        self.castings = castings = tuple(by_material[material] for _, material in entries)
        block = np.array(scene.ground.block or (1, 1))
        self.uniforms: dict[str, Any] = {
            **self.library.uniforms,
            **outdoor_uniforms(scene.light, scene.ground, programs, cache),
            "style_table": textures.table(ctx, styles),
            "room_table": textures.table(ctx, self.types),
            "cell_table": cache.get(
                ("cells", buildings), lambda: textures.table(ctx, tables.cell_table(buildings))
            ),
            "face_table": cache.get(
                ("faces", buildings, castings, ground),
                lambda: textures.table(ctx, tables.face_table(buildings, castings, origin, ground)),
            ),
            "ground_level": ground - origin[2],
            "ground_origin": origin[:2] % block if scene.ground.block else (0.0, 0.0),
            "town": _whole_blocks(buildings, block) - np.tile(origin[:2], 2),
            "furniture_switch": FURNITURE_SWITCH,
        }
        self.defines = self.library.defines
        if all(is_all_glass(style) for material in materials for style in styles_of(material)):
            self.defines += ("ALL_GLASS",)
        if facades:
            self.defines += ("FACADE_PICTURES",)
            self.uniforms["facade_pictures"] = cache.get(
                ("facades", facades), lambda: _upload_facades(ctx, facades)
            )

        self._faces = programs.get("fitted/faces.vert", "fitted/faces.frag")
        self._faces_beyond = programs.get("fitted/faces.vert", "fitted/faces.frag", "BEYOND")
        self._solid = programs.get("fitted/faces.vert", "fitted/solid.frag")
        self._backdrop = programs.screen("fitted/backdrop.frag", *sky_defines(scene.light))
        programs.screen("fitted/color.frag", *self.defines)
        if self.painted:
            self._painted_program()
        if "FURNITURE" in self.defines:
            self._furniture_program()
        self._widest_room = cache.get(
            ("widest", buildings),
            lambda: max(float(b.shell.cells["width"].max(initial=0)) for b in buildings),
        )
        self.uniforms |= cache.get(("plan", buildings, self._solid), lambda: self._plan(buildings))

    def draw_outlines(self, clip_from_scene: np.ndarray) -> None:
        self._solid.set({"clip_from_scene": clip_from_scene})
        self.mesh.draw(self._solid, self.mesh.runs(clip_from_scene))
        for part in self.painted:
            part.draw(self._solid)

    def frame_uniforms(self, frame: Frame) -> dict[str, object]:
        eye = frame.eye - self.origin
        above_ground = max(eye[2] - self.uniforms["ground_level"], 0)
        return frame.ray_uniforms(eye) | {
            "haze": self.uniforms["ground_haze"] / (1 + above_ground / HAZE_HEIGHT),
            "clip_from_scene": frame.clip_from(self.origin),
            "sample_width": frame.sample_width,
        }

    def draw_painted(self, uniforms: Uniforms, *defines: str) -> None:
        if self.painted:
            self._ctx.disable(moderngl.CULL_FACE)  # models are not always closed
            program = self._painted_program(*defines)
            program.set(self.uniforms, uniforms)
            for part in self.painted:
                part.draw(program)

    def draw(self, frame: Frame, targets: Targets, uniforms: Uniforms, *defines: str) -> None:
        """Into the target "light", over what is there, and then the sky behind it all.

        Both layers are drawn in the same state, or llvmpipe would compile the shader twice.
        """
        program = self._programs.screen("fitted/color.frag", *self.defines, *defines)
        runs = self.mesh.runs(uniforms["clip_from_scene"])
        targets.framebuffer("mask").clear(1)
        self._find_faces(targets, "faces+light+mask", uniforms, runs)
        if "FURNITURE" in self.defines:
            self._find_furniture(frame, targets, uniforms, defines)
            uniforms = {**uniforms, "furniture_found": targets["faces furniture"]}
        self._ctx.blend_func = _UNDER  # type: ignore[assignment]
        self._ctx.enable(moderngl.BLEND)
        self._shade(program, targets, "light+mask", "", uniforms)
        self._ctx.disable(moderngl.BLEND)
        self._find_faces_beyond(targets, "light", uniforms, runs)
        self._ctx.enable(moderngl.BLEND)
        self._shade(program, targets, "light+mask", " beyond", uniforms)
        self._ctx.enable_only(moderngl.BLEND)
        self._backdrop.fill(
            targets.framebuffer("light"), self.uniforms, uniforms, {"see_through": targets["mask"]}
        )

    def inspect(self, targets: Targets, uniforms: Uniforms, shader: str) -> None:
        program = self._programs.screen(shader, *self.defines, *INSPECT_DEFINES)
        runs = self.mesh.runs(uniforms["clip_from_scene"])
        self._find_faces(targets, "faces", uniforms, runs)
        self._shade(program, targets, "data", "", uniforms)
        self._find_faces_beyond(targets, "data", uniforms, runs)
        self._shade(program, targets, "data", " beyond", uniforms)

    def _find_faces(self, targets: Targets, into: str, uniforms: Uniforms, runs: Runs) -> None:
        self._ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        targets.framebuffer("faces").clear()
        targets.framebuffer(into, "depth").use()
        self._faces.set(uniforms)
        self.mesh.draw(self._faces, runs)

    def _find_faces_beyond(
        self, targets: Targets, first_layer: str, uniforms: Uniforms, runs: Runs
    ) -> None:
        """The next faces along, where the first let light through a corner room."""
        targets.framebuffer("", "depth beyond").clear()
        targets.framebuffer("faces beyond", "depth beyond").use()
        first = {"first_layer": targets[first_layer], "first_depth": targets["depth"]}
        least_alpha = SEES_THROUGH if first_layer == "data" else 1e-4
        self._faces_beyond.set(uniforms, first, {"least_alpha": least_alpha})
        self.mesh.draw(self._faces_beyond, runs)

    def _find_furniture(
        self, frame: Frame, targets: Targets, uniforms: Uniforms, defines: tuple[str, ...]
    ) -> None:
        # Drawn at the depth where the widest room goes over to the light field.
        far = self._widest_room * frame.sample_width / FURNITURE_SWITCH[0]
        depth = 1.0 if defines else frame.depth_where_samples_are(1.02 * far)
        if depth > -1:
            program = self._furniture_program(*defines)
            self._shade(
                program, targets, "faces furniture", "", {**uniforms, "screen_depth": depth}
            )

    def _shade(
        self, program: Program, targets: Targets, into: str, layer: str, uniforms: Uniforms
    ) -> None:
        target = targets.framebuffer(into, f"depth{layer}")
        self._ctx.depth_func = ">"  # from behind, so only where something was drawn
        target.depth_mask = False
        own = {"faces": targets[f"faces{layer}"], "beyond": bool(layer)}
        program.fill(target, self.uniforms, uniforms, own)
        target.depth_mask = True
        self._ctx.depth_func = "<"

    def _furniture_program(self, *defines: str) -> Program:
        return self._programs.screen("fitted/furniture.frag", "AT_DEPTH", *self.defines, *defines)

    def _painted_program(self, *defines: str) -> Program:
        names = ("fitted/painted.vert", "fitted/painted.frag")
        return self._programs.get(*names, *defines, *INSPECT_DEFINES)

    def _plan(self, buildings: Sequence[Placed]) -> dict[str, object]:
        """The buildings from above: near them the ground is darker by day, brighter by night."""
        half = 1.05 * np.ptp([placed.bounds for placed in buildings], axis=(0, 1)).max() / 2
        half += PLAN_MARGIN
        plan = self._ctx.texture((PLAN_SIDE, PLAN_SIDE), 1, dtype="f2")
        target = self._ctx.framebuffer([plan])
        target.use()
        target.clear()
        self._ctx.enable_only(moderngl.NOTHING)
        self.draw_outlines(np.diag([1 / half, 1 / half, 1 / half, 1]))
        plan.build_mipmaps()
        plan.repeat_x = plan.repeat_y = False
        return {"buildings_plan": plan, "plan_from_scene": (0.5 / half, 0.5 / half, 0.5, 0.5)}


def _whole_blocks(buildings: Sequence[Placed], block: np.ndarray) -> np.ndarray:
    """The lowest and highest corner of the street blocks that hold the buildings."""
    low, high = extent(np.array([each.bounds for each in buildings]))[:, :2] / block
    return np.concatenate([np.floor(low) * block, np.ceil(high) * block])


def _upload_facades(ctx: moderngl.Context, paths: Sequence[Path]) -> moderngl.TextureArray:
    pictures = [textures.read_facade(path) for path in paths]
    height, width = np.minimum(np.max([p.shape[:2] for p in pictures], axis=0), FACADE_PICTURE_SIDE)
    return textures.layers(ctx, pictures, (int(width), int(height)), repeat=True)
