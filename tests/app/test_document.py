import itertools
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer import files
from viewer.app.document import Document
from viewer.errors import InputError

_clock = itertools.count(1)


def show(scene):
    """Stands in for the renderer: it reads each floor texture, and refuses a broken one."""
    for material in scene.material.values():
        if material.floor and files.read_bytes(material.floor, limit=100) == b"broken":
            raise InputError(f"{material.floor}: damaged")


def noticed(document):
    changed = any([document.watcher.changed(next(_clock)) for _ in range(2)])  # noqa: C419
    if changed:
        document.reload()
    return changed


def text(fov=40, floor="floor.png", seed=1):
    return f'[camera]\nfov = {fov}\n[material.a]\nfloor = "{floor}"\nseed = {seed}\n'


@pytest.fixture
def path(tmp_path):
    (tmp_path / "floor.png").write_bytes(b"fine")
    (tmp_path / "scene.toml").write_text(text())
    return tmp_path / "scene.toml"


@pytest.fixture
def document(path):
    return Document(str(path), {}, show)


def by_rename(path, content):
    path.with_suffix(".tmp").write_text(content)
    path.with_suffix(".tmp").replace(path)


def by_backup(path, content):
    path.replace(path.with_suffix(".bak"))
    path.write_text(content)


def keeping_the_date(path, content):
    before = path.stat()
    by_rename(path, content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def in_place(path, content):
    path.write_text(content + "#" * next(_clock))


@pytest.mark.parametrize("save", [in_place, by_rename, by_backup, keeping_the_date])
def test_every_save_is_noticed_however_the_editor_saves(document, path, save):
    for fov in 41, 42, 43:
        assert not noticed(document)
        save(path, text(fov=fov))
        assert noticed(document)
        assert document.scene.camera.fov == fov


def test_a_file_that_is_still_being_written_is_left_alone(document, path):
    for length in range(5, 20):
        path.write_text(text()[:length])
        assert not document.watcher.changed(next(_clock))


def test_a_scene_stays_while_a_slow_editor_has_emptied_its_file(document, path):
    path.write_text("")
    assert noticed(document)
    assert document.scene.camera.fov == 40
    path.write_text(text(fov=41))
    assert noticed(document)
    assert (document.scene.camera.fov, document.error) == (41, None)


def test_a_broken_edit_keeps_the_scene_until_it_is_mended(document, path, caplog):
    by_rename(path, "[camera]\nfov = = 3\n")
    assert noticed(document)
    assert "scene.toml:2:" in document.error and document.error in caplog.text
    assert document.scene.camera.fov == 40
    assert not noticed(document), "the error is reported once"
    by_rename(path, text(fov=60))
    assert noticed(document)
    assert (document.error, document.scene.camera.fov) == (None, 60)


def test_the_last_good_files_are_still_watched_after_a_broken_edit(document, path):
    by_rename(path, "broken")
    assert noticed(document)
    by_rename(path.with_name("floor.png"), "newer")
    assert noticed(document)


def test_a_missing_file_is_noticed_when_it_and_its_folder_appear(document, path):
    by_rename(path, text(floor="not/yet/oak.png"))
    assert noticed(document) and "no such file" in document.error
    (path.parent / "not/yet").mkdir(parents=True)
    (path.parent / "not/yet/oak.png").write_bytes(b"fine")
    assert noticed(document) and document.error is None


def test_a_file_chosen_in_the_panel_is_watched(document, path):
    path.with_name("oak.png").write_bytes(b"fine")
    document.edit({"material.a.floor": "oak.png"})
    path.with_name("oak.png").write_bytes(b"broken")
    assert noticed(document) and "oak.png: damaged" in document.error


@pytest.mark.parametrize("change", [{"camera.fov": 500}, {"material.a.floor": "absent.png"}])
def test_a_refused_edit_changes_nothing(document, change):
    before = document.scene
    with pytest.raises(InputError):
        document.edit(change)
    assert document.scene is before and not document.edits


def test_edits_outlive_a_reload_unless_the_disk_changed_the_same_key(document, path):
    document.edit({"camera.fov": 70, "material.a.seed": 7})
    by_rename(path, text(seed=2))
    assert document.reload() == ["material.a.seed"]
    assert (document.scene.camera.fov, document.scene.material["a"].seed) == (70, 2)


def test_renaming_an_edited_material_on_disk_is_no_error(document, path):
    document.edit({"material.a.blinds": 0.1})
    by_rename(path, text().replace("material.a", "material.b"))
    assert document.reload() == ["material.a.blinds"]
    assert list(document.scene.material) == ["b"]


def test_setting_a_key_and_leaving_it_out_again_is_no_edit(document):
    document.edit({"light.hour": 3})
    document.edit({"light.hour": None})
    assert not document.edits


def test_revert_drops_the_edits_even_while_the_file_is_broken(document, path):
    document.edit({"camera.fov": 70})
    by_rename(path, "broken")
    document.revert()
    assert not document.edits and document.scene.camera.fov == 40


def test_saving_never_overwrites_an_edit_on_disk(document, path, tmp_path):
    document.edit({"camera.fov": 70})
    by_rename(path, text(seed=2))
    with pytest.raises(InputError, match="changed on disk"):
        document.save(tmp_path)
    assert path.read_text() == text(seed=2)
    assert noticed(document)
    document.save(tmp_path)
    assert path.read_text() == text(fov=70, seed=2)
    assert not document.edits and not noticed(document)


def test_a_saved_bundled_scene_is_from_then_on_its_copy(tmp_path):
    document = Document("cube", {"camera.fov": 33}, show)
    path = document.save(tmp_path)
    by_rename(path, path.read_text().replace("fov = 33", "fov = 35"))
    assert noticed(document) and document.scene.camera.fov == 35
    assert document.save(tmp_path) == path


EDITS = [
    {"camera.fov": 70},
    {"camera.fov": None},
    {"light.hour": 3},
    {"material.a.seed": 5, "ground.visible": False},
    {"material.default": {}},
    {"rule": [{"lamp": "on"}]},
    {"rule": None},
    {"building": [{"box": [1, 2, 3]}, {}]},
]


@given(st.lists(st.sampled_from([*EDITS, "save", "revert"]), max_size=6))
def test_undo_goes_back_through_every_edit_and_save_and_redo_returns(actions):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scene.toml").write_text("[camera]\nfov = 40\n[material.a]\n")
        document = Document(folder, {}, show)
        states = [document.scene.model_dump()]
        for action in actions:
            if action == "save":
                document.save(Path(folder))
            else:
                document.revert() if action == "revert" else document.edit(action)
            if document.scene.model_dump() != states[-1]:
                states.append(document.scene.model_dump())
        for back, expected in (True, states[-2::-1]), (False, states[1:]):
            for state in expected:
                document.undo(back=back)
                assert document.scene.model_dump() == state
            assert document.undo(back=back) == []


def test_a_drag_is_one_step_and_undoing_it_leaves_nothing_to_save(document):
    for document.history.gesture, fov in [(1, 41), (1, 42), (2, 43), (2, 44)]:
        document.edit({"camera.fov": fov})
    assert document.undo() == ["camera.fov"] and document.scene.camera.fov == 42
    assert document.undo() and not document.edits
    document.edit({"light.hour": 3})
    assert document.undo(back=False) == []


def test_undo_takes_back_an_edit_on_disk_before_an_older_one_of_the_panel(document, path):
    document.edit({"camera.fov": 70})
    by_rename(path, text(seed=2))
    document.reload()
    assert [document.undo(), document.undo()] == [["material.a.seed"], ["camera.fov"]]


def test_rules_added_in_the_panel_outlive_an_edit_of_the_rules_on_disk(document, path):
    document.edit({"rule": [{"sign": "Mine"}]})
    by_rename(path, text() + '[[rule]]\nsign = "Typed"\n')
    assert document.reload() == []
    assert [rule.sign for rule in document.scene.rule] == ["Typed", "Mine"]


def test_a_scene_saved_elsewhere_still_finds_its_files(document, path, tmp_path):
    document.edit({"camera.fov": 70})
    document.save(tmp_path, tmp_path / "sub" / "copy.toml")
    assert path.read_text() == text()
    assert document.path.read_text() == text(fov=70, floor="../floor.png")
