"""Texts as a table."""

import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer.world.records import GLYPH_ROWS
from viewer.world.signs import typeset, words_for


def sign_table(texts):
    return typeset(texts).table


def blocks_of(table, index):
    """As shaders/interior/lettering.glsl finds them."""
    words, sign = table.view(np.uint32), table[index]
    columns = words[sign["first_word"] :][: sign["columns"]]
    return words.reshape(-1, 4)[columns[:, None] + np.arange(GLYPH_ROWS)]


@given(st.lists(st.text("Aé Жω&", max_size=6), min_size=1, max_size=5))
def test_a_text_is_the_same_whatever_shares_its_table(texts):
    table = sign_table(texts)
    for index, text in enumerate(texts):
        assert np.array_equal(blocks_of(table, index), blocks_of(sign_table([text]), 0))


@pytest.mark.parametrize(
    "typed", [unicodedata.normalize("NFD", "Café Ö"), "\ufeff Café\u00a0 Ö\r\n", "Ca\u00adfé\tÖ"]
)
def test_a_name_as_typed_or_pasted_is_the_clean_one(typed, caplog):
    assert sign_table([typed]).tobytes() == sign_table(["Café Ö"]).tobytes()
    assert not caplog.records


def test_a_letter_that_cannot_be_drawn_is_named_and_left_out(caplog):
    assert sign_table(["Bar 寿"]).tobytes() == sign_table(["Bar"]).tobytes()
    assert 'sign "Bar 寿": left out 寿' in caplog.text


def test_a_thousand_names_cost_little_more_than_their_letters():
    names = [f"Shop {number}" for number in range(1000)]
    assert sign_table(names).nbytes < 50 * sum(map(len, names))


@pytest.mark.parametrize(
    ("room", "word"), [("shop_books", "BOOKS"), ("My Café 2", "CAFE"), ("barn_atlas", "SHOP")]
)
def test_a_shops_word_comes_from_its_rooms_name(room, word):
    assert words_for(room)[0] == word
