"""What is behind the buildings."""

from viewer.render.passes.base import BACKDROP, Pass
from viewer.world.records import Pixel


def sort_behind(*, beyond: bool) -> Pass:
    """With `beyond`, other buildings may show through corner rooms."""
    return Pass(
        "sort behind",
        "fitted/sort.frag",
        inputs={"light": "light", **({"faces": "faces beyond"} if beyond else {})},
        defines=("BEYOND",) * beyond,
        forgets=("windows",),
        sorts=True,
    )


PLAIN = Pass("backdrop", "post/backdrop.frag", ("display",), uniforms={"backdrop": BACKDROP})
SKY = Pass("sky", "fitted/sky.frag", ("light",), blend="under", only=Pixel.SKY)
GROUND = Pass("ground", "fitted/ground.frag", ("light",), blend="under", only=Pixel.GROUND)
