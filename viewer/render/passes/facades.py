"""The outsides of buildings, with a program for each tier of detail."""

from dataclasses import replace

from viewer.render.passes.base import Pass
from viewer.world.records import Pixel, Tier

MIRRORS = Pass("mirrors", "fitted/mirrors.frag", ("mirrors",), {"faces": "faces"})


def sort_facades(*defines: str, wipes: tuple[str, ...] = ()) -> Pass:
    inputs = {"faces": "faces"}
    return Pass(
        "sort facades", "fitted/sort.frag", wipes, inputs, defines=("FACADES", *defines), sorts=True
    )


def plain(layer: str = "") -> Pass:
    """`layer` is "" or " beyond"."""
    inputs = {"faces": f"faces{layer}"}
    return Pass(
        f"plain{layer}", "fitted/plain.frag", ("light",), inputs, blend="under", only=Pixel.PLAIN
    )


def facade(tier: Tier, layer: str = "") -> Pass:
    return Pass(
        f"facade {tier.name.lower()}{layer}",
        "fitted/facade.frag",
        ("light", "windows"),
        {"faces": f"faces{layer}", "mirrors": "mirrors"},
        defines=(f"TIER TIER_{tier.name}", *["NO_FRONTS"] * (tier != Tier.FAR)),
        uniforms={"last_layer": bool(layer)},
        blend="under",
        only=Pixel[tier.name],
    )


def fronts(layer: str = "") -> Pass:
    """The bays with doors and signs, in any tier."""
    return replace(
        facade(Tier.NEAR, layer),
        name=f"facade front{layer}",
        defines=("TIER tier_of(surface)",),
        only=Pixel.FRONT,
    )
