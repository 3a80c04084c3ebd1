"""A fragment shader that covers the screen, run as a compute shader with the same text.

Cards made for data centres have a few processors that run fragment shaders, and over a hundred that
run compute shaders. What the rasteriser would do around the shader is added to it as text.
"""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import moderngl

from viewer.gpu.glsl import Source

GROUP_SIDE = 8
_CLEARLY_FASTER = 2.0

_OUTPUT = re.compile(r"layout\s*\(\s*location\s*=\s*(\d+)\s*\)\s*out\s+(\w+)\s+(\w+)\s*;")
_GLOBALS = "vec4 frag_coord; float frag_depth; vec2 screen; bool discarded = false;"
_REWRITES = (
    (r"#\s*version\b.*", f"#version 430 core\n{_GLOBALS}\n#line 2"),
    (r"\bgl_FragCoord\b", "frag_coord"),
    (r"\bgl_FragDepth\b", "frag_depth"),
    (r"\bdiscard\s*;", "{ discarded = true; return; }"),
    (r"\bin\s+vec2\s+screen\s*;", ""),
    (r"\bvoid\s+main\s*\(", "void fragment_main("),
)


@dataclass(frozen=True)
class Rasteriser:
    """The state to stand in for. Image n is output n, and the one after the last is the depth."""

    formats: tuple[str, ...]
    blend: str = ""  # for output 0: an expression in `source` and `destination`
    tests_depth: bool = False  # for being equal to the uniform `wanted_depth`
    writes_depth: bool = False


def as_compute(fragment: Source, state: Rasteriser) -> Source:
    """Every line keeps its number, so that messages still name the right one."""
    text, outputs = fragment.text, {int(n): rest for n, *rest in _OUTPUT.findall(fragment.text)}
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    text = _OUTPUT.sub(r"\2 \3;", text)

    images, stores = "", ""
    for index, format in enumerate(state.formats):
        kind, name = outputs[index]
        prefix = "u" if format.endswith("ui") else ""
        images += f"layout(binding = {index}, {format}) uniform {prefix}image2D image_{index};\n"
        value = f"{prefix}vec4({name}{', 0, 0' if kind.endswith('2') else ''})"
        if index == 0 and state.blend:
            stores += f"vec4 source = {value}, destination = imageLoad(image_0, pixel);\n"
            value = state.blend
        stores += f"imageStore(image_{index}, pixel, {value});\n"
    if state.tests_depth or state.writes_depth:
        images += f"layout(binding = {len(state.formats)}, r16f) uniform image2D depth_image;\n"
    if state.writes_depth:
        stores += "imageStore(depth_image, pixel, vec4(frag_depth));\n"
    test = "if (imageLoad(depth_image, pixel).r != wanted_depth) return;" * state.tests_depth
    size = f"imageSize({'image_0' if state.formats else 'depth_image'})"
    return replace(
        fragment,
        text=f"""{text}
layout(local_size_x = {GROUP_SIDE}, local_size_y = {GROUP_SIDE}) in;
{images}uniform float wanted_depth;
void main() {{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = {size};
    if (any(greaterThanEqual(pixel, size))) return;
    {test}
    frag_coord = vec4(vec2(pixel) + 0.5, 0.0, 1.0);
    screen = frag_coord.xy / vec2(size);
    fragment_main();
    if (discarded) return;
    {stores}}}
""",
    )


def has_compute(ctx: moderngl.Context) -> bool:
    return ctx.version_code >= 430


def compute_is_faster(ctx: moderngl.Context) -> bool:
    """Times the same arithmetic both ways. Where they are about even, fragment passes win: the
    rasteriser packs the pixels of one class together, and a compute shader cannot."""
    side = 512
    vertex = (
        "#version 330 core\nvoid main() {"
        " gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }"
    )
    fragment = (
        "#version 330 core\nlayout(location = 0) out vec4 result;\nvoid main() {"
        " result = gl_FragCoord;"
        " for (int i = 0; i < 1000; i++) result = result * result.yzwx + 0.5; }"
    )
    texture = ctx.texture((side, side), 4, dtype="f2")
    triangle = ctx.vertex_array(ctx.program(vertex, fragment), [])
    compute = ctx.compute_shader(as_compute(Source(fragment, ()), Rasteriser(("rgba16f",))).text)
    ctx.framebuffer([texture]).use()
    ctx.enable_only(moderngl.NOTHING)
    texture.bind_to_image(0)

    def seconds(draw: Callable[[], None]) -> float:
        ctx.finish()
        start = time.perf_counter()
        draw()
        ctx.finish()
        return time.perf_counter() - start

    groups = side // GROUP_SIDE
    drawn = min(seconds(lambda: triangle.render(vertices=3)) for _ in range(3))
    computed = min(seconds(lambda: compute.run(groups, groups)) for _ in range(3))
    return drawn > _CLEARLY_FASTER * computed
