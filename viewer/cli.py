"""The `interiors` command: arguments in, one call out. Each command imports only what it needs."""

import argparse
import contextlib
import logging
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn

from viewer import files
from viewer.errors import InputError, os_message, suggestion

DONE, DIFFERS, BAD_INPUT, INTERRUPTED, PIPE_CLOSED, TERMINATED = 0, 1, 2, 130, 141, 143

Command = Callable[[argparse.Namespace], int | None]


def main(arguments: Sequence[str] | None = None) -> int:
    log = logging.getLogger("viewer")
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("interiors: %(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with _stopping_cleanly():
            return _run(list(sys.argv[1:] if arguments is None else arguments))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (InputError, OSError) as error:
        message = os_message(error) if isinstance(error, OSError) else error
        print(f"interiors: {message}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except _Terminated:
        return TERMINATED
    except Exception as error:  # Python's own exit status, 1, would say that a snapshot differs
        if sys.flags.dev_mode:
            raise
        print(f"interiors: {_last_words(error)}", file=sys.stderr)
        return BAD_INPUT
    finally:
        log.removeHandler(handler)


class _Terminated(BaseException):
    """SIGTERM, as an exception, so that a half-written file is removed on the way out."""


@contextlib.contextmanager
def _stopping_cleanly() -> Iterator[None]:
    def stop(*_: object) -> NoReturn:
        raise _Terminated

    with contextlib.ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():  # no other may handle signals
            undo.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, stop))
        yield


def _last_words(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory; try a smaller --size, or smaller models and pictures"
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return f"unexpected error ({cause:.300}); python -X dev -m viewer ... shows where it arose"


def _run(arguments: list[str]) -> int:
    try:
        options = _parse(arguments)
        # The viewer alone writes what it has read, when it saves the scene.
        with contextlib.nullcontext() if options.run is _view else files.sparing_inputs():
            return options.run(options) or DONE
    finally:
        print(end="", flush=True)  # a closed pipe must show now, not while Python exits


def _view(options: argparse.Namespace) -> None:
    from viewer.app.window import run_viewer

    run_viewer(options.file, _settings(options), size=options.size, shaders=options.shaders)


def _snapshot(options: argparse.Namespace) -> None:
    from viewer import load_scene, render_scene
    from viewer.snapshot.output import check_output, implied_pass, save_snapshot

    pass_name = options.pass_name or implied_pass(options.output)
    check_output(options.output, pass_name, transparent=options.transparent)
    scene = load_scene(options.file, _settings(options))
    keys = {key: getattr(options, key) for key in ("size", "samples", "shaders", "transparent")}
    save_snapshot(options.output, render_scene(scene, pass_name=pass_name, **keys), pass_name)


def _init(options: argparse.Namespace) -> None:
    from viewer.scene.init import init_project

    scene = init_project(options.folder)
    print(f'Wrote {scene}, with fitted.toml, shaders and textures. Open it: interiors "{scene}"')


def _test(options: argparse.Namespace) -> int:
    from viewer.snapshot.suite import run_tests

    passed = run_tests(
        options.paths,
        update=options.update,
        report=options.report,
        junit=options.junit,
        shaders=options.shaders,
    )
    return DONE if passed else DIFFERS


def _record(options: argparse.Namespace) -> None:
    from viewer import load_scene
    from viewer.snapshot.record import record

    keys = ("motion", "size", "seconds", "fps", "frames", "samples", "shaders", "transparent")
    scene = load_scene(options.file, _settings(options))
    record(scene, options.output, **{key: getattr(options, key) for key in keys})


def _export(options: argparse.Namespace) -> None:
    from viewer import export_scene, load_scene

    scene = load_scene(options.file, _settings(options))
    if options.shaders:
        scene = scene.model_copy(update={"shaders": options.shaders})
    export_scene(scene, options.output, to=options.to)


def _bake(options: argparse.Namespace) -> None:
    from viewer.rooms.bake import bake_file

    keys = ("format", "quality", "use", "up")
    bake_file(options.model, options.output, **{key: getattr(options, key) for key in keys})


def _bench(options: argparse.Namespace) -> None:
    from viewer.bench.report import run_bench

    run_bench(options.size, as_json=options.json, plot=options.plot, flights=options.flights)


def _settings(options: argparse.Namespace) -> dict[str, Any]:
    from viewer.scene.load import ROOM_SUFFIXES
    from viewer.scene.settings import parse_setting

    room = {key: getattr(options, key) for key in ("format", "grid") if getattr(options, key)}
    if room and Path(options.file).suffix.lower() not in ROOM_SUFFIXES:
        key = next(iter(room))
        raise InputError(f"--{key} goes with a room picture; in a scene, give the room `{key}`")
    settings = {f"material.default.rooms.0.{key}": value for key, value in room.items()}
    return settings | dict(map(parse_setting, options.settings))


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7*,]\s*(\d{1,9})\s*", text)
    if not match or 0 in (size := (int(match[1]), int(match[2]))):
        raise argparse.ArgumentTypeError(f'"{text}" is not a size; write one such as 1280x720')
    return size


def _number(text: str) -> float:
    from viewer.units import parse_number

    try:
        return parse_number(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from importlib.metadata import version

        print(version("interior-mapping"))
        parser.exit()


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="interiors",
        description="Rooms behind every window, with no geometry inside. "
        "With no command, FILE opens in the viewer.",
        epilog="Exit status: 0 done, 1 a snapshot differs, 2 bad input or any other failure.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(run: Command, summary: str, *groups: Callable[[Any], None]) -> Any:
        name = run.__name__.lstrip("_")
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=run)
        for add_group in groups:
            add_group(sub)
        return sub

    command(_view, "fly around a scene, and see edits at once", _scene_options)
    command(_snapshot, "render one picture, with no display", _scene_options, _snapshot_options)
    command(_init, "write two scenes and shaders to edit").add_argument(
        "folder", metavar="DIR", type=Path
    )
    command(_test, "compare each NAME.toml with the NAME.png beside it", _test_options)
    command(_record, "render an orbit, a day or a path", _scene_options, _record_options)
    command(_export, "write a web page, or files for an engine", _file_options, _export_options)
    command(_bake, "turn a model of a room into a .room file or a picture", _bake_options)
    command(_bench, "measure what interior mapping costs on this machine", _bench_options)

    first = arguments[0] if arguments else ""
    if first not in (*commands.choices, "-h", "--help", "--version"):
        hint = suggestion(first, commands.choices)
        if first.isalpha() and not Path(first).exists() and hint.startswith("did"):
            raise InputError(f'unknown command "{first}"; {hint}')
        arguments.insert(0, "view")
    return parser.parse_args(arguments)


def _choice(parser: Any, flag: str, *choices: str, **more: Any) -> None:
    parser.add_argument(flag, type=str.lower, choices=choices, **more)


def _size_option(parser: Any, default: str) -> None:
    parser.add_argument(
        "--size", metavar="WxH", type=_size, default=default, help="in pixels (%(default)s)"
    )


def _shaders_option(parser: Any) -> None:
    parser.add_argument(
        "--shaders", metavar="DIR", type=Path, help="files that replace the bundled shaders"
    )


def _output_options(parser: Any, kinds: str) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, required=True, help=kinds)


def _picture_options(parser: Any) -> None:
    parser.add_argument("--samples", metavar="N", type=int, default=1, help="per pixel (1)")
    parser.add_argument(
        "--transparent", action="store_true", help="a clear background: no sky and no ground"
    )


def _scene_options(parser: Any) -> None:
    _file_options(parser)
    _size_option(parser, "1280x720")


def _file_options(parser: Any) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        default="tower",
        help="a scene, a building, a city or a room; or cube, tower (the default) or city",
    )
    _shaders_option(parser)
    parser.add_argument(
        "--set",
        dest="settings",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="change a scene key, as in camera.fov=40",
    )
    formats = ("projected", "windowbox", "cubemap", "panorama")
    _choice(parser, "--format", *formats, help="of a room picture")
    parser.add_argument("--grid", metavar="COLUMNSxROWS", help="of a projected atlas")


def _snapshot_options(parser: Any) -> None:
    _output_options(parser, ".png, .jpg or .webp; .exr for light; .npy for the numbers of a pass")
    parser.add_argument(
        "--pass",
        dest="pass_name",
        metavar="NAME",
        type=str.lower,
        help="color, linear (the default for .exr), albedo, position, normal, depth, room; or a "
        "step of the method: coordinates, floor, step, distances, wall, hit, uv, mip, cost",
    )
    _picture_options(parser)


def _test_options(parser: Any) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", type=Path, help="scenes, or folders")
    parser.add_argument("--update", action="store_true", help="write the pictures instead")
    parser.add_argument(
        "--report",
        metavar="HTML",
        type=Path,
        default="interiors-report.html",
        help="written on failure (%(default)s)",
    )
    parser.add_argument("--junit", metavar="XML", type=Path, help="also write JUnit XML")
    _shaders_option(parser)


def _record_options(parser: Any) -> None:
    _output_options(parser, ".mp4, .webp, or .png or .exr for numbered frames")
    _choice(parser, "--motion", "orbit", "day", "path", help="path if the scene has bookmarks")
    parser.add_argument("--seconds", type=_number, help="length (8, or the last bookmark's time)")
    parser.add_argument("--fps", type=_number, default=30.0, help="frames per second (30)")
    parser.add_argument("--frames", metavar="A:B", help="only frames A up to, but without, B")
    _picture_options(parser)


def _export_options(parser: Any) -> None:
    _output_options(parser, "NAME.html for a web page, NAME.glb for glTF, or with --to a folder")
    _choice(parser, "--to", "web", "three", "godot", "gltf", "blender", help="what to write for")


def _bake_options(parser: Any) -> None:
    parser.add_argument("model", metavar="ROOM", type=Path, help="glTF, GLB, OBJ or .room")
    _output_options(parser, "NAME.room, or with --format a picture")
    _choice(parser, "--format", "projected", "windowbox", "cubemap", help="write a picture")
    _choice(parser, "--quality", "draft", "default", "high", default="default")
    _choice(parser, "--use", "home", "office", "shop", help="where buildings put this room")
    _choice(parser, "--up", "y", "z", default="y", help="the model's up axis (y)")


def _bench_options(parser: Any) -> None:
    _size_option(parser, "1920x1080")
    parser.add_argument("--json", action="store_true", help="print JSON, not a table")
    parser.add_argument("--plot", metavar="PNG", type=Path, help="also draw a chart")
    parser.add_argument(
        "--flights",
        action=argparse.BooleanOptionalAction,
        help="time whole frames too, up to 100,000 buildings (the default on a GPU)",
    )
