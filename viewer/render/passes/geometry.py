"""The passes that rasterise triangles. For fitted buildings these only find each pixel's face."""

from viewer.render.passes.base import Pass


def grids(into: str, *defines: str) -> Pass:
    return Pass(
        "grids",
        "grid.frag",
        (into,),
        draws="grids",
        vertex="grid.vert",
        defines=defines,
        depth="depth",
        culls="back",
    )


def visibility(*wipes: str) -> Pass:
    return Pass(
        "visibility",
        "fitted/visibility.frag",
        ("faces", *wipes),
        draws="faces",
        vertex="fitted/visibility.vert",
        clears=("faces",),
        depth="depth",
        culls="back",
    )


def visibility_beyond(first_layer: str, least_alpha: float) -> Pass:
    """The next faces along, where the first layer lets light through a corner room."""
    return Pass(
        "visibility beyond",
        "fitted/visibility.frag",
        ("faces beyond",),
        inputs={"first_layer": first_layer, "first_depth": "depth"},
        draws="faces",
        vertex="fitted/visibility.vert",
        defines=("BEYOND",),
        uniforms={"least_alpha": least_alpha},
        clears=("faces beyond", "depth beyond"),
        depth="depth beyond",
        culls="back",
    )
