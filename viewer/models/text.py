"""The text of OBJ, MTL, PLY and STL files."""

import codecs
import itertools
from collections.abc import Sequence

import numpy as np

from viewer.arrays import starts
from viewer.models.assemble import ModelError, damaged


def check_not_wide(data: bytes) -> None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        raise ModelError("UTF-16 or UTF-32 text; save it as UTF-8")


def decode(data: bytes) -> str:
    """Keywords and numbers are ASCII in every code page, so a stray byte spoils only a name."""
    check_not_wide(data)
    if b"\0" in data[:4]:
        raise ModelError("not UTF-8 text; save it as UTF-8")
    return data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def word_counts(rows: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(len, map(str.split, rows)), np.int64, len(rows))


def numbers(rows: Sequence[str]) -> np.ndarray:
    """Every word of the rows, as a number."""
    try:
        return np.fromiter(map(float, itertools.chain.from_iterable(map(str.split, rows))), float)
    except ValueError as error:
        raise damaged(f"{str(error).partition(': ')[2][:40]} is not a number") from None


def table(values: np.ndarray, counts: np.ndarray, width: int, fill: float) -> np.ndarray:
    """Rows that have `counts` of the values each, cut or filled to one width."""
    result = np.full((len(counts), width), fill, values.dtype)
    first = starts(counts)
    for column in range(width):
        present = counts > column
        result[present, column] = values[first[present] + column]
    return result
