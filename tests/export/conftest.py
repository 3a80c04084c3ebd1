"""The engines that exports are tried in. `scripts/test --engines` installs and runs them."""

import contextlib
import functools
import http.server
import os
import shutil
import threading
from pathlib import Path

import pytest

from tests.export.browser import ARGUMENTS, NODE_MODULES, Tab


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.get_closest_marker("engine") and os.environ.get("INTERIORS_ENGINES") == "skipped":
        pytest.skip("needs a browser or an engine; run scripts/test --engines")


def need(present, what):
    """A run that was asked for the engines must not pass by skipping them."""
    if not present and os.environ.get("INTERIORS_ENGINES") == "required":
        pytest.fail(f"{what} is missing, and scripts/test --engines needs it", pytrace=False)
    if not present:
        pytest.skip(f"no {what}; scripts/test --engines installs it")


@pytest.fixture(scope="session")
def node_modules():
    """The folder that holds the npm packages `three` and `gltf-validator`."""
    need(shutil.which("node"), "Node.js")
    for name in ("three", "gltf-validator"):
        need((NODE_MODULES / name).is_dir(), f"npm package {name}")
    return NODE_MODULES


@pytest.fixture(scope="module")
def chromium():
    """Playwright's Browser. Its event loop must not outlive the tests that use it."""
    need(program := shutil.which("chromium"), "Chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        need(False, "Playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=ARGUMENTS)


@pytest.fixture
def open_tab(chromium):
    """`open_tab(file or address, size, **options)` gives a Tab, which is closed after the test."""
    with contextlib.ExitStack() as tabs:
        yield lambda *arguments, **options: tabs.enter_context(
            contextlib.closing(Tab(chromium, *arguments, **options))
        )


class _QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def serve():
    """`serve(folder)` gives its address on this machine, as modules do not load from files."""
    with contextlib.ExitStack() as servers:

        def start(folder: Path) -> str:
            handler = functools.partial(_QuietHandler, directory=folder)
            server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
            threading.Thread(target=servers.enter_context(server).serve_forever).start()
            servers.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/"

        yield start
