"""The syntax of PLY: a header that lists elements and their properties, and then their rows."""

import codecs
import itertools
import re
import struct
from dataclasses import dataclass, field

import numpy as np

from viewer.models import text
from viewer.models.assemble import damaged

_TYPES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I"}
_TYPES |= {"int8": "b", "uint8": "B", "int16": "h", "uint16": "H", "int32": "i", "uint32": "I"}
_TYPES |= {"float": "f", "double": "d", "float32": "f", "float64": "d"}
_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}


@dataclass(frozen=True)
class Element:
    """Properties are by their names in lower case."""

    values: dict[str, np.ndarray] = field(default_factory=dict)  # a list's rows are end to end
    sizes: dict[str, np.ndarray] = field(default_factory=dict)  # of each row of the lists


@dataclass(frozen=True)
class _Property:
    name: str
    type: str  # as `struct` and numpy write it
    size_type: str = ""  # if it is a list


def split(data: bytes) -> tuple[str, bytes]:
    """The header as tidy text, and what follows it."""
    data = data.removeprefix(codecs.BOM_UTF8)
    end = re.search(rb"end_header[ \t]*(\r\n|\n|\r)", data)
    if end is None:
        raise damaged("it has no end_header")
    lines = [" ".join(line.split()) for line in text.decode(data[: end.end()]).splitlines()]
    return "".join(f"{line}\n" for line in lines if line), data[end.end() :]


def read_elements(header: str, body: bytes) -> dict[str, Element]:
    order, declared = _declarations(header)
    rows = sum(count for _, count, _ in declared)
    if rows > len(body):
        raise damaged(f"it claims {rows:,} rows, and has {len(body):,} bytes of them")
    if not order:  # once its words are numbers, text is a binary file in which all are doubles
        lines = [line for line in text.decode(body).replace(",", ".").split("\n") if line.strip()]
        body = text.numbers(lines[:rows]).tobytes()
    elements, start = {}, 0
    for name, count, properties in declared:
        try:
            elements[name], start = _element(body, start, count, properties, order)
        except (struct.error, EOFError):
            raise damaged(f'early end of the file, in the element "{name:.40}"') from None
    if not order and start < len(body):
        raise damaged("its rows have more numbers than its header says")
    return elements


def _declarations(header: str) -> tuple[str, list[tuple[str, int, list[_Property]]]]:
    """The byte order, and each element's name, count and properties."""
    order = None
    declared: list[tuple[str, int, list[_Property]]] = []
    for line in header.lower().splitlines()[1:]:
        match line.split():
            case ["format", name, _] if name in _ORDERS:
                order = _ORDERS[name]
            case ["element", name, count] if count.isdecimal():
                declared.append((name, int(count), []))
            case ["property", kind, name] if declared and kind in _TYPES:
                declared[-1][2].append(_Property(name, _TYPES[kind]))
            case ["property", "list", size, kind, name] if declared and {size, kind} <= {*_TYPES}:
                declared[-1][2].append(_Property(name, _TYPES[kind], _TYPES[size]))
            case [word, *_] if word not in ("comment", "obj_info", "end_header"):
                raise damaged(f"its header has the line {line[:60]!r}")
    if order is None:
        raise damaged("its header states no format")
    return order, declared


def _element(
    body: bytes, start: int, count: int, properties: list[_Property], order: str
) -> tuple[Element, int]:
    """And where it ends."""

    def stored(kind: str) -> str:
        return order + kind if order else "=d"

    def at(places: np.ndarray, kind: str) -> np.ndarray:
        width = struct.calcsize(stored(kind))
        if not len(places):
            return np.zeros(0, kind)
        found = np.ndarray(len(body) - width + 1, stored(kind), body, strides=1)[places]
        if not order and kind not in "fd" and (found != found.astype(kind)).any():
            raise damaged("a number does not fit the type that its header states")
        return found.astype(kind)

    def read(places: np.ndarray) -> tuple[Element, np.ndarray]:
        """From where the rows start. Also gives where they end."""
        element = Element()
        for each in properties:
            width = struct.calcsize(stored(each.type))
            if not each.size_type:
                element.values[each.name], places = at(places, each.type), places + width
                continue
            sizes = element.sizes[each.name] = at(places, each.size_type).astype(np.int64)
            places = places + struct.calcsize(stored(each.size_type))
            within = np.arange(sizes.sum()) - (np.cumsum(sizes) - sizes).repeat(sizes)
            element.values[each.name] = at(places.repeat(sizes) + width * within, each.type)
            places = places + width * sizes
        return element, places

    layout = [(stored(each.type), each.size_type and stored(each.size_type)) for each in properties]
    element, ends = read(_row_starts(body, start, count, layout))
    return element, int(ends[-1]) if count else start


def _row_starts(body: bytes, start: int, count: int, layout: list[tuple[str, str]]) -> np.ndarray:
    """`layout` has the types of each property and of its size, if it is a list."""
    steps = [(struct.calcsize(kind), size and struct.Struct(size)) for kind, size in layout]

    def walk(place: int, sizes: list[tuple[int, struct.Struct]] | None = None) -> int:
        for width, size in steps:
            if size:
                (length,) = size.unpack_from(body, place)
                if not 0 <= length <= len(body):
                    raise damaged(f"a list claims {length:,.0f} values")
                if sizes is not None:
                    sizes.append((place, size))
                place += size.size + width * int(length)
            else:
                place += width
        if place > len(body):
            raise EOFError
        return place

    if not count:
        return np.zeros(0, np.int64)
    first_sizes: list[tuple[int, struct.Struct]] = []
    stride = walk(start, first_sizes) - start
    if start + count * stride <= len(body):
        columns = (np.ndarray(count, s.format, body, at, stride) for at, s in first_sizes)
        if all((column == column[0]).all() for column in columns):
            return start + stride * np.arange(count)
    # Where faces differ in size, only a row's own length says where the next one starts.
    starts = itertools.accumulate(range(count - 1), lambda place, _: walk(place), initial=start)
    found = np.fromiter(starts, np.int64, count)
    walk(int(found[-1]))
    return found
