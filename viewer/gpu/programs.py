"""Compiled shaders that take their uniforms by name and do not mind the ones they lack."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from viewer.cache import Cache
from viewer.errors import InputError
from viewer.gpu.compute import Rasteriser, as_compute
from viewer.gpu.glsl import OWN, ShaderFiles, Source, assemble, under_both_names
from viewer.uniforms import TIME, check_value

Uniforms = Mapping[str, Any]

_GL_INT, _GL_UNSIGNED_INT, _GL_BOOL = 0x1404, 0x1405, 0x8B56
_GL_FLOATS = (0x1406, 0x8B50, 0x8B51, 0x8B52)  # float, vec2, vec3, vec4
_GL_SAMPLERS = {*range(0x8B5D, 0x8B65), *range(0x8DC0, 0x8DC6), *range(0x8DC9, 0x8DD9)}
_WHOLE_KINDS = {_GL_INT: "int", _GL_UNSIGNED_INT: "uint"}
_TEXTURES = (moderngl.Texture, moderngl.TextureArray)


def as_bytes(value: Any) -> Any:
    """An array as a uniform takes it; a matrix acts on column vectors. Other values are kept."""
    return value.astype(np.float32).tobytes("F") if isinstance(value, np.ndarray) else value


class Program:
    def __init__(self, ctx: moderngl.Context, *stages: Source) -> None:
        """From a vertex and a fragment shader, or from one compute shader."""
        try:
            texts = [stage.text for stage in stages]
            self.gl: Any = (
                ctx.program(texts[0], texts[1]) if texts[1:] else ctx.compute_shader(texts[0])
            )
        except moderngl.Error as error:
            stage = stages[0] if "\nvertex_shader\n" in str(error) else stages[-1]
            raise InputError(stage.explain(str(error))) from None
        self.has_drawn = False
        """A driver may put off most of its compiling until then."""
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

    @property
    def samplers(self) -> set[str]:
        return set(self._units)

    def set(self, values: Uniforms) -> None:
        """Values are numbers, tuples, textures, arrays, or arrays as `as_bytes` gives them.

        Programs share the texture units, so set a program's textures just before it draws.
        """
        names = self._uniforms.keys() & values.keys()
        self._given |= names
        self.has_drawn = True
        for name in names:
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
            if isinstance(value, np.ndarray | bytes):
                self._uniforms[name].write(as_bytes(value))
            else:
                self._uniforms[name].value = value
        except Exception as error:  # moderngl raises whatever its packing did
            raise InputError(f'the viewer sets the uniform "{name}"; keep its type') from error
        self._last[name] = value

    @property
    def user_uniforms(self) -> dict[str, Any]:
        """The uniforms that the renderer has drawn without setting: a user added them."""
        names = sorted(self._initial.keys() - self._given) if self.has_drawn else []
        return {
            name.removesuffix(OWN): self._chosen.get(name, self._initial[name]) for name in names
        }

    def checked(self, wanted: Uniforms) -> Uniforms:
        """A scene's `[uniforms]`, as far as this program has them, each as its own type."""
        values = {}
        for name in wanted.keys() & self._initial.keys():
            if name + OWN in self._initial:  # this one is ours
                continue
            initial, value = self._initial[name], wanted[name]
            kind = _WHOLE_KINDS.get(self._uniforms[name].gl_type, "")
            check_value(name.removesuffix(OWN), value, np.size(initial), kind)
            values[name] = value if isinstance(initial, tuple) else type(initial)(value)
        return values

    def choose(self, values: Uniforms) -> None:
        """Set users' uniforms, and put those no longer named back as the shader has them."""
        for name in self._chosen.keys() | values.keys():
            self._uniforms[name].value = values.get(name, self._initial[name])
            self._last.pop(name, None)  # if it is one of ours, the next draw sets it right
        self._chosen = values

    @property
    def has_clock(self) -> bool:
        """Whether it reads `time`, and the scene leaves that to run."""
        return isinstance(self._initial.get(TIME), float) and TIME not in self._chosen

    def tick(self, seconds: float) -> None:
        if self.has_clock:  # from its declared value, which is 0 unless the shader gives one
            self._uniforms[TIME].value = self._initial[TIME] + seconds

    def vertices(self, *content: tuple[Any, ...]) -> moderngl.VertexArray:
        return self.gl.ctx.vertex_array(self.gl, list(content), skip_errors=True)

    def cover_screen(self) -> None:
        self._screen = self._screen or self.vertices()
        self._screen.render(moderngl.TRIANGLES, vertices=3)


class VertexArrays:
    """One buffer's vertex array for each program that draws it."""

    def __init__(self, *content: Any, instances: tuple[Any, ...] = ()) -> None:
        """`instances` is as `content`, for a second buffer that has a row for each instance."""
        self._content = (content, instances) if instances else (content,)
        self._arrays: WeakKeyDictionary[Program, moderngl.VertexArray] = WeakKeyDictionary()

    def __getitem__(self, program: Program) -> moderngl.VertexArray:
        if program not in self._arrays:
            self._arrays[program] = program.vertices(*self._content)
        return self._arrays[program]


@dataclass(frozen=True)
class Recipe:
    shaders: ShaderFiles
    vertex: str
    fragment: str
    defines: tuple[str, ...] = ()
    compute: Rasteriser | None = None  # run the fragment shader as a compute shader

    def stages(self) -> list[Source]:
        fragment = assemble(self.fragment, self.shaders, self.defines)
        if self.compute:
            return [as_compute(fragment, self.compute)]
        return [assemble(self.vertex, self.shaders, self.defines), fragment]


class Programs:
    """The shaders of one load of a scene. Those asked for later are compiled then."""

    def __init__(self, ctx: moderngl.Context, cache: Cache, uniforms: Uniforms) -> None:
        self.ctx = ctx
        self._cache, self._wanted = cache, under_both_names(uniforms)
        self._programs: dict[Recipe, Program] = {}
        self._failures: dict[Recipe, str] = {}
        self._in_use = False

    def __iter__(self) -> Iterator[Program]:
        return iter(self._programs.values())

    def get(self, recipe: Recipe) -> Program:
        if recipe in self._failures:  # moderngl never frees a failed compile, so do not repeat it
            raise InputError(self._failures[recipe])
        if recipe not in self._programs:
            try:
                program = self._cache.get(recipe, lambda: Program(self.ctx, *recipe.stages()))
            except InputError as error:
                self._failures[recipe] = str(error)
                raise
            values = program.checked(self._wanted)
            if self._in_use:
                program.choose(values)
            self._programs[recipe] = program
        return self._programs[recipe]

    def keep(self, recipe: Recipe) -> Program | None:
        """The program, if an earlier load has compiled it from the same files."""
        return self.get(recipe) if recipe in self._programs or self._cache.has(recipe) else None

    def use(self) -> None:
        """Call once the whole load has succeeded: programs are shared with the load before."""
        self._in_use = True
        for program in self._programs.values():
            program.choose(program.checked(self._wanted))

    @property
    def user_uniforms(self) -> dict[str, Any]:
        each = (program.user_uniforms for program in self._programs.values())
        return {name: value for uniforms in each for name, value in uniforms.items()}
