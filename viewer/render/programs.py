"""Compiled shaders that take their uniforms by name and do not mind the ones they lack."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from viewer.errors import InputError, SettingError
from viewer.render.cache import Cache
from viewer.render.glsl import Source, assemble

Uniforms = Mapping[str, Any]

_GL_INT, _GL_UNSIGNED_INT, _GL_BOOL = 0x1404, 0x1405, 0x8B56
_GL_FLOATS = (0x1406, 0x8B50, 0x8B51, 0x8B52)  # float, vec2, vec3, vec4
_GL_SAMPLERS = {*range(0x8B5D, 0x8B65), *range(0x8DC0, 0x8DC6), *range(0x8DC9, 0x8DD9)}
_WHOLE_NUMBERS = {_GL_INT: range(-(2**31), 2**31), _GL_UNSIGNED_INT: range(2**32)}
_TEXTURES = (moderngl.Texture, moderngl.TextureArray)


class Program:
    def __init__(self, ctx: moderngl.Context, vertex: Source, fragment: Source) -> None:
        try:
            self.gl = ctx.program(vertex_shader=vertex.text, fragment_shader=fragment.text)
        except moderngl.Error as error:
            stage = vertex if "\nvertex_shader\n" in str(error) else fragment
            raise InputError(stage.explain(str(error))) from None
        members = {name: self.gl[name] for name in self.gl}
        self._uniforms: dict[str, Any] = {
            name: member for name, member in members.items() if isinstance(member, moderngl.Uniform)
        }
        samplers = (name for name, each in self._uniforms.items() if each.gl_type in _GL_SAMPLERS)
        self._units = {name: unit for unit, name in enumerate(samplers)}
        self._last: dict[str, Any] = {}
        self._given: set[str] = set()
        self._screen: moderngl.VertexArray | None = None
        self._initial = {
            name: bool(uniform.value) if uniform.gl_type == _GL_BOOL else uniform.value
            for name, uniform in self._uniforms.items()
            if uniform.array_length == 1
            and uniform.gl_type in (*_GL_FLOATS, _GL_INT, _GL_UNSIGNED_INT, _GL_BOOL)
        }
        self._chosen: Uniforms = {}

    def set(self, *groups: Uniforms) -> None:
        """Values are numbers, tuples, textures, or arrays; a matrix acts on column vectors.

        Programs share the texture units, so set a program's textures just before it draws.
        """
        for values in groups:
            self._given.update(values)
            for name in values.keys() & self._uniforms.keys():
                value = values[name]
                if isinstance(value, _TEXTURES):
                    value.use(unit := self._units.setdefault(name, len(self._units)))
                    value = unit
                if value is not self._last.get(name):
                    self._write(name, value)

    def check_textures(self) -> None:
        """Call before drawing. A sampler with no texture would read another shader's."""
        if unset := self._units.keys() - self._given:
            raise InputError(
                f'a shader reads "{min(unset)}", a texture that the viewer does not have'
            )

    def _write(self, name: str, value: Any) -> None:
        try:
            if isinstance(value, np.ndarray):
                self._uniforms[name].write(value.astype(np.float32).tobytes("F"))
            else:
                self._uniforms[name].value = value
        except Exception as error:  # moderngl raises whatever its packing did
            raise InputError(f'the viewer sets the uniform "{name}"; keep its type') from error
        self._last[name] = value

    @property
    def user_uniforms(self) -> dict[str, Any]:
        """The uniforms that the renderer has drawn without setting: a user added them."""
        names = sorted(self._initial.keys() - self._given) if self._given else []
        return {name: self._chosen.get(name, self._initial[name]) for name in names}

    def checked(self, wanted: Uniforms) -> Uniforms:
        """A scene's `[uniforms]`, as far as this program has them, each as its own type."""
        values = {}
        for name in wanted.keys() & self._initial.keys():
            initial, value = self._initial[name], wanted[name]
            if np.shape(value) != np.shape(initial):
                raise SettingError(
                    f"uniforms.{name}: the shader takes {np.size(initial)} number(s)"
                )
            whole = _WHOLE_NUMBERS.get(self._uniforms[name].gl_type)
            if whole and (value % 1 or int(value) not in whole):
                raise SettingError(
                    f"uniforms.{name}: the shader takes a whole number from {whole[0]} to "
                    f"{whole[-1]}, not {value:g}"
                )
            values[name] = value if isinstance(initial, tuple) else type(initial)(value)
        return values

    def choose(self, values: Uniforms) -> None:
        """Set users' uniforms, and put those no longer named back as the shader has them."""
        for name in self._chosen.keys() | values.keys():
            self._uniforms[name].value = values.get(name, self._initial[name])
        self._chosen = values

    def vertices(self, *content: tuple[Any, ...]) -> moderngl.VertexArray:
        return self.gl.ctx.vertex_array(self.gl, list(content), skip_errors=True)

    def fill(self, target: moderngl.Framebuffer, *groups: Uniforms) -> None:
        """Draw over the whole of a target."""
        self._screen = self._screen or self.vertices()
        target.use()
        self.set(*groups)
        self.check_textures()
        self._screen.render(moderngl.TRIANGLES, vertices=3)


class VertexArrays:
    """One buffer's vertex array for each program that draws it."""

    def __init__(self, *content: Any) -> None:
        self._content = content
        self._arrays: WeakKeyDictionary[Program, moderngl.VertexArray] = WeakKeyDictionary()

    def __getitem__(self, program: Program) -> moderngl.VertexArray:
        if program not in self._arrays:
            self._arrays[program] = program.vertices(self._content)
        return self._arrays[program]


class Programs:
    """The shaders of one load of a scene. Those asked for later are compiled then."""

    def __init__(
        self, ctx: moderngl.Context, cache: Cache, folder: Path | None, uniforms: Uniforms
    ) -> None:
        if folder is not None and not folder.is_dir():
            raise InputError(f"{folder}: no such folder of shaders; `interiors init` makes one")
        self.ctx = ctx
        self._cache, self._folder, self._wanted = cache, folder, uniforms
        self._programs: dict[tuple[str, ...], Program] = {}
        self._failures: dict[tuple[str, ...], str] = {}
        self._in_use = False

    def get(self, vertex: str, fragment: str, *defines: str) -> Program:
        key = (vertex, fragment, *defines)
        if key in self._failures:  # moderngl never frees a failed compile, so do not repeat it
            raise InputError(self._failures[key])
        if key not in self._programs:

            def build() -> Program:
                stages = (assemble(name, self._folder, defines) for name in (vertex, fragment))
                return Program(self.ctx, *stages)

            try:
                program = self._cache.get(("program", self._folder, key), build)
            except InputError as error:
                self._failures[key] = str(error)
                raise
            values = program.checked(self._wanted)
            if self._in_use:
                program.choose(values)
            self._programs[key] = program
        return self._programs[key]

    def screen(self, fragment: str, *defines: str) -> Program:
        return self.get("screen.vert", fragment, *defines)

    def use(self) -> None:
        """Call once the whole load has succeeded: programs are shared with the load before."""
        self._in_use = True
        for program in self._programs.values():
            program.choose(program.checked(self._wanted))

    @property
    def user_uniforms(self) -> dict[str, Any]:
        each = (program.user_uniforms for program in self._programs.values())
        return {name: value for uniforms in each for name, value in uniforms.items()}
