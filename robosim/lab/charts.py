"""The geometry of the report's plots. The template draws them."""

import math
from typing import NamedTuple

from robosim.lab.ranking import StrategyStats

_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#6b7280")
_DASHES = ("", "7 4", "2 4")
_TICKS: list[tuple[float, ...]] = [
    (1,),
    (1, 2, 5),
    (1, 2, 3, 4, 5, 6, 7, 8, 9),
    (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9),
]
"""The multiples of each power of ten that get a tick. The first set that gives three is used."""
_MARGIN = 1.15
_SMALLEST_RANGE = 2
"""An axis ends at least this many times higher than it begins, so that round numbers lie on it."""
_SMALLEST_GAP = 0.16
"""The share of an axis between two labels, so that they do not touch on a phone."""
_SMALLEST_SIZE_RATIO = 2
"""Growth is plotted only if the largest world has this many times the cells of the smallest."""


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
        low, high = max(1, min(values)), max(1, *values)
        margin = max(_MARGIN, math.sqrt(_SMALLEST_RANGE * low / high))
        return cls(low / margin, high * margin)

    def share(self, value: float) -> float:
        return math.log(max(1, value) / self.low) / math.log(self.high / self.low)

    def ticks(self) -> list[tuple[str, float]]:
        choices = [self._ticks_at(multiples) for multiples in _TICKS]
        return next((ticks for ticks in choices if len(ticks) >= 3), max(choices, key=len))

    def _ticks_at(self, multiples: tuple[float, ...]) -> list[tuple[str, float]]:
        powers = range(len(str(int(self.high))))
        values = [multiple * 10**power for power in powers for multiple in multiples]
        chosen: list[float] = []
        for value in sorted(values, key=_roundest_first):
            gaps = (abs(self.share(value) - self.share(other)) for other in chosen)
            if self.low <= value <= self.high and all(gap >= _SMALLEST_GAP for gap in gaps):
                chosen.append(value)
        return [(f"{value:,.15g}", self.share(value)) for value in sorted(chosen)]


def _roundest_first(value: float) -> tuple[int, bool]:
    digits = f"{value:.15g}".replace(".", "").rstrip("0")
    return len(digits), digits != "1"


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
    """The plot of moves against cells, or None if all the worlds have nearly one size."""
    series = {stats.name: points for stats in all_stats if (points := stats.growth())}
    every = [point for points in series.values() for point in points]
    sizes = [cells for cells, _ in every]
    if not sizes or max(sizes) < _SMALLEST_SIZE_RATIO * min(sizes):
        return None
    x, y = (Axis.covering(list(values)) for values in zip(*every, strict=True))
    curves = [
        Curve(
            name, _COLORS[n % 8], _DASHES[n // 8 % 3], [(x.share(a), y.share(b)) for a, b in points]
        )
        for n, (name, points) in enumerate(series.items())
    ]
    return Growth(x, y, curves)
