"""What each command does: options in, one call out. Each imports only what it needs."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from viewer.errors import InputError

DONE, DIFFERS = 0, 1

Command = Callable[[argparse.Namespace], int | None]


def view(options: argparse.Namespace) -> None:
    from viewer.app.window import run_viewer

    run_viewer(options.file, _settings(options), size=options.size, shaders=options.shaders)


def snapshot(options: argparse.Namespace) -> None:
    from viewer import load_scene, render_scene
    from viewer.snapshot.output import check_output, implied_pass, save_snapshot

    pass_name = options.pass_name or implied_pass(options.output)
    check_output(options.output, pass_name, transparent=options.transparent)
    scene = load_scene(options.file, _settings(options))
    keys = {key: getattr(options, key) for key in ("size", "samples", "shaders", "transparent")}
    save_snapshot(options.output, render_scene(scene, pass_name=pass_name, **keys), pass_name)


def init(options: argparse.Namespace) -> None:
    from viewer.scene.init import init_project

    scene = init_project(options.folder)
    print(f'Wrote {scene}, with fitted.toml, shaders and textures. Open it: interiors "{scene}"')


def test(options: argparse.Namespace) -> int:
    from viewer.snapshot.suite import run_tests

    passed = run_tests(
        options.paths,
        update=options.update,
        report=options.report,
        junit=options.junit,
        shaders=options.shaders,
    )
    return DONE if passed else DIFFERS


def record(options: argparse.Namespace) -> None:
    from viewer import load_scene
    from viewer.snapshot.record import record as record_scene

    keys = ("motion", "size", "seconds", "fps", "frames", "samples", "shaders", "transparent")
    scene = load_scene(options.file, _settings(options))
    record_scene(scene, options.output, **{key: getattr(options, key) for key in keys})


def export(options: argparse.Namespace) -> None:
    from viewer import export_scene, load_scene

    scene = load_scene(options.file, _settings(options))
    if options.shaders:
        scene = scene.model_copy(update={"shaders": options.shaders})
    export_scene(scene, options.output, to=options.to)


def bake(options: argparse.Namespace) -> None:
    from viewer.rooms.bake import bake_file

    keys = ("format", "quality", "use", "up")
    bake_file(options.model, options.output, **{key: getattr(options, key) for key in keys})


def bench(options: argparse.Namespace) -> None:
    from viewer.bench.report import run_bench

    run_bench(options.size, as_json=options.json, plot=options.plot, flights=options.flights)


def _settings(options: argparse.Namespace) -> dict[str, Any]:
    from viewer.scene.load import ROOM_SUFFIXES, load_scene
    from viewer.scene.settings import parse_setting

    room = {key: getattr(options, key) for key in ("format", "grid") if getattr(options, key)}
    if room and Path(options.file).suffix.lower() not in ROOM_SUFFIXES:
        load_scene(options.file)  # which says so if it is a kind of picture that cannot be read
        key = next(iter(room))
        raise InputError(f"--{key} goes with a room picture; in a scene, give the room `{key}`")
    settings = {f"material.default.rooms.0.{key}": value for key, value in room.items()}
    return settings | dict(map(parse_setting, options.settings))
