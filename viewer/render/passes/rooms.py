"""What shows through the glass. A far room needs no pass: its facade's draws it as one colour."""

from viewer.render.passes.base import Pass
from viewer.world.records import Pixel, Tier


def sort_rooms(*, traced: bool) -> Pass:
    return Pass(
        "sort rooms",
        "fitted/sort.frag",
        ("sightings",) * traced,
        {"faces": "faces", "light": "light", "windows": "windows"},
        defines=("ROOMS",),
        sorts=True,
    )


FURNITURE = Pass(
    "furniture",
    "fitted/furniture.frag",
    ("furniture", "sightings"),
    {"windows": "windows", "faces": "faces", "light": "light"},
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
