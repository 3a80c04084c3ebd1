"""The one place that makes an OpenGL context with no window."""

import contextlib
import sys

import moderngl

from viewer.errors import InputError

DRIVER_ADVICE = (
    "install a graphics driver, or Mesa to draw without a GPU "
    "(Debian and Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)"
)


def headless_context() -> moderngl.Context:
    """A new core context, made current. The caller releases it."""
    # By default glcontext asks for libGL.so and libEGL.so, which only -dev packages provide.
    linux = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    options: dict = linux if sys.platform == "linux" else {}
    with contextlib.suppress(Exception):  # compute shaders are welcome, but not needed
        return moderngl.create_context(require=430, standalone=True, **options)
    try:
        return moderngl.create_context(require=330, standalone=True, **options)
    except Exception as error:  # glcontext raises nothing more specific
        raise InputError(f"OpenGL 3.3 is not available ({error}); {DRIVER_ADVICE}") from error
