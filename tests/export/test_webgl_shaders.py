"""A browser refuses more than Khronos's compiler does, such as `?:` between structs."""

import pytest

import viewer
from viewer.export.job import prepare
from viewer.export.web.frames import describe_frames

pytestmark = pytest.mark.engine

COMPILE = """texts => {
  const gl = document.createElement("canvas").getContext("webgl2");
  return texts.map(([stage, text]) => {
    const shader = gl.createShader(stage === "vertex" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    const [, line, message] = /ERROR: \\d+:(\\d+): (.*)/.exec(gl.getShaderInfoLog(shader)) ?? [];
    return line ? `${message}: ${text.split("\\n")[line - 1]}` : "";
  });
}"""


def test_a_browser_compiles_every_shader_of_the_city(open_tab):
    """This draws nothing, so it takes seconds where the pictures take minutes."""
    described = describe_frames(prepare(viewer.load_scene("city")))
    lists = [*described["frames"].values(), *described["map_passes"].values()]
    texts = {
        (stage, "".join(f"#define {each}\n" for each in step["defines"]), step[stage])
        for steps in lists
        for step in steps
        for stage in ("vertex", "fragment")
    }
    shaders = [
        (stage, described["header"] + defines + described["shaders"][name]["text"])
        for stage, defines, name in texts
    ]
    assert len(shaders) > 30
    assert set(open_tab("about:blank").page.evaluate(COMPILE, shaders)) == {""}
