"""Editing by pointing, with no window: a click is a ray, and the World is built without OpenGL."""

import json

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from viewer.app import edits, labels
from viewer.app.document import Document
from viewer.app.picker import listing
from viewer.app.picking import clear_view, first_hit, pixel_ray, ray_distance
from viewer.app.pointer import Pointer, Tool
from viewer.app.selection import names_in
from viewer.app.viewport import Viewport
from viewer.cache import Cache
from viewer.camera import View
from viewer.files import bundled_room_files
from viewer.scene.changes import stated_keys
from viewer.scene.schema import Rule
from viewer.world.placing import extent
from viewer.world.world import build_world

# The south walls are at y = -6. Rooms are 4 m wide and 3 m high, and the first starts at x = -10.
STREET = """
version = 2
[[building]]
name = "tower"
box = [20, 12, 18]
position = [0, 0, 9]
[[building]]
box = [12, 12, 9]
position = [30, 0, 4.5]
[material.brick]
rooms = { floor = "room.png" }
"""


class Editor:
    """What the workbench does between a click and the renderer."""

    def __init__(self, folder, text=STREET):
        Image.new("RGB", (2, 2)).save(folder / "room.png")
        (folder / "scene.toml").write_text(text)
        self._cache = Cache()
        self.document = Document(str(folder), {}, self._show)
        self.pointer = Pointer(self.world, self.edit)

    def _show(self, scene):
        self.world = build_world(scene, self._cache)

    def edit(self, settings):
        self.document.edit(edits.keeping_materials(self.document.scene, settings))
        self.pointer.follow(self.world)

    def click(self, x, z, extent="window"):
        self.pointer.click(first_hit(self.world, np.array([x, -50, z]), np.array([0, 1.0, 0])))
        self.pointer.widen(extent)
        return self.pointer

    @property
    def rules(self):
        return [stated_keys(rule) for rule in self.document.scene.rule]


@pytest.fixture
def editor(tmp_path):
    return Editor(tmp_path)


@pytest.mark.parametrize(
    ("width", "bounds", "where"),
    [
        ("window", [[-2, -6, 6], [2, -6, 9]], {"at": [0, -6, 7.5]}),
        ("storey", [[-10, -6, 6], [10, 6, 9]], {"building": ["tower"], "storeys": [2]}),
        ("wall", [[-10, -6, 0], [10, -6, 18]], {"building": ["tower"], "facing": ["south"]}),
        ("building", [[-10, -6, 0], [10, 6, 18]], {"building": ["tower"]}),
    ],
)
def test_a_selection_is_outlined_and_named_in_its_rule(editor, width, bounds, where):
    editor.click(1.2, 8, width).direct(lamp="on")
    assert extent(editor.pointer.outline) == pytest.approx(np.array(bounds), abs=1e-3)
    assert editor.rules == [{"where": where, "lamp": "on"}]


def test_a_name_that_would_select_more_gives_way_to_the_point(tmp_path):
    wing = '[[building]]\nname = "tower"\nbox = [8, 8, 6]\nposition = [-30, 9, 3]\n'
    editor = Editor(tmp_path, STREET + wing)
    editor.click(1, 8, "wall").direct(lamp="on")
    assert editor.rules[0]["where"] == {"at": [1, -6, 8], "extent": "wall"}


@pytest.mark.parametrize("width", ["window", "storey", "wall", "building"])
@pytest.mark.parametrize("x", [0, 30])
def test_another_click_on_the_same_selection_changes_its_rule(editor, x, width):
    editor.click(x - 1, 4, width).direct(lamp="on")
    editor.click(x + 1, 5, width).direct(lamp="off", sign="A")
    assert [(rule["lamp"], rule["sign"]) for rule in editor.rules] == [("off", "A")]
    editor.pointer.direct(lamp=None, sign=None)
    assert not editor.document.edits


def test_directing_a_building_leaves_its_windows_the_last_word(editor):
    for width in "window", "storey", "building", "wall":
        editor.click(0, 4, width).direct(sign=width)
    assert [rule["sign"] for rule in editor.rules] == ["building", "wall", "storey", "window"]


def test_a_rule_moves_only_past_those_that_would_hide_its_change(tmp_path):
    wheres = ["at = [0, -6, 4]", "building = 'tower'", "at = [8, -6, 4]", "storeys = 4"]
    rules = "".join(f"[[rule]]\nwhere = {{ {where} }}\nlamp = 'off'\n" for where in wheres)
    editor = Editor(tmp_path, STREET + rules)
    editor.click(1, 5).direct(lamp="on")
    assert [rule["lamp"] for rule in editor.rules] == ["off", "on", "off", "off"]


@pytest.mark.parametrize("materials", ["", "[material.brick]\n", "[material.default]\n"])
def test_the_other_buildings_keep_their_material_whatever_a_rule_names(tmp_path, materials):
    editor = Editor(tmp_path, STREET.split("[material")[0] + materials)
    usual = editor.document.scene.material_name(editor.document.scene.building[1])
    name, white = edits.with_new_material(editor.document.scene, "white")
    editor.edit(white | editor.click(0, 4, "building").directed(material=name))
    for next_name in None, usual, "white":
        scene = editor.document.scene
        assert scene.material_name(scene.building[1]) == usual
        editor.pointer.direct(material=next_name)
    assert editor.rules == [{"where": {"building": ["tower"]}, "material": "white"}]


def test_undoing_the_selected_entry_away_leaves_no_stale_selection(editor):
    editor.edit(edits.added(editor.document.scene, "building", {"position": [0, 50, 9]}))
    editor.pointer.select(("building", 2))
    assert extent(editor.pointer.outline)[:, 1] == pytest.approx([44, 56])
    editor.document.undo()
    editor.pointer.follow(editor.world)
    assert editor.pointer.listed is None and not len(editor.pointer.outline)


@pytest.fixture
def house(tmp_path):
    """A box with two panels on its south wall, at x = -2 and 2."""
    corners = np.array([[-0.6, 0, 0], [0.6, 0, 0], [0.6, 0, 1.4], [-0.6, 0, 1.4]])
    panels = [corners + np.array([x, -3.02, -0.5]) for x in (-2, 2)]
    box = trimesh.creation.box((8, 6, 3))
    points = np.concatenate([box.vertices, *panels])
    (tmp_path / "house.mtl").write_text("newmtl wall\nKd 1 1 1\nnewmtl panel\nKd 1 0 0\n")
    lines = ["mtllib house.mtl", *("v {} {} {}".format(*point) for point in points), "usemtl wall"]
    lines += ["f {} {} {}".format(*face + 1) for face in box.faces]
    lines += ["usemtl panel", "f 9 10 11 12", "f 13 14 15 16"]
    (tmp_path / "house.obj").write_text("\n".join(lines))
    return 'file = "house.obj"\nup = "z"\n'


@pytest.mark.parametrize(("tool", "panes"), [(Tool.PATCH, [-2]), (Tool.MATERIAL, [])])
def test_a_click_unmarks_glass_and_another_marks_it_again(tmp_path, house, tool, panes):
    material = STREET[STREET.index("[material") :]
    editor = Editor(tmp_path, f'version = 2\n[[building]]\n{house}glass = "panel"\n{material}')

    def glazed():
        (placed,) = editor.world.fitted.buildings
        return sorted(set(np.sign(placed.shell.triangles[:, 0, 0]) * 2))

    editor.pointer.tool = tool
    editor.click(2, 0)
    assert glazed() == panes
    editor.click(2.3, 0.4)
    assert glazed() == [-2, 2] and not editor.document.edits


def test_a_models_window_is_outlined_along_its_glass(tmp_path, house):
    material = STREET[STREET.index("[material") :]
    editor = Editor(tmp_path, f'version = 2\n[[building]]\n{house}glass = "panel"\n{material}')
    pane = np.array([[1.4, -3.02, -0.5], [2.6, -3.02, 0.9]])
    assert extent(editor.click(2, 0).outline) == pytest.approx(pane, abs=1e-3)


def test_a_citys_buildings_are_listed_and_directed_by_name(tmp_path):
    def block(x, **tags):
        ring = [[x, 0], [x + 2e-4, 0], [x + 2e-4, 2e-4], [x, 2e-4], [x, 0]]
        shape = {"type": "Polygon", "coordinates": [ring]}
        return {"type": "Feature", "geometry": shape, "properties": {"height": 9, **tags}}

    features = [block(0, id="way/7"), block(1e-3, name="Town hall"), block(2e-3)]
    city = {"type": "FeatureCollection", "features": features}
    (tmp_path / "city.geojson").write_text(json.dumps(city))
    material = STREET[STREET.index("[material") :]
    editor = Editor(tmp_path, f'[[building]]\nfile = "city.geojson"\n{material}')
    assert names_in(editor.world, 0) == ["Town hall", "way/7"]
    editor.pointer.select(("building", 0), "Town hall")
    editor.pointer.direct(lamp="on")
    editor.click(extent(editor.pointer.outline)[:, 0].mean(), 4, "building").direct(sign="A")
    assert editor.rules == [{"where": {"building": ["Town hall"]}, "lamp": "on", "sign": "A"}]


def test_a_click_finds_the_copy_of_a_prop_that_is_in_front(tmp_path, house):
    props = [f"[[prop]]\n{house}position = [0, {y}, 1.5]\nscale = [-1, 2, 1]\n" for y in (-20, -35)]
    editor = Editor(tmp_path, STREET + "".join(props))
    assert editor.click(0, 1).listed == ("prop", 1)
    assert extent(editor.pointer.outline)[:, 1] == pytest.approx([-41.04, -29])


def test_showing_a_wall_goes_round_to_its_side(editor):
    north_window = np.array([[-2, 6, 6], [2, 6, 9.0]])
    view = clear_view(editor.world, View((0, -50, 9), (0, 0, 9)), north_window, 16 / 9)
    assert view.position[1] > 6 and view.target == (0, 6, 7.5)


@given(st.floats(-1, 1), st.floats(0.1, 9))
def test_no_ray_slips_between_two_triangles(along, height):
    square = np.array(
        [[[-2, -2, 0], [2, -2, 0], [2, 2, 0]], [[-2, -2, 0], [2, 2, 0], [-2, 2, 0.0]]]
    )
    origin = np.array([0.3, -0.7, height])
    assert ray_distance(square, origin, np.array([along, along, 0]) - origin) == pytest.approx(1)


@pytest.mark.parametrize("lens", [{}, {"ortho_height": 9}, {"shift": (0.2, -0.3), "upright": 1}])
def test_the_panel_hides_no_part_of_the_shot(lens):
    view, viewport = View((0, -9, 1), (1, 0, 4), **lens), Viewport((960, 540), 1, True)
    clip_from_eye = viewport.showing(view).clip_from_eye(620 / 540, 0.1, 99)
    for pixel, side in ((0, 0), -1), ((959, 539), 1):
        origin, direction = pixel_ray(view, (960, 540), pixel)
        x, y, _, w = clip_from_eye @ np.append(origin + 5 * direction - view.position, 1)
        assert (x / w, y / w) == pytest.approx((side, -side * 620 / 960), abs=0.003)


def test_a_rule_reads_as_plain_words():
    where = {"building": "tower", "storeys": [0, {"min": 4}], "tags": {"use": ["a", "b"]}}
    rule = Rule(where=where, rooms={"bundled": "office_open"}, sign="", window=False)
    assert labels.selected(rule.where) == "tower, use a or b, storey 0 or from 4"
    assert labels.effects(rule) == 'office, "", no window'


def test_the_picker_lists_folders_and_then_the_files_that_suit(tmp_path):
    for name in "b.GLB", "a.glb", "notes.txt", ".hidden.glb":
        (tmp_path / name).touch()
    (tmp_path / "Zoo").mkdir()
    assert listing(tmp_path, {".glb"}) == (["Zoo/", "a.glb", "b.GLB"], "")
    assert "cannot be read" in listing(tmp_path / "gone", {".glb"})[1]


def test_the_panel_offers_every_bundled_room_under_a_title_of_its_own():
    titles = {name: title for group in labels.ROOM_GROUPS.values() for name, title in group.items()}
    assert titles.keys() == bundled_room_files().keys()
    assert len(set(titles.values())) == len(titles)
