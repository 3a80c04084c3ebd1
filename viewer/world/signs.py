"""The texts of signs, as a section of a table that shaders/interior/sign.glsl reads.

It has a SIGN for each text, then the glyphs of the letters in use, then the texts. A text is one
word for each column of blocks: where that column is. All places count from the section's start.
"""

import logging
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from viewer.arrays import ranges, starts
from viewer.rooms.bundled import CATALOGUE
from viewer.world.glyphs import Glyph, glyph
from viewer.world.records import GLYPH_ROWS, SIGN

log = logging.getLogger(__name__)

_TRADES = {  # by a word in a room's name
    **{word: word.title() for word in ("bakery", "bank", "bar", "books", "cafe", "deli")},
    **{word: word.title() for word in ("florist", "gallery", "grocer", "gym", "hotel", "market")},
    **{word: word.title() for word in ("pharmacy", "restaurant", "salon", "studio")},
    **{"lobby": "Reception", "office": "Offices", "vacant": "To Let", "empty": "To Let"},
}
_NEUTRAL = ("Shop", "Store")
_MOST_NAMED = 8  # letters in a warning


@dataclass(frozen=True, eq=False)
class Lettering:
    signs: np.ndarray  # of SIGN, one for each text
    table: np.ndarray  # the whole section, with each texel as a SIGN
    glyphs: list[Glyph]
    letters: np.ndarray  # of all the texts in turn: an index into `glyphs`
    text: np.ndarray  # which text each of those is in


def words_for(room_name: str) -> tuple[str, ...]:
    """What a shop's sign may say where no rule gives it a text."""
    if room_name in CATALOGUE and CATALOGUE[room_name].signs:
        words = CATALOGUE[room_name].signs
    else:
        named = re.findall("[a-z]+", unicodedata.normalize("NFD", room_name).lower())
        words = tuple(_TRADES[word] for word in named if word in _TRADES)[:1] or _NEUTRAL
    return tuple(word.upper() for word in words)


def texts_of(ruled: Sequence[str], room_names: Sequence[str]) -> tuple[tuple[str, ...], np.ndarray]:
    """The rules' texts and then the rooms' words; and each room's first word and count."""
    words = [words_for(name) for name in room_names]
    texts, firsts = list(ruled), {}
    for own in dict.fromkeys(words):
        firsts[own] = len(texts)
        texts += own
    return tuple(texts), np.array([(firsts[own], len(own)) for own in words]).reshape(-1, 2)


def typeset(texts: Sequence[str]) -> Lettering:
    spelt = _drawable(texts)
    numbers = {letter: n for n, letter in enumerate(sorted(set().union(*spelt)))}
    glyphs = [each for each in map(glyph, numbers) if each]
    widths = np.array([len(each.blocks) for each in glyphs], int)
    ends = widths.cumsum()

    letters = np.array([numbers[letter] for text in spelt for letter in text], int)
    text = np.repeat(np.arange(len(texts)), [len(each) for each in spelt])
    _, columns = ranges((ends - widths)[letters], ends[letters])
    places = np.pad(len(texts) + GLYPH_ROWS * columns, (0, -len(columns) % 4)).astype(np.uint32)

    signs = np.zeros(len(texts), SIGN)
    signs["columns"] = np.bincount(text, widths[letters], len(texts))
    first = 4 * (len(texts) + GLYPH_ROWS * widths.sum())
    signs["first_word"] = first + starts(signs["columns"])
    signs["ink"] = np.bincount(text, np.array([each.ink for each in glyphs])[letters], len(texts))
    parts = [signs, *(each.blocks for each in glyphs), places]
    table = np.frombuffer(b"".join(part.tobytes() for part in parts), SIGN)
    return Lettering(signs, table, glyphs, letters, text)


def can_letter(text: str) -> bool:
    return all(map(glyph, _letters(text)))


def _drawable(texts: Sequence[str]) -> list[list[str]]:
    spelt = [_letters(text) for text in texts]
    missing = {letter for letter in set().union(*spelt) if not glyph(letter)}
    if spoilt := [text for text, own in zip(texts, spelt, strict=True) if missing & set(own)]:
        log.warning(
            'sign "%s"%s: left out %s; signs have Latin, Greek and Cyrillic letters',
            spoilt[0],
            f" and {len(spoilt) - 1} more" * (len(spoilt) > 1),
            " ".join(sorted(missing)[:_MOST_NAMED]) + " ..." * (len(missing) > _MOST_NAMED),
        )
        return [_letters("".join(each for each in own if each not in missing)) for own in spelt]
    return spelt


def _letters(text: str) -> list[str]:
    """Each with its accents, on one line, and without what is never drawn."""
    kept = "".join(each for each in text if each.isspace() or each.isprintable())
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", " ".join(kept.split())):
        if unicodedata.combining(character) and letters:
            letters[-1] += character
        else:
            letters.append(character)
    return letters
