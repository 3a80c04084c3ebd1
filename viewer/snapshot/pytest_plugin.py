"""The `interiors_snapshot` fixture.

pytest imports this in every project that has the package installed, so it imports nothing of ours
until the fixture is used.
"""

import os
import re
import shlex
import zlib
from collections.abc import Callable
from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("interiors", "snapshot tests of interior-mapped scenes")
    group.addoption("--interiors-update", action="store_true", help="write the goldens")
    group.addoption(
        "--interiors-reports",
        type=Path,
        metavar="DIR",
        help="where failures' HTML reports go (default: a temporary folder)",
    )


@pytest.fixture
def interiors_snapshot(request: pytest.FixtureRequest) -> Callable[..., None]:
    """`interiors_snapshot("scene.toml")` fails unless the scene matches the PNG beside it.

    It takes a folder of scenes too, and `shaders=FOLDER`. Relative paths start at the test's
    folder, or else at the working directory.
    """

    def locate(path: str | os.PathLike[str]) -> Path:
        beside_test = request.path.parent / path
        return Path(path) if Path(path).exists() and not beside_test.exists() else beside_test

    def check(
        scene: str | os.PathLike[str], *, shaders: str | os.PathLike[str] | None = None
    ) -> None:
        __tracebackhide__ = True
        if not os.fspath(scene).strip():
            pytest.fail("interiors_snapshot: the path is empty", pytrace=False)
        if problem := _problem(request, locate(scene), locate(shaders) if shaders else None):
            pytest.fail(problem, pytrace=False)

    return check


def _problem(request: pytest.FixtureRequest, path: Path, shaders: Path | None) -> str | None:
    from viewer.errors import InputError
    from viewer.render.renderer import Renderer
    from viewer.snapshot.check import check_scene
    from viewer.snapshot.discover import find_scenes
    from viewer.snapshot.report import write_html

    update = request.config.getoption("--interiors-update")
    test = request.config.cwd_relative_nodeid(request.node.nodeid)
    command = shlex.join(["pytest", str(test), "--interiors-update"])
    try:
        scenes = find_scenes([path])
        with Renderer.headless() as renderer:
            outcomes = [
                check_scene(renderer, s, update=update, shaders=shaders, to_update=command)
                for s in scenes
            ]
            renderer_name = renderer.name
        failures = [f"{each.name}: {each.message}" for each in outcomes if not each.good]
        if not failures:
            return None
    except InputError as error:
        return str(error)
    report = _report_path(request, path)
    try:
        write_html(report, outcomes, renderer_name)
    except InputError as error:
        return "\n".join([*failures, str(error)])
    advice = "If the new pictures are right, run again with --interiors-update."
    return "\n".join([*failures, f"Report: {report}", advice])


def _report_path(request: pytest.FixtureRequest, scene: Path) -> Path:
    """One for each test and scene, so that parallel workers never share a file."""
    chosen = request.config.getoption("--interiors-reports")
    folder = request.config.invocation_params.dir / (chosen or request.getfixturevalue("tmp_path"))
    name = re.sub(r"\W+", "-", scene.stem)[:80]
    return folder / f"{name}-{zlib.crc32(os.fsencode(f'{request.node.nodeid} {scene}')):08x}.html"
