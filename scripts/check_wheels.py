"""Ask the resolver whether the package installs from wheels alone, with no compiler.

python scripts/check_wheels.py            the core
python scripts/check_wheels.py all        with an extra
"""

import itertools
import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = {
    "Linux x86-64": "x86_64-manylinux_2_28",
    "Windows": "x86_64-pc-windows-msvc",
    "macOS arm64": "aarch64-apple-darwin",
}
OLDEST_MACOS = "14.0"


def obstacle(python: str, platform: str, extras: list[str]) -> str:
    """What the resolver says if it finds no set of wheels."""
    options = [f"--python-version={python}", f"--python-platform={platform}", "--only-binary=:all:"]
    options += [f"--extra={extra}" for extra in extras]
    result = subprocess.run(
        [sys.executable, "-m", "uv", "pip", "compile", "--quiet", str(PROJECT), *options],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        text=True,
    )
    return " ".join(result.stderr.split()) or "failed" if result.returncode else ""


def main(extras: list[str]) -> int:
    failed = False
    for python, (name, platform) in itertools.product(PYTHONS, PLATFORMS.items()):
        said = obstacle(python, platform, extras)
        print(f"Python {python} on {name}: {said or 'wheels'}", flush=True)
        failed |= bool(said)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
