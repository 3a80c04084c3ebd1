"""Desktop GLSL takes `color * 2`, where WebGL and Godot want `2.0`."""

import re

_WHOLE_TYPE = r"(?:u?int|[iu]vec\d)"
_STATEMENT = re.compile(r"^[ \t]*#.*|(?:(?!^[ \t]*#)[^;{}])+", re.MULTILINE)
_DECLARED = re.compile(rf"\b{_WHOLE_TYPE}\s+(\w+)|\b(\w+)\s*\([^()]*\b{_WHOLE_TYPE}\s+\w")
_ABOUT_PARTS = r"(?:\w+\.part|PART_\w+)\s*[=!<>]=?\s*[\w.]+|\w+\s*[=!<>]=?\s*\w+\.part\b"
_WHOLE_WORK = re.compile(rf"\b(?:{_WHOLE_TYPE}|case|switch|choice|part|\d+u)\b|%|<<|>>|#")
_LITERAL = re.compile(
    rf"(?P<kept>{_ABOUT_PARTS}|\[[^\]]*\]|(?<![\w.])\d+\s*/\s*\d+(?![\w.])|[\d.][eE][-+]\d+)"
    r"|(?<![\w.])\d+(?![\w.])"
)


def with_float_literals(text: str) -> str:
    """Whole numbers become floats in each statement that has nothing to do with integers.

    That needs no parser, and leaves alone whatever might mean something else as floats.
    """
    whole = {name for names in _DECLARED.findall(text) for name in names} - {"", "for"}
    whole |= set(re.findall(r"#\s*define\s+(\w+)\s+\d+\s", text))
    if re.search(rf"\b{_WHOLE_TYPE}\s+\w+\s*\(", text):
        whole.add("return")

    def rewritten(statement: re.Match[str]) -> str:
        rest = re.sub(_ABOUT_PARTS, "", statement[0])
        if _WHOLE_WORK.search(rest) or whole & set(re.findall(r"\w+", rest)):
            return statement[0]
        return _LITERAL.sub(lambda found: found["kept"] or f"{found[0]}.0", statement[0])

    return _STATEMENT.sub(rewritten, text)
