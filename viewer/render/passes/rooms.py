"""What shows through the glass. A far room needs no pass: its facade's draws it as one colour."""

from viewer.render.passes.base import Pass
from viewer.world.records import Pixel, Tier

SORT_ROOMS = Pass(
    "sort rooms",
    "fitted/sort.frag",
    inputs={"faces": "faces", "light": "light", "windows": "windows"},
    defines=("ROOMS",),
    sorts=True,
)
FURNITURE = Pass(
    "furniture",
    "fitted/furniture.frag",
    ("furniture",),
    {"windows": "windows", "faces": "faces"},
    only=Pixel.NEAR,
)


def room(tier: Tier, layer: str = "") -> Pass:
    """`layer` is "" or " beyond"."""
    found = {"furniture_found": "furniture"} if tier == Tier.NEAR else {}
    return Pass(
        f"room {tier.name.lower()}{layer}",
        "fitted/room.frag",
        ("light",),
        {"windows": "windows", **found},
        defines=("TRACED",) * bool(found),
        uniforms={"last_layer": bool(layer)},
        blend="under",
        only=Pixel[tier.name],
    )
