"""Estimate how long a real mouse would take. docs/micromouse.md states the model."""

import math
from dataclasses import dataclass
from itertools import pairwise

from robosim.core.running.motion import Motion
from robosim.core.world.model import World

_CLASSIC_CELLS, _CLASSIC_METRES = 16, 0.18
"""A maze with more cells along a side is taken to be a half-size one."""


@dataclass
class Straight:
    eighths: int
    """The turn before it, clockwise."""
    cells: float = 0


class Route:
    """The straight lines of one run. Moves with no turn between them are one line."""

    def __init__(self) -> None:
        self.straights = [Straight(0)]
        self._eighths = 0

    def turn(self, eighths: int) -> None:
        # The sum stays between -3 and 4, which is the shorter way round.
        self._eighths = (self._eighths + eighths + 3) % 8 - 3

    def forward(self, half_steps: int, is_diagonal: bool) -> None:
        if self._eighths:
            self.straights.append(Straight(self._eighths))
            self._eighths = 0
        self.straights[-1].cells += half_steps / 2 * (math.sqrt(2) if is_diagonal else 1)

    def seconds(self, motion: Motion, world: World) -> float:
        is_classic = max(world.width, world.height) <= _CLASSIC_CELLS
        cell = motion.cell or (_CLASSIC_METRES if is_classic else _CLASSIC_METRES / 2)
        lengths = [straight.cells * cell for straight in self.straights]
        turns = [abs(straight.eighths) for straight in self.straights[1:]]
        corner = min(motion.corner, motion.speed)
        speeds = [0, *(corner if eighths <= 2 else 0 for eighths in turns), 0]
        # A short line may leave no room to reach the next speed, or to slow down to it.
        for n, length in enumerate(lengths):
            speeds[n + 1] = min(speeds[n + 1], _speed_after(speeds[n], length, motion))
        for n, length in reversed(list(enumerate(lengths))):
            speeds[n] = min(speeds[n], _speed_after(speeds[n + 1], length, motion))
        driving = sum(
            _seconds_of_line(length, first, last, motion)
            for length, (first, last) in zip(lengths, pairwise(speeds), strict=True)
        )
        return driving + 45 * sum(turns) / motion.turn


def _speed_after(speed: float, metres: float, motion: Motion) -> float:
    return math.sqrt(speed**2 + 2 * motion.acceleration * metres)


def _seconds_of_line(metres: float, first: float, last: float, motion: Motion) -> float:
    """Speed up from `first`, keep the top speed if there is room, and slow down to `last`."""
    acceleration = motion.acceleration
    peak = min(motion.speed, math.sqrt(acceleration * metres + (first**2 + last**2) / 2))
    changing = (2 * peak**2 - first**2 - last**2) / (2 * acceleration)
    steady = (metres - changing) / peak if peak else 0
    return (2 * peak - first - last) / acceleration + steady
