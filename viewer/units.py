"""Numbers and lengths as people type them."""

import re

_METRES_PER_UNIT = {
    **dict.fromkeys(["", "m", "meter", "meters", "metre", "metres"], 1.0),
    **dict.fromkeys(["ft", "foot", "feet", "'"], 0.3048),
    **dict.fromkeys(["in", "inch", "inches", '"'], 0.0254),
    "mm": 0.001,
    "cm": 0.01,
    "km": 1000.0,
}
_QUANTITY = re.compile(r"([-+]?[\d.,]+(?:e[-+]?\d+)?) ?([a-z'\"]*)\.?")
_FEET_AND_INCHES = re.compile(r"(\d+) ?(?:'|ft\.?) ?(\d[\d.,]*) ?(?:\"|''|in\.?)?")
_TYPOGRAPHY = str.maketrans("\u2212\u2032\u2019\u2033\u201d", "-''\"\"")


def _tidy(text: str) -> str:
    return " ".join(text.translate(_TYPOGRAPHY).lower().split())


def parse_number(text: str) -> float:
    """A number with a decimal point or comma. Raises ValueError with the cause."""
    tidy = _tidy(text)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", tidy):
        raise ValueError(
            f'"{text}" is ambiguous: write {tidy.replace(",", ".")} or {tidy.replace(",", "")}'
        )
    try:
        return float(tidy.replace(",", "."))
    except ValueError:
        raise ValueError(f'"{text}" is not a number') from None


def parse_length(text: str) -> float:
    """Metres from "12", "12,5 m", "40 ft" or "7'4\"". Raises ValueError with the cause."""
    tidy = _tidy(text)
    if match := _FEET_AND_INCHES.fullmatch(tidy):
        return int(match[1]) * 0.3048 + parse_number(match[2]) * 0.0254
    match = _QUANTITY.fullmatch(tidy)
    if not match or match[2] not in _METRES_PER_UNIT:
        raise ValueError(f'"{text}" is not a length; write metres, as in 12 or "12 m"')
    return parse_number(match[1]) * _METRES_PER_UNIT[match[2]]
