"""Write the GLSL of the layouts, enums and constants in viewer/world/records.py."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from viewer import files
from viewer.world import records

SHADERS = Path(__file__).parents[1] / "shaders"
HEADER = "// Written by scripts/make_records.py from viewer/world/records.py, which explains it.\n"


def fields(record: np.dtype) -> list[tuple[str, np.dtype, int]]:
    """Name, type and offset in bytes, without the padding."""
    named = (record.fields or {}).items()
    return [(name, field[0], field[1]) for name, field in named if name[0] != "_"]


def glsl_type(kind: np.dtype) -> str:
    if kind.names:
        return "Sky"
    if len(kind.shape) == 2:
        return f"mat{kind.shape[0]}"
    whole = ("uint", "u") if kind.base == np.uint32 else ("int", "i")
    scalar, prefix = {"f": ("float", ""), "b": ("bool", "b")}.get(kind.base.kind, whole)
    return f"{prefix}vec{kind.shape[0]}" if kind.shape else scalar


def struct(name: str, record: np.dtype) -> str:
    members = "".join(f"    {glsl_type(kind)} {field};\n" for field, kind, _ in fields(record))
    return f"struct {name} {{\n{members}}};\n"


def unpacked(kind: np.dtype, offset: int) -> str:
    """An expression for a field, from the texels `t0`, `t1` and so on."""
    texel, word, count = offset // 16, offset % 16 // 4, kind.shape[0] if kind.shape else 1
    if offset % 16 + kind.itemsize > 16:
        raise ValueError(f"the field at byte {offset} runs over the end of its texel")
    if kind.base.itemsize == 4:
        words = f"t{texel}.{'xyzw'[word : word + count]}"
        return (
            f"uintBitsToFloat({words})" if kind.base.kind == "f" else f"{glsl_type(kind)}({words})"
        )
    bits = 8 * kind.base.itemsize
    shifts = (8 * (offset % 4) + bits * index for index in range(count))
    parts = [f"(t{texel}.{'xyzw'[word]} >> {shift}u) & {2**bits - 1}u" for shift in shifts]
    if kind.kind == "b":
        return f"({parts[0]}) != 0u"
    casts = ", ".join(f"int({part})" for part in parts)
    return f"{glsl_type(kind)}({casts})" if kind.shape else casts


def reader(name: str, record: np.dtype) -> str:
    members = fields(record)
    function = re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
    fetches = "".join(
        f"    uvec4 t{texel} = table_texel(table, place + ivec2({texel}, 0));\n"
        for texel in range(members[-1][2] // 16 + 1)
    )
    values = ",\n".join(f"        {unpacked(kind, offset)}" for _, kind, offset in members)
    return (
        f"{name} {function}_at(TABLE table, int index) {{\n"
        f"    ivec2 place = table_place(index * {record.itemsize // 16});\n"
        f"{fetches}    return {name}(\n{values});\n}}\n"
    )


def constant(name: str, value: Any) -> str:
    if isinstance(value, tuple):
        numbers = ", ".join(repr(float(each)) for each in value)
        return f"const vec{len(value)} {name} = vec{len(value)}({numbers});\n"
    if isinstance(value, np.uint32):
        return f"const uint {name} = {int(value):#x}u;\n"
    return f"const {type(value).__name__} {name} = {value};\n"


def uniforms(name: str, record: np.dtype, prefix: str = "") -> tuple[str, str]:
    """Their declarations, and an expression that gathers them. Godot has no struct uniforms."""
    declarations, values = "", []
    for field, kind, _ in fields(record):
        if kind.names:
            more, value = uniforms(glsl_type(kind), kind, f"{field}_")
        else:
            more, value = f"uniform {glsl_type(kind)} {prefix}{field};\n", prefix + field
        declarations += more
        values.append(value)
    indent = " " * (12 if prefix else 8)
    return declarations, f"{name}(\n{indent}" + f",\n{indent}".join(values) + ")"


def generated() -> dict[str, str]:
    """The text of each file, by its name in shaders/."""
    enums = (
        "".join(constant(f"{prefix}_{member.name}", member.value) for member in enum)
        for prefix, enum in records.ENUMS.items()
    )
    constants = "".join(constant(*each) for each in records.CONSTANTS.items())
    layouts = (f"{struct(*each)}\n{reader(*each)}" for each in records.RECORDS.items())
    lighting = struct("Sky", records.SKY), struct("Lighting", records.LIGHTING)
    declarations, gathered = uniforms("Lighting", records.LIGHTING)
    return {
        "interior/constants.glsl": "\n".join([HEADER, constants, *enums]),
        "interior/records.glsl": "\n".join(
            [f'{HEADER}#include "table.glsl"\n', *layouts, *lighting]
        ),
        "fitted/lighting.glsl": f'{HEADER}#include "../interior/records.glsl"\n\n{declarations}\n'
        f"Lighting scene_lighting() {{\n    return {gathered};\n}}\n",
    }


if __name__ == "__main__":
    for name, text in generated().items():
        files.write_bytes(SHADERS / name, text.encode())
