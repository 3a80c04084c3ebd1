"""The manual's pages, taken apart."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

_FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
_FILE_NAME = re.compile(r"(?:#version.*\n)?(?:#|//) ([\w/]+\.(?:toml|glsl|vert|frag))\n")


@dataclass(frozen=True)
class Block:
    language: str
    text: str
    line: int

    @property
    def file(self):
        """A block that opens with a file's name in a comment is that file."""
        match = _FILE_NAME.match(self.text)
        return match and Path(match[1])


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return [
        Block(match[2], textwrap.dedent(match[3]), text.count("\n", 0, match.start()) + 1)
        for match in _FENCE.finditer(text)
    ]


def prose(page):
    return _FENCE.sub("", page.read_text(encoding="utf-8"))
