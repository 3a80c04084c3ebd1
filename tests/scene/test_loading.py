"""What a scene file means, and what is said about a wrong one."""

import codecs
import contextlib
import cProfile
import tomllib
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from viewer import InputError, load_scene
from viewer.scene.load import SCENE_LIMIT, bundled_scenes, with_settings
from viewer.scene.schema import HEADINGS

STORED = [Path(__file__).with_name(f"version_{number}.toml") for number in (1, 2)]

EXAMPLE = """
[camera]
position = [1.6, -2.2, 1.1]
target = [0, 0, 0]
fov = 50

[[building]]
box = [1, 1, 1]
scale = [1, 1, 1]
rotation = [0, 0, 0]
position = [0, 0, 0]
material = "classic"

[material.classic]
layout = "grid"
frequency = [1.5, 1.5, 1.5]
facade = "lattice"
floor = "floor.png"
tiling_side_wall = [1.5, -1.5]

[material.flats]
layout = "fitted"
room_size = [4, 5, 3]
variation = true
rooms = [
  { file = "atlas.png", format = "projected", grid = [3, 2] },
  { file = "lounge.exr", format = "windowbox" },
  { file = "office.room" },
]
"""


def stated(scene):
    """The keys that a scene's file gives, as TOML would parse them."""

    def plain(value):
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        is_path = isinstance(value, Path)
        return value.relative_to(scene.source.parent).as_posix() if is_path else value

    return plain(scene.model_dump(exclude_unset=True, warnings=False))


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_a_scene_holds_what_its_file_says(load):
    scene = load(EXAMPLE)
    assert stated(scene) == tomllib.loads(EXAMPLE)
    assert scene.material_of(scene.building[0]).layout == "grid"


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_file_of_each_version_keeps_opening_with_the_same_values(path):
    assert stated(load_scene(path)) == tomllib.loads(path.read_text())


def test_the_stored_files_use_every_key():
    keys = {key for table in HEADINGS.values() for key in table.model_fields}
    assert keys - keys_in([tomllib.loads(path.read_text()) for path in STORED]) == set()


def test_an_empty_file_is_one_fitted_building_that_the_camera_frames(load):
    scene = load("")
    (building,) = scene.building
    material = scene.material_of(building)
    assert (scene.camera.position, scene.camera.fov) == (None, 50)
    assert (building.scale, building.rotation, building.up) == ((1, 1, 1), (0, 0, 0), "y")
    assert (material.layout, material.room_size, material.variation) == ("fitted", (4, 5, 3), True)


def test_cube_is_the_classic():
    scene = load_scene("cube")
    material = scene.material_of(scene.building[0])
    assert (scene.building[0].box, material.frequency) == ((1, 1, 1), (1.5, 1.5, 1.5))
    assert (material.layout, material.facade) == ("grid", "lattice")
    assert material.tiling_side_wall == material.tiling_floor_ceiling == (1.5, -1.5)


@pytest.mark.parametrize("name", bundled_scenes())
def test_a_bundled_scene_opens_by_name_and_survives_a_copy(name):
    scene = load_scene(name.upper())
    assert scene.source.name == f"{name}.toml"
    assert with_settings(scene, {}) == scene


def test_a_folder_stands_for_its_scene_file(load, tmp_path):
    assert load("camera.fov = 33") == load_scene(tmp_path)


@pytest.mark.parametrize("typed", ["art/my floor.png", r"art\my floor.png", " art/my floor.png "])
def test_paths_start_at_the_scene_file(load, tmp_path, typed):
    assert load(f"material.a.floor = '{typed}'").material["a"].floor == (
        tmp_path / "art" / "my floor.png"
    )


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + EXAMPLE.encode(),
        EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.replace("\n", "\r"),
        EXAMPLE.replace("[camera]", "[Camera]").replace("fov", "FOV"),
        EXAMPLE.replace('"grid"', '" Grid"').replace('"lattice"', '"LATTICE"'),
        EXAMPLE.replace("room_size", "room-size").replace("tiling_side_wall", '"Tiling side wall"'),
        EXAMPLE.replace("[[building]]", "[building]"),
        EXAMPLE.replace("[1.5, 1.5, 1.5]", '"1,5"').replace("[3, 2]", '"3x2"'),
        EXAMPLE.replace('{ file = "office.room" }', '"office.room"'),
    ],
    ids=["bom", "crlf", "cr", "keys", "words", "spacing", "lone", "shorthand", "bare file"],
)
def test_a_file_as_people_save_it_means_the_same(load, saved):
    assert load(saved) == load(EXAMPLE)


def test_a_material_is_found_in_any_letter_case(load):
    scene = load(EXAMPLE.replace('"classic"', '"Classic"'))
    assert scene.material_of(scene.building[0]).layout == "grid"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("material.a.frequncy = 2", 'material.a: unknown key "frequncy"; did you mean "frequency"'),
        ("[camra]", 'did you mean "camera"'),
        ("[light]\nfov = 40", "it goes under [camera]"),
        ("crop = [0, 0, 1, 1]", 'it goes under [[building]], or did you mean "prop"'),
        ("[camera]\nshaders = 'mine'", "it goes above any [table]"),
        ("[material]\nlayout = 'grid'", "[material.default]"),
        ("camera = {fov = 40, FOV = 50}", '"fov" is given twice'),
        ("material.a.layout = 'gird'", "material.a.layout: 'gird' is not a choice; did you mean"),
        ("material.a.facade = 'BRIK'", 'did you mean "brick"'),
        ("building.material = 'flat'\n[material.Flats]", 'did you mean "Flats"'),
        ("[material.a]\n[material.b]", "building.0: needs a material; choose from a, b"),
        ("material.a.frequency = [1, 0, 1]", "material.a.frequency.1: must be greater than 0"),
        ("material.a.frequency = -1", "must be greater than 0"),
        ("material.a.frequency = 1e-30", "must not be zero"),
        ("material.a.frequency = nan", "must be a finite number, not nan"),
        ("material.a.frequency = 'inf'", "must be a finite number"),
        ("material.a.frequency = true", "must be a number"),
        ("material.a.room_size = [4, 5, 0]", "material.a.room_size.2: must be greater"),
        ("material.a.rooms = [{}]", "give exactly one of"),
        ("building.scale = 0", "must not be zero"),
        ("building.box = [1, 1]", "building.0.box: has too few values"),
        ("building.box = [1,5, 2, 3]", "takes 3 values, not 4; write decimals with a point"),
        ("building.box = [1e9, 1, 1]", "building.0.box.0: must be less than"),
        ("building.box = ['1,250 m', 1, 1]", "ambiguous: write 1.250 or 1250"),
        ("building = {box = [1, 1, 1], file = 'a.glb'}", "has both box and file"),
        ("camera = {position = [1, 1, 1], target = [1, 1, 1]}", "the same point"),
        ("camera.fov = 180", "camera.fov: must be less than 180"),
        ("ground.color = [200, 180, 150]", "channels run from 0 to 1"),
        ("uniforms.a = nan", "uniforms.a: must be true, false, a finite number"),
        ("uniforms.a = [[1]]", "uniforms.a: must be true, false, a finite number"),
        ("Version = 3\nnew_key = 1", "version 3 is newer than this program"),
        ("version = 0", "version: must be greater"),
    ],
)
def test_a_wrong_key_or_value_is_named_with_its_file(refusal, tmp_path, text, message):
    said = refusal(text)
    assert said.startswith(f"{tmp_path / 'scene.toml'}: ") and message in said


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("fov = 40,5", "write decimals with a point"),
        ("ortho_height = 12 m", 'in "quotes"'),
        ("file = \u201ca.png\u201d", "straight"),
        (r'file = "C:\Users\me\a.png"', "write paths with /"),
        ("shops = True", "lower case"),
        ("fov =\u00a040", "no-break"),
    ],
)
def test_bad_toml_gives_its_line_and_the_cure(refusal, line, hint):
    said = refusal(f"# mine\r\n[camera]\r\n{line}\r\n")
    assert "scene.toml:3: " in said and hint in said


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("camera.fov = 40".encode("utf-16"), "save it as UTF-8"),
        ("a = " + "[" * 100_000, "nested"),
        (b"#" * (SCENE_LIMIT + 1), "limit of 16 MB"),
    ],
    ids=["utf-16", "deep", "large"],
)
def test_a_file_that_is_no_scene_is_refused(refusal, content, message):
    assert message in refusal(content)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("towr", 'did you mean "tower"'),
        ("gone.toml", "gone.toml: no such file"),
        ("model.fbx", "cannot open this kind of file"),
        ("a" * 5000, "a" * 5000),
    ],
    ids=["misspelt", "missing", "kind", "long"],
)
def test_a_wrong_name_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        load_scene(name)


KEYS = [
    f"{heading.strip('[]').replace('NAME', 'flats')}.{key}".lstrip(".")
    for heading, table in HEADINGS.items()
    for key in table.model_fields
]
VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=6) | st.dates() | st.times(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@settings(max_examples=400)
@given(st.sampled_from([*KEYS, "uniforms.a"]), VALUES)
def test_any_value_for_any_key_loads_or_is_refused_in_words(key, value):
    with contextlib.suppress(InputError):
        scene = load_scene(STORED[0], {key: value})
        assert with_settings(scene, {}) == scene


@given(st.randoms(use_true_random=False))
def test_the_order_and_case_of_keys_do_not_matter(tmp_path_factory, random):
    def shuffled(value, *, names=False):
        if isinstance(value, list):
            return [shuffled(item) for item in value]
        if not isinstance(value, dict):
            return value
        return {
            key if names else random.choice([key, key.upper(), key.title()]): shuffled(
                value[key], names=key in ("material", "uniforms")
            )
            for key in random.sample(list(value), len(value))
        }

    document = tomllib.loads(STORED[0].read_text())
    path = tmp_path_factory.getbasetemp() / "shuffled.toml"
    path.write_text(tomlkit.dumps(shuffled(document)))
    assert stated(load_scene(path)) == document


def test_loading_takes_steps_in_proportion_to_the_tables(tmp_path):
    def calls(count):
        tables = '[material.m{0}]\n[[building]]\nmaterial = "default"\n'
        tables += '[[rule]]\nmaterial = "M{0}"\n'
        tables += '[[building]]\nmaterial = "M{0}"\n[[prop]]\nfile = "{0}.glb"\n'
        (tmp_path / "a.toml").write_text("".join(map(tables.format, range(count))))
        with cProfile.Profile() as profile:
            load_scene(tmp_path / "a.toml")
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(200) < 4.4 * calls(50)
