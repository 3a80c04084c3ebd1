"""A frame: the passes that draw a World, in order."""

from dataclasses import replace

from viewer.render.outputs import SEES_THROUGH
from viewer.render.passes import backdrop, facades, geometry, rooms
from viewer.render.passes.base import Pass
from viewer.render.passes.film import film
from viewer.world.records import Tier
from viewer.world.world import World

_BEYOND = " beyond"
_LEAST_SEEN_THROUGH = 1e-4


def color_passes(world: World, *, compute: bool = False) -> list[Pass]:
    """Into the target "display". Layers go front to back: facade, room, and what is beyond."""
    if not world.fitted:
        return [backdrop.PLAIN, *cleared([geometry.grids("display")], "depth")]
    features = world.fitted.features
    high = "LOW_QUALITY" not in features
    traced = high and "FURNITURE" in features
    return [
        *_sorted_faces(world),
        facades.plain(),
        facades.facade(Tier.FAR),
        facades.facade(Tier.MIDDLE),
        *[facades.facade(Tier.NEAR)] * high,
        rooms.SORT_ROOMS,
        rooms.room(Tier.MIDDLE),
        *[rooms.FURNITURE, rooms.room(Tier.NEAR)] * traced,
        *(_beyond_corners() if high else [backdrop.sort_behind(beyond=False)]),
        backdrop.SKY,
        backdrop.GROUND,
        *film(compute=compute),
    ]


def sketch_passes(world: World, *, compute: bool = False) -> list[Pass]:
    """Every building as if it were far away: a picture to show while the rest compiles."""
    if not world.fitted:
        return color_passes(world)
    far = facades.facade(Tier.FAR)
    return [
        *_sorted_faces(world, "SKETCH"),
        facades.plain(),
        replace(far, name="sketch", defines=(*far.defines, "LOW_QUALITY")),
        backdrop.sort_behind(beyond=False),
        backdrop.SKY,
        backdrop.GROUND,
        *film(compute=compute),
    ]


def data_passes(world: World, shader: str = "fitted/inspect.frag") -> list[Pass]:
    """Into the target "data": one of outputs.INSPECTED. `shader` is for the fitted buildings."""
    passes = others(world, "data", "INSPECT")
    if world.fitted:
        first, second = (
            Pass(
                f"inspect{layer}",
                shader,
                ("data",),
                {"faces": f"faces{layer}"},
                depth=f"depth{layer}",
            )
            for layer in ("", _BEYOND)
        )
        beyond = geometry.visibility_beyond("data", SEES_THROUGH)
        passes += [geometry.visibility(), first, beyond, second]
    return cleared(passes, "data", "depth")


def cleared(passes: list[Pass], *targets: str) -> list[Pass]:
    return [replace(passes[0], clears=(*targets, *passes[0].clears)), *passes[1:]]


def others(world: World, into: str, *defines: str) -> list[Pass]:
    """What is shaded as it is rasterised."""
    among = ("AMONG_FITTED",) * bool(world.fitted)
    painted = bool(world.fitted and world.fitted.painted)
    return [
        *[geometry.grids(into, *among, *defines)] * bool(world.grids),
        *[geometry.painted(into, *defines)] * painted,
    ]


def _sorted_faces(world: World, *defines: str) -> list[Pass]:
    """Leaves "light" empty wherever no grid or model shows."""
    if shaded := others(world, "light"):
        rasterised = cleared([*shaded, geometry.visibility("light")], "light", "depth")
        return [*rasterised, facades.sort_facades(*defines)]
    rasterised = cleared([geometry.visibility()], "depth")
    return [*rasterised, facades.sort_facades(*defines, wipes=("light",))]


def _beyond_corners() -> list[Pass]:
    """The buildings that show through corner rooms. At low quality only sky and ground do."""
    return [
        geometry.visibility_beyond("light", _LEAST_SEEN_THROUGH),
        backdrop.sort_behind(beyond=True),
        facades.plain(_BEYOND),
        facades.facade(Tier.MIDDLE, _BEYOND),
        rooms.room(Tier.MIDDLE, _BEYOND),
    ]
