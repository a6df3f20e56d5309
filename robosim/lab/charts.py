"""The geometry of the report's plots. The template draws them."""

import math
from typing import NamedTuple

from robosim.lab.ranking import StrategyStats

_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#6b7280")
_DASHES = ("", "7 4", "2 4")
_TICKS: list[tuple[float, tuple[float, ...]]] = [
    (3.5, (1,)),
    (0.9, (1, 2, 5)),
    (0.4, (1, 2, 3, 4, 5, 6, 7, 8, 9)),
    (0, (1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9)),
]
"""For an axis longer than this many powers of ten, the multiples of each power that get a tick."""


class Bar(NamedTuple):
    stats: StrategyStats
    mean: float
    share: float


class Axis(NamedTuple):
    """A logarithmic axis."""

    low: float
    high: float

    @classmethod
    def covering(cls, values: list[float]) -> "Axis":
        return cls(max(1, min(values)) / 1.15, max(1, *values) * 1.15)

    def share(self, value: float) -> float:
        return math.log(max(1, value) / self.low) / math.log(self.high / self.low)

    def ticks(self) -> list[tuple[str, float]]:
        decades = math.log10(self.high / self.low)
        multiples = next(multiples for least, multiples in _TICKS if decades > least)
        values = (multiple * 10**power for power in range(10) for multiple in multiples)
        return [(f"{v:,.10g}", self.share(v)) for v in values if self.low <= v <= self.high]


class Curve(NamedTuple):
    name: str
    color: str
    dashes: str
    points: list[tuple[float, float]]
    """Each coordinate is a share of its axis, from 0 to 1."""


class Growth(NamedTuple):
    x: Axis
    y: Axis
    curves: list[Curve]


def bars(all_stats: list[StrategyStats], figure: str) -> list[Bar]:
    means = [(s, mean) for s in all_stats if (mean := s.mean(figure)) is not None]
    longest = max((mean for _, mean in means), default=0) or 1
    return [Bar(stats, mean, mean / longest) for stats, mean in means]


def growth(all_stats: list[StrategyStats]) -> Growth | None:
    """The plot of moves against cells, or None if all the worlds have the same size."""
    series = {stats.name: points for stats in all_stats if (points := stats.growth())}
    every = [point for points in series.values() for point in points]
    if len({cells for cells, _ in every}) < 2:
        return None
    x, y = (Axis.covering(list(values)) for values in zip(*every, strict=True))
    curves = [
        Curve(
            name, _COLORS[n % 8], _DASHES[n // 8 % 3], [(x.share(a), y.share(b)) for a, b in points]
        )
        for n, (name, points) in enumerate(series.items())
    ]
    return Growth(x, y, curves)
