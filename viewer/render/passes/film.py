"""From the light that reaches the camera to the finished picture."""

from viewer.render.passes.base import Blend, Pass


def _blur(name: str, source: str, axis: tuple[int, int]) -> Pass:
    return Pass(name, "post/bloom.frag", (name,), {"picture": source}, uniforms={"blur_axis": axis})


def copy(source: str, into: str, weight: float = 1.0, blend: Blend = "") -> Pass:
    inputs, uniforms = {"picture": source}, {"weight": weight}
    return Pass("copy", "post/average.frag", (into,), inputs, uniforms=uniforms, blend=blend)


def film(*, compute: bool, traced: bool = False) -> list[Pass]:
    """A compute shader cannot write to an sRGB texture, so then a last draw encodes the picture.

    With `traced`, the furniture's pass has left its sightings.
    """
    inputs = {"picture": "light", "bloom": "bloom", "faces": "faces"}
    inputs |= {"sightings": "sightings"} if traced else {}
    into = "developed" if compute else "display"
    return [
        Pass("shrink", "post/bloom.frag", ("bloom",), {"picture": "light"}, defines=("SHRINK",)),
        _blur("bloom across", "bloom", (1, 0)),
        _blur("bloom", "bloom across", (0, 1)),
        Pass("film", "post/film.frag", (into,), inputs, defines=("SIGHTINGS",) * traced),
        *[copy("developed", "display")] * compute,
    ]
