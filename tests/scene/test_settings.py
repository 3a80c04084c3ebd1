"""`--set KEY=VALUE`, and the `settings` of load_scene."""

import pytest

from viewer import InputError, load_scene
from viewer.scene.load import with_settings
from viewer.scene.settings import parse_setting

TWO = """
[[building]]
box = [1, 1, 1]
[[building]]
box = [2, 2, 2]
[Material.Flats]
Wall_Colour = "black"
rooms = { file = "a.png" }
"""


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("key=40", 40),
        (" key = [1, 2.5] ", [1, 2.5]),
        ('key="a=b"', "a=b"),
        ("key=brick", "brick"),
        ("key=12 m", "12 m"),
        ("key=#c8b496", "#c8b496"),
        (r"key=C:\art\a.png", r"C:\art\a.png"),
        ("key={file='a.png'}", {"file": "a.png"}),
    ],
)
def test_a_value_is_toml_or_else_text(text, value):
    assert parse_setting(text) == ("key", value)


@pytest.mark.parametrize("text", ["camera.fov", "=40", "camera.fov=", "a=[1, 2", "a=" + "[" * 9999])
def test_a_malformed_setting_is_refused(text):
    with pytest.raises(InputError, match="--set"):
        parse_setting(text)


def test_a_setting_changes_its_key_and_no_other():
    before, after = load_scene("cube"), load_scene("cube", {"camera.fov": 20})
    assert after.camera.fov == 20
    assert with_settings(after, {"camera.fov": before.camera.fov}) == before


@pytest.mark.parametrize("key", ["material.flats.wall_color", "MATERIAL.Flats.wall-colour"])
def test_a_setting_replaces_a_key_however_the_file_spells_it(load, key):
    assert load(TWO, {key: "white"}).material["Flats"].wall_color == (1, 1, 1)


@pytest.mark.parametrize(
    ("key", "ups"), [("building.1.up", "yz"), ("building[0].up", "zy"), ("building.up", "zz")]
)
def test_an_index_picks_one_table_and_none_means_all(load, key, ups):
    assert "".join(building.up for building in load(TWO, {key: "z"}).building) == ups


def test_a_lone_or_default_table_is_number_0(load):
    assert load("", {"building.0.up": "z"}).building[0].up == "z"
    assert load("[bookmark]", {"bookmark.0.fov": 9}).bookmark[0].fov == 9
    assert (
        load(TWO, {"material.flats.rooms.0.use": "shop"}).material["Flats"].rooms[0].use == "shop"
    )


def test_none_puts_the_default_back():
    assert load_scene("cube", {"camera.fov": None, "light.lit": None}).camera.fov == 50


def test_a_typed_path_is_beside_the_scene_or_else_where_it_was_typed(load, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    assert load("", {"light.sky": "sky.hdr"}).light.sky == tmp_path / "here/sky.hdr"
    (tmp_path / "sky.hdr").touch()
    assert load("", {"light.sky": "sky.hdr"}).light.sky == tmp_path / "sky.hdr"


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("camera.fvo", 'did you mean "fov"'),
        ("fov", "it goes under [camera]"),
        ("Material.flat.seed", 'no material is named "flat"; did you mean "Flats"'),
        ("building.2.up", "there is no item 2"),
        ("building.position.0", "set the whole list"),
        ("building.0.box.0.x", "is not a table"),
        ("...", "is not a key"),
        pytest.param("a." * 3000, "is not a key", id="deep"),
        pytest.param(f"building.{'9' * 5000}", "unknown key", id="long"),
    ],
)
def test_a_setting_that_would_do_nothing_is_refused(refusal, key, message):
    assert message in refusal(TWO, {key: 1})
