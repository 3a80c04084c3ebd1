"""Keeping the names in our shaders, and in the user's, apart from three.js's.

three.js puts its own GLSL around every material, with names as plain as `luminance`, `rand` and
`PI`, and adds more with each release. So everything that we declare outside a function is renamed.
"""

import re

_KEPT = re.compile(r"main|interiors_\w+")  # by which host.frag and the library call each other
_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)", re.MULTILINE)
_DIRECTIVE = re.compile(r"^[ \t]*#(?:.*\\\n)*.*", re.MULTILINE)
_INNERMOST = re.compile(r"\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]")
_INITIALISER = re.compile(r"=[^,;]*")
_DECLARED = re.compile(r"(?:(?<=\w)[\s@]+|,\s*)([A-Za-z_]\w*)(?=\s*[@,;])")
_TYPE = re.compile(r"float|u?int|bool|[biu]?vec\d|mat\d(x\d)?|[iu]?sampler(\d|Cube)\w*")
_FUNCTION = re.compile(r"^\w+ (\w+)\([^{};]*\{[^{}]*\}\n", re.MULTILINE)
_STRUCT = re.compile(r"(\bstruct\s+\w+\s*\{[^{}]*\})")
_NAME = re.compile(r"(?P<skipped>[.#][ \t]*)?\b(?P<name>[A-Za-z_]\w*)(?P<last>(?=\s*[,;\[]))?")


def renamed(text: str, suffix: str) -> str:
    """`text` has no comments. Fields keep their names, as `.t` may also be a swizzle."""
    names = _declared(text)

    def rename(part: str, in_struct: bool) -> str:
        def each(word: re.Match[str]) -> str:
            is_field = word["skipped"] or (in_struct and word["last"] is not None)
            return word[0] + suffix if word["name"] in names and not is_field else word[0]

        return _NAME.sub(each, part)

    return "".join(rename(part, bool(index % 2)) for index, part in enumerate(_STRUCT.split(text)))


def without_unused_functions(text: str) -> str:
    """Those that have inner braces stay."""
    while unused := [
        function[0]
        for function in _FUNCTION.finditer(text)
        if not _KEPT.fullmatch(function[1]) and len(re.findall(rf"\b{function[1]}\b", text)) == 1
    ]:
        text = text.replace(unused[0], "")
    return text


def _declared(text: str) -> set[str]:
    outline, brackets = _DIRECTIVE.sub("", text), 1
    while brackets:  # each pair, with all that is in it, becomes an @
        outline, brackets = _INNERMOST.subn("@", outline)
    names = {*_MACRO.findall(text), *_DECLARED.findall(_INITIALISER.sub("", outline))}
    return {name for name in names if not (_TYPE.fullmatch(name) or _KEPT.fullmatch(name))}
