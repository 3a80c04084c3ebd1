"""Frame times of our web page beside three.js's city generator, in one Chromium.

    scripts/test --engines    # once, as it installs Chromium, Playwright and three.js
    .venv/bin/python scripts/compare_web.py [--size 640x360] [--pictures FOLDER]

Our scene has the generator's own towers as boxes, and both are seen from the same cameras. The
contestants take turns frame by frame, so that a busy machine slows them alike.
"""

import argparse
import functools
import shutil
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

import viewer
from viewer.scene.schema import Scene

HERE = Path(__file__).parent
SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog"]
VIEWS = {
    "whole city": {"position": (150, -190, 110), "target": (0, 0, 45), "fov": 50},
    "street": {"position": (3, -95, 12), "target": (-12, 0, 34), "fov": 56},
    "windows": {"position": (-22, -86, 22), "target": (-42, -66, 22), "fov": 50},
}

# Reading a pixel back waits for the frame, as it does in compare_web.html.
_DRAW_OURS = """async ([view, frame]) => {
  await new Promise(requestAnimationFrame);
  const { stage } = interiors, { gl } = stage, start = performance.now();
  stage.draw(frame, { ...interiors.view, ...view }, [innerWidth, innerHeight]);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return performance.now() - start;
}"""
_DRAW_THEIRS = "([view, furniture]) => drawCity(view, furniture)"


def like_scene(towers: list[dict[str, Any]], layout: dict[str, float]) -> Scene:
    """three.js has Y up."""
    boxes = [
        {"box": (t["w"], t["d"], t["h"]), "position": (t["x"], -t["z"], t["h"] / 2)} for t in towers
    ]
    block = (layout["blockW"] + layout["street"], layout["blockD"] + layout["street"])
    return Scene.model_validate(
        {
            "building": boxes,
            "ground": {"block": block, "street": layout["street"]},
            "material": {"default": {"room_size": (6, 5, 4.3)}},  # the mean of the generator's
            "light": {"hour": 14.5},
        }
    )


def open_theirs(new_page: Callable[[], Page], node_modules: Path) -> Page:
    """Modules do not load from files, so Playwright itself answers for this address."""
    page, site = new_page(), "http://localhost/"
    page.route(site, lambda route: route.fulfill(path=HERE / "compare_web.html"))
    page.route(
        f"{site}three/**",
        lambda route: route.fulfill(path=node_modules / route.request.url.removeprefix(site)),
    )
    page.goto(site)
    return page


def open_ours(new_page: Callable[[], Page], scene: Scene, folder: Path) -> Page:
    viewer.export_scene(scene, folder / "ours.html")
    page = new_page()
    page.goto(f"{(folder / 'ours.html').as_uri()}#bare")
    page.evaluate("interiorsReady.then(() => interiors.stage.prepare('low', interiors.view))")
    return page


def compare(browser: Browser, options: argparse.Namespace, folder: Path) -> None:
    width, height = map(int, options.size.split("x"))
    context = browser.new_context(viewport={"width": width, "height": height})
    context.set_default_timeout(0)
    theirs = open_theirs(context.new_page, options.node_modules)
    ours = open_ours(context.new_page, like_scene(**theirs.evaluate("generated")), folder)
    contestants = {
        "three.js": (theirs, _DRAW_THEIRS, True),
        "three.js, empty streets": (theirs, _DRAW_THEIRS, False),
        "ours, high": (ours, _DRAW_OURS, "best"),
        "ours, low": (ours, _DRAW_OURS, "low"),
    }
    print(f"Chromium {browser.version}, {options.size}, median ms of {options.frames} frames\n")
    print("| View |", " | ".join(contestants), "|\n|---" + "|---" * len(contestants) + "|")
    for title, view in VIEWS.items():
        times: dict[str, list[float]] = {name: [] for name in contestants}
        for turn in range(options.frames + 1):
            for name, (page, draw, variant) in contestants.items():
                times[name].append(page.evaluate(draw, [view, variant]))
                if options.pictures and not turn:
                    page.screenshot(path=options.pictures / f"{title}, {name}.png")
        # The first turn compiles shaders and draws shadow maps.
        medians = (f"{statistics.median(each[1:]):.0f}" for each in times.values())
        print(f"| {title} |", " | ".join(medians), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time our web page beside three.js's city.")
    parser.add_argument("--size", default="640x360")
    parser.add_argument("--frames", type=int, default=3)
    parser.add_argument("--pictures", type=Path, help="a folder for a picture of each view")
    parser.add_argument("--node-modules", type=Path, default=HERE.parent / ".engines/node_modules")
    parser.add_argument("--gpu", action="store_true", help="draw in a window, on the real GPU")
    options = parser.parse_args()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        launch = functools.partial(
            playwright.chromium.launch, executable_path=shutil.which("chromium")
        )
        browser = launch(headless=False) if options.gpu else launch(args=SOFTWARE)
        compare(browser, options, Path(folder))


if __name__ == "__main__":
    main()
