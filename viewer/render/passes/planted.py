"""Trees and lamp posts. `detail` scales the size at which they change their level of detail."""

from dataclasses import replace

from viewer.render.passes import painted
from viewer.render.passes.base import Pass

COLOR = Pass(
    "planted",
    "fitted/planted.frag",
    ("light", "faces"),
    draws="planted",
    vertex="fitted/planted.vert",
    uniforms={"detail": 1.0},
    depth="depth",
)
INSPECT = replace(COLOR, outputs=("data", "faces"), defines=("INSPECT",))
SHADOWS = replace(
    painted.TRIM_SHADOWS, name="planted shadows", draws="planted", uniforms={"detail": 1.2}
)
