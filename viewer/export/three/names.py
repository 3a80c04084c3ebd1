"""Keeping the names in our shaders, and in the user's, apart from three.js's.

three.js puts its own GLSL around every material, with names as plain as `luminance`, `rand` and
`PI`, and adds more with each release. So everything that we declare outside a function is renamed.
"""

import re

from viewer.gpu import names

_KEPT = re.compile(r"main|interiors_\w+")  # by which host.frag and the library call each other
_FUNCTION = re.compile(r"^\w+ (\w+)\([^{};]*\{[^{}]*\}\n", re.MULTILINE)


def renamed(text: str, suffix: str) -> str:
    """`text` has no comments."""
    own = {name for name in names.declared(text) if not _KEPT.fullmatch(name)}
    return names.renamed(text, own, suffix)


def without_unused_functions(text: str) -> str:
    """Those that have inner braces stay."""
    while unused := [
        function[0]
        for function in _FUNCTION.finditer(text)
        if not _KEPT.fullmatch(function[1]) and len(re.findall(rf"\b{function[1]}\b", text)) == 1
    ]:
        text = text.replace(unused[0], "")
    return text
