"""A frame: the passes that draw a World, in order."""

from dataclasses import replace

from viewer.render.outputs import SEES_THROUGH
from viewer.render.passes import backdrop, contact, facades, geometry, painted, planted, rooms
from viewer.render.passes.base import Pass
from viewer.render.passes.film import film
from viewer.world.records import Tier
from viewer.world.world import World

_BEYOND = " beyond"
_CAST_CONTACT_SHADE = ("painted", "trim", "planted")
_LEAST_SEEN_THROUGH = 1e-4


def color_passes(world: World, *, compute: bool = False) -> list[Pass]:
    """Into the target "display". Layers go front to back: facade, room, and what is beyond."""
    if not world.fitted:
        return [backdrop.PLAIN, *cleared([geometry.grids("display")], "depth")]
    if not _has_faces(world):
        return _without_faces(world, compute=compute)
    features = world.fitted.features
    high = "LOW_QUALITY" not in features
    traced = high and "FURNITURE" in features
    return [
        *_sorted_faces(world),
        *[facades.MIRRORS] * high,
        facades.plain(),
        facades.facade(Tier.FAR),
        facades.facade(Tier.MIDDLE),
        *[facades.facade(Tier.NEAR)] * high,
        *_fronts(world),
        rooms.sort_rooms(traced=traced),
        rooms.room(Tier.MIDDLE),
        *[rooms.FURNITURE, rooms.room(Tier.NEAR)] * traced,
        *(_beyond_corners(world) if high else [backdrop.sort_behind(beyond=False)]),
        *_finish(world, compute=compute, traced=traced),
    ]


def sketch_passes(world: World, *, compute: bool = False) -> list[Pass]:
    """Every building as if it were far away: a picture to show while the rest compiles."""
    if not _has_faces(world):
        return color_passes(world, compute=compute)
    far = facades.facade(Tier.FAR)
    return [
        *_sorted_faces(world, "SKETCH"),
        facades.plain(),
        replace(
            far, name="sketch", inputs={"faces": "faces"}, defines=(*far.defines, "LOW_QUALITY")
        ),
        backdrop.sort_behind(beyond=False),
        *_finish(world, compute=compute, sketch=True),
    ]


def data_passes(world: World, shader: str = "fitted/inspect.frag") -> list[Pass]:
    """Into the target "data": one of outputs.INSPECTED. `shader` is for the fitted buildings."""
    passes = [*grids(world, "data", "INSPECT"), *[painted.INSPECT] * world.has("painted")]
    trees = [planted.INSPECT] * world.has("planted")
    passes += [painted.INSPECT_TRIM] * world.has("trim")
    if _has_faces(world):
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
        beyond = _second_layer(world, "data", SEES_THROUGH, "INSPECT")
        passes += [geometry.visibility(), *trees, first, *beyond, second]
    else:
        passes += trees
    return cleared(passes, "data", "depth")


def cleared(passes: list[Pass], *targets: str) -> list[Pass]:
    return [replace(passes[0], clears=(*targets, *passes[0].clears)), *passes[1:]]


def grids(world: World, into: str, *defines: str) -> list[Pass]:
    among = ("AMONG_FITTED",) * bool(world.fitted)
    return [geometry.grids(into, *among, *defines)] * bool(world.grids)


def _has_faces(world: World) -> bool:
    return bool(world.fitted and world.fitted.has_faces)


def _fronts(world: World, layer: str = "") -> list[Pass]:
    features = world.fitted.features if world.fitted else ()
    return [facades.fronts(layer)] * ("DOORS" in features or "SIGNS" in features)


def _shaded(world: World) -> list[Pass]:
    """What is lit as it is rasterised."""
    return [*grids(world, "light"), *[painted.SOLID] * world.has("painted")]


def _planted(world: World) -> list[Pass]:
    """They come after the buildings, whose depth then spares the leaves that they hide."""
    return [planted.COLOR] * world.has("planted")


def _without_faces(world: World, *, compute: bool) -> list[Pass]:
    """Props and painted models need none of the rooms' programs, which are slow to compile."""
    steps = [
        *_shaded(world),
        *_planted(world),
        backdrop.sort_behind(beyond=False),
        *_finish(world, compute=compute),
    ]
    return cleared(steps, "light", "faces", "depth")


def _finish(
    world: World, *, compute: bool, traced: bool = False, sketch: bool = False
) -> list[Pass]:
    clear = painted.CLEAR * world.has("clear")
    high = world.fitted is not None and "LOW_QUALITY" not in world.fitted.features
    shade = contact.CONTACT * (high and not sketch and any(map(world.has, _CAST_CONTACT_SHADE)))
    return [backdrop.SKY, backdrop.GROUND, *shade, *clear, *film(compute=compute, traced=traced)]


def _sorted_faces(world: World, *defines: str) -> list[Pass]:
    """Leaves "light" empty wherever no grid or model shows."""
    shaded = _shaded(world)
    # These come after the faces, whose depth spares them what is hidden.
    later = [*[painted.TRIM] * (world.has("trim") and "SKETCH" not in defines), *_planted(world)]
    if shaded or later:
        faces = replace(geometry.visibility(*["light"] * bool(shaded)), clears=())
        rasterised = cleared([*shaded, faces, *later], "light", "faces", "depth")
        return [*rasterised, facades.sort_facades(*defines)]
    rasterised = cleared([geometry.visibility()], "depth")
    return [*rasterised, facades.sort_facades(*defines, wipes=("light",))]


def _second_layer(world: World, into: str, least_alpha: float, *defines: str) -> list[Pass]:
    faces = geometry.visibility_beyond(into, least_alpha)
    has_corners = bool(world.fitted and world.fitted.cells["open"].any())
    return [faces, *painted.beyond(faces, *defines) * (has_corners and world.has("painted"))]


def _beyond_corners(world: World) -> list[Pass]:
    """What shows through corner rooms. At low quality only sky and ground do."""
    return [
        *_second_layer(world, "light", _LEAST_SEEN_THROUGH),
        backdrop.sort_behind(beyond=True),
        facades.plain(_BEYOND),
        facades.facade(Tier.MIDDLE, _BEYOND),
        *_fronts(world, _BEYOND),
        rooms.room(Tier.MIDDLE, _BEYOND),
    ]
