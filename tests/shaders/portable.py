"""Khronos's reference compiler, which forgives nothing that a driver might."""

import subprocess


def complaints(source, stage="frag"):
    """Empty if the assembled source compiles."""
    command = ["glslangValidator", "--stdin", "-S", stage]
    result = subprocess.run(command, input=source.text, capture_output=True, text=True)
    return source.explain(result.stdout + result.stderr) if result.returncode else ""


def uniforms_read(source):
    """The names of those that main() refers to, itself or through the functions that it calls."""
    command = ["glslangValidator", "--stdin", "-S", "frag", "-l", "-q"]
    result = subprocess.run(command, input=source.text, capture_output=True, text=True, check=True)
    listed = result.stdout.split("Uniform reflection:")[1].split("Uniform block reflection:")[0]
    return {line.split(":")[0] for line in listed.split("\n") if line}
