import codecs
import contextlib
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer import files
from viewer.errors import InputError
from viewer.scene.load import bundled_scenes, load_scene, with_settings
from viewer.scene.save import save_scene
from viewer.scene.settings import join_key, split_key

HANDWRITTEN = """\
# Flats on the corner

[Camera]
FOV = 40  # a long lens
position = [
  "1,5 m",  # east
  -20,
  3,
]

[[bookmark]]
position = [1, 2, 3]  # first

[light]
hour = "17:30"

# The main block
[building]
box = [20, 12, "59 ft"]

[material."old brick"]
Wall-Colour = "tomato"  # for now
rooms = "rooms/lounge.png"

[[bookmark]]
position = [4, 5, 6]  # second
"""

RULES = """\
# The client's notes

# The restaurant
[[rule]]
where = { storeys = [0] }  # at the street
sign = "Trattoria"

[light]
hour = 20

# That window
[[rule]]
lamp = "on"  # always
[rule.where]
at = [1, 2, 3]

[[rule]]
where.tags = { "roof:colour" = "red" }
[[rule.rooms]]
bundled = "cafe"  # for now
"""

STYLES = [
    "",
    "camera.fov = 40",
    HANDWRITTEN,
    'camera = { fov = 40 }\nmaterial = { "old brick" = { seed = 1 } }\nbookmark = [{ fov = 9 }]\n',
    'camera.fov = 40\nlight.hour = 9\ncamera.target = [0, 0, 1]\nmaterial."old brick".seed = 2\n',
    '[material."old brick"]\n[light]\nlit = "5%"\n[[material."old brick".rooms]]\nfile = "a.png"\n',
    '[material."old brick"]\nrooms = [\n  "a.png",  # one\n  { file = "b.png" },\n]\n[bookmark]\n',
    '[[material."old brick".rooms]]\nfile = "a.png"\n' * 2,
    RULES,
    'rule = [{ lamp = "on" }, { where.storeys = 2, sign = "A" }]\n',
    '[material]\n"old brick".seed = 4\n"old brick".blinds = 0.1\n[uniforms]\nglow = 2\n',
]

shares = st.floats(0, 1)
cameras = st.fixed_dictionaries({"position": st.tuples(shares, shares, shares)})
rooms = st.sampled_from(["a.png", "sub/b.png", {"file": "c.png", "grid": [3, 2]}])
wheres = st.sampled_from(
    [{"storeys": [0]}, {"at": [1, 2, 3]}, {"building": "a", "tags": {"color": ["red", "blue"]}}]
)
rules = st.fixed_dictionaries(
    {}, optional={"where": wheres, "lamp": st.just("on"), "sign": st.text(max_size=3)}
)
changes = st.fixed_dictionaries(
    {},
    optional={
        key: st.none() | values
        for key, values in {
            "camera.fov": st.floats(1, 170),
            "camera.position": st.tuples(shares, st.floats(-1e7, -1), shares),
            "light.hour": st.floats(0, 24),
            "ground.visible": st.booleans(),
            'material."old brick".wall_color': st.tuples(shares, shares, shares),
            'material."old brick".seed': st.integers(0, 99),
            'material."old brick".rooms': st.lists(rooms, max_size=3),
            "bookmark": st.lists(cameras, max_size=3),
            "rule": st.lists(rules, max_size=4),
            "uniforms.glow": shares | st.booleans(),
        }.items()
    },
)


def saved(path, settings, folder=None):
    scene = with_settings(load_scene(path), settings)
    return save_scene(scene, stamp=files.stamp(Path(path)), folder=folder or path.parent)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "scene.toml").write_bytes(HANDWRITTEN.encode())
    return tmp_path / "scene.toml"


@pytest.mark.parametrize("text", STYLES, ids=range(len(STYLES)))
@given(changes)
def test_what_is_saved_is_what_opens(text, settings):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        path = Path.cwd() / "scene.toml"
        path.write_text(text)
        wanted = with_settings(load_scene(path), settings)
        assert load_scene(saved(path, settings)).model_dump() == wanted.model_dump()


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_the_changed_values_change(path, mark, ending):
    path.write_bytes(mark + HANDWRITTEN.replace("\n", ending).encode())
    settings = {"camera.fov": 55.5, "camera.position": [1.5, -25, 3]}
    saved(path, settings | {"material.old brick.wall_color": "#102030"})
    wanted = HANDWRITTEN.replace("= 40", "= 55.5").replace("-20", "-25")
    wanted = wanted.replace("tomato", "#102030")
    assert path.read_bytes() == mark + wanted.replace("\n", ending).encode()


def test_a_new_key_goes_above_the_comment_of_the_next_table(path):
    saved(path, {"light.haze": 0.5})
    assert path.read_text() == HANDWRITTEN.replace('"17:30"\n', '"17:30"\nhaze = 0.5\n')


def test_removing_a_bookmark_keeps_the_comment_of_the_other(path):
    saved(path, {"bookmark": [{"position": [4, 5, 6]}]})
    assert "position = [4, 5, 6]  # second" in path.read_text()
    assert "first" not in path.read_text()


def test_a_new_bookmark_follows_the_others(path):
    marks = [{"position": [1, 2, 3]}, {"position": [4, 5, 6]}, {"fov": 9}]
    saved(path, {"bookmark": marks})
    assert path.read_text() == HANDWRITTEN + "\n[[bookmark]]\nfov = 9\n"


def test_paths_are_written_relative_to_the_scene(path):
    settings = {"light.sky": path.parents[1] / "sky.exr"}
    saved(path, settings | {"material.old brick.floor": path.parent / "wood" / "oak.png"})
    written = tomllib.loads(path.read_text())
    assert written["light"]["sky"] == "../sky.exr"
    assert written["material"]["old brick"]["floor"] == "wood/oak.png"


def test_a_file_that_changed_since_it_was_read_is_left_alone(path):
    scene, stamp = load_scene(path, {"camera.fov": 20}), files.stamp(path)
    path.write_text("# newer")
    with pytest.raises(InputError, match="changed on disk"):
        save_scene(scene, stamp=stamp, folder=path.parent)
    assert path.read_text() == "# newer"


def test_a_file_that_only_a_setting_made_valid_is_mended(path):
    path.write_text("[camera]\nfov = 400  # oops\n")
    save_scene(load_scene(path, {"camera.fov": 40}), stamp=files.stamp(path), folder=path.parent)
    assert path.read_text() == "[camera]\nfov = 40  # oops\n"


@pytest.mark.parametrize("name", bundled_scenes())
def test_a_bundled_scene_is_saved_as_a_new_file(tmp_path, name):
    source = load_scene(name).source
    original = source.read_text()
    (tmp_path / f"{name}.toml").write_text("# mine")
    copy = saved(name, {"camera.fov": 21}, tmp_path)
    assert copy == tmp_path / f"{name}-2.toml"
    assert copy.read_text().splitlines()[0] == original.splitlines()[0]
    assert load_scene(copy).camera.fov == 21
    assert [b.file and b.file.resolve() for b in load_scene(copy).building] == [
        b.file and b.file.resolve() for b in load_scene(name).building
    ]
    assert (source.read_text(), (tmp_path / f"{name}.toml").read_text()) == (original, "# mine")


@pytest.mark.parametrize("name", ["my block.glb", "lounge.v2.png"])
def test_a_model_or_room_gets_a_scene_file_around_it(tmp_path, name):
    opened = tmp_path / "assets" / name
    copy = saved(opened, {"light.hour": 7}, tmp_path)
    assert copy == tmp_path / f"{opened.stem}.toml"
    assert f'"assets/{name}"' in copy.read_text()
    assert load_scene(copy).model_dump() == load_scene(opened, {"light.hour": 7}).model_dump()


def test_a_path_that_shares_no_folder_with_the_scene_stays_absolute(path):
    sky = Path(path.anchor, "library", "sky.exr")
    scene = with_settings(load_scene(path), {"light.sky": str(sky)})
    save_scene(scene, stamp=files.stamp(path), folder=path.parent)
    assert tomllib.loads(path.read_text())["light"]["sky"] == sky.as_posix()


def stated_rules(path):
    return load_scene(path).model_dump(mode="json", exclude_unset=True)["rule"]


def test_a_rule_takes_its_comments_along_when_it_moves(path):
    path.write_text(RULES)
    restaurant, window, roofs = stated_rules(path)
    saved(path, {"rule": [window | {"lamp": "off"}, restaurant, roofs]})
    blocks = RULES.split("\n\n")
    blocks[1], blocks[3] = blocks[3].replace('"on"', '"off"'), blocks[1]
    assert path.read_text() == "\n\n".join(blocks)


def test_a_new_rule_is_written_as_a_person_would_and_in_its_place(path):
    path.write_text(RULES)
    *first, last = stated_rules(path)
    new = {"where": {"building": "tower", "storeys": [3]}, "rooms": [{"bundled": "cafe"}]}
    saved(path, {"rule": [*first, new, last]})
    written = 'where = { building = "tower", storeys = [3] }\nrooms = [{ bundled = "cafe" }]\n'
    assert path.read_text() == RULES.replace("[1, 2, 3]\n", f"[1, 2, 3]\n\n[[rule]]\n{written}")


def test_deleting_a_rule_leaves_the_others_as_they_were_written(path):
    path.write_text(RULES)
    saved(path, {"rule": stated_rules(path)[1:]})
    assert path.read_text() == RULES.replace(RULES[RULES.index("[[") : RULES.index("\n[light")], "")


@given(st.lists(st.text(max_size=6), min_size=1, max_size=3))
def test_any_name_can_be_part_of_a_key(parts):
    assert split_key(join_key(*parts)) == parts


@pytest.mark.parametrize(
    "key", [join_key("material", '6" brick', "seed"), "material.'6\" brick'.seed"]
)
def test_a_material_with_a_quote_in_its_name_is_edited(path, key):
    path.write_text("[material.'6\" brick']\nseed = 1\n")
    saved(path, {key: 2})
    assert path.read_text() == "[material.'6\" brick']\nseed = 2\n"


def test_a_read_only_file_is_never_replaced(path):
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        saved(path, {"camera.fov": 20})
    assert path.read_text() == HANDWRITTEN


def test_a_scene_keeps_its_version_and_one_made_for_a_model_is_new(path):
    assert "version" not in saved(path, {"rule": [{"lamp": "on"}]}).read_text()
    assert saved(path.with_name("house.glb"), {}).read_text().startswith("version = 2\n")
