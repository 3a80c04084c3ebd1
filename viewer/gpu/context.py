"""The one place that makes an OpenGL context with no window."""

import contextlib
import os
import sys

import moderngl

from viewer.errors import InputError

DRIVER_ADVICE = (
    "install a graphics driver, or Mesa to draw without a GPU "
    "(Debian and Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)"
)


_process_with_context: int | None = None


def _refuse_a_fork() -> None:
    """A fork copies the driver's locks but not its threads, so drawing there would never end."""
    global _process_with_context
    if _process_with_context not in (None, os.getpid()):
        raise InputError(
            "cannot render in a process that was forked after rendering began; start workers "
            'with spawn, as in multiprocessing.get_context("spawn").Pool()'
        )
    _process_with_context = os.getpid()


def headless_context() -> moderngl.Context:
    """A new core context, made current. The caller releases it."""
    _refuse_a_fork()
    # By default glcontext asks for libGL.so and libEGL.so, which only -dev packages provide.
    linux = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    options: dict = linux if sys.platform == "linux" else {}
    with contextlib.suppress(Exception):  # compute shaders are welcome, but not needed
        return moderngl.create_context(require=430, standalone=True, **options)
    try:
        return moderngl.create_context(require=330, standalone=True, **options)
    except Exception as error:  # glcontext raises nothing more specific
        raise InputError(f"OpenGL 3.3 is not available ({error}); {DRIVER_ADVICE}") from error
