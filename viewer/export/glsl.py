"""Assembled shader text for engines, whose GLSL has no initialisers on uniforms."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from viewer.gpu.glsl import OWN
from viewer.uniforms import TIME, WHOLE_NUMBERS, check_value

_PRECISE = (
    *("float", "int", "sampler2D", "sampler3D", "sampler2DArray", "sampler2DShadow"),
    *("usampler2D", "isampler2D"),
)
ES_HEADER = "#version 300 es\n" + "".join(f"precision highp {name};\n" for name in _PRECISE)

_SIZES = {"float": 1, "int": 1, "uint": 1, "bool": 1, "vec2": 2, "vec3": 3, "vec4": 4}
_VERSION = re.compile(r"^[ \t]*#[ \t]*version\b.*\n", re.MULTILINE)
_UNIFORM = re.compile(r"\buniform\s+(?:(?:highp|mediump|lowp)\s+)?(\w+)\s+([^;{]+);")
_SUFFIX = re.compile(r"\b(0[xX][\da-fA-F]+)[uU]?|(?<=[\d.])[fFuU]\b")
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


@dataclass(frozen=True)
class UserUniform:
    type: str  # GLSL's: float, int, uint, bool, vec2, vec3 or vec4
    value: list[float]
    runs: bool = False  # it is TIME: add the seconds to its value


def portable(text: str, chosen: Mapping[str, Any]) -> tuple[str, dict[str, UserUniform]]:
    """The text with no #version line, one uniform to a declaration, and no initialisers on them.

    Put ES_HEADER before it for WebGL 2. `chosen` is the scene's `[uniforms]`. The host must set
    the uniforms returned: those with an initialiser, those chosen, and TIME. One whose initialiser
    is more than arithmetic on numbers becomes a constant, unless it is chosen.
    """
    uniforms: dict[str, UserUniform] = {}
    # Where a user's uniform had to be renamed, the one of its old name is ours.
    chosen = {name + OWN * (name + OWN in text): value for name, value in chosen.items()}

    def declare(kind: str, declarator: str) -> str:
        name, _, initialiser = (part.strip() for part in declarator.partition("="))
        if kind in _SIZES and name in chosen:
            uniforms[name] = UserUniform(kind, _checked(name, kind, chosen[name]))
        elif initialiser or (name, kind) == (TIME, "float"):
            value = _value(kind, initialiser or "0") if name.isidentifier() else None
            if value is None:
                return f"const {kind} {name} = {initialiser};"
            uniforms[name] = UserUniform(kind, value, runs=(name, kind) == (TIME, "float"))
        return f"uniform {kind} {name};"

    def declarations(match: re.Match[str]) -> str:
        each = " ".join(declare(match[1], part) for part in split_at_commas(match[2]))
        return each + "\n" * (match[0].count("\n") - each.count("\n"))

    return _UNIFORM.sub(declarations, _VERSION.sub("", text)), uniforms


def compact(text: str) -> str:
    """Without indents, and without the blank lines that comments have left."""
    return "".join(f"{line}\n" for line in map(str.strip, text.splitlines()) if line)


def split_at_commas(text: str) -> list[str]:
    """Split at the commas that are outside all brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "([") - (letter in ")]")
        if letter == "," and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return parts


def _checked(name: str, kind: str, value: Any) -> list[float]:
    check_value(name, value, _SIZES[kind], kind)
    return _converted(kind, np.ravel(value)).astype(float).tolist()


def _value(kind: str, initialiser: str) -> list[float] | None:
    try:
        tree = ast.parse(_SUFFIX.sub(r"\1", " ".join(initialiser.split())), mode="eval")
        with np.errstate(all="raise"):
            return _converted(kind, _evaluated(tree.body)).astype(float).tolist()
    except (SyntaxError, ValueError, KeyError, ArithmeticError, RecursionError):
        return None


def _evaluated(node: ast.expr) -> np.ndarray:
    """GLSL's arithmetic and constructors are written as Python's are."""
    match node:
        case ast.Constant(value=int() | float() as number):
            return np.array([number])
        case ast.Name(id="true" | "false" as word):
            return np.array([int(word == "true")])
        case ast.UnaryOp(op=sign, operand=operand):
            return _OPERATORS[type(sign)](_evaluated(operand))
        case ast.BinOp(left=left, op=operation, right=right):
            first, second = _evaluated(left), _evaluated(right)
            result = _OPERATORS[type(operation)](first, second)
            return result.astype(np.result_type(first, second))  # 1 / 2 is 0
        case ast.Call(func=ast.Name(id=kind), args=arguments):
            return _converted(kind, np.concatenate([_evaluated(each) for each in arguments]))
    raise ValueError("not arithmetic on numbers")


def _converted(kind: str, values: np.ndarray) -> np.ndarray:
    values = np.broadcast_to(values[: _SIZES[kind]], _SIZES[kind])
    if kind == "bool":
        return (values != 0).astype(np.int64)
    return values.astype(np.int64 if kind in WHOLE_NUMBERS else float)
