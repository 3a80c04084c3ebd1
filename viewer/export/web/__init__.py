"""One HTML file that draws the scene in WebGL 2, with the viewer's own passes."""

import html
import json
import re
from pathlib import Path
from string import Template

from viewer.export.assets import Bundle, Json
from viewer.export.job import Job
from viewer.export.web.chunks import DIGITS, as_chunks
from viewer.export.web.frames import describe_frames
from viewer.export.web.scene import describe_scene

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def build(job: Job) -> bytes:
    bundle = Bundle()
    manifest = describe_frames(job) | describe_scene(job, bundle)
    manifest |= _sharing_lines(manifest["shaders"])
    place = bundle.array(json.dumps(manifest, separators=(",", ":")).encode())
    page = Template(_read(_HERE / "page.html")).substitute(
        name=html.escape(job.name),
        credit=html.escape(job.world.credit),
        style=_read(_HERE / "page.css"),
        chunks=as_chunks(bytes(bundle)),
        layout=json.dumps({"digits": DIGITS, "manifest": place}),
        script=_linked(_HERE / "main.js", set()),
    )
    return page.encode(errors="replace")  # a file's name need not be valid Unicode


def _sharing_lines(shaders: Json) -> Json:
    """Shaders include the same files, which lie too far apart for deflate to find them again."""
    lines: dict[str, int] = {}

    def numbered(text: str) -> list[int]:
        return [lines.setdefault(line, len(lines)) for line in text.split("\n")]

    shared = {name: each | {"text": numbered(each["text"])} for name, each in shaders.items()}
    return {"shaders": shared, "shader_lines": list(lines)}


def _linked(module: Path, seen: set[Path]) -> str:
    """A module after those that it imports, in one scope: a page on disk may load no others."""
    if module in seen:
        return ""
    seen.add(module)
    text = _read(module)
    imported = (module.parent.joinpath(name).resolve() for name in _IMPORT.findall(text))
    before = "".join(_linked(each, seen) for each in imported)
    return before + _EXPORT.sub("", _IMPORT.sub("", text)) + "\n"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
