from typing import Annotated

import pytest
from pydantic import Field

from viewer.app.fields import fields_of, uniform_field
from viewer.scene.schema import Camera, Ground, Light, Material, Rule, Table
from viewer.scene.values import Color, Control, Length, Share


def test_a_new_key_gets_its_control_from_its_type():
    class Weather(Table):
        rain: Share = Field(0, description="How `wet`\n  it is.")
        gusts: Annotated[tuple[Length, Length], Control(1, 9)] | None = None
        flashes: Annotated[int, Field(gt=0, le=5)] = 1
        fog: Color | None = None
        note: str = ""

    rain, gusts, flashes, fog, note = fields_of(Weather)
    assert (rain.kind, rain.slider, rain.description) == ("number", (0, 1), "How wet it is.")
    assert (gusts.count, gusts.slider, gusts.clamp(-1)) == (2, (1, 9), 0.001)
    assert (flashes.kind, flashes.slider) == ("whole", (1, 5))
    assert (fog.kind, note.kind) == ("color", "text")


@pytest.mark.parametrize("table", [Camera, Light, Ground, Material, Rule])
def test_both_ends_of_every_slider_and_every_choice_are_valid(table):
    tried = 0
    for field in fields_of(table):
        ends = [end if field.count == 1 else [end] * field.count for end in field.slider or ()]
        for value in [*ends, *field.choices]:
            assert getattr(table(**{field.name: value}), field.name) is not None
            tried += 1
    assert tried


@pytest.mark.parametrize(
    ("name", "value", "kind"),
    [
        ("glow", 0.5, "number"),
        ("steps", 3, "whole"),
        ("on", True, "flag"),
        ("lampColour", (1.0, 0.5, 0.0), "color"),
        ("tint", (4.0, 2.0, 1.0), "number"),
    ],
)
def test_a_uniform_gets_its_control_from_its_value(name, value, kind):
    assert uniform_field(name, value).kind == kind
