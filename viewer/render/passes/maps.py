"""The passes that draw a scene's maps, when what they show has changed."""

from dataclasses import replace

from viewer.render.passes import painted, planted
from viewer.render.passes.base import Pass
from viewer.world.world import World

SHADOWS = Pass(
    "shadows",
    "fitted/solid.frag",
    draws="casters",
    vertex="fitted/visibility.vert",
    depth="shadow_maps",
    culls="front",  # so that a lit face cannot shadow itself
)
REFLECTIONS = Pass("reflections", "fitted/reflections.frag", ("reflections",))
DIRECT_LIGHT = Pass("direct light", "fitted/light_map.frag", ("first_light_map",))
BOUNCED_LIGHT = Pass("bounced light", "fitted/light_map.frag", ("light_map",), defines=("BOUNCES",))


def map_passes(world: World) -> dict[str, list[Pass]]:
    """By the map that they draw."""
    if not world.fitted:
        return {}
    high = "LOW_QUALITY" not in world.fitted.features
    return {
        "shadows": [
            SHADOWS,
            *[painted.SHADOWS] * world.has("painted"),
            *[painted.TRIM_SHADOWS] * (high and world.has("trim")),
            *[planted.SHADOWS] * world.has("planted"),
        ],
        "reflections": [REFLECTIONS],
        "light": [DIRECT_LIGHT, BOUNCED_LIGHT],
    }


def hasty(passes: dict[str, list[Pass]]) -> dict[str, list[Pass]]:
    """For a first look: only buildings cast shadows, and no light bounces."""
    return {name: [replace(steps[0], outputs=steps[-1].outputs)] for name, steps in passes.items()}
