"""A page in Chromium, drawn in software so that it needs no GPU."""

import io
import os
from pathlib import Path

import numpy as np
from PIL import Image

ARGUMENTS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog"]
NODE_MODULES = Path(
    os.environ.get("INTERIORS_NODE_MODULES") or Path(__file__).parents[2] / ".engines/node_modules"
)

_PATIENCE = 600_000  # milliseconds: SwiftShader compiles slowly on a busy machine


class Tab:
    """`page` is Playwright's. `before` is a script to run first; `options` go to `new_context`."""

    def __init__(self, browser, address, size=(320, 180), *, before="", **options):
        viewport = {"width": size[0], "height": size[1]}
        self._context = browser.new_context(viewport=viewport, **options)
        self._context.set_default_timeout(_PATIENCE)
        self.page = self._context.new_page()
        self.errors = []
        """Exceptions, errors on the console, and WebGL's complaints, which are only warnings."""
        self.requests = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)
        self.page.on("request", lambda request: self.requests.append(request.url))
        if before:
            self.page.add_init_script(before)
        self.page.goto(address.as_uri() if isinstance(address, Path) else address)

    def _note(self, message):
        if message.type == "error" or "INVALID_" in message.text:
            self.errors.append(message.text)

    def picture(self):
        """What the window shows, as (H, W, 3) uint8."""
        return np.asarray(Image.open(io.BytesIO(self.page.screenshot())).convert("RGB"))

    def close(self):
        self._context.close()
