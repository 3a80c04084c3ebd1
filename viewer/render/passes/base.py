"""What a pass declares, and the targets that passes read and write."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from viewer.gpu.targets import Size, Target
from viewer.world.records import CLASS_DEPTH, REFLECTIONS_SIDE, SHADOW_MAP_SIDE, Pixel

BACKDROP = (0.342, 0.381, 0.434)
"""Linear, where a scene has no sky: in the albedo pass, and if all its buildings are grids."""

BLOOM_HEIGHT = 120
SMALL_PICTURE = 540  # rows, up to which each pixel traces its own reflection

Geometry = Literal["screen", "faces", "grids", "casters", "painted", "trim", "clear", "planted"]
"""The whole target; the fitted faces; grid buildings; both of those; one of the groups of
painted meshes in viewer/world/painted.py; or the trees and lamp posts."""

Blend = Literal["", "under", "over", "add"]
"""Alpha is how much a layer lets through. `under` is front to back. `over` is back to front, and
writes no depth."""


@dataclass(frozen=True, eq=False)
class Pass:
    """Any sampler that is not among `inputs` is one of the World's, or one of `map_targets`."""

    name: str
    fragment: str
    outputs: tuple[str, ...] = ()  # targets, by the location that the shader writes to
    inputs: Mapping[str, str] = field(default_factory=dict)  # sampler: target
    draws: Geometry = "screen"
    vertex: str = "screen.vert"
    defines: tuple[str, ...] = ()
    uniforms: Mapping[str, Any] = field(default_factory=dict)
    clears: tuple[str, ...] = ()
    forgets: tuple[str, ...] = ()  # targets of which later passes read only what they write anew
    blend: Blend = ""
    culls: Literal["", "back", "front"] = ""
    depth: str = ""  # geometry is tested and written there; the screen is drawn where some was
    sorts: bool = False  # it writes each pixel's class
    only: Pixel | None = None  # it draws the pixels that the last sorting pass put in this class

    def needed_before(self, after: set[str]) -> set[str]:
        """The targets whose pixels matter before it, given those that do after it."""
        classes, of_a_class = ("classes", "classes image"), self.only is not None
        used = {*self.outputs, *self.inputs.values(), self.depth, *classes * of_a_class}
        fills = self.draws == "screen" and not (of_a_class or self.blend or self.depth)
        replaced = {*self.clears, *self.forgets, *self.outputs * fills, *classes * self.sorts}
        return (after | used) - replaced - {""}

    @property
    def screen_depth(self) -> float:
        """Where the screen is drawn, in clip space: at its class, or else at the far plane."""
        return 1.0 if self.only is None else 2 * self.only * CLASS_DEPTH - 1


def _bloom_size(size: Size) -> Size:
    return min(max(BLOOM_HEIGHT * size[0] // size[1], 1), 1024), BLOOM_HEIGHT


def _half_size(size: Size) -> Size:
    return -(-size[0] // 2), -(-size[1] // 2)


def _mirrors_size(size: Size) -> Size:
    return size if size[1] <= SMALL_PICTURE else _half_size(size)


TARGETS = {
    "display": Target("srgb"),
    "depth": Target("depth"),
    "depth beyond": Target("depth"),
    "faces": Target("r32f"),  # whole numbers, as OpenGL does not define glClear on integers
    "faces beyond": Target("r32f"),
    "painted light": Target("rgba16f"),  # these two are of what shows through corner rooms
    "painted data": Target("rgba32f"),
    "classes": Target("depth"),
    "classes image": Target("r16f"),  # in place of that, for compute shaders
    "mirrors": Target("rgba16f", size=_mirrors_size),
    "windows": Target("rg32ui"),
    "furniture": Target("r32ui"),
    "sightings": Target("r32ui"),
    "light": Target("rgba16f", (0, 0, 0, 1)),  # alpha is how much of the next layer will show
    "contact depth": Target("r32f", size=_half_size),
    "contact": Target("rgba16f", size=_half_size),
    "resolved": Target("rgba16f"),  # the same for a compositor, with alpha for what is covered
    "bloom": Target("rgba16f", size=_bloom_size),
    "bloom across": Target("rgba16f", size=_bloom_size),
    "developed": Target("rgba16f"),
    "even history": Target("rgba16f"),  # a moving picture reads one, and writes the other
    "odd history": Target("rgba16f"),
    "sum": Target("rgba32f"),  # of the samples of a still picture
    "rough": Target("srgb"),  # what stands in for those that are yet to come
    "data": Target("rgba32f"),
    "rasterised": Target("rgba32f"),
    "slots": Target("r32f"),
    "display real": Target("srgb"),
}
"""Those of a picture, at its size."""


def map_targets(light_map_size: Size) -> dict[str, Target]:
    """Those of a scene, which last from frame to frame. Each is named for its sampler."""
    return {
        "shadow_maps": Target("shadow", size=lambda _: (2 * SHADOW_MAP_SIDE, SHADOW_MAP_SIDE)),
        "reflections": Target("rgba16f", size=lambda _: (REFLECTIONS_SIDE, REFLECTIONS_SIDE)),
        "first_light_map": Target("rgba16f", size=lambda _: light_map_size),
        "light_map": Target("rgba16f", size=lambda _: light_map_size),
    }
