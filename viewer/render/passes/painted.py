"""Props, and the parts of models that keep their own look. They are lit as they are rasterised."""

from dataclasses import replace

from viewer.render.passes.base import Pass

_VERTEX = "fitted/painted.vert"

SOLID = Pass(
    "painted", "fitted/painted.frag", ("light", "faces"), {}, "painted", _VERTEX, depth="depth"
)
INSPECT = replace(SOLID, outputs=("data",), defines=("INSPECT",))
TRIM = replace(SOLID, name="trim", draws="trim", fragment="fitted/trim.frag")
INSPECT_TRIM = replace(INSPECT, name="trim", draws="trim")

_NEAREST = Pass(
    "nearest clear",
    "fitted/cutout.frag",
    draws="clear",
    vertex=_VERTEX,
    defines=("CLEAR",),
    clears=("depth beyond",),  # which corner rooms are done with
    depth="depth beyond",
)
_BEHIND = replace(
    SOLID,
    name="clear behind",
    outputs=("light",),
    inputs={"nearest_clear": "depth beyond"},
    draws="clear",
    defines=("CLEAR",),
    uniforms={"draws_nearest": False},
    blend="over",
)
CLEAR = (_NEAREST, _BEHIND, replace(_BEHIND, name="clear", uniforms={"draws_nearest": True}))
"""Over everything else. Each pixel's nearest layer goes on last, so two layers are always in the
right order with no sorting, as are any more of one colour."""

SHADOWS = Pass(
    "painted shadows", "fitted/cutout.frag", draws="painted", vertex=_VERTEX, depth="shadow_maps"
)
TRIM_SHADOWS = replace(SHADOWS, name="trim shadows", draws="trim", defines=("EVEN_BIAS",))


def beyond(faces: Pass, *defines: str) -> list[Pass]:
    """What shows through corner rooms, to follow the pass that finds the `faces` there."""
    into = faces.inputs["first_layer"]
    drawn = replace(
        SOLID,
        name="painted beyond",
        outputs=(f"painted {into}", *faces.outputs),
        inputs=faces.inputs,
        defines=(*faces.defines, *defines),
        uniforms=faces.uniforms,
        depth=faces.depth,
    )
    placed = Pass(
        "painted beyond, placed",
        "fitted/painted_beyond.frag",
        (into,),
        {"faces": faces.outputs[0], "painted": f"painted {into}"},
        blend="under" if into == "light" else "",
        depth=faces.depth,
    )
    return [drawn, placed]
