"""What the benchmarks share: timing two things in turn, and worlds in the peers' terms."""

import gc
import math
from time import perf_counter
from typing import NamedTuple

import numpy as np

from robosim import Direction, World, load_world


class Row(NamedTuple):
    job: str
    ours: float
    theirs: float
    target: str
    """"≥ N": theirs ÷ ours is to be N or more. "≤ N": ours ÷ theirs is to be N or less.

    "≥" alone gives the ratio, with no target.
    """
    note: str = ""
    unit: str = "s"

    def __str__(self):
        sign, _, goal = self.target.partition(" ")
        ratio = self.theirs / self.ours if sign == "≥" else self.ours / self.theirs
        met = not goal or (ratio >= float(goal) if sign == "≥" else ratio <= float(goal))
        verdict = "no ratio" if math.isnan(ratio) else f"{ratio:,.2f}×{'' if met else ' MISSED'}"
        target = self.target if goal else ""
        cells = self.job, self._amount(self.ours), self._amount(self.theirs), verdict, target
        return f"| {' | '.join(cells)} | {self.note} |"

    def _amount(self, value):
        if self.unit != "s" or math.isnan(value):
            return "–" if math.isnan(value) else f"{value:.3g} {self.unit}"
        scale, unit = next(
            pair for pair in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (0, "")) if value >= pair[0]
        )
        return f"{value / scale:.3g} {unit}" if scale else f"{value * 1e9:.3g} ns"


def timed(job):
    gc.collect()
    began = perf_counter()
    answer = job()
    return perf_counter() - began, answer


def side_by_side(*jobs, rounds=5):
    """Each job's best time and answer. They take turns, so that a busy moment hits all alike."""
    results = [[timed(job) for job in jobs] for _ in range(rounds)]
    return [(min(seconds for seconds, _ in own), own[0][1]) for own in zip(*results, strict=True)]


def block_world(kind, side, seed):
    """A square of blocks, of an odd side: perfect, braided, open or scattered."""
    if kind == "scattered":
        return load_world(f"scatter:{side}x{side}:{seed}")
    if kind == "open":
        return World.from_blocks(np.zeros((side, side)), (0, 0), [(side - 1, side - 1)])
    generator = {"perfect": "kruskal", "braided": "braid"}[kind]
    walls = as_blocks(load_world(f"{generator}:{side // 2}x{side // 2}:{seed}"))
    return World.from_blocks(walls, (1, 1), [(side - 2, side - 2)])


def as_blocks(thin):
    """The walls of a world with thin walls, as a table that is true at each block."""
    walls = np.ones((2 * thin.height + 1, 2 * thin.width + 1), bool)
    walls[1::2, 1::2] = False
    walls[1::2, 2::2], walls[2::2, 1::2] = thin.walls(Direction.EAST), thin.walls(Direction.SOUTH)
    return walls


KINDS = ("perfect", "braided", "open", "scattered")
