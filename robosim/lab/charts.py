"""The geometry of the report's plots. The template draws them."""

import math
from typing import NamedTuple

from robosim.lab.ranking import Standing

_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#6b7280")
_DASHES = ("", "7 4", "2 4")


class Bar(NamedTuple):
    standing: Standing
    moves: float
    share: float


class Axis(NamedTuple):
    """A logarithmic one."""

    low: float
    high: float

    @classmethod
    def holding(cls, values: list[float]) -> "Axis":
        return cls(max(1, min(values)) / 1.15, max(1, *values) * 1.15)

    def share(self, value: float) -> float:
        return math.log(max(1, value) / self.low) / math.log(self.high / self.low)

    def ticks(self) -> list[tuple[str, float]]:
        decades = math.log10(self.high / self.low)
        firsts = (1,) if decades > 3.5 else (1, 2, 5) if decades > 0.9 else range(1, 10)
        values = (first * 10**power for power in range(10) for first in firsts)
        return [(f"{v:,}", self.share(v)) for v in values if self.low <= v <= self.high]


class Curve(NamedTuple):
    name: str
    color: str
    dashes: str
    points: list[tuple[float, float]]
    """Each from 0 to 1."""


class Growth(NamedTuple):
    x: Axis
    y: Axis
    curves: list[Curve]


def bars(standings: list[Standing]) -> list[Bar]:
    means = [(s, moves) for s in standings if (moves := s.mean("moves")) is not None]
    longest = max((moves for _, moves in means), default=0) or 1
    return [Bar(standing, moves, moves / longest) for standing, moves in means]


def growth(standings: list[Standing]) -> Growth | None:
    """None unless the worlds differ in size."""
    series = {standing.name: points for standing in standings if (points := standing.growth())}
    every = [point for points in series.values() for point in points]
    if len({cells for cells, _ in every}) < 2:
        return None
    x, y = (Axis.holding(list(values)) for values in zip(*every, strict=True))
    curves = [
        Curve(
            name, _COLORS[n % 8], _DASHES[n // 8 % 3], [(x.share(a), y.share(b)) for a, b in points]
        )
        for n, (name, points) in enumerate(series.items())
    ]
    return Growth(x, y, curves)
