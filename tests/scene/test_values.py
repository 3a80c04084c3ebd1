"""Values as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer.units import parse_length, parse_number


@pytest.mark.parametrize(
    ("typed", "metres"),
    [
        ("12", 12),
        ("12 m", 12),
        (" 12M ", 12),
        ("12\u00a0Metres", 12),
        ("12,5 m", 12.5),
        ("0,125", 0.125),
        ("350 cm", 3.5),
        ("1.2 km", 1200),
        ("40 ft", 12.192),
        ("40 ft.", 12.192),
        ("7 ft. 4 in.", 2.2352),
        ("7'4\"", 2.2352),
        ("7\u2032 4\u2033", 2.2352),
        ("\u22123 m", -3),
    ],
)
def test_lengths_become_metres(load, typed, metres):
    scene = load(f"camera.position = ['''{typed}''', 0, 1]")
    assert scene.camera.position[0] == pytest.approx(metres)


@pytest.mark.parametrize("typed", ["", "m", "12 yards", "1,234", "1.234,5", "1 234 m", "3-4 m"])
def test_a_doubtful_length_is_never_guessed(typed):
    with pytest.raises(ValueError, match=r"ambiguous|is not a"):
        parse_length(typed)


@given(
    st.integers(-(10**7), 10**7),
    st.sampled_from([("mm", 0.001), ("CM", 0.01), ("m", 1), ("in", 0.0254), ("Feet", 0.3048)]),
    st.sampled_from(".,"),
    st.sampled_from(["", " ", "  "]),
)
def test_any_number_in_any_unit_reads_back(hundredths, unit, point, gap):
    number = f"{hundredths / 100:.2f}".replace(".", point)
    assert parse_length(number + gap + unit[0]) == pytest.approx(hundredths / 100 * unit[1])


@given(st.floats(allow_nan=False))
def test_a_number_as_python_prints_it_reads_back_exactly(number):
    assert parse_number(repr(number)) == number


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("light.hour", '"17:30"', 17.5),
        ("light.hour", "17:30:00", 17.5),
        ("light.hour", '"5:30 PM"', 17.5),
        ("light.hour", '"12 am"', 0),
        ("light.hour", '"17,5"', 17.5),
        ("light.lit", '"40 %"', 0.4),
        ("camera.fov", '"40\u00b0"', 40),
        ("camera.fov", '"40 degrees"', 40),
        ("ground.color", '"#336699"', (0.2, 0.4, 0.6)),
        ("ground.color", '"rgb(51, 102, 153)"', (0.2, 0.4, 0.6)),
        ("ground.color", '"White"', (1, 1, 1)),
        ("snapshot.size", '"320 X 180"', (320, 180)),
    ],
)
def test_hours_shares_angles_and_colours(load, key, typed, value):
    table, name = key.split(".")
    assert getattr(getattr(load(f"{key} = {typed}"), table), name) == pytest.approx(value)


def test_uniforms_keep_their_names_and_kinds(load):
    uniforms = load('uniforms = {Gain = "0,5", one = "1", on = true, tint = [1, "0,5"]}').uniforms
    assert uniforms == {"Gain": 0.5, "one": 1, "on": True, "tint": (1, 0.5)}
    assert uniforms["on"] is True and uniforms["one"] is not True
