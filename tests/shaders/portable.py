"""Khronos's reference compiler, which forgives nothing that a driver might."""

import subprocess


def complaints(source, stage="frag"):
    """Empty if the assembled source compiles."""
    command = ["glslangValidator", "--stdin", "-S", stage]
    result = subprocess.run(command, input=source.text, capture_output=True, text=True)
    return source.explain(result.stdout + result.stderr) if result.returncode else ""
