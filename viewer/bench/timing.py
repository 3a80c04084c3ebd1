"""Timing draws against each other."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from viewer.render.renderer import Renderer

Draw = Callable[[], object]


@dataclass(frozen=True)
class Timing:
    median_ms: float
    spread_ms: float  # between the quartiles
    runs: int


def milliseconds(renderer: Renderer, draw: Draw, repeats: int = 1) -> float:
    """By the clock, until the GPU has finished. Repeats overlap Python's work with the GPU's."""
    renderer.ctx.finish()
    start = time.perf_counter()
    for _ in range(repeats):
        draw()
    renderer.ctx.finish()
    return (time.perf_counter() - start) * 1000 / repeats


def race(
    renderer: Renderer, draws: Sequence[Draw], *, seconds: float = 0.8, warm_up: bool = True
) -> list[Timing]:
    """Time each draw in turn, over and over, so that a drift in clock speed falls on all alike."""
    repeats = [1] * len(draws)
    if warm_up:
        for draw in draws:
            milliseconds(renderer, draw)
        if not renderer.software:
            repeats = [int(np.clip(20 / milliseconds(renderer, draw), 1, 60)) for draw in draws]
    rounds: list[list[float]] = []
    end = time.perf_counter() + seconds
    while not rounds or time.perf_counter() < end or (warm_up and len(rounds) < 3):
        rounds.append([milliseconds(renderer, *each) for each in zip(draws, repeats, strict=True)])
    low, median, high = np.percentile(rounds, [25, 50, 75], axis=0).tolist()
    return [Timing(median[i], high[i] - low[i], len(rounds)) for i in range(len(draws))]
