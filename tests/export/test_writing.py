"""What every target shares: choosing it, and writing without losing anything."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from viewer import InputError, export_scene, files, load_scene
from viewer.cli import main
from viewer.export.writing import LISTING, write_folder
from viewer.legacy.folders import ARCHIVE, opened_archive


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != LISTING)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.parametrize(
    ("name", "to", "message"),
    [
        ("out", None, "name a .html or .glb file, or a folder with --to"),
        ("out.html", "godot", "godot is written as a folder"),
        ("out", "gltf", r"gltf is written as a \.glb file"),
        ("out", "godto", 'did you mean "godot"'),
    ],
)
def test_an_output_that_does_not_suit_its_target_is_refused(tmp_path, name, to, message):
    with pytest.raises(InputError, match=message):
        export_scene(load_scene("cube"), tmp_path / name, to=to)
    assert not list(tmp_path.iterdir())


def test_the_suffix_implies_the_target_in_any_letter_case(tmp_path):
    assert main(["export", "cube", "-o", str(tmp_path / "A.GLB"), "--set", "building.scale=2"]) == 0
    assert (tmp_path / "A.GLB").read_bytes()[:4] == b"glTF"


def test_exporting_needs_no_opengl(tmp_path):
    environment = os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}

    def status(*arguments):
        command = [sys.executable, "-m", "viewer", *arguments]
        return subprocess.run(command, env=environment, cwd=Path(__file__).parents[2]).returncode

    assert status("snapshot", "cube", "-o", tmp_path / "cube.png") == 2
    assert status("export", "cube", "-o", tmp_path / "cube.html") == 0


def test_a_second_export_replaces_and_removes_only_what_the_first_wrote(tmp_path):
    write_folder(tmp_path, {"a.js": b"1", "assets/old.bin": b"1"}, [])
    (tmp_path / "assets/mine.txt").write_bytes(b"mine")
    write_folder(tmp_path, {"a.js": b"2", "assets/new.bin": b"2"}, [])
    assert contents(tmp_path) == {"a.js": b"2", "assets/new.bin": b"2", "assets/mine.txt": b"mine"}


def test_a_users_own_file_stops_the_export_before_anything_is_written(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(InputError, match=r"index\.html: already exists"):
        write_folder(tmp_path, {"a.js": b"1", "index.html": b"1"}, [])
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_full_disk_leaves_the_earlier_export_whole(tmp_path, monkeypatch):
    write_folder(tmp_path, {"a": b"1", "b": b"1"}, [])
    write = Path.write_bytes

    def filling_up(path, data):
        if data == b"large":
            raise OSError(28, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", filling_up)
    with pytest.raises(InputError, match="No space left"):
        write_folder(tmp_path, {"a": b"2", "b": b"large"}, [])
    assert contents(tmp_path) == {"a": b"1", "b": b"1"}


def test_an_edited_listing_removes_nothing_outside_the_folder(tmp_path):
    files.write_bytes(tmp_path / "out" / LISTING, b"../precious\n")
    (tmp_path / "precious").write_bytes(b"mine")
    write_folder(tmp_path / "out", {"a": b"1"}, [])
    assert (tmp_path / "precious").exists()


def test_a_file_that_the_scene_reads_is_never_written_over(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "floor.png")
    (tmp_path / "page.html").symlink_to(tmp_path / "floor.png")
    before, scene = contents(tmp_path), {"material.classic.floor": str(tmp_path / "floor.png")}
    with pytest.raises(InputError, match="the scene reads this file"):
        export_scene(load_scene("cube", scene), tmp_path / "page.html")
    assert contents(tmp_path) == before


def test_edits_to_old_shaders_are_named_in_one_warning(tmp_path, caplog):
    old = (opened_archive(ARCHIVE) / "fitted/color.frag").read_text(encoding="utf-8")
    files.write_bytes(tmp_path / "old/fitted/color.frag", f"{old}float mine;".encode())
    export_scene(load_scene("cube", {"shaders": str(tmp_path / "old")}), tmp_path / "cube.html")
    (warning,) = (record.getMessage() for record in caplog.records if record.levelname == "WARNING")
    assert "fitted/color.frag" in warning and "custom.glsl" in warning
