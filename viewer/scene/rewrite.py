"""Changes values in the text of a scene file, and leaves its comments, order and spelling alone.

tomlkit does the editing, one [section] at a time. Given a whole file it would move every
[[building]] up to the first one, and it mishandles a table that is written in several places.
"""

import re
import tomllib
from collections import defaultdict
from typing import Any

import tomlkit
from tomlkit.items import AoT, InlineTable, Table

from viewer.scene.values import key_name

_SECTION_LISTS = ("building", "prop", "rule", "bookmark")  # written as [[name]], not in [brackets]
# A [[name]], with the comments that touch it and those that a blank line sets apart.
_ENTRY = re.compile(
    r"(?P<apart>(?:(?:[ \t]*#.*\n)*[ \t]*\n)*)(?P<own>(?:[ \t]*#.*\n)*)"
    r"[ \t]*\[\[\s*(?P<name>\w+)\s*\]\]"
)

Values = dict[str, Any]


def rewritten(text: str, old: Values, new: Values) -> str:
    """Make a text that means `old` mean `new`. Keys missing from `old` are written afresh."""
    texts, old = _split(text), dict(old)
    for name in _SECTION_LISTS:
        if old.get(name) and new.get(name) and old[name] != new[name]:
            texts, old[name] = _rearranged(texts, name, old[name], new[name])
    sections = [tomlkit.parse(section) for section in texts]
    added = tomlkit.document()
    _update_table([*sections, added], old, new)
    for section in sections:
        _drop_emptied_lists(section)
    kept = "".join(part for part in map(tomlkit.dumps, sections) if part.strip())
    ending = tomlkit.dumps(added).lstrip("\n")
    return f"{kept}\n{ending}" if kept and ending else kept + ending


def _split(text: str) -> list[str]:
    """What stands before the first heading, then each heading with the comments just above it.

    An entry of a list keeps its own tables, as [[rule]] does [rule.where].
    """
    sections: list[str] = []
    section, comments, inner = "", "", None
    for line in re.findall(r".*\n", text if text.endswith("\n") else text + "\n"):
        if line.strip()[:1] in ("", "#"):
            comments += line
            continue
        heading = line.lstrip().startswith("[") and not (inner and inner.match(line))
        if heading and _is_complete(section):
            sections.append(section)
            entry = _ENTRY.match(line)
            section, inner = "", entry and re.compile(rf"[\s\[]*{entry['name']}\s*\.")
        section, comments = section + comments + line, ""
    return [*sections, section, comments]


def _rearranged(
    sections: list[str], name: str, old: list[Any], new: list[Any]
) -> tuple[list[str], list[Any]]:
    """Move, drop and add [[name]] entries to line up with `new`, so that each keeps its comments.

    Returns the sections, and the list that they now mean.
    """
    found = ((index, _ENTRY.match(section)) for index, section in enumerate(sections))
    entries = [
        (index, entry) for index, entry in found if entry and key_name(entry["name"]) == name
    ]
    if len(entries) != len(old):  # they are written in [brackets]
        return sections, old
    origins, result = _origins(old, new), list(sections)
    places, staying = [], set(origins)
    for number, (index, entry) in enumerate(entries):
        if number in staying:
            result[index] = entry["apart"]
            places.append(index)
        else:  # its comments may speak of the entries after it too
            comments = entry["apart"] + entry["own"]
            result[index] = comments.rstrip() + "\n" if comments.strip() else ""
    at, places = (places or [entries[0][0]])[0], places[::-1]
    fresh = f"[[{entries[0][1]['name']}]]\n"
    begun = False
    for origin in origins:
        if origin is None:
            result[at] += "\n" * begun + fresh
        else:
            before, at = at, places.pop()
            entry = entries[origin][1]
            result[at] += "\n" * (begun and at == before) + entry.string[entry.end("apart") :]
        begun = True
    return _split("".join(result)), [{} if origin is None else old[origin] for origin in origins]


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """Which old entry each new one is: its equal, or else one that starts with the same key."""
    unchanged = defaultdict(list)
    for index, entry in enumerate(old):
        unchanged[repr(entry)].append(index)
    origins = [same.pop(0) if (same := unchanged[repr(entry)]) else None for entry in new]
    left = sorted(index for indices in unchanged.values() for index in indices)
    for place, entry in enumerate(new):
        if origins[place] is None:
            first = list(entry.items())[:1]  # a rule's `where`, or a building's name or shape
            alike = [index for index in left if list(old[index].items())[:1] == first]
            if alike or (place in left and len(old) == len(new)):
                origins[place] = left.pop(left.index(alike[0] if alike else place))
    return origins


def _is_complete(text: str) -> bool:
    try:
        tomllib.loads(text)
    except ValueError:
        return False
    return True


def _drop_emptied_lists(table: Any) -> None:
    """A [[name]] whose entry was removed would be written as `name = []`."""
    for name, item in list(table.items()):
        if isinstance(item, Table):
            _drop_emptied_lists(item)
        elif isinstance(item, AoT) and not item:
            table.remove(name)


def _update_table(parts: list[Any], old: Values, new: Values) -> None:
    """`parts` are all the places in which one table is written."""
    places = defaultdict(list)
    for part in parts:
        for key, item in (part.value if isinstance(part, Table | InlineTable) else part).body:
            if key is not None:
                name = key.key if key.key in new else key_name(key.key)
                places[name].append((part, key.key, item))
    for name in places.keys() - new.keys():
        _remove(places[name])
    for name, value in new.items():
        if name not in places:
            _add(parts, name, value)
        elif old.get(name) != value and not _update(
            [item for *_, item in places[name]], old.get(name), value
        ):
            part, spelling, item = places[name][0]
            if isinstance(item, Table | AoT):
                _remove(places[name])
                _add(parts, spelling, value)
            else:
                part[spelling] = _inline(value)


def _remove(places: list[tuple[Any, str, Any]]) -> None:
    for part, spelling in {(id(part), key): (part, key) for part, key, _ in places}.values():
        part.remove(spelling)


def _add(parts: list[Any], name: str, value: Any) -> None:
    is_list = name in _SECTION_LISTS and isinstance(value, list) and value
    is_section = is_list or (isinstance(value, dict) and name != "where")
    if is_section and not isinstance(parts[-1], InlineTable):
        parts[-1][name] = _section(value)
    else:
        headed = (part for part in parts if isinstance(part, Table) and not part.is_super_table())
        next(headed, parts[0])[name] = _inline(value)


def _update(nodes: list[Any], old: Any, new: Any) -> bool:
    """Change a table or a list where it stands. False if it must be replaced as a whole."""
    is_table = isinstance(nodes[0], dict)
    if is_table and isinstance(new, dict):
        if not new and all(isinstance(node, Table) and node.is_super_table() for node in nodes):
            return False  # it has no heading, so it would vanish with its last key
        _update_table(nodes, old or {}, new)
    elif not (isinstance(old, list) and isinstance(new, list) and old and new):
        return False
    elif is_table:  # a lone table stands for a list of one
        return len(new) == 1 and _update(nodes, old[0], new[0])
    elif isinstance(nodes[0], list):
        _update_list(nodes, list(old), new)
    else:
        return False
    return True


def _update_list(parts: list[Any], old: list[Any], new: list[Any]) -> None:
    def places() -> list[tuple[Any, int]]:
        return [(part, index) for part in parts for index in range(len(part))]

    while len(old) > len(new):
        gone = next((index for index, item in enumerate(new) if item != old[index]), len(new))
        part, index = places()[gone]
        del part[index], old[gone]
    for (part, index), before, after in zip(places(), old, new, strict=False):
        if before != after and not _update([part[index]], before, after):
            part[index] = _inline(after)
    for item in new[len(old) :]:
        if isinstance(parts[-1], AoT):
            parts[-1].append(_section(item))
            parts[-1][-1].trivia.indent = "\n"
        else:
            parts[-1].append(_inline(item))


def _section(value: Any) -> Any:
    if isinstance(value, list):
        return AoT([_section(item) for item in value])
    table = tomlkit.table()
    _update_table([table], {}, value)
    return table


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        _update_table([table], {}, value)
        return tomlkit.value(f"{{ {table.as_string()[1:-1]} }}") if value else table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(value) > 1 and isinstance(value[0], dict))
    return value
