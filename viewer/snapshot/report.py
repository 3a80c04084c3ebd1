"""The results of snapshot tests: an HTML page for people, and JUnit XML for CI."""

import base64
import contextlib
import html
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from viewer import files
from viewer.snapshot.check import Evidence, Outcome
from viewer.version import VERSION

_TEMPLATE = Path(__file__).with_name("report.html")
_SIGNATURE = b'<meta name="generator" content="interiors test">'


def summary(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(str(outcome.status) for outcome in outcomes)
    words = {"failed": "failed", "error": "could not run", "updated": "updated", "passed": "passed"}
    return ", ".join(f"{counts[status]} {words[status]}" for status in words if counts[status])


def printable(text: str) -> str:
    """File names can hold control characters and stray bytes, which XML and UTF-8 cannot."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def write_html(path: Path, outcomes: Sequence[Outcome], renderer: str) -> None:
    """One file that needs no other, so that it can be a CI artifact."""
    body = [f"<h1>Snapshots: {summary(outcomes)}</h1>"]
    body.append(f"<p>Rendered by Interiors {VERSION} on {_text(renderer)}</p>")
    body += [_section(outcome) for outcome in outcomes if not outcome.good]
    if passed := [f"<li>{_text(outcome.name)}</li>" for outcome in outcomes if outcome.good]:
        body.append(f"<details><summary>Passed</summary><ul>{''.join(passed)}</ul></details>")
    page = _TEMPLATE.read_text(encoding="utf-8").replace("<!-- results -->", "\n".join(body))
    files.write_bytes(path, page.encode())


def remove_stale_html(path: Path) -> None:
    """An earlier run's report would show failures that are gone. Any other file is left alone."""
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                ours = _SIGNATURE in stream.read(512)
            if ours:
                path.unlink()


def _text(text: str) -> str:
    return html.escape(printable(text))


def _section(outcome: Outcome) -> str:
    pictures = _pictures(outcome.evidence) if outcome.evidence else ""
    heading = f"<h2>{_text(outcome.name)}</h2><p class='message'>{_text(outcome.message)}</p>"
    return f"<section>{heading}{pictures}</section>"


def _pictures(evidence: Evidence) -> str:
    images = {caption: _image(caption, png) for caption, png in evidence.pictures.items()}
    if len(images) == 1:
        return "".join(images.values())
    choices = "".join(f"<button>{image}{caption}</button>" for caption, image in images.items())
    width, height = evidence.size
    return (
        f'<div class="comparison" style="--aspect: {width / height:.5f}"><div class="stage">'
        f'<img class="right" alt=""><img class="left" alt="">{_marker(evidence)}'
        '<span class="left">Expected</span><span class="right"></span>'
        '<input type="range" min="0" max="100" value="50" step="0.5" aria-label="Divider"></div>'
        f'<div class="choices">{choices}</div></div>'
    )


def _image(caption: str, png: bytes) -> str:
    return f'<img alt="{caption}" src="data:image/png;base64,{base64.b64encode(png).decode()}">'


def _marker(evidence: Evidence) -> str:
    if not evidence.worst:
        return ""
    (left, top, side), (width, height) = evidence.worst, evidence.size
    return (
        f'<div class="worst" style="left: {left / width:.3%}; top: {top / height:.3%}; '
        f'width: {side / width:.3%}; height: {side / height:.3%}"></div>'
    )


def write_junit(path: Path, outcomes: Sequence[Outcome], renderer: str) -> None:
    counts = Counter(outcome.status for outcome in outcomes)
    totals = {
        "name": "interiors",
        "tests": str(len(outcomes)),
        "failures": str(counts["failed"]),
        "errors": str(counts["error"]),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, skipped="0")
    properties = ElementTree.SubElement(suite, "properties")
    ElementTree.SubElement(properties, "property", name="renderer", value=printable(renderer))
    ElementTree.SubElement(properties, "property", name="version", value=VERSION)
    for outcome in outcomes:
        name, message = printable(outcome.name), printable(outcome.message)
        case = ElementTree.SubElement(
            suite, "testcase", classname="interiors", name=name, time=f"{outcome.seconds:.3f}"
        )
        if not outcome.good:
            tag = "failure" if outcome.status == "failed" else "error"
            ElementTree.SubElement(case, tag, message=message).text = message
    files.write_bytes(path, ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))
