"""A rule's material on a model that has its own windows."""

import pytest

from tests.buildings import houses
from tests.buildings.houses import BLUE, BRICK, look
from tests.rules.windows import fitted_of, pictures

WHITE = {"material": "white"}


@pytest.mark.parametrize(
    ("rules", "painted"),
    [
        ([{"where": {"building": "house"}, **WHITE}], True),
        ([{"where": {"at": [2, 0, 1.5], "extent": "building"}, **WHITE}], True),
        ([{"where": {"building": "house", "storeys": 1}, **WHITE}], False),
        ([{"where": {"building": "house"}, "material": "default"}], False),
        ([WHITE, {"material": "default"}], False),
    ],
)
def test_a_model_takes_the_colour_of_the_last_rule_that_has_all_of_it(tmp_path, rules, painted):
    glass = look("Glass", BLUE, 0.3)
    houses.open_parts(
        tmp_path, houses.recessed(look("Wall", BRICK), glass) + houses.trimmings(glass)
    )
    house = {"file": tmp_path / "model.obj", "up": "z"}
    pair = [house | {"name": "house"}, house | {"position": [40, 0, 0]}]
    materials = {"white": {"wall_color": "white"}}
    fitted = fitted_of(pair, pictures(tmp_path, "a"), rules, materials=materials)

    own, neighbour = (
        {part.material.name: part.material.base_color for part in each.shell.painted}
        for each in fitted.buildings
    )
    assert own["Wall"] == pytest.approx((1, 1, 1, 1) if painted else (*BRICK, 1))
    assert own["Glass"] == pytest.approx((*BLUE, 0.3))
    assert neighbour["Wall"] == pytest.approx((*BRICK, 1))
    assert own["Wall"] in [each.mesh.paint.uniforms["paint_color"] for each in fitted.painted]
