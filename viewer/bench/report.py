"""Runs the benchmark and prints it."""

import dataclasses
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from viewer import files
from viewer.bench.cases import MODES, Bench
from viewer.errors import InputError, optional_module
from viewer.gpu.compute import has_compute
from viewer.gpu.targets import Size
from viewer.render.renderer import Renderer

RATIOS = {
    "frame_over_flat": ("A whole frame of tower / flat wall", ""),
    "grid_over_flat": ("The cube's shader / flat wall", "at most 1.5"),
    "rooms_over_opaque": ("Picture rooms / opaque windows", "at most 2.5"),
    "many_over_few": ("4,000,000 rooms / 1,000", "at most 1.1"),
    "streets_over_none": ("city with ground and trees / without", "at most 1.15"),
    "streets_from_above_over_none": ("The same, from the air", "at most 1.15"),
    "geometry_over_ours": ("10,000 rooms as triangles / ours", "at least 8"),
    "simplified_over_ours": ("The same, simplified / ours", ""),
    "tower_over_version_1": ("tower / with shaders of version 1", "0.6 on llvmpipe"),
    "city_over_version_1": ("city / with shaders of version 1", "0.6 on llvmpipe"),
    "low_over_version_1": ("tower at low quality / version 1", "0.33 on llvmpipe"),
}
"""All with fragment passes, as the other side of each pair has no others."""

FRAMES = {
    "worst_furnished_view": "Worst view of furnished rooms",
    "city_flight_p99": "Flight through city, 99th percentile",
    "metropolis_flight_p99": "The same over 100,000 buildings",
}


def run_bench(size: Size, *, as_json: bool, plot: Path | None, flights: bool | None) -> None:
    if plot:  # before the minute that measuring takes
        optional_module("matplotlib", extra="plot", purpose="--plot")
        if plot.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise InputError(f"{plot}: a plot is a .png, .svg or .pdf file")
        files.check_writable(plot)
    with Renderer.headless() as renderer:
        results = measure(renderer, size, not renderer.software if flights is None else flights)
    print(json.dumps(results, indent=2) if as_json else table(results))
    if plot:
        draw_plot(results, plot)


def measure(renderer: Renderer, size: Size, flights: bool) -> dict[str, Any]:
    bench = Bench(renderer, renderer.targets(size).size)
    results: dict[str, Any] = {"renderer": renderer.name, "size": size, "ratios": {}, "pairs": {}}
    results |= {"frames_ms": {}, "frames_ms_by_mode": {}}
    with tqdm(total=len(RATIOS) + len(FRAMES) * flights, leave=False, disable=None) as progress:
        for key in RATIOS:
            if key == "geometry_over_ours":
                results["break_even_rooms"] = bench.break_even_rooms()
            over, under = getattr(bench, key)()
            results["ratios"][key] = over.median_ms / under.median_ms
            results["pairs"][key] = [dataclasses.asdict(over), dataclasses.asdict(under)]
            progress.update()
        if flights:
            results |= _whole_frames(bench, renderer, progress.update)
    return results


def _whole_frames(bench: Bench, renderer: Renderer, step: Callable[[], object]) -> dict[str, Any]:
    """For each mode. `frames_ms` and `worst_view` are for the passes that "auto" takes here."""
    modes = [mode for mode in MODES if mode != "compute" or has_compute(renderer.ctx)]
    worst = {mode: bench.worst_furnished_view(mode) for mode in modes}
    by_mode = {mode: {"worst_furnished_view": worst[mode][0]} for mode in modes}
    for key, buildings in (("city_flight_p99", None), ("metropolis_flight_p99", 100_000)):
        step()
        for mode, frames in zip(modes, bench.flights(modes, buildings), strict=True):
            by_mode[mode][key] = float(np.percentile(frames, 99))
    auto = "compute" if renderer.compute_is_faster else "fragment"
    return {"frames_ms": by_mode[auto], "worst_view": worst[auto][1], "frames_ms_by_mode": by_mode}


def table(results: dict[str, Any]) -> str:
    width, height = results["size"]
    lines = [
        f"{results['renderer']}, {width}x{height}",
        "",
        f"{'':38}{'ratio':>8}  {'target':18}median ms (spread between quartiles)",
    ]
    for key, (label, target) in RATIOS.items():
        times = map(_timing, results["pairs"][key])
        lines.append(f"{label:38}{results['ratios'][key]:8.2f}  {target:18}{' / '.join(times)}")
    if by_mode := results["frames_ms_by_mode"]:
        lines += ["", f"{'milliseconds':38}" + "".join(f"{mode:>11}" for mode in by_mode)]
        for key, label in FRAMES.items():
            lines.append(f"{label:38}" + "".join(f"{each[key]:11.1f}" for each in by_mode.values()))
    rooms = results["break_even_rooms"]
    under = "up to at least 16,384" if rooms is None else f"under about {rooms:,}"
    lines += ["", f"Real triangles are faster {under} rooms in view."]
    if "worst_view" in results:
        lines.append(f"The worst view has {results['worst_view']}.")
    return "\n".join(lines)


def _timing(timing: dict[str, Any]) -> str:
    spread = f"{timing['spread_ms']:.3f}" if timing["runs"] > 1 else "one run"
    return f"{timing['median_ms']:.3f} ({spread})"


def draw_plot(results: dict[str, Any], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 1.4 * len(RATIOS)), layout="constrained")
    figure.suptitle(f"{results['renderer']}, {results['size'][0]}x{results['size'][1]}")
    for axes, (key, (label, _)) in zip(figure.subplots(len(RATIOS)), RATIOS.items(), strict=True):
        pair = results["pairs"][key]
        medians, spreads = (
            [timing[name] for timing in pair] for name in ("median_ms", "spread_ms")
        )
        axes.barh(label.split(" / "), medians, xerr=np.divide(spreads, 2), color=["C0", "C7"])
        axes.invert_yaxis()
        axes.set_title(f"{key} = {results['ratios'][key]:.2f}", loc="left", fontsize=10)
    figure.supxlabel("median milliseconds per frame", fontsize=10)
    with files.replacing(path) as temporary:
        figure.savefig(temporary, dpi=120)
