"""Everyday desktop GLSL that WebGL or Godot refuse: `color * 2`, and a matrix from numbers."""

import re

from viewer.export.glsl import split_at_commas

_MATRIX = re.compile(r"\bmat([234])\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)")  # brackets two deep
_WHOLE_TYPE = r"(?:u?int|[iu]vec\d)"
_STATEMENT = re.compile(r"^[ \t]*#.*|(?:(?!^[ \t]*#)[^;{}])+", re.MULTILINE)
_DECLARED = re.compile(rf"\b{_WHOLE_TYPE}\s+([^;{{}}]*)")
_NAMED = re.compile(r"(?:^|,)\s*([A-Za-z_]\w*)(?=\s*(?:[=,;()\[]|$))")
_TAKES_WHOLE = re.compile(rf"\b(\w+)\s*\([^()]*\b{_WHOLE_TYPE}\s+\w")
_ABOUT_PARTS = r"(?:\w+\.part|PART_\w+)\s*[=!<>]=?\s*[\w.]+|\w+\s*[=!<>]=?\s*\w+\.part\b"
_OF_OURS = "part|Material|matte|choice|orientation|look_at_cards"  # that hold or take an integer
_WHOLE_WORK = re.compile(rf"\b(?:{_WHOLE_TYPE}|{_OF_OURS}|case|switch|\d+u)\b|%|<<|>>|#")
_LITERAL = re.compile(
    rf"(?P<kept>{_ABOUT_PARTS}|\[[^\]]*\]|(?<![\w.])\d+\s*/\s*\d+(?![\w.])|[\d.][eE][-+]\d+)"
    r"|(?<![\w.])\d+(?![\w.])"
)


def strict(text: str) -> str:
    """Every line keeps its number."""
    return with_columns(with_float_literals(text))


def with_columns(text: str) -> str:
    """`mat2(a, b, c, d)` becomes `mat2(vec2(a, b), vec2(c, d))`."""

    def columns(found: re.Match[str]) -> str:
        side, numbers = int(found[1]), split_at_commas(found[2])
        if len(numbers) != side * side:
            return found[0]
        each = (",".join(numbers[at : at + side]) for at in range(0, len(numbers), side))
        return f"mat{side}({', '.join(f'vec{side}({column})' for column in each)})"

    return _MATRIX.sub(columns, text)


def with_float_literals(text: str) -> str:
    """Whole numbers become floats in each statement that has nothing to do with integers.

    That needs no parser, and leaves alone whatever might mean something else as floats.
    """
    whole = {name for rest in _DECLARED.findall(text) for name in _NAMED.findall(rest)}
    whole |= {*re.findall(rf"\b{_WHOLE_TYPE}\s+(\w+)", text), *_TAKES_WHOLE.findall(text)} - {"for"}
    whole |= set(re.findall(r"#\s*define\s+(\w+)\s+\d+\s", text))
    if re.search(rf"\b{_WHOLE_TYPE}\s+\w+\s*\(", text):
        whole.add("return")

    def rewritten(statement: re.Match[str]) -> str:
        rest = re.sub(_ABOUT_PARTS, "", statement[0])
        if _WHOLE_WORK.search(rest) or whole & set(re.findall(r"(?<![\w.])\w+", rest)):
            return statement[0]
        return _LITERAL.sub(lambda found: found["kept"] or f"{found[0]}.0", statement[0])

    return _STATEMENT.sub(rewritten, text)
