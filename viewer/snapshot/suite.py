"""`interiors test`: scenes against the goldens beside them."""

import contextlib
import shlex
from collections.abc import Iterator
from pathlib import Path

from viewer.errors import InputError
from viewer.render.renderer import Renderer
from viewer.scene.load import load_scene
from viewer.snapshot.check import Outcome, check_scene
from viewer.snapshot.discover import find_scenes
from viewer.snapshot.report import printable, remove_stale_html, summary, write_html, write_junit


def run_tests(
    paths: list[Path], *, update: bool, report: Path, junit: Path | None, shaders: Path | None
) -> bool:
    """Print a line for each scene, and say whether all passed.

    A scene that cannot be rendered raises InputError, once the others have run and been reported.
    """
    scenes = find_scenes(paths)
    _check_destinations(report, junit)
    if update:
        _spare_what_they_name(scenes)
    outcomes = []
    with Renderer.headless() as renderer:
        for scene in scenes:
            options = ["--shaders", str(shaders)] if shaders else []
            command = shlex.join(["interiors", "test", str(scene), *options, "--update"])
            outcomes.append(
                check_scene(renderer, scene, update=update, shaders=shaders, to_update=command)
            )
            print(_line(outcomes[-1]), flush=True)
        renderer_name = renderer.name
    print(summary(outcomes))
    errors = [outcome.message for outcome in outcomes if outcome.status == "error"]
    passed = all(outcome.good for outcome in outcomes)
    if junit:
        with _noting(errors):
            write_junit(junit, outcomes, renderer_name)
    if passed:
        remove_stale_html(report)
    else:
        with _noting(errors):
            write_html(report, outcomes, renderer_name)
            print(f"Report: {printable(str(report))}")
    if any(outcome.status == "failed" for outcome in outcomes):
        print("If the new pictures are right, run again with --update.")
    if errors:
        raise InputError("\n".join(dict.fromkeys(errors)))
    return passed


@contextlib.contextmanager
def _noting(errors: list[str]) -> Iterator[None]:
    """Results that cannot be written must not hide what is wrong with a scene."""
    try:
        yield
    except InputError as error:
        errors.append(str(error))


def _spare_what_they_name(scenes: list[Path]) -> None:
    """One scene's golden may have the name of a later scene's texture."""
    for scene in scenes:
        with contextlib.suppress(InputError):  # it is reported in its turn
            load_scene(scene)


def _check_destinations(report: Path, junit: Path | None) -> None:
    """`--junit a.toml b.toml`, with the file's name forgotten, must not overwrite a scene."""
    for path, example in ((report, "report.html"), (junit, "results.xml")):
        if path and (path.is_dir() or path.suffix.lower() in (".toml", ".png")):
            raise InputError(f"{path}: cannot write results here; name a file such as {example}")


def _line(outcome: Outcome) -> str:
    status = outcome.status if outcome.good else outcome.status.upper()
    detail = f": {outcome.message}" if outcome.message and outcome.status != "error" else ""
    return printable(f"{status:8}{outcome.name}{detail}")
