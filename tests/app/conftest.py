import os
import shutil
import subprocess
import sys

import pytest

from tests.app.desktop import Viewer


@pytest.fixture
def display():
    """A display for this test alone, so that no key or focus is left over from another."""
    if sys.platform != "linux":
        pytest.skip("the window is driven through Xvfb, on Linux")
    for program in "Xvfb", "xdotool":
        assert shutil.which(program), f"{program} is missing; scripts/test installs it"
    reader, writer = os.pipe()
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1024x768x24", "-noreset"],
        pass_fds=[writer],
        stderr=subprocess.DEVNULL,
    )
    os.close(writer)
    with os.fdopen(reader) as pipe:
        number = pipe.readline().strip()
    assert number, "Xvfb did not start"
    yield f":{number}"
    server.terminate()
    server.wait()


@pytest.fixture
def open_viewer(display, tmp_path):
    viewers = []

    def start(*arguments):
        viewers.append(Viewer(display, tmp_path, arguments))
        viewers[-1].wait_for_window()
        return viewers[-1]

    yield start
    for viewer in viewers:
        viewer.stop()
        assert "Traceback" not in viewer.terminal, viewer.terminal
