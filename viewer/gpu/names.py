"""The names that GLSL text declares outside its functions, and renaming them."""

import re
from collections.abc import Collection

_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)", re.MULTILINE)
_DIRECTIVE = re.compile(r"^[ \t]*#(?:.*\\\n)*.*", re.MULTILINE)
_INNERMOST = re.compile(r"\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]")
_INITIALISER = re.compile(r"=[^,;]*")
_DECLARED = re.compile(r"(?:(?<=\w)[\s@]+|,\s*)([A-Za-z_]\w*)(?=\s*[@,;])")
_TYPE = re.compile(r"float|u?int|bool|[biu]?vec\d|mat\d(x\d)?|[iu]?sampler(\d|Cube)\w*")
_STRUCT = re.compile(r"(\bstruct\s+\w+\s*\{[^{}]*\})")
_NAME = re.compile(r"(?P<skipped>[.#][ \t]*)?\b(?P<name>[A-Za-z_]\w*)(?P<last>(?=\s*[,;\[]))?")


def declared(text: str) -> set[str]:
    """`text` has no comments."""
    outline, brackets = _DIRECTIVE.sub("", text), 1
    while brackets:  # each pair, with all that is in it, becomes an @
        outline, brackets = _INNERMOST.subn("@", outline)
    names = {*_MACRO.findall(text), *_DECLARED.findall(_INITIALISER.sub("", outline))}
    return {name for name in names if not _TYPE.fullmatch(name)} - {"layout"}


def renamed(text: str, names: Collection[str], suffix: str) -> str:
    """Fields keep their names, as `.t` may also be a swizzle."""

    def rename(part: str, in_struct: bool) -> str:
        def each(word: re.Match[str]) -> str:
            is_field = word["skipped"] or (in_struct and word["last"] is not None)
            return word[0] + suffix if word["name"] in names and not is_field else word[0]

        return _NAME.sub(each, part)

    return "".join(rename(part, bool(index % 2)) for index, part in enumerate(_STRUCT.split(text)))
