"""The passes that draw a scene's maps, when what they show has changed."""

from viewer.render.passes.base import Pass

SHADOWS = Pass(
    "shadows",
    "fitted/solid.frag",
    draws="casters",
    vertex="fitted/visibility.vert",
    depth="shadow_maps",
    culls="front",  # so that a lit face cannot shadow itself
)
PLAN = Pass(
    "plan",
    "fitted/solid.frag",
    ("buildings_plan",),
    draws="casters",
    vertex="fitted/visibility.vert",
    clears=("buildings_plan",),
)
REFLECTIONS = Pass("reflections", "fitted/reflections.frag", ("reflections",))
