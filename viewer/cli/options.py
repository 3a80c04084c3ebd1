"""The commands' options, and their help."""

import argparse
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NoReturn

from viewer import files
from viewer.cli import commands
from viewer.errors import InputError, suggestion
from viewer.version import VERSION


def _path(text: str) -> Path:
    try:
        return files.named(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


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


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="interiors",
        description="Rooms behind every window, with no geometry inside. "
        "With no command, FILE opens in the viewer.",
        epilog="Exit status: 0 done, 1 a snapshot differs, 2 bad input or any other failure.",
    )
    parser.add_argument(
        "--version", action="version", version=VERSION, help="show the version and exit"
    )
    choices = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(run: commands.Command, summary: str, *groups: Callable[[Any], None]) -> Any:
        name = run.__name__
        sub = choices.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=run)
        for add_group in groups:
            add_group(sub)
        return sub

    command(commands.view, "fly around a scene, and see edits at once", _scene_options)
    command(
        commands.snapshot, "render one picture, with no display", _scene_options, _snapshot_options
    )
    command(commands.init, "write two scenes and shaders to edit").add_argument(
        "folder", metavar="DIR", type=_path
    )
    command(commands.test, "compare each NAME.toml with the NAME.png beside it", _test_options)
    command(commands.record, "render an orbit, a day or a path", _scene_options, _record_options)
    command(
        commands.export, "write a web page, or files for an engine", _file_options, _export_options
    )
    command(commands.bake, "turn a model of a room into a .room file or a picture", _bake_options)
    command(commands.bench, "measure what interior mapping costs on this machine", _bench_options)

    first = arguments[0] if arguments else ""
    if first in (*choices.choices, "-h", "--help", "--version"):
        return parser.parse_args(arguments)
    _check_is_no_command(first, choices.choices)
    options, left_over = parser.parse_known_args(["view", *arguments])
    if left_over:
        parser.error(
            f"the viewer does not take {' '.join(left_over)}; for anything else, "
            "put the command first, as in: interiors snapshot cube -o cube.png"
        )
    return options


def _check_is_no_command(word: str, known: Collection[str]) -> None:
    """A bare word that names no file and no bundled scene is a slip for one of those or these."""
    if re.fullmatch(r"\w[\w-]*", word) and not Path(word).exists():
        from viewer.scene.load import bundled_scenes

        if word.lower() not in (scenes := bundled_scenes()):
            hint = suggestion(word, [*known, *scenes])
            raise InputError(f"{word}: no such command, file or scene; {hint}")


def _choice(parser: Any, flag: str, *choices: str, **more: Any) -> None:
    parser.add_argument(flag, type=str.lower, choices=choices, **more)


def _size_option(parser: Any, default: str) -> None:
    parser.add_argument(
        "--size", metavar="WxH", type=_size, default=default, help="in pixels (%(default)s)"
    )


def _shaders_option(parser: Any) -> None:
    parser.add_argument(
        "--shaders", metavar="DIR", type=_path, help="files that replace the bundled shaders"
    )


def _output_options(parser: Any, kinds: str) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", type=_path, required=True, help=kinds)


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
    parser.add_argument("paths", metavar="PATH", nargs="+", type=_path, help="scenes, or folders")
    parser.add_argument("--update", action="store_true", help="write the pictures instead")
    parser.add_argument(
        "--report",
        metavar="HTML",
        type=_path,
        default="interiors-report.html",
        help="written on failure (%(default)s)",
    )
    parser.add_argument("--junit", metavar="XML", type=_path, help="also write JUnit XML")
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
    parser.add_argument("model", metavar="ROOM", type=_path, help="glTF, GLB, OBJ or .room")
    _output_options(parser, "NAME.room, or with --format a picture")
    _choice(parser, "--format", "projected", "windowbox", "cubemap", help="write a picture")
    _choice(parser, "--quality", "draft", "default", "high", default="default")
    _choice(parser, "--use", "home", "office", "shop", help="where buildings put this room")
    _choice(parser, "--up", "y", "z", default="y", help="the model's up axis (y)")


def _bench_options(parser: Any) -> None:
    _size_option(parser, "1920x1080")
    parser.add_argument("--json", action="store_true", help="print JSON, not a table")
    parser.add_argument("--plot", metavar="PNG", type=_path, help="also draw a chart")
    parser.add_argument(
        "--flights",
        action=argparse.BooleanOptionalAction,
        help="time whole frames too, up to 100,000 buildings (the default on a GPU)",
    )
