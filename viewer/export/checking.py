"""Compiling a user's hooks as WebGL would, so that a client is not the first to see them fail."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from viewer.errors import InputError
from viewer.export.glsl import ES_HEADER, portable
from viewer.export.job import Job
from viewer.gpu.glsl import CUSTOM, Source, assemble


def check_hooks(job: Job) -> None:
    """Raises InputError with the line at fault. With no OpenGL that takes GLSL ES, does nothing."""
    if CUSTOM not in job.edited_shaders():
        return
    source = assemble("export/hooks.frag", job.shaders)
    text, _ = portable(source.text, job.world.scene.uniforms)
    header = " ".join(ES_HEADER.split("\n")[1:])  # on one line, to keep the lines' numbers
    strict = replace(source, text=f"#version 300 es\n{header}{text}")
    # A thread has one current context, and this thread's may be the window's.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(_compile, strict).result()


def _compile(fragment: Source) -> None:
    from viewer.gpu.context import headless_context
    from viewer.gpu.programs import Program

    empty = Source("#version 300 es\nvoid main() {}", fragment.origins)
    try:
        ctx = headless_context()
    except InputError:
        return
    try:
        if "GL_ARB_ES3_compatibility" in ctx.extensions:
            Program(ctx, empty, fragment)
    except InputError as error:
        raise InputError(f"{error}\nExports need strict GLSL ES, as WebGL and Godot do") from None
    finally:
        ctx.release()
