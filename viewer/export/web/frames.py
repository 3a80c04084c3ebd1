"""The viewer's passes, with their targets and shaders, as the JSON that runner.js interprets."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from viewer.export.assets import Json, numbers
from viewer.export.glsl import ES_HEADER, compact, portable
from viewer.export.job import Job
from viewer.gpu.glsl import assemble
from viewer.gpu.targets import Size, Target
from viewer.render import frame
from viewer.render.outputs import INSPECT_DEFINES
from viewer.render.passes import gathering, maps
from viewer.render.passes.base import SMALL_PICTURE, TARGETS, Pass, map_targets
from viewer.render.sample import jitter
from viewer.world.world import World

TILE = 8  # pixels along a side

_OWN_TARGETS = {
    "tiles": Target("r32ui", size=lambda size: (-(-size[0] // TILE), -(-size[1] // TILE))),
    "sum": Target("rgba16f"),  # WebGL needs an extension to blend full floats
}
_FIND_TILES = Pass(
    "find tiles",
    "export/web/tiles.frag",
    ("tiles",),
    {"classes": "classes"},
    defines=(f"TILE {TILE}",),
)
_PRESENT = Pass("present", "export/web/present.frag", ("canvas",), {"picture": "display"})


def describe_frames(job: Job) -> Json:
    world, frames = job.world, _frames(job.world)
    samples = gathering.STILL_SAMPLES
    gathered = gathering.still_frames(frames["best"], samples)
    gathered |= gathering.moving_frames(frames["best"]) if world.fitted else {}
    lists = {
        "frames": {name: [*steps, _PRESENT] for name, steps in (frames | gathered).items()},
        "tiled_frames": {name: [*_tiled(steps), _PRESENT] for name, steps in frames.items()},
        "map_passes": _map_passes(world),
    }
    every = [step for named in lists.values() for steps in named.values() for step in steps]
    scene_maps = map_targets(world.fitted.light_map_size) if world.fitted else {}
    shaders = dict.fromkeys(name for step in every for name in (step.vertex, step.fragment))
    return {
        **{key: _described(world, named) for key, named in lists.items()},
        "targets": {name: _target(kind) for name, kind in (TARGETS | _OWN_TARGETS).items()},
        "jitters": [jitter(index, samples) for index in range(samples)],
        "maps": {name: _target(kind) for name, kind in scene_maps.items()},
        "header": ES_HEADER,
        "shaders": {name: _shader(job, name) for name in shaders},
    }


def _described(world: World, named: dict[str, list[Pass]]) -> Json:
    return {
        name: [_pass(step, _features(world, name)) for step in steps]
        for name, steps in named.items()
    }


def _frames(world: World) -> dict[str, list[Pass]]:
    """The "best" is as the scene asks. The "low" is for moving, when that is slow."""
    frames = {"best": frame.color_passes(world)}
    if world.fitted:
        frames["sketch"] = frame.sketch_passes(world)
        if "LOW_QUALITY" not in world.fitted.features:
            low = replace(world.fitted, features=_features(world, "low"))
            frames["low"] = frame.color_passes(replace(world, fitted=low))
    return frames


def _features(world: World, name: str) -> tuple[str, ...]:
    return (*world.fitted.features, *["LOW_QUALITY"] * (name == "low")) if world.fitted else ()


def _map_passes(world: World) -> dict[str, list[Pass]]:
    """By when they are drawn: for each shadow map, or when the light changes."""
    if not world.fitted:
        return {}
    passes = maps.map_passes(world)
    return {
        "shadows": passes["shadows"],
        "light": [*passes["reflections"], *passes["light"]],
    }


def _tiled(steps: Sequence[Pass]) -> list[Pass]:
    """Draw each class of pixels over only the tiles that have some.

    On a GPU the depth test keeps a pass from other pixels. A browser with none falls back on
    SwiftShader, where those pixels cost as much as the pass's own.
    """
    tiled = []
    for step in steps:
        if step.only is not None:
            step = replace(
                step,
                vertex="export/web/tiles.vert",
                inputs={**step.inputs, "tiles": "tiles"},
                uniforms={**step.uniforms, "wanted_class": int(step.only), "tile_side": TILE},
            )
        tiled += [step, *[_FIND_TILES] * step.sorts]
    return tiled


def _pass(step: Pass, features: tuple[str, ...]) -> Json:
    uniforms = dict(step.uniforms)
    if step.draws == "screen":
        uniforms["screen_depth"] = step.screen_depth
    own = () if step.draws == "grids" else features  # each grid has features of its own
    return asdict(step) | {
        "draws": "tiles" if "tiles" in step.inputs else step.draws,
        "defines": (*own, *INSPECT_DEFINES, *step.defines),
        "uniforms": {name: numbers(value) for name, value in uniforms.items()},
    }


def _shader(job: Job, name: str) -> Json:
    text, uniforms = portable(assemble(name, job.shaders).text, job.world.scene.uniforms)
    return {"text": compact(text), "uniforms": {key: asdict(u) for key, u in uniforms.items()}}


def _target(target: Target) -> Json:
    return {"format": target.format, "cleared_to": target.cleared_to, **_size_rule(target)}


def _size_rule(target: Target) -> Json:
    """A function cannot go into JSON, so find which of the rules in targets.js it follows."""
    size_of = target.size or (lambda size: size)
    trials: list[Size] = [(1, 1), (641, 359), (1080, 1921), (2**16, 1)]
    found = [size_of(size) for size in trials]
    widest, height = found[-1]
    divisor = max(2**16 // widest, 1)
    rules: list[tuple[Json, list[Size]]] = [
        ({"size": found[0]}, [found[0]] * len(trials)),
        ({"divisor": divisor}, [(-(-w // divisor), -(-h // divisor)) for w, h in trials]),
        (
            {"divisor": 2, "above": SMALL_PICTURE},
            [(w, h) if h <= SMALL_PICTURE else (-(-w // 2), -(-h // 2)) for w, h in trials],
        ),
        (
            {"height": height, "widest": widest},
            [(min(max(height * w // h, 1), widest), height) for w, h in trials],
        ),
    ]
    for rule, sizes in rules:
        if sizes == found:
            return rule
    raise NotImplementedError(f"the web page has no rule for the size of {target}")
